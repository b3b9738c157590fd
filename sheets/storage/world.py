"""The rules' `World`, read from the database: each record at most once, and only on demand."""

from collections.abc import Collection
from functools import cache
from typing import Any, cast

from django.db.models import QuerySet

from rules import records, rolls
from rules.book import Book
from rules.changes import Rec
from rules.memory import Recent
from rules.records import Record
from rules.state import Json
from sheets.characters.models import Character
from sheets.common.games import GameConfig, packages
from sheets.journal.models import Prompt, Roll
from sheets.storage.prompts import OpenPrompts
from sheets.storage.queries import prepared
from sheets.storage.stores import PromptStore, RollStore, Store, TableStore
from sheets.tables.models import Encounter, Fight, House, Npc, Table

_books: Recent[tuple[Json, Book[Any]]] = Recent(1000)
"""By revision of a table, with the rulings that each was made from."""


def stores(app: GameConfig) -> dict[str, Store]:
    """By kind of record. A game's own store replaces the core's for the same kind."""
    return _stores(app.label)


@cache
def _stores(label: str) -> dict[str, Store]:
    core = [
        TableStore(records.TableState, Table),
        Store(records.Fight, Fight),
        Store(records.House, House),
        Store(records.Npc, Npc),
        Store(records.Encounter, Encounter),
        RollStore(rolls.Roll, Roll),
        PromptStore(rolls.Prompt, Prompt),
    ]
    return {store.state.record_kind: store for store in [*core, *packages()[label].own_stores()]}


@prepared
def _seated(table: str) -> QuerySet[Character]:
    found = Character.objects.filter(table_id=table).select_related("owner")
    return found.order_by("created", "pk")


class StoredWorld:
    def __init__(self, app: GameConfig, row: Table | None, character: Character | None) -> None:
        self.app, self.row = app, row
        self.table = row.pk if row else ""
        self._characters = {character.pk: character} if character else {}
        self._all_characters = row is None
        self._records: dict[tuple[str, str], Record | None] = {}
        self.replaced: dict[tuple[str, str], Record | None] = {}
        """The records that this request has written, as they were before."""
        self._lists: dict[str, list[str]] = {}
        self._book: Book[Any] | None = None
        self._on_a_sheet = character is not None
        self.prompts = OpenPrompts(stores(app)[rolls.Prompt.record_kind])

    def characters(self) -> dict[str, Character]:
        """The table's characters, oldest first."""
        if not self._all_characters:
            held = self._characters
            self._characters = {one.pk: one for one in _seated(self.table)}
            for one in self._characters.values():
                one.table = self.row  # Its game is its table's, which would be read again.
            for id in held.keys() & self._characters.keys():
                # The seat keeps this object, and must see what a write does to it.
                held[id].owner = self._characters[id].owner
                self._characters[id] = held[id]
            self._all_characters = True
        return self._characters

    def character(self, id: str) -> Character | None:
        return self._characters.get(id) or self.characters().get(id)

    def get(self, kind: type[Rec], id: str) -> Rec | None:
        key = (kind.record_kind, id)
        if key not in self._records:
            self._load(kind, id)
        return self._records[key]  # type: ignore[return-value]

    def _load(self, kind: type[Record], id: str) -> None:
        store, key = stores(self.app)[kind.record_kind], (kind.record_kind, id)
        if issubclass(kind, records.Sheet) and (store.together or id not in self._characters):
            self.all(kind)
        elif kind.record_kind not in self._lists or issubclass(kind, rolls.Roll | rolls.Prompt):
            self._records[key] = store.get(self, id)
        self._records.setdefault(key, None)

    def all(self, kind: type[Rec]) -> dict[str, Rec]:
        name = kind.record_kind
        if name == rolls.Prompt.record_kind:
            return cast("dict[str, Rec]", self.prompts_of(None))
        if name not in self._lists:
            found = stores(self.app)[name].all(self)
            self._lists[name] = list(found)
            self._records = {(name, id): record for id, record in found.items()} | self._records
        listed = ((id, self._records[name, id]) for id in self._lists[name])
        return {id: cast(Rec, record) for id, record in listed if record is not None}

    def prompts_of(self, characters: Collection[str] | None) -> dict[str, rolls.Prompt]:
        """At least those of these characters: see `rules.waiting.open_prompts`."""
        if not self._on_a_sheet:
            characters = None  # The GM's screen would otherwise make a query for each card.
        found = {}
        for id, stored in self.prompts.read(self, characters).items():
            prompt = self._records.setdefault((rolls.Prompt.record_kind, id), stored)
            if isinstance(prompt, rolls.Prompt):
                found[id] = prompt
        return found

    def book(self, game: Any) -> Book[Any]:
        if self._book is None:
            self._book = self._table_book(self.row) if self.row else game.book()
        return self._book

    def _table_book(self, row: Table) -> Book[Any]:
        known = _books.get(row.revision)
        if known is None or known[0] != row.rulings:
            house = [record.entry for record in self.all(records.House).values()]
            known = _books.put(row.revision, (row.rulings, self.app.rules.book(row.rulings, house)))
        return known[1]

    def remember(self, id: str, record: Record) -> None:
        """Keep up with a write to a record that already existed."""
        key = (record.record_kind, id)
        self.replaced.setdefault(key, self._records.get(key))
        self._records[key] = record
