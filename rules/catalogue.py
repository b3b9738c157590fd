"""A game's catalogue: built-in entries from TOML, with a table's own laid over them."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, ClassVar, Generic, TypeVar, cast

from pydantic import Field

from rules.errors import Refusal
from rules.state import Id, Json, Name, Origin, Prose, Short, State
from rules.text import fold, nearest, slug, suggestion


class Entry(State):
    """Subclasses give their fields a `title`, from which the house-content forms are built."""

    id: Id
    name: Annotated[Name, Field(title="Nom")]
    text: Annotated[Prose, Field(title="Description")] = ""
    origin: Origin = "text"
    aliases: Annotated[tuple[Name, ...], Short] = ()
    hidden: bool = False

    other_titles: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """By field, what else people call its column in a spreadsheet."""

    @classmethod
    def from_list(cls, cells: dict[str, str], *, new: bool) -> dict[str, str]:
        """A spreadsheet's row by field, where the game's lists put two values in one cell."""
        return cells

    def is_guess(self) -> bool:
        """Whether it stands for something in the book, which a GM could then confirm."""
        return self.origin == "assumed"

    def part_of(self) -> tuple[str, str] | None:
        """The (kind, id) of the entry that this one travels with, if any."""
        return None


E = TypeVar("E", bound=Entry, covariant=True)


@dataclass(frozen=True)
class Kind(Generic[E]):
    """One list of the catalogue, read from `<id>.toml` or `<id>-*.toml` as `[[<id>]]` tables."""

    id: str
    label: str
    singular: str
    entry: type[E]
    sorted: bool = True
    """In French order; otherwise in the order of the file."""
    house: bool = True
    """Whether a table may add entries of this kind."""
    changeable: bool = False


GLOSSAIRE = Kind("glossaire", "Règles", "règle", Entry, sorted=False)
"""Short reminders of the rules, for a game's reference page."""


class HouseEntry(State):
    """A table's entry, or the copy that a character keeps of it."""

    kind: Id
    data: Json

    @property
    def only_hides(self) -> bool:
        """Whether the table has merely hidden or shown a built-in entry, and written nothing."""
        return self.data.get("origin") != "house"

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, str(self.data.get("id", ""))


class UnknownEntry(Refusal):
    """Its message quotes ids, as a file holds them. `worded` says the same with names."""

    def __init__(self, message: str, worded: str) -> None:
        super().__init__(message)
        self.worded = worded


