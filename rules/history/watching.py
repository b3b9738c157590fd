"""Noting which records an action reads. While none of them differs, it would do the same again."""

from collections.abc import Collection
from typing import Any

from rules.book import Book
from rules.changes import Rec
from rules.draft import Key
from rules.engine.world import World
from rules.records import House, Record, TableState
from rules.rolls import Prompt
from rules.waiting import open_prompts


class Watched:
    def __init__(self, world: World) -> None:
        self.world, self.table = world, world.table
        self.read: set[str] = set()
        """A record's id, or a kind where all its records were read."""

    def get(self, kind: type[Rec], id: str) -> Rec | None:
        self.read.add(kind.record_kind if kind.one_per_table else id)
        return self.world.get(kind, id)

    def all(self, kind: type[Rec]) -> dict[str, Rec]:
        self.read.add(kind.record_kind)
        return self.world.all(kind)

    def prompts_of(self, characters: Collection[str]) -> dict[str, Prompt]:
        self.read.add(Prompt.record_kind)
        return open_prompts(self.world, characters)

    def book(self, game: Any) -> Book[Any]:
        return self.world.book(game)


def bears_on(read: Collection[str], key: Key, one: Record | None, other: Record | None) -> bool:
    """Whether an action that read these things could tell two versions of a record apart."""
    kind, id = key
    if id in read or kind == House.record_kind:  # Every action reads the book.
        return True
    if isinstance(one, TableState) and isinstance(other, TableState):
        return kind in read or one.rulings != other.rulings
    if kind == Prompt.record_kind:
        listed = any(isinstance(it, Prompt) and not it.dismissed for it in (one, other))
        return listed and kind in read
    return kind in read
