"""The changes that undo an entry, and the later entries that must go with it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.changes import Conflict
from rules.draft import Key
from rules.engine.world import World
from rules.history.effects import differences
from rules.history.events import Event, latest_form, struck_out
from rules.history.retelling import Retelling
from rules.history.scripts import Script
from rules.history.worlds import Overlay, States, rewound
from rules.records import Record
from rules.rolls import Roll

if TYPE_CHECKING:
    from rules.game import AnyGame

Since = Callable[[int], Sequence[Event]]
"""The entries of a table, or of a lone character, from this one on."""


@dataclass(frozen=True)
class Plan:
    in_the_way: list[int]
    """Oldest first."""
    states: States
    """The records that change once the entry, and those in its way, are undone."""


def plan(game: "AnyGame", world: World, since: Since, id: int) -> Plan:
    """Raises `Conflict` or `Outdated` where no set of entries gives a certain state."""
    events = since(id)
    for change in events[0].changes:
        if not change.empty:
            change.upgraded(game.record_type(change.kind))
    if len(events) == 1:
        return Plan([], rewound(game, world, events))

    events = _with_undone(since, events)
    start = rewound(game, world, events)
    struck = struck_out(events, ())
    guesses: dict[int, list[Script]] = {}
    as_it_stands = Retelling(game, world, start, guesses).tell(events, struck)
    undone = {id}
    while True:
        without = Retelling(game, world, start, guesses).tell(events, struck_out(events, undone))
        obstacles = without.in_the_way - as_it_stands.in_the_way
        if not obstacles:
            break
        undone |= _clearing(events, obstacles, undone)

    toggled = struck ^ struck_out(events, undone)
    own = {(c.kind, c.id) for event in events if event.id in toggled for c in event.changes}
    states = _difference(Overlay(game, world), as_it_stands.would, without.would, own)
    return Plan(sorted(undone - {id}), states)


def _with_undone(since: Since, events: Sequence[Event]) -> Sequence[Event]:
    """Reach back to every entry that one of these undoes."""
    while True:
        first = min(event.undoes or event.id for event in events)
        if first == events[0].id:
            return events
        events = since(first)
        if events[0].id != first:
            raise Conflict


def _clearing(events: Sequence[Event], obstacles: set[int], undone: set[int]) -> set[int]:
    more = {latest_form(events, id) for id in obstacles} - undone
    if more:
        return more
    # What is being restored relies on something that has been undone since.
    undos = [event.id for event in events if event.undoes and event.id > min(undone)]
    more = set(undos) - struck_out(events, undone)
    if not more:
        raise Conflict
    return {latest_form(events, min(more))}


def _difference(today: Overlay, standing: Overlay, without: Overlay, own: set[Key]) -> States:
    states: States = {}
    for key in standing.states | without.states:
        now, expected, wanted = (world.at(key) for world in (today, standing, without))
        if wanted in (expected, now):
            continue
        if key[0] == Roll.record_kind:
            if key in own or _same_slip(now, wanted):
                states[key] = wanted  # Any other roll stays as the table saw it.
        elif differences(now, expected).keys() - {"house"}:
            raise Conflict  # The journal does not account for today's state.
        else:
            states[key] = wanted
    return states


def _same_slip(one: Record | None, other: Record | None) -> bool:
    if not (isinstance(one, Roll) and isinstance(other, Roll)):
        return False
    return (one.slip, one.secret) == (other.slip, other.secret)
