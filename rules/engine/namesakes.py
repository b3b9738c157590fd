"""Numbering namesakes in the order in which the players meet them.

Of three hidden « Ombre », « Ombre 2 » and « Ombre 3 », whichever is revealed first is « Ombre ».
"""

import re
from collections.abc import Collection, Mapping
from itertools import count

from rules.text import fold

_NUMBERED = re.compile(r"(.+?)(?: ([0-9]{1,3}))?((?: \(copie\))*)")
_LARGEST_GAP = 20
"""A number further than this beyond the size of its family, as in « Agent 47 », is a name."""


def _split(name: str) -> tuple[str, int]:
    """« Ombre 3 » is the third « Ombre ». A bare name is the first, and its copy the second."""
    match = _NUMBERED.fullmatch(name)
    assert match is not None
    stem, number, copy = match.groups()
    return stem, int(number or 1) + bool(copy)


def _name(stem: str, rank: int) -> str:
    return stem if rank == 1 else f"{stem[:110]} {rank}"


def _first_free(taken: Collection[int]) -> int:
    return next(rank for rank in count(1) if rank not in taken)


def renumbered(
    names: Mapping[str, str], unknown: Collection[str], newcomers: Collection[str]
) -> dict[str, str]:
    """By id, the names that change so that no newcomer's number tells of an unknown namesake."""
    families: dict[str, list[str]] = {}
    for id in sorted(names, key=lambda id: _split(names[id])[1]):
        families.setdefault(fold(_split(names[id])[0]), []).append(id)
    changed: dict[str, str] = {}
    for family in families.values():
        if any(id in newcomers for id in family) and any(id in unknown for id in family):
            changed |= _in_family({id: names[id] for id in family}, unknown, newcomers)
    return {id: name for id, name in changed.items() if name != names[id]}


def _in_family(
    names: Mapping[str, str], unknown: Collection[str], newcomers: Collection[str]
) -> dict[str, str]:
    ranks = {id: _split(name)[1] for id, name in names.items()}
    moving = [id for id in names if id in newcomers and ranks[id] <= len(names) + _LARGEST_GAP]
    public = {ranks[id] for id in names if id not in unknown and id not in moving}
    given = {}
    for id in moving:
        given[id] = _first_free(public)
        public.add(given[id])
    hidden = [id for id in names if id in unknown]
    taken = public | {ranks[id] for id in hidden}
    for id in hidden:
        if ranks[id] in public:
            given[id] = _first_free(taken)
            taken.add(given[id])
    return {id: _name(_split(names[id])[0], rank) for id, rank in given.items()}
