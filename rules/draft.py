"""The working copy that an action edits. The world beneath it never changes."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, cast

from rules.book import Book
from rules.catalogue import Catalogue, HouseEntry
from rules.changes import Change, Conflict, Rec, inverted
from rules.dice import Dice, NoDice
from rules.records import House, Record, Sheet, TableState
from rules.rolls import Outcome, Prompt
from rules.waiting import open_prompts

if TYPE_CHECKING:
    from rules.engine.world import World
    from rules.game import Game

Key = tuple[str, str]


_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
_LETTERS = 24
_seeded: ContextVar[tuple[str, Counter[str]] | None] = ContextVar("seeded", default=None)


def new_id(series: str = "") -> str:
    """A random public id. Lower-case, so that it is also a valid `Id` and a valid HTML id.

    Under `seeded_ids`, one more id in one `series` does not shift those of another.
    """
    seeded = _seeded.get()
    if seeded is None:
        noise = secrets.token_bytes(14)
    else:
        seed, counts = seeded
        counts[series] += 1
        noise = hashlib.shake_128(f"{seed} {series} {counts[series]}".encode()).digest(14)
    return _ALPHABET[noise[0] % _LETTERS] + "".join(_ALPHABET[byte % 32] for byte in noise[1:])


@contextmanager
def seeded_ids(seed: str) -> Iterator[None]:
    """Derive ids from a secret seed, so that an action played again names things as it did."""
    token = _seeded.set((seed, Counter()))
    try:
        yield
    finally:
        _seeded.reset(token)


@cache
def _blank(kind: Callable[[], Record]) -> Record:
    return kind()


def _in_force(copies: Iterable[HouseEntry], catalogue: Catalogue) -> Iterator[HouseEntry]:
    """A sheet's copies give way to what its table has written, but not to what it only hides."""
    for copy in copies:
        own = catalogue.house.get(copy.key)
        if own is None:
            yield copy
        elif own.only_hides:
            yield copy.but(data=copy.data | {"hidden": bool(own.data.get("hidden"))})


@dataclass(frozen=True)
class Actor:
    name: str = ""
    is_gm: bool = False
    plays_subject: bool = False
    """For a GM: the character that they act on has no other player."""


class Draft:
    def __init__(
        self,
        game: "Game[Any, Any]",
        world: "World",
        actor: Actor | None = None,
        dice: Dice | None = None,
    ) -> None:
        self.game, self.world = game, world
        self.actor, self.dice = actor or Actor(), dice or NoDice()
        self.edits: dict[Key, Record | None] = {}
        self.notes: dict[Key, list[str]] = {}
        self.answered: Prompt | None = None
        """The prompt whose button was tapped."""
        self.outcomes: dict[str, Outcome] = {}
        """By prompt. One that closes without an outcome is withdrawn."""
        self.public = False
        self.secret = False
        self.whispered = False
        self.leaving = ""
        """A character that quits the table with this entry."""
        self._books: dict[str, tuple[object, Book[Any]]] = {}
        self._house: tuple[object, Catalogue] | None = None

    def get(self, kind: type[Rec], id: str) -> Rec | None:
        if self.edits and (key := (kind.record_kind, id)) in self.edits:
            return cast("Rec | None", self.edits[key])
        return self.world.get(kind, id) or self.stored(kind, id)

    def stored(self, kind: type[Rec], id: str) -> Rec | None:
        record = self.world.get(kind, id)
        return cast(Rec, _blank(kind)) if record is None and kind.one_per_table else record

    def all(self, kind: type[Rec]) -> dict[str, Rec]:
        found: dict[str, Record | None] = dict(self.world.all(kind))
        found |= {id: new for (name, id), new in self.edits.items() if name == kind.record_kind}
        return {id: cast(Rec, record) for id, record in found.items() if record is not None}

    def prompts(self, characters: Collection[str] | None) -> dict[str, Prompt]:
        """`open_prompts`, with this draft's edits."""
        found: dict[str, Record | None] = dict(open_prompts(self.world, characters))
        found |= {id: new for (name, id), new in self.edits.items() if name == Prompt.record_kind}
        return {
            id: prompt
            for id, prompt in found.items()
            if isinstance(prompt, Prompt)
            and not prompt.dismissed
            and (characters is None or prompt.character in characters)
        }

    def book(self, id: str = "", sheet: Sheet | None = None) -> Book[Any]:
        """The table's book; or a sheet's, which also knows the house entries that it keeps."""
        table = self._table_book()
        if sheet is None or (self.world.table and not sheet.house):
            return table
        source = (table.rulings, table.catalogue.house, sheet.rulings, sheet.house)
        if id not in self._books or self._books[id][0] != source:
            if self.world.table:
                kept = _in_force(sheet.house, table.catalogue)
                book = Book(table.rulings, table.catalogue.with_house(kept))
            else:
                book = self.game.book(sheet.rulings, sheet.house)
            self._books[id] = (source, book)
        return self._books[id][1]

    def _table_book(self) -> Book[Any]:
        book = self.world.book(self.game)
        if not self.edits:
            return book
        if house := [(key, new) for key, new in self.edits.items() if key[0] == House.record_kind]:
            if self._house is None or self._house[0] != house:
                entries = [record.entry for record in self.all(House).values()]
                catalogue = self.game.catalogue_under(book.rulings).with_house(entries)
            else:
                catalogue = self._house[1]
            # The very records, since equal copies would be compared field by field each time.
            self._house = (house, catalogue)
            book = self.game.book_of(book.rulings, catalogue)
        edited = self.edits.get((TableState.record_kind, self.world.table))
        if isinstance(edited, TableState) and edited.rulings != book.rulings.changed():
            return self.game.book(edited.rulings, book.catalogue.house.values())
        return book

    def changes(self, since: dict[Key, Record | None] | None = None) -> list[Change]:
        """What differs from the world, or from an earlier copy of `edits`."""
        since = since or {}
        return [
            Change.between(*key, since[key] if key in since else self.original(key), new)
            for key, new in self.edits.items()
        ]

    def original(self, key: Key) -> Record | None:
        return self.stored(self.game.record_types[key[0]], key[1])

    def invert(self, changes: list[Change]) -> None:
        """Take recorded changes back, last first, or raise `Conflict`."""
        sheets: dict[str, Sheet] = {}
        for change in reversed(changes):
            kind = self.game.record_type(change.kind)
            current = self.get(kind, change.id)
            try:
                restored = inverted(change, kind, current)
                if current and restored and (new := set(restored.flaws()) - set(current.flaws())):
                    raise Conflict(min(new))
            except Conflict as conflict:
                conflict.kind, conflict.id = change.kind, change.id
                raise
            if isinstance(current, Sheet):
                sheets.setdefault(change.id, current)
            self.edits[change.kind, change.id] = restored
        for id, before in sheets.items():
            after = self.get(self.game.sheet, id)
            if after is not None and after != before:
                book = self.book(id, after)
                if flaws := set(self.game.flaws(after, book)) - set(self.game.flaws(before, book)):
                    flaw = Conflict(min(flaws))
                    flaw.kind, flaw.id = Sheet.record_kind, id
                    raise flaw
