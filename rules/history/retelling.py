"""Playing a stretch of the journal again, with some of its entries left out.

Two worlds advance side by side: the table as it `was`, and as it `would` have been. While they
differ, each entry is played in the second with its own arguments and dice. It stands if it has the
same effects or tells the same story, so that the journal stays true. Otherwise it is in the way.
"""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from rules.dice import NeedsDice
from rules.draft import Draft, Key
from rules.engine.results import Result
from rules.engine.world import World
from rules.history.effects import (
    TOLD,
    Effects,
    attempt,
    differences,
    effects,
    same_story,
    states_of,
)
from rules.history.events import Event
from rules.history.guessing import TIME, scripts_for
from rules.history.scripts import Script
from rules.history.watching import bears_on
from rules.history.worlds import Overlay, States, written
from rules.records import Npc, Record, Sheet
from rules.rolls import Roll
from rules.state import Undo

if TYPE_CHECKING:
    from rules.game import AnyGame

_MOST_GUESSED = 20


class Retelling:
    def __init__(
        self, game: "AnyGame", world: World, start: States, guesses: dict[int, list[Script]]
    ) -> None:
        """Retellings of one stretch share their `guesses`, which are slow to find."""
        self.game, self._guesses = game, guesses
        self.was = Overlay(game, world, start)
        self.would = Overlay(game, self.was)
        self._in_the_way: list[int] = []
        self._refused: dict[int, Effects] = {}

    def tell(self, events: Sequence[Event], struck: Collection[int]) -> "Retelling":
        for event in events:
            self.was.absent = event.absent
            recorded = written(self.game, self.was, event)
            if event.id in struck or event.undoes is not None:
                self._advance(recorded, {})
            elif not self.would.differs():
                self._advance(recorded, recorded)
            else:
                self._advance(recorded, self._instead(event, recorded))
        self.was.absent = ()
        return self

    @property
    def in_the_way(self) -> set[int]:
        """Entries that the rules would have refused count only if they left a trace together."""
        net: Effects = {}
        for found in self._refused.values():
            for field, (before, after) in found.items():
                net[field] = (net.get(field, (before,))[0], after)
        if all(before == after for before, after in net.values()):
            return set(self._in_the_way)
        return {*self._in_the_way, *(id for id, found in self._refused.items() if found)}

    def _advance(self, recorded: States, instead: States) -> None:
        states = {key: self.would.at(key) for key in recorded} | instead
        for key, record in recorded.items():
            self.was.put(key, record)
        for key, record in states.items():
            if record == self.was.at(key):
                self.would.forget(key)
            else:
                self.would.put(key, record)

    def _instead(self, event: Event, recorded: States) -> States:
        """What the entry would have changed. Nothing if it is in the way."""
        script = event.script
        if script is None:
            return self._unscripted(event, recorded)
        if not any(self._bears_on(script, key) for key in self.would.states):
            return recorded
        done = effects(self.was, recorded)
        trial = attempt(script, self.would)
        if isinstance(trial, Result) and effects(self.would, states_of(trial)) == done:
            return states_of(trial)

        # The rules may have been corrected since, or someone who took part may have left.
        control = attempt(script, self.was)
        if not isinstance(control, Result) or effects(self.was, states_of(control)) != done:
            return self._as_recorded(event, recorded)
        if isinstance(trial, Result) and same_story(trial, control) and not script.picked:
            return states_of(trial)
        if event.secret and not done and isinstance(trial, NeedsDice):
            # Whatever its dice, it leaves the players' side alone. A refusal would give it away.
            return self._as_recorded(event, recorded)
        rolls = {key: one for key, one in recorded.items() if self._is_new_roll(key)}
        # A roll that the table saw is a trace too: it may have used what the undo would refund.
        if isinstance(trial, Result | NeedsDice) or (rolls and not event.secret):
            self._in_the_way.append(event.id)
            return {}
        self._refused[event.id] = effects(self.was, recorded, prompts=False)
        return rolls

    def _bears_on(self, script: Script, key: Key) -> bool:
        return bears_on(script.read, key, self.was.at(key), self.would.at(key))

    def _is_new_roll(self, key: Key) -> bool:
        return key[0] == Roll.record_kind and self.was.at(key) is None

    def _unscripted(self, event: Event, recorded: States) -> States:
        if self._is_independent(event, recorded):
            return self._as_recorded(event, recorded)
        if event.id not in self._guesses:
            # Guessing is slow, and only serves to spare a refusal.
            worth_it = not self._in_the_way and len(self._guesses) < _MOST_GUESSED
            self._guesses[event.id] = scripts_for(event, self.was) if worth_it else []
        outcomes = [self._guessed(event, script) for script in self._guesses[event.id]]
        if not outcomes or outcomes[0] is None or outcomes.count(outcomes[0]) < len(outcomes):
            self._in_the_way.append(event.id)
            return {}
        # Its prompts and rolls cannot be made again under the same ids.
        told = written(self.game, self.would, event)
        return {key: one for key, one in told.items() if key[0] in TOLD} | outcomes[0]

    def _guessed(self, event: Event, script: Script) -> States | None:
        trial = attempt(script, self.would)
        if not isinstance(trial, Result) or trial.sentence != event.sentence:
            return None
        return {key: one for key, one in states_of(trial).items() if key[0] not in TOLD}

    def _as_recorded(self, event: Event, recorded: States) -> States:
        if self._is_independent(event, recorded):
            return written(self.game, self.would, event)
        self._in_the_way.append(event.id)
        return {}

    def _is_independent(self, event: Event, recorded: States) -> bool:
        """For an entry that cannot be played again: it has nothing to do with what differs."""
        if event.action in TIME and any(map(self._has_moved, self.would.states)):
            return False  # It might have healed a sheet that it left alone.
        merged = written(self.game, self.would, event)
        for key, new in recorded.items():
            if not self.would.differs(key) or key[0] in TOLD:
                continue
            old, other = self.was.at(key), self.would.at(key)
            if _overlap(old, new, other):
                return False
            known = self._faults(key, new) | self._faults(key, other)
            if self._faults(key, merged[key]) - known:
                return False
        return True

    def _has_moved(self, key: Key) -> bool:
        """Whether a tracker of this record differs between the two worlds."""
        old, other = self.was.at(key), self.would.at(key)
        return old is not None and bool(differences(old, other).keys() & _trackers(old))

    def _faults(self, key: Key, record: Record | None) -> set[str]:
        if isinstance(record, Sheet):
            book = Draft(self.game, self.would).book(key[1], record)
            anomalies = [one.message for one in self.game.anomalies(record, book)]
            return {*self.game.flaws(record, book), *anomalies}
        if isinstance(record, Npc):
            return {one.message for one in self.game.npc_anomalies(record)}
        return set(record.flaws() if record else ())


def _overlap(old: Record | None, new: Record | None, other: Record | None) -> bool:
    """Whether going from `old` to `new` may depend on what sets `other` apart from `old`."""
    if old is None or new is None or other is None:
        return True
    loose = _marked(old, Undo.LOOSE) | _marked(old, Undo.KEPT)
    moved, apart = (differences(old, one).keys() - loose for one in (new, other))
    # One tracker may overflow into another, so they all go together.
    trackers = _trackers(old)
    return bool(moved & apart or (moved & trackers and apart & trackers))


def _trackers(record: Record) -> set[str]:
    return _marked(record, Undo.COUNTER) | record.trackers


def _marked(record: Record, mark: Undo) -> set[str]:
    return {name for name, field in type(record).model_fields.items() if mark in field.metadata}
