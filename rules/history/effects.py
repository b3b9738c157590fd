"""Comparing what an entry did with what it does when played again."""

from typing import Any

from rules.dice import NeedsDice
from rules.draft import Key
from rules.engine.results import Result
from rules.errors import Refusal
from rules.history.scripts import Script
from rules.history.worlds import Overlay, States
from rules.records import Record, TableState
from rules.rolls import Prompt, Roll

Effects = dict[tuple[Key, str], tuple[Any, Any]]
"""By record and field, the value before and after. No field stands for the whole record."""
TOLD = (Roll.record_kind, Prompt.record_kind)
"""Records that tell what happened, as opposed to those that it happens to."""


def attempt(script: Script, world: Overlay) -> Result | Refusal | NeedsDice:
    try:
        return script.play(world.game, world)
    except (Refusal, NeedsDice) as obstacle:
        return obstacle


def same_story(trial: Result, told: Result) -> bool:
    """The same sentence and the same verdict on each slip, and no secret let out."""
    if told.secret and not trial.secret:
        return False
    return trial.sentence == told.sentence and _verdicts(trial) == _verdicts(told)


def _verdicts(result: Result) -> list[tuple[str, tuple[str, ...]]]:
    slips = [row.state.slip for row in result.rows if isinstance(row.state, Roll)]
    return [(slip.headline, slip.endings) for slip in slips]


def states_of(result: Result) -> States:
    rows = [row for row in result.rows if not row.change.empty]
    return {(row.change.kind, row.change.id): row.state for row in rows}


def differences(old: Record | None, new: Record | None) -> dict[str, tuple[Any, Any]]:
    if old is None or new is None:
        return {} if old is new else {"": (old, new)}
    pairs = {name: (value, new.__dict__[name]) for name, value in old.__dict__.items()}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def effects(world: Overlay, states: States, *, prompts: bool = True) -> Effects:
    """What these states change in a world. A slip, or putting a prompt away, is no effect."""
    found: Effects = {}
    for key, new in states.items():
        old = world.at(key)
        raised = prompts and isinstance(new, Prompt) and old is None
        if raised or key[0] not in TOLD:
            found |= {(key, name): pair for name, pair in differences(old, new).items()}
        # The date follows the time that passes, and never keeps an entry from standing.
        if isinstance(new, TableState):
            found.pop((key, "date"), None)
    return found
