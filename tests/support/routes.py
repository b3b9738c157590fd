"""Declaring who gets through each route. The modules of `tests/routes/` list them all."""

from collections.abc import Callable
from dataclasses import dataclass, field

ROLES = ("owner", "gm", "fellow", "outsider", "anonymous")

ANYONE = frozenset(ROLES)
SIGNED_IN = ANYONE - {"anonymous"}
MEMBERS = frozenset({"owner", "gm", "fellow"})
OWNER_AND_GM = frozenset({"owner", "gm"})
OWNER = frozenset({"owner"})
GM = frozenset({"gm"})
NOBODY = frozenset()


@dataclass(frozen=True)
class Route:
    """`args(party)` gives the route's arguments; `owner` is the player of `party.hero`."""

    name: str
    allowed: frozenset
    args: Callable = lambda party: []
    method: str = "get"
    data: dict | Callable = field(default_factory=dict)
    game: str = "orpheus"


def hero(*more):
    return lambda party: [party.hero.pk, *more]


def table(*more):
    return lambda party: [party.table.pk, *more]
