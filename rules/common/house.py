"""A table's own content: adding, editing, hiding and removing catalogue entries of any kind."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.actions import Actions, Args
from rules.catalogue import Catalogue, Entry, HouseEntry, IndexedCatalogue, Kind
from rules.common.house_links import Linker, uses
from rules.content.entry_cells import read_cells
from rules.content.entry_fields import fields_of
from rules.draft import new_id
from rules.errors import Refusal
from rules.records import House, Sheet
from rules.scene import Scene
from rules.state import MAX_ITEMS, Id, Json
from rules.text import listing, slug

actions = Actions()
AnyScene = Scene[Sheet, Any]
MAX_ENTRIES = 4 * MAX_ITEMS
MOST_FAULTS = 50
"""Each one looks for the nearest name, which is slow in a long list."""


class FaultyEntries(Refusal):
    """Its message is the first fault. `faults` has each, by the place of its entry."""

    def __init__(self, faults: dict[int, str]) -> None:
        super().__init__(next(iter(faults.values())))
        self.faults = faults


def save_entry(scene: AnyScene, kind_id: str, data: Json) -> Entry:
    """Add an entry, or replace the one whose `id` is given. Names may stand for ids in `data`."""
    return save_entries(scene, [(kind_id, data)])[0]


def save_entries(scene: AnyScene, items: Iterable[tuple[str, Json]]) -> list[Entry]:
    """The same for (kind id, data) pairs that may name each other, in any order."""
    before = scene.book.catalogue
    flaws = _flaws(scene)
    entries = [_parsed(before, kind_id, data) for kind_id, data in items]
    _store(scene, entries)
    book, built_in = scene.book, _built_in(scene)
    facts = scene.game.facts(scene.game.new_sheet(book), book)
    traits, targets = {id: fact.label for id, fact in facts.items()}, scene.game.targets(book)
    catalogue = IndexedCatalogue(book.catalogue)
    linker = Linker(catalogue, traits, targets)
    faults: dict[int, str] = {}
    for index, (kind, entry) in enumerate(entries):
        old = before.find(kind, entry.id)
        try:
            _check_name(catalogue, kind, entry, old)
            entry = linker.linked(entry, old)
            scene.game.check_entry(kind, entry, book)
            entries[index] = kind, _settled(built_in, kind, entry)
        except Refusal as refusal:
            faults[index] = f"« {entry.name} ». {refusal}"
            if len(faults) == MOST_FAULTS:
                break
    if faults:
        raise FaultyEntries(faults)
    _store(scene, entries)
    if new := _flaws(scene) - flaws:
        raise Refusal(f"Ce changement rendrait une fiche incohérente. {min(new)}")
    return [entry for _, entry in entries]


def named(catalogue: Catalogue, kind: Kind[Entry], name: str) -> Entry | None:
    """The entry of this name, whatever its case and accents."""
    return next(iter(catalogue.namesakes(kind, name.strip())), None)


def _parsed(catalogue: Catalogue, kind_id: str, data: Json) -> tuple[Kind[Entry], Entry]:
    kind = catalogue.kind(kind_id)
    entry = kind.entry.parse({**data, "id": data.get("id") or "", "origin": "house"})
    return kind, entry if entry.id else entry.but(id=new_entry_id(entry.name))


def new_entry_id(name: str) -> str:
    """The suffix keeps two tables' namesakes apart when a character moves between them."""
    stem = slug(name).encode("ascii", "ignore").decode()[:40]
    return slug(f"{stem}_{new_id()[:5]}")


def _check_name(catalogue: Catalogue, kind: Kind[Entry], entry: Entry, old: Entry | None) -> None:
    if old and old.name == entry.name:
        return
    for other in catalogue.namesakes(kind, entry.name):
        if other.id != entry.id:
            raise Refusal(f"{kind.label} : ce nom est déjà pris.")


def _settled(built_in: Catalogue, kind: Kind[Entry], entry: Entry) -> Entry:
    """An entry keeps the book's origin only while it says what the book says."""
    original = built_in.find(kind, entry.id)
    if not kind.house:
        if original is None or entry.hidden:
            raise Refusal(
                f"{kind.label} : les règles fixent cette liste, seuls ses textes changent."
            )
        for field in fields_of(kind.entry):
            if not field.wording and getattr(entry, field.name) != getattr(original, field.name):
                raise Refusal(f"{field.label} : les règles fixent ce champ.")
    if original and (same := original.but(hidden=entry.hidden)) == entry.but(origin=same.origin):
        return same
    return entry


