"""Worlds laid over the stored one: the table as it was, and as it would have been."""

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any, cast

from rules.book import Book
from rules.changes import Change, Outdated, Rec
from rules.draft import Key
from rules.engine.world import World
from rules.errors import Refusal
from rules.history.events import Event
from rules.records import House, Record, Sheet, TableState
from rules.rolls import Prompt
from rules.state import Json

if TYPE_CHECKING:
    from rules.game import AnyGame

States = dict[Key, Record | None]


class Overlay:
    """A world in which some records differ from those of the world beneath."""

    def __init__(self, game: "AnyGame", beneath: World, states: States | None = None) -> None:
        self.game, self.beneath, self.table = game, beneath, beneath.table
        self.absent: Collection[str] = ()
        self._states: dict[str, dict[str, Record | None]] = {}
        self._book: tuple[object, Book[Any]] | None = None
        for key, record in (states or {}).items():
            self.put(key, record)
        self._unborn = {key[1] for key, record in (states or {}).items() if record is None}

    @property
    def states(self) -> States:
        return {(k, id): one for k, ids in self._states.items() for id, one in ids.items()}

    def differs(self, key: Key | None = None) -> bool:
        if key is None:
            return any(self._states.values())
        return key[1] in self._states.get(key[0], ())

    def put(self, key: Key, record: Record | None) -> None:
        self._states.setdefault(key[0], {})[key[1]] = record

    def forget(self, key: Key) -> None:
        self._states.get(key[0], {}).pop(key[1], None)

    def at(self, key: Key) -> Record | None:
        """A table's one record of a kind exists, with its defaults, before it is first written."""
        kind = self.game.record_type(key[0])
        record = self.get(kind, key[1])
        return kind() if record is None and kind.one_per_table else record

    def get(self, kind: type[Rec], id: str) -> Rec | None:
        if kind.record_kind == Sheet.record_kind and id in self.absent:
            return None
        own = self._states.get(kind.record_kind, {})
        return cast("Rec | None", own[id]) if id in own else self.beneath.get(kind, id)

    def all(self, kind: type[Rec]) -> dict[str, Rec]:
        return {
            id: cast(Rec, record)
            for id, record in self._in_order(kind).items()
            if record is not None and not (isinstance(record, Prompt) and record.dismissed)
        }

    def _in_order(self, kind: type[Record]) -> dict[str, Record | None]:
        """Oldest first, with the gone and the closed, which keep their place if they come back."""
        own = self._states.get(kind.record_kind, {})
        if isinstance(self.beneath, Overlay):
            older = self.beneath._in_order(kind)
        else:
            listed = self.beneath.all(kind).items()
            older = {id: one for id, one in listed if id not in self._unborn}
        return {
            id: one
            for id, one in (older | own).items()
            if one is None or one.holder(id) not in self.absent
        }

    def book(self, game: Any) -> Book[Any]:
        below = self.beneath.book(game)
        rulings = (self.get(TableState, self.table) or TableState()).rulings
        house = self._states.get(House.record_kind, {})
        if not house and rulings == below.rulings.changed():
            return below
        source = (rulings, dict(house), below)
        if self._book is None or self._book[0] != source:
            entries = [record.entry for record in self.all(House).values()]
            self._book = (source, game.book(rulings, entries))
        return self._book[1]


def rewound(game: "AnyGame", world: World, events: Sequence[Event]) -> States:
    """The records that these entries changed, as they stood before the first."""
    changes = [change for event in events for change in readable(game, event.changes)]
    # In the order of first appearance, so that records keep the order of their creation.
    earlier: dict[Key, Json | None] = {(change.kind, change.id): {} for change in changes}
    whole: set[Key] = set()
    for change in reversed(changes):
        key = (change.kind, change.id)
        if change.before is None or change.after is None:
            earlier[key] = change.before
            whole.add(key)
        else:
            earlier[key] = (earlier[key] or {}) | change.before
    today = Overlay(game, world)
    states: States = {}
    for key, fields in earlier.items():
        kept = None if key in whole else today.at(key)
        exists = fields is not None and (key in whole or kept is not None)
        states[key] = changed(game, key, kept, fields or {}) if exists else None
    return dict(sorted(states.items(), key=lambda item: item[1] is None))


def changed(game: "AnyGame", key: Key, record: Record | None, fields: Json) -> Record:
    """The record with these stored values, or a new one made of them."""
    try:
        return record.but(**fields) if record else game.record_type(key[0]).parse(fields)
    except Refusal:
        raise Outdated from None


def readable(game: "AnyGame", changes: Iterable[Change]) -> list[Change]:
    """In today's fields. Those that are gone are left out, since nothing reads them any more."""
    found = []
    for change in changes:
        if change.empty or change.kind not in game.record_types:
            continue
        kind = game.record_types[change.kind]
        before, after = (_known(kind, side) for side in (change.before, change.after))
        found.append(Change(change.kind, change.id, before, after))
    return found


def _known(kind: type[Record], stored: Json | None) -> Json | None:
    if stored is None:
        return None
    return {name: one for name, one in kind.upgrade(stored).items() if name in kind.model_fields}


def written(game: "AnyGame", world: Overlay, event: Event) -> States:
    """The records that an entry changed, with its recorded values laid on this world's."""
    states: States = {}
    for change in readable(game, event.changes):
        key = (change.kind, change.id)
        current = None if change.before is None else world.at(key)
        if change.after is None or (change.before is not None and current is None):
            states[key] = None
        else:
            states[key] = changed(game, key, current, change.after)
    return states
