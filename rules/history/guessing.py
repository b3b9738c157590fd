"""Finding the script of an entry that has none, as with all those of release 1.

Arguments are tried from the entry's own figures and records. A script is kept only if, on the
table as it was, it gives the very same changes and sentence.
"""

import re
from collections.abc import Iterator
from itertools import product
from math import prod
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from rules.engine import Intent
from rules.engine.results import Result
from rules.history.effects import attempt, effects, states_of
from rules.history.events import Event
from rules.history.scripts import Script
from rules.history.worlds import Overlay, written
from rules.records import Npc, Sheet
from rules.rolls import Roll

TIME = ("temps", "temps_seul")
_MOST_TRIES = 100


def scripts_for(event: Event, was: Overlay) -> list[Script]:
    if any(change.kind == Roll.record_kind for change in event.changes):
        return []  # Its dice are not known.
    recorded = effects(was, written(was.game, was, event), prompts=False)
    found = []
    for intent in _candidates(event, was):
        script = Script(intent, event.by_gm, seed=str(event.id))
        if not intent.subject and _says_otherwise(script, event, was):
            continue
        result = attempt(script, was)
        if not isinstance(result, Result) or result.sentence != event.sentence:
            continue
        if effects(was, states_of(result), prompts=False) == recorded:
            found.append(script)
    return found


def _says_otherwise(script: Script, event: Event, was: Overlay) -> bool:
    """Time is slow to pass for a whole party, and its sentence is the same at an empty table."""
    if event.action not in TIME:
        return False
    empty = Overlay(was.game, was)
    empty.absent = set(was.all(was.game.sheet))
    result = attempt(script, empty)
    return isinstance(result, Result) and result.sentence != event.sentence


def _candidates(event: Event, was: Overlay) -> Iterator[Intent]:
    if event.action not in was.game.all_actions:
        return
    action = was.game.all_actions[event.action]
    subjects = [c.id for c in event.changes if c.kind in (Sheet.record_kind, Npc.record_kind)]
    fields = action.args.model_fields
    values = {name: _values(field, event, subjects) for name, field in fields.items()}
    if prod(map(len, values.values())) > _MOST_TRIES:
        return
    # A character's own row comes first in its entry.
    subject = "" if action.on == "table" else next(iter(subjects), "")
    for chosen in product(*values.values()):
        args = {name: one for name, one in zip(fields, chosen, strict=True) if one is not None}
        yield Intent(event.action, subject, args)


def _values(field: FieldInfo, event: Event, subjects: list[str]) -> list[Any]:
    """None leaves the argument at its default."""
    values: list[Any] = []
    if get_origin(field.annotation) is Literal:
        values = list(get_args(field.annotation))
    elif field.annotation is int:
        figures = {int(word) for word in re.findall(r"\b[0-9]{1,3}\b", event.sentence)}
        values = sorted({sign * figure for figure in figures for sign in (1, -1)})
    elif field.annotation is str:
        values = [*subjects[1:], *_changed_keys(event)]
    if field.is_required():
        return values
    return [None, *(value for value in values if value != field.default)]


def _changed_keys(event: Event) -> Iterator[str]:
    for change in event.changes:
        for name, after in (change.after or {}).items():
            before = (change.before or {}).get(name)
            if isinstance(before, dict) and isinstance(after, dict):
                yield from (key for key in before | after if before.get(key) != after.get(key))