def _store(scene: AnyScene, entries: list[tuple[Kind[Entry], Entry]]) -> None:
    ids, built_in = _record_ids(scene), _built_in(scene)
    for kind, entry in entries:
        item = HouseEntry(kind=kind.id, data=entry.dump())
        if entry != built_in.find(kind, entry.id):
            scene.put(ids.setdefault(item.key, new_id()), House(entry=item))
        elif id := ids.pop(item.key, ""):
            scene.remove(House, id)
    if len(ids) > MAX_ENTRIES:
        raise Refusal(f"Une table garde {MAX_ENTRIES} entrées maison au plus.")


def _built_in(scene: AnyScene) -> Catalogue:
    return scene.game.catalogue_under(scene.rulings)


def _record_ids(scene: AnyScene) -> dict[tuple[str, str], str]:
    return {record.entry.key: id for id, record in scene.all(House).items()}


def _flaws(scene: AnyScene) -> set[str]:
    game = scene.game
    return {f"{s.name} : {flaw}" for s in scene.everyone() for flaw in game.flaws(s.sheet, s.book)}


class Which(Args):
    type: Id
    id: Id = ""

    def entry(self, scene: AnyScene) -> tuple[Kind[Entry], Entry]:
        kind = scene.book.catalogue.kind(self.type)
        return kind, scene.book.get(kind, self.id)


class Write(Which):
    cells: dict[str, str] = {}

    @classmethod
    def read(cls, raw: Mapping[str, Any]) -> Args:
        """A form names its cells `champ.<path>`."""
        data: Json = {"cells": {}}
        for name, value in raw.items():
            last = value[-1] if isinstance(value, list) and value else value
            if name.startswith("champ."):
                data["cells"][name.removeprefix("champ.")] = last
            else:
                data[name] = last
        return cls.parse(data)


@actions.add("maison_ecrire", on="table", topic="table")
def write(scene: AnyScene, args: Write) -> str:
    kind = scene.book.catalogue.kind(args.type)
    base = args.entry(scene)[1].dump() if args.id else {}
    entry = save_entry(scene, kind.id, read_cells(kind.entry, args.cells, base))
    return f"{kind.label} : {'le MJ modifie' if base else 'le MJ ajoute'} « {entry.name} »"


def _current(scene: AnyScene, kind: Kind[Entry], entry: Entry) -> Entry:
    """Unless the GM wrote it, the built-in version under today's rulings."""
    if entry.origin == "house":
        return entry
    return _built_in(scene).find(kind, entry.id) or entry


@actions.add("maison_masquer", on="table", topic="table")
def hide(scene: AnyScene, args: Which) -> str:
    kind, entry = args.entry(scene)
    save_entry(scene, kind.id, _current(scene, kind, entry).dump() | {"hidden": True})
    return f"{kind.label} : le MJ masque « {entry.name} »"


@actions.add("maison_montrer", on="table", topic="table")
def show(scene: AnyScene, args: Which) -> str:
    kind, entry = args.entry(scene)
    save_entry(scene, kind.id, _current(scene, kind, entry).dump() | {"hidden": False})
    return f"{kind.label} : le MJ propose de nouveau « {entry.name} »"


@actions.add("maison_retirer", on="table", topic="table")
def remove(scene: AnyScene, args: Which) -> str:
    """Remove a table's entry, whose sheets keep their copy; or go back to the built-in one."""
    kind, entry = args.entry(scene)
    if original := _built_in(scene).find(kind, entry.id):
        if entry == original:
            raise Refusal(f"« {entry.name} » vient des règles : vous pouvez seulement le masquer.")
        save_entry(scene, kind.id, original.dump())
        return f"{kind.label} : « {original.name} » revient à sa version d’origine"
    catalogue, built_in = scene.book.catalogue, _built_in(scene)
    house = {key: catalogue.parse(item) for key, item in catalogue.house.items()}
    leaving = [(kind.id, entry.id)] + [
        key
        for key, part in house.items()
        if part.part_of() == (kind.id, entry.id)
        and not built_in.find(built_in.kind(key[0]), key[1])
    ]
    staying = [other for key, other in house.items() if key not in leaving]
    if users := [other for other in staying if any(uses(other, *key) for key in leaving)]:
        names = _quoted(users)
        raise Refusal(f"« {entry.name} » sert encore à {names}. Masquez plutôt cette entrée.")
    for key, id in _record_ids(scene).items():
        if key in leaving:
            scene.remove(House, id)
    return f"{kind.label} : le MJ retire {_quoted(house[key] for key in leaving)}"


def _quoted(entries: Iterable[Entry]) -> str:
    return listing(f"« {entry.name} »" for entry in entries)
