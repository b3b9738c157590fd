"""A record as the GM prepared it: each value as it stood just before play first changed it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rules.changes import Change, Conflict
from rules.game import AnyGame
from rules.history.cuts import unmade
from rules.npcs import profile_of
from rules.records import Npc, Record, Sheet
from rules.state import Json

PREPARING = ("creation", "fiche", "progression")
"""The topics of the entries by which a GM writes a character, rather than plays it."""
_KEPT = ("name", "stage", "house")
"""Play only numbers a name, and only adds to the house entries that a sheet keeps."""


@dataclass(frozen=True)
class Step:
    change: Change
    cuts: Json
    played: bool


def rewound(
    kind: type[Record], now: Record | None, steps: Iterable[Step], *, wholly: bool = False
) -> Json | None:
    """Its fields, from its changes, newest first. For a deleted record, `now` is None.

    The GM's later corrections stay, unless play had already changed the same value. `wholly`
    takes every step back, whatever it was.
    """
    fields = prepared = now.dump() if now else None
    for step in steps:
        try:
            change = step.change.upgraded(kind)
            if change.before is None:
                continue
            if change.after is None or fields is None or prepared is None:
                fields = kind.parse(change.before).dump()
                prepared = prepared or fields
                continue
            before = fields | unmade(fields, change, step.cuts)
        except Conflict:
            break  # Older entries were written by rules that have changed since.
        if step.played and before.get("stage") != "creation":
            kept = {name: prepared[name] for name in _KEPT if name in prepared}
            prepared = _taken_back(prepared, before, fields) | kept
        fields = before
    return fields if wholly else prepared


def _taken_back(values: Json, before: Json, after: Json) -> Json:
    values = dict(values)
    for key in before.keys() | after.keys():
        old: Any = before.get(key)
        new: Any = after.get(key)
        if old == new or (key in after and key not in values):
            continue
        if key not in before:
            del values[key]
        elif all(isinstance(value, dict) for value in (old, new, values.get(key))):
            values[key] = _taken_back(values[key], old, new)
        else:
            values[key] = old
    return values


def unmet(game: AnyGame, prepared: Sheet | Npc, now: Sheet | Npc) -> Sheet | Npc:
    """An NPC that the players know nothing of, with the face and the role that it has now."""
    casting = now.casting.but(met=False, away=prepared.casting.away)
    npc = prepared.but(revealed=False, casting=casting)
    if isinstance(npc, Sheet):
        return npc
    # A copy of a fallen NPC, or one from release 1's archive, has no earlier state.
    stats = profile_of(npc, game.npc_profiles).stats
    tallies = {one.id: one.default for one in stats if not one.label and one.id in npc.stats}
    return game.npc_unrevealed(npc.but(stats=npc.stats | tallies))
