"""The cast: which NPCs are on stage, which the players know, and on whose side."""

from typing import Any, Literal

from rules.records import Npc, Sheet, Side
from rules.scene import Scene

Presence = Literal["scene", "rencontre", "reserve"]
SIDES: dict[Side, str] = {"allie": "Allié", "neutre": "Neutre", "adversaire": "Adversaire"}


def is_npc(one: Sheet | Npc) -> bool:
    return isinstance(one, Npc) or one.npc


def on_stage(one: Sheet | Npc) -> bool:
    """Hidden or not. A player's character always is."""
    return not is_npc(one) or one.revealed or not one.casting.away


def is_known(one: Sheet | Npc) -> bool:
    """Whether players may read its name, its face, its side and its public line."""
    return not is_npc(one) or one.revealed or one.casting.met


def presence(one: Sheet | Npc) -> Presence:
    if on_stage(one):
        return "scene"
    if one.casting.met:
        return "rencontre"
    return "reserve"


def side_of(one: Sheet | Npc) -> Side:
    if not is_npc(one):
        return "allie"
    return one.casting.side


def company(scene: Scene[Any, Any]) -> dict[str, Sheet | Npc]:
    """By id, the characters in play and the NPCs that are on stage, hidden ones included."""
    sheets: dict[str, Sheet] = scene.all(scene.game.sheet)
    found: dict[str, Sheet | Npc] = {id: one for id, one in sheets.items() if one.stage == "play"}
    found |= scene.all(Npc)
    return {id: one for id, one in found.items() if on_stage(one)}
