"""Prepared encounters, as the GM's pages show them."""

from dataclasses import dataclass

from rules.cast import whole_cast
from rules.common.encounters import hindrance
from rules.engine import Intent
from rules.records import Encounter, Npc
from rules.scene import Scene
from rules.text import listing
from sheets.access.seats import Seat
from sheets.cast.roles import Role, role_of
from sheets.play.views.fatal import foreseen


@dataclass(frozen=True)
class Entrance:
    role: Role
    hidden: bool
    """It would come on unseen."""
    hindrance: str


@dataclass(frozen=True)
class Plan:
    id: str
    encounter: Encounter
    entrances: list[Entrance]
    deleted: int
    """How many of its members no longer exist."""
    death: str
    """« Maud meurt », if the first round of its fight would kill."""

    @property
    def can_start(self) -> bool:
        return any(not one.hindrance for one in self.entrances)


def plans(seat: Seat, *, played: bool = True) -> list[Plan]:
    """Those yet to come first, in the order in which they were prepared."""
    if not seat.is_gm:
        return []
    found = sorted(seat.scene.all(Encounter).items(), key=lambda pair: pair[1].played)
    return [_plan(seat, id, one) for id, one in found if played or not one.played]


def _plan(seat: Seat, id: str, encounter: Encounter) -> Plan:
    cast = whole_cast(seat.scene)
    entrances = []
    for member in encounter.members:
        if member.ref in cast:
            role = role_of(seat, member.ref, cast[member.ref])
            hidden = member.hidden and not role.revealed
            entrances.append(Entrance(role, hidden, hindrance(seat.scene, member.ref)))
    deleted = len(encounter.members) - len(entrances)
    return Plan(id, encounter, entrances, deleted, _death(seat, id))


def _death(seat: Seat, id: str) -> str:
    scene = seat.scene
    if scene.table.round:
        return ""  # Its members only join the fight.
    people = [*scene.all(scene.game.sheet), *scene.all(Npc)]
    if not any(scene.game.wounded_each_round(Scene(scene.draft, one)) for one in people):
        return ""
    warning = foreseen(seat, Intent("rencontre_commencer", "", {"rencontre": id, "encore": True}))
    return listing(warning.lines) if warning else ""
