"""A table's open prompts, read for the characters that a request asks about."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import TYPE_CHECKING, Any

from django.db.models import Q, QuerySet

from rules.records import Record
from sheets.storage.queries import prepared
from sheets.storage.stores import Store

if TYPE_CHECKING:
    from sheets.storage.world import StoredWorld


@prepared
def _open(store: Store, table: str, characters: list[str], shared: bool) -> QuerySet[Any]:
    wanted = Q(character__in=characters)
    if shared:
        wanted |= Q(character=None)
    return store.listed(store.rows.filter(wanted, table_id=table))


class OpenPrompts:
    """It lasts for one request, and reads each character's prompts once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._characters: set[str] = set()
        self._complete = False
        self._states: dict[str, Record] = {}
        self.raised: dict[str, datetime] = {}
        """When each of those read so far was raised."""

    def skip(self, characters: Collection[str]) -> None:
        """These are known to have none."""
        self._characters.update(characters)

    def skip_all(self) -> None:
        """The table is known to have none."""
        self._complete = True

    def read(self, world: "StoredWorld", characters: Collection[str] | None) -> dict[str, Record]:
        """All that were read so far, oldest first, once those of `characters` are among them.

        An empty id stands for the table's own prompts, and None for every prompt.
        """
        if self._complete:
            return self._states
        if characters is None:
            self._keep(self._store.listed_rows(world))
            self._complete = True
        elif not self._characters.issuperset(characters):
            missing = set(characters) - self._characters
            named = sorted(missing - {""})
            if world.table:
                self._keep(_open(self._store, world.table, named, "" in missing))
            else:
                self._keep(self._store.listed_rows(world))  # A lone character's are all its own.
            self._characters |= missing
        return self._states

    def _keep(self, rows: Iterable[Any]) -> None:
        for row in rows:
            if row.pk not in self._states:
                self._states[row.pk] = self._store.load(row)
                self.raised[row.pk] = row.created
        in_order = sorted(self._states, key=lambda id: (self.raised[id], id))
        self._states = {id: self._states[id] for id in in_order}
