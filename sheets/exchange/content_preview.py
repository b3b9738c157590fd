"""What a pack or a spreadsheet would do to a table, tried on a copy that is thrown away."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from rules import engine
from rules.book import Book
from rules.catalogue import Catalogue, Entry, HouseEntry, IndexedCatalogue, Kind
from rules.common.house import MOST_FAULTS, FaultyEntries
from rules.common.packs import replaced
from rules.content.described import Described, Reference
from rules.content.vocabulary import Vocabulary
from rules.errors import Refusal
from rules.files import pack, spreadsheet
from rules.files.pack import Pack
from rules.rulings import Rulings, Setting
from rules.scene import Scene
from rules.text import fold
from sheets.access.seats import Seat
from sheets.exchange.content_sources import Source

ACTION = "maison_importer"
# An entry that is left out may take with it those that require it, and so on.
_MOST_TRIES = 5


@dataclass(frozen=True)
class Change:
    place: int
    """Among the pack's entries."""
    kind: Kind[Entry]
    new: Described
    old: Described | None
    fields: list[tuple[str, str]]
    """Every field, where the game words the entry in its own way."""
    clash: bool
    """It would replace something that the table wrote."""

    @property
    def how(self) -> str:
        if self.old is None:
            return "Ajout"
        if self.clash:
            return "Remplacement à trancher"
        return "Masquage" if self.new.entry.hidden > self.old.entry.hidden else "Remplacement"


@dataclass
class Preview:
    pack: Pack = field(default_factory=lambda: Pack(()))
    errors: list[str] = field(default_factory=list)
    """Faults that leaving out a row does not mend."""
    refused: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    rulings: list[tuple[str, str, str]] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)


def look(seat: Seat, sources: Sequence[Source]) -> Preview:
    before = seat.scene.book
    # Each row looks for the entry of its name.
    book = Book(before.rulings, IndexedCatalogue(before.catalogue))
    preview = Preview()
    try:
        if sources[0].is_pack:
            preview.pack = pack.parse(sources[0].text, seat.app.rules)
            places = [f"Entrée maison n° {n + 1}." for n in range(len(preview.pack.entries))]
        else:
            places = _read_tables(preview, seat, sources, book)
        after = _tried(preview, seat, places)
    except Refusal as refusal:
        preview.errors.append(str(refusal))
        return preview
    preview.rulings = _rulings(before, after)
    _compare(preview, seat, book, after)
    return preview


def footprint(items: Sequence[HouseEntry], catalogue: Catalogue) -> str:
    """A digest of the entries that these would replace, to tell if a preview still holds."""
    catalogue = IndexedCatalogue(catalogue)
    olds = [replaced(item, catalogue) for item in items]
    return digest([old and old.dump() for old in olds])


def digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def _read_tables(
    preview: Preview, seat: Seat, sources: Sequence[Source], book: Book[Any]
) -> list[str]:
    """Fills the preview's pack, and gives the place of each of its entries in the file."""
    tables = []
    for source in sources:
        if source.kind is None:
            (preview.ignored if source.aside else preview.errors).append(source.why_unread)
            continue
        try:
            table = spreadsheet.Table(source.text, source.kind, from_workbook=bool(source.title))
            tables.append((source, table))
        except Refusal as refusal:
            preview.errors.append(f"{source.prefix}{refusal}")
    names = [name for _, table in tables for name in table.names()]
    words = Vocabulary(seat.app.rules, book, names)
    items, places = [], []
    seen: dict[tuple[str, str], Source] = {}
    for source, table in tables:
        _check_count(preview)
        try:
            found = table.read(book, words)
        except Refusal as refusal:
            several = len(tables) > 1
            (preview.ignored if several else preview.errors).append(f"{source.prefix}{refusal}")
            continue
        preview.ignored += [source.prefix + line for line in found.ignored]
        preview.refused += [source.prefix + line for line in found.refused.values()]
        for number, item in found.entries.items():
            place, name = f"{source.prefix}Ligne {number}.", item.data["name"]
            first = seen.setdefault((item.kind, fold(name)), source)
            if first is source:
                items.append(item)
                places.append(place)
            else:
                preview.refused.append(f"{place} « {name} » figure déjà dans « {first.title} ».")
    preview.pack = Pack(tuple(items))
    return places


def _check_count(preview: Preview) -> None:
    if len(preview.refused) >= MOST_FAULTS:
        raise Refusal(f"La lecture s’arrête à {MOST_FAULTS} refus. Corrigez d’abord ceux-ci.")


def _tried(preview: Preview, seat: Seat, places: list[str]) -> Book[Any]:
    """The book after the import, without the entries that the rules refuse."""
    for _ in range(_MOST_TRIES):
        _check_count(preview)
        draft, found = seat.draft(), preview.pack
        try:
            engine.run(draft, engine.Intent(ACTION, args=found.args))
        except FaultyEntries as refusal:
            faults = refusal.faults
            preview.refused += [f"{places[index]} {fault}" for index, fault in faults.items()]
            kept = [index for index in range(len(places)) if index not in faults]
            places = [places[index] for index in kept]
            preview.pack = Pack(tuple(found.entries[i] for i in kept), found.rulings, found.name)
        else:
            after: Book[Any] = Scene(draft).book
            return after
    raise Refusal("D’autres entrées dépendent de celles qui sont refusées. Corrigez-les d’abord.")


def _compare(preview: Preview, seat: Seat, before: Book[Any], after: Book[Any]) -> None:
    then, now = Reference(seat.app.rules, before), Reference(seat.app.rules, after)
    catalogue = IndexedCatalogue(after.catalogue)
    for place, item in enumerate(preview.pack.entries):
        kind, new = catalogue.kind(item.kind), replaced(item, catalogue)
        assert new is not None
        old = before.catalogue.find(kind, new.id)
        if new == old:
            preview.unchanged.append(new.name)
            continue
        shown, fields = now.describe(new), now.fields(new)
        change = Change(
            place,
            kind,
            shown,
            then.describe(old) if old else None,
            fields if fields != shown.details else [],
            clash=old is not None and old.origin == "house",
        )
        preview.changes.append(change)


def _rulings(before: Book[Any], after: Book[Any]) -> list[tuple[str, str, str]]:
    def shown(rulings: Rulings, line: Setting) -> str:
        value = line.shown(getattr(rulings, line.id))
        if line.id in rulings.confirmees:
            return f"{value} (confirmé)"
        return value

    lines = [
        (line.label, shown(before.rulings, line), shown(after.rulings, line))
        for line in before.rulings.settings().values()
    ]
    for kind in after.catalogue.kinds.values():
        for entry in after.catalogue.all(kind, hidden=True):
            key = f"{kind.id}.{entry.id}"
            old, new = (
                "confirmé" if key in book.rulings.entrees_confirmees else "supposé"
                for book in (before, after)
            )
            lines.append((f"{kind.label} : {entry.name}", old, new))
    return [(label, old, new) for label, old, new in lines if old != new]
