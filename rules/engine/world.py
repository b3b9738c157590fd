"""What an action may read: the records of one table, or of one lone character."""

from collections.abc import Iterable
from typing import Any, Protocol, cast

from rules.book import Book
from rules.catalogue import HouseEntry
from rules.changes import Rec
from rules.records import House, Record, TableState
from rules.rolls import Prompt


class World(Protocol):
    @property
    def table(self) -> str:
        """The table's id; empty for a lone character."""

    def get(self, kind: type[Rec], id: str) -> Rec | None: ...

    def all(self, kind: type[Rec]) -> dict[str, Rec]:
        """Oldest first. Of rolls only the latest, and of prompts only the open ones."""

    def book(self, game: Any) -> Book[Any]:
        """The table's rulings and catalogue."""


class MemoryWorld:
    """A world without a database, for the command line and for tests."""

    def __init__(self, table: str = "", records: Iterable[tuple[str, Record]] = ()) -> None:
        self.table = table
        self.records = {(record.record_kind, id): record for id, record in records}

    def get(self, kind: type[Rec], id: str) -> Rec | None:
        return cast("Rec | None", self.records.get((kind.record_kind, id)))

    def all(self, kind: type[Rec]) -> dict[str, Rec]:
        return {
            id: cast(Rec, record)
            for (name, id), record in self.records.items()
            if name == kind.record_kind and not (isinstance(record, Prompt) and record.dismissed)
        }

    def book(self, game: Any) -> Book[Any]:
        state = self.get(TableState, self.table) or TableState()
        house: list[HouseEntry] = [record.entry for record in self.all(House).values()]
        return cast("Book[Any]", game.book(state.rulings, house))
