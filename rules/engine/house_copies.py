"""The copies that a sheet keeps of the house entries it uses, so as to outlive the table's."""

from collections import Counter

from rules.catalogue import Catalogue, HouseEntry
from rules.changes import Conflict
from rules.draft import Draft
from rules.engine.references import house_in_use, references
from rules.engine.switched_entries import follow_arrivals, follow_hidden
from rules.records import House, Sheet
from rules.state import MAX_ITEMS


def with_house_copies(draft: Draft, id: str, sheet: Sheet) -> Sheet:
    """The sheet with a fresh copy of each house entry that it uses."""
    return _copied(sheet, draft.book(id, sheet).catalogue)


def follow_house_edits(draft: Draft) -> None:
    """Bring every sheet in line with the entries that the draft adds, edits or removes."""
    follow_arrivals(draft)
    if not any(kind == House.record_kind for kind, _ in draft.edits):
        return
    follow_hidden(draft)
    _check_users(draft.book().catalogue)
    keys = Counter(record.entry.key for record in draft.all(House).values())
    if any(isinstance(new, House) and keys[new.entry.key] > 1 for new in draft.edits.values()):
        raise Conflict("Cette entrée a été récrite depuis.")
    # Only now that all the entries have been read at once: an undo may remove a whole pack.
    originals = [draft.original(key) for key, new in draft.edits.items() if new is None]
    removed = [old.entry for old in originals if isinstance(old, House)]
    built_in = draft.game.catalogue_under(draft.book().rulings)
    restored = {e.key for e in removed if built_in.find(built_in.kind(e.kind), e.key[1])}
    gone = [(entry, built_in.parse(entry)) for entry in removed if entry.key not in restored]
    # Offering a hidden entry again takes nobody's copy away.
    outdated = restored - {entry.key for entry in removed if entry.only_hides}
    for id, sheet in draft.all(draft.game.sheet).items():
        fresh = sheet.but(house=[copy for copy in sheet.house if copy.key not in outdated])
        fresh = _copied(fresh, draft.book(id, fresh).catalogue.with_parsed(gone))
        if fresh != sheet:
            draft.edits[Sheet.record_kind, id] = fresh


def _check_users(catalogue: Catalogue) -> None:
    for (kind_id, entry_id), item in catalogue.house.items():
        entry = catalogue.find(catalogue.kind(kind_id), entry_id) or catalogue.parse(item)
        if any(not catalogue.find(catalogue.kind(kind), id) for kind, id in references(entry)):
            raise Conflict(f"« {entry.name} » s’en sert encore.")


def _copied(sheet: Sheet, catalogue: Catalogue) -> Sheet:
    house = catalogue.house
    if not house:
        return sheet
    copies: dict[tuple[str, str], HouseEntry] = {copy.key: copy for copy in sheet.house}
    for key in house_in_use(sheet, catalogue, copies):
        # An entry that the table only hides is still the built-in one.
        if key in house and not house[key].only_hides:
            copies[key] = house[key]
    if len(copies) > MAX_ITEMS:
        # A copy outlives its use so that an undo finds it again, but only while there is room.
        needed = set(house_in_use(sheet, catalogue))
        copies = {key: copy for key, copy in copies.items() if key in needed}
    kept = tuple(copies.values())
    return sheet if kept == sheet.house else sheet.but(house=kept)
