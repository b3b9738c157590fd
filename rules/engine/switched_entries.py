"""Built-in entries that a ruling switches on, and the sheets that use them when it goes off."""

from rules.catalogue import Catalogue, HouseEntry
from rules.draft import Draft
from rules.engine.references import house_in_use
from rules.records import House, Sheet


def with_switched_copies(draft: Draft, sheet: Sheet, old: Catalogue, new: Catalogue) -> Sheet:
    """The sheet once its built-in catalogue goes from `old` to `new`.

    In play, it keeps a copy of what it would lose. A copy goes when the entry itself is back.
    """
    if old is new or not draft.game.keeps_switched_entries:
        return sheet
    on_offer = _switched_on(new, draft.game.catalogue)
    copies = {copy.key: copy for copy in sheet.house if not _same(copy, on_offer.get(copy.key))}
    if sheet.stage != "creation":
        lost = {
            key: item
            for key, item in _switched_on(old, draft.game.catalogue).items()
            if item != on_offer.get(key)
        }
        table = draft.book().catalogue.house
        written = {key: item for key, item in table.items() if not item.only_hides}
        played = new.with_house((lost | copies | written).values())
        for key in house_in_use(sheet, played):
            if key in lost and key not in written:
                copies.setdefault(key, lost[key])
    kept = tuple(copies.values())
    return sheet if kept == sheet.house else sheet.but(house=kept)


def _switched_on(catalogue: Catalogue, plain: Catalogue) -> dict[tuple[str, str], HouseEntry]:
    return {
        (kind.id, entry.id): HouseEntry(kind=kind.id, data=entry.dump())
        for kind in catalogue.kinds.values()
        for entry in catalogue.all(kind)
        if entry != plain.find(kind, entry.id)
    }


def _same(copy: HouseEntry, item: HouseEntry | None) -> bool:
    marks = {"origin": "", "hidden": False}
    return item is not None and copy.data | marks == item.data | marks


def follow_hidden(draft: Draft) -> None:
    """Keep each entry that the table merely hides in the version of today's rulings.

    The table's record comes before the built-in entry, so it would otherwise freeze whichever
    version was in force on the day it was hidden.
    """
    built_in = draft.game.catalogue_under(draft.book().rulings)
    for id, record in draft.all(House).items():
        item = record.entry
        kind = built_in.kind(item.kind)
        version = built_in.find(kind, item.key[1])
        if version is None or not item.only_hides:
            continue
        hidden = bool(item.data.get("hidden"))
        fresh = HouseEntry(kind=item.kind, data=version.but(hidden=hidden).dump())
        if fresh != item:
            draft.edits[House.record_kind, id] = House(entry=fresh)


def follow_arrivals(draft: Draft) -> None:
    """A character that comes from other rulings keeps the entries that those switched on."""
    game = draft.game
    if not draft.world.table or draft.secret or len(draft.edits) > 1:
        return
    for key, sheet in list(draft.edits.items()):
        if not isinstance(sheet, Sheet) or not sheet.rulings or key[1] == draft.leaving:
            continue
        # An arrival's entry holds only the sheet, which it creates or leaves unchanged.
        if draft.original(key) in (None, sheet):
            own = game.catalogue_under(game.rulings.parse(sheet.rulings))
            table = game.catalogue_under(draft.book().rulings)
            draft.edits[key] = with_switched_copies(draft, sheet, own, table)
