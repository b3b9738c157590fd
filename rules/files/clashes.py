"""A character's house entries that have the name, or the id, of one of its new table's."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from rules.book import Book
from rules.catalogue import Entry, Kind
from rules.files import character
from rules.files.character import CharacterFile
from rules.state import Json
from rules.text import slug

_WITH_IDS = ("sheet", "blocks", "house", "overrides")
# What people type may happen to read like an id.
_TYPED = frozenset({"name", "nom", "label", "text", "note", "motif", "concept", "kind", "when"})
_MARKS = {"id": "", "origin": "", "hidden": False}


@dataclass(frozen=True)
class Clash:
    kind: Kind[Entry]
    own: Entry
    """As the file has it."""
    tables: Entry
    renamed: str
    """The name under which the character may keep its own; empty if it may not."""
    kept: bool

    @property
    def key(self) -> str:
        return f"{self.kind.id}.{self.own.id}"


def settled(
    file: CharacterFile, table: Book[Any], keep: Collection[str] = ()
) -> tuple[CharacterFile, list[Clash]]:
    """The character with the table's version of each, but for the keys in `keep`."""
    clashes, data = [], None
    own_book = file.book
    for copy in file.sheet.house:
        kind = table.catalogue.kinds.get(copy.kind)
        own = own_book.catalogue.find(kind, copy.key[1]) if kind else None
        theirs = _namesake(table, kind, own) if kind and own else None
        if kind is None or own is None or theirs is None:
            continue
        same = own.dump() | _MARKS == theirs.dump() | _MARKS
        if same and own.id == theirs.id:
            continue
        # The rules know a built-in entry by its id, so a rewritten one cannot take another.
        built_in = file.game.catalogue.find(kind, own.id)
        renamed = "" if same or built_in else _free_name(table, own_book, kind, own.name)
        clash = Clash(kind, own, theirs, renamed, False)
        data = data or character.dump(file)
        if renamed and clash.key in keep:
            clash = Clash(kind, own, theirs, renamed, True)
            _rename(data, clash, slug(renamed)[-80:].strip("_"), renamed)
        elif not built_in:
            _rename(data, clash, theirs.id, own.name)
        clashes.append(clash)
    return character.parse(data) if data else file, clashes


def _namesake(table: Book[Any], kind: Kind[Entry], own: Entry) -> Entry | None:
    catalogue = table.catalogue
    for entry in (catalogue.find(kind, own.id), *catalogue.namesakes(kind, own.name)):
        written = catalogue.house.get((kind.id, entry.id)) if entry else None
        if written and not written.only_hides:
            return entry
    return None


def _free_name(table: Book[Any], own: Book[Any], kind: Kind[Entry], name: str) -> str:
    taken = {
        word
        for book in (table, own)
        for entry in book.catalogue.all(kind, hidden=True)
        for word in (entry.id, slug(entry.name))
    }
    free, rank = f"{name[:60]} (importé)", 1
    while slug(free) in taken:
        rank += 1
        free = f"{name[:60]} (importé {rank})"
    return free


def _rename(data: Json, clash: Clash, id: str, name: str) -> None:
    """Give the file's entry this id, under which the table's own version takes its place."""
    old = clash.own.id
    copies = [copy for copy in data["house"] if copy["kind"] == clash.kind.id]
    for copy in copies:
        if copy["data"]["id"] == old and id != old and any(c["data"]["id"] == id for c in copies):
            data["house"].remove(copy)
        elif copy["data"]["id"] == old:
            copy["data"]["name"] = name
    for key in _WITH_IDS:
        if key in data:
            data[key] = _replaced(data[key], old, id)


def _replaced(value: Any, old: str, new: str) -> Any:
    if isinstance(value, str):
        # A purchase names its entry as « atouts.vieux_loup ».
        kind, dot, id = value.rpartition(".")
        return f"{kind}{dot}{new}" if id == old and " " not in kind else value
    if isinstance(value, dict):
        return {
            _replaced(key, old, new): item if key in _TYPED else _replaced(item, old, new)
            for key, item in value.items()
        }
    if not isinstance(value, list):
        return value
    found: list[Any] = []
    for item in (_replaced(one, old, new) for one in value):
        # A sheet that held both versions holds the entry once.
        if not any(_is_pick(item, new) and _same_pick(item, held) for held in found):
            found.append(item)
    return found


def _is_pick(item: Any, id: str) -> bool:
    return item == id or (isinstance(item, dict) and item.get("id") == id and "ref" not in item)


def _same_pick(one: Any, other: Any) -> bool:
    if isinstance(one, dict) and isinstance(other, dict):
        return all(one.get(key) == other.get(key) for key in ("id", "label"))
    return bool(one == other)