class Catalogue:
    def __init__(self, kinds: Iterable[Kind[Entry]], entries: Mapping[str, dict[str, Entry]]):
        self.kinds = {kind.id: kind for kind in kinds}
        self._entries = dict(entries)
        self.house: dict[tuple[str, str], HouseEntry] = {}
        """The entries that are not, or no longer, the built-in ones."""

    @property
    def changeable(self) -> bool:
        """Whether its kinds are a definition's, which the next version may drop or alter."""
        return all(kind.changeable for kind in self.kinds.values())

    @classmethod
    def load(cls, folder: Path, kinds: Iterable[Kind[Entry]]) -> "Catalogue":
        kinds = tuple(kinds)
        return cls(kinds, {kind.id: _arrange(kind, _read(folder, kind)) for kind in kinds})

    def with_house(self, house: Iterable[HouseEntry]) -> "Catalogue":
        """A catalogue where these entries join, or replace, the present ones.

        One that was written for another version of a definition waits, unread, for its return.
        """
        return self.with_parsed((item, self.parse(item)) for item in house if self.reads(item))

    def reads(self, item: HouseEntry) -> bool:
        try:
            return not self.changeable or bool(self.parse(item))
        except Refusal:
            return False

    def with_parsed(self, house: Iterable[tuple[HouseEntry, Entry]]) -> "Catalogue":
        """`with_house`, for entries that are read once and laid over several catalogues."""
        added: dict[str, list[Entry]] = {}
        known = dict(self.house)
        for item, entry in house:
            added.setdefault(item.kind, []).append(entry)
            known[item.key] = item
        if not added:
            return self
        entries = dict(self._entries)
        for id, new in added.items():
            entries[id] = _arrange(self.kinds[id], [*entries[id].values(), *new])
        catalogue = Catalogue(self.kinds.values(), entries)
        catalogue.house = known
        return catalogue

    def confirming(self, keys: Iterable[tuple[str, str]]) -> "Catalogue":
        """A catalogue where these entries are the published game's. None becomes a house one."""
        entries = dict(self._entries)
        for kind, id in keys:
            entries[kind] = entries[kind] | {id: entries[kind][id].but(origin="published")}
        catalogue = Catalogue(self.kinds.values(), entries)
        catalogue.house = self.house
        return catalogue

    def parse(self, item: HouseEntry) -> Entry:
        return self.kind(item.kind).entry.parse(item.data)

    def kind(self, id: str) -> Kind[Entry]:
        if id not in self.kinds:
            raise Refusal(f"Type de contenu inconnu : « {id} ».{suggestion(id, self.kinds)}")
        return self.kinds[id]

    def all(self, kind: Kind[E], *, hidden: bool = False) -> list[E]:
        entries = cast("dict[str, E]", self._entries[kind.id])
        return [entry for entry in entries.values() if hidden or not entry.hidden]

    def find(self, kind: Kind[E], id: str) -> E | None:
        return cast("E | None", self._entries[kind.id].get(id))

    def get(self, kind: Kind[E], id: str) -> E:
        """The entry with this id, name or alias; an unknown one is refused with the nearest."""
        entry = self.find(kind, id) or self._spelled(kind, slug(id))
        if entry:
            return entry
        if not id:
            raise Refusal(f"{kind.label} : aucun choix n’a été fait.")
        hint = suggestion(id, self._entries[kind.id])
        message = f"{kind.label} : « {id} » n’est pas au catalogue.{hint}"
        raise UnknownEntry(message, self._unknown(kind, id))

    def namesakes(self, kind: Kind[E], name: str) -> list[E]:
        """The entries of this name, whatever its case and accents, hidden ones included."""
        folded = fold(name)
        return [entry for entry in self.all(kind, hidden=True) if fold(entry.name) == folded]

    def _spelled(self, kind: Kind[E], word: str) -> E | None:
        for entry in self.all(kind, hidden=True):
            if word in _spellings(entry):
                return entry
        return None

    def _unknown(self, kind: Kind[E], id: str) -> str:
        message = f"{kind.label} : « {id.replace('_', ' ')} » n’est pas au catalogue."
        near = self.find(kind, nearest(id, self._entries[kind.id]) or "")
        if near is None:
            return message
        name = near.id if near.name.lower() == near.id else near.name
        return f"{message} Le plus proche : « {name} »."


class IndexedCatalogue(Catalogue):
    """A catalogue for one batch of look-ups by name, each of which would read a whole list.

    A list is indexed when it is first searched, since a batch seldom names more than a few.
    """

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__(catalogue.kinds.values(), catalogue._entries)
        self.house = catalogue.house
        self._by_name: dict[str, dict[str, list[Entry]]] = {}
        self._by_spelling: dict[str, dict[str, Entry]] = {}

    def namesakes(self, kind: Kind[E], name: str) -> list[E]:
        if kind.id not in self._by_name:
            self._by_name[kind.id] = {}
            for entry in self.all(kind, hidden=True):
                self._by_name[kind.id].setdefault(fold(entry.name), []).append(entry)
        return cast("list[E]", self._by_name[kind.id].get(fold(name), []))

    def _spelled(self, kind: Kind[E], word: str) -> E | None:
        if kind.id not in self._by_spelling:
            self._by_spelling[kind.id] = {}
            for entry in self.all(kind, hidden=True):
                for spelling in _spellings(entry):
                    self._by_spelling[kind.id].setdefault(spelling, entry)
        return cast("E | None", self._by_spelling[kind.id].get(word))


def _spellings(entry: Entry) -> list[str]:
    return [entry.id, *map(slug, (entry.name, *entry.aliases))]


def _read(folder: Path, kind: Kind[Entry]) -> list[Entry]:
    entries: dict[str, Entry] = {}
    for path in sorted([*folder.glob(f"{kind.id}.toml"), *folder.glob(f"{kind.id}-*.toml")]):
        rows: list[dict[str, Any]] = tomllib.loads(path.read_text("utf-8"))[kind.id]
        for row in rows:
            entry = kind.entry.model_validate(row)
            if entries.setdefault(entry.id, entry) is not entry:
                raise ValueError(f"{path.name}: {entry.id} is defined twice")
    return list(entries.values())


def _arrange(kind: Kind[Entry], entries: list[Entry]) -> dict[str, Entry]:
    latest = list({entry.id: entry for entry in entries}.values())
    if kind.sorted:
        latest.sort(key=lambda entry: fold(entry.name))
    return {entry.id: entry for entry in latest}
