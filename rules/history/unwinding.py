"""Giving stored changes their whole values again, by going back from today's records."""

from typing import TYPE_CHECKING

from rules.changes import Change, renamed
from rules.draft import Key
from rules.engine.world import World
from rules.history.cuts import unmade
from rules.history.worlds import Overlay
from rules.records import Record
from rules.state import Json

if TYPE_CHECKING:
    from rules.game import AnyGame


class Unwinding:
    """Give it every change of a record, newest first, down to the oldest that is wanted."""

    def __init__(self, game: "AnyGame", world: World) -> None:
        self._game, self._today = game, Overlay(game, world)
        self._earlier: dict[Key, Json] = {}
        """By record, the values that the changes seen so far had found."""

    def whole(self, change: Change, cuts: Json | None) -> Change:
        """Raises `Conflict` where the journal does not lead to today's state."""
        if change.kind not in self._game.record_types:
            return change
        kind = self._game.record_types[change.kind]
        fields = self._earlier.setdefault((change.kind, change.id), {})
        if cuts:
            change = self._filled(kind, change, cuts, fields)
        if change.before:
            fields |= kind.upgrade(change.before)
        return change

    def _filled(self, kind: type[Record], change: Change, cuts: Json, fields: Json) -> Change:
        before, after = change.before or {}, change.after or {}
        cuts = {renamed(kind, name, after[name]): cut for name, cut in cuts.items()}
        # A field that is gone has no value to start from, and nothing reads it any more.
        cuts = {name: cut for name, cut in cuts.items() if name in kind.model_fields}
        missing = cuts.keys() - fields.keys()
        if missing:
            record = self._today.at((change.kind, change.id))
            if record is not None:
                fields |= record.model_dump(mode="json", include=missing)
        stored = Change(change.kind, change.id, kind.upgrade(before), kind.upgrade(after))
        before = unmade(fields, stored, cuts)
        after = (stored.after or {}) | {name: fields[name] for name in cuts}
        return Change(change.kind, change.id, before, after)
