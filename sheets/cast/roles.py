"""The NPCs of a table, as its GM and as its players may see them."""

from dataclasses import dataclass
from typing import Any

from rules.cast import SIDES, Presence, in_order, is_known, presence, whole_cast
from rules.npcs import profile_of
from rules.records import Npc, Sheet
from rules.scene import Scene
from sheets.access.seats import Seat
from sheets.characters.faces import Face, character_face, npc_face


@dataclass(frozen=True)
class Acquaintance:
    """All that a player may learn of an NPC. Their page is given nothing else."""

    id: str
    name: str
    face: Face
    side: str
    line: str
    revealed: bool


@dataclass(frozen=True)
class Role(Acquaintance):
    """The same for the GM."""

    presence: Presence
    known: bool
    kind: str
    """Its profile, or what its sheet says it is."""
    state: str
    """« À terre », « En création », or nothing."""
    sheet_url: str
    """Empty for a short-form NPC."""


def _acquaintance(seat: Seat, id: str, npc: Sheet | Npc) -> Acquaintance:
    if isinstance(npc, Npc):
        face = npc_face(seat.scope, id, npc)
    else:
        face = character_face(seat.world.characters()[id])
    return Acquaintance(id, npc.name, face, SIDES[npc.casting.side], npc.casting.line, npc.revealed)


def acquaintances(seat: Seat) -> list[Acquaintance]:
    cast = in_order(whole_cast(seat.scene))
    return [_acquaintance(seat, id, npc) for id, npc in cast.items() if is_known(npc)]


def role_of(seat: Seat, id: str, npc: Sheet | Npc) -> Role:
    game = seat.app.rules
    scene: Scene[Any, Any] = Scene(seat.scene.draft, id)
    state = {"creation": "En création", "retired": "À la retraite"}.get(getattr(npc, "stage", ""))
    if isinstance(npc, Npc):
        kind, url = profile_of(npc, game.npc_profiles).label, ""
    else:
        kind, url = "Fiche complète", seat.world.characters()[id].get_absolute_url()
    return Role(
        **vars(_acquaintance(seat, id, npc)),
        presence=presence(npc),
        known=is_known(npc),
        kind=kind,
        state=state or game.tactics.fallen(scene),
        sheet_url=url,
    )


def roles(seat: Seat) -> list[Role]:
    return [role_of(seat, id, npc) for id, npc in in_order(whole_cast(seat.scene)).items()]
