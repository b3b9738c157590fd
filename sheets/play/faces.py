"""Finding the face of whoever a page names."""

from rules.records import Npc
from sheets.access.seats import Seat
from sheets.characters.faces import Face, character_face, npc_face


def face_of(seat: Seat, id: str) -> Face | None:
    """For a character or a short-form NPC of the seat's table. The caller knows who may see it."""
    character = seat.world.character(id)
    if character is not None:
        return character_face(character)
    npc = seat.scene.all(Npc).get(id)
    if npc is None:
        return None
    return npc_face(seat.scope, id, npc)
