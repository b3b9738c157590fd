"""The cast: which NPCs are on stage, which the players know, and on whose side."""

import zlib
from typing import Any, Literal, TypeVar

from rules.records import Npc, Record, Sheet, Side
from rules.scene import Scene
from rules.text import by_name

One = TypeVar("One", bound=Sheet | Npc)
Presence = Literal["scene", "rencontre", "reserve"]
SIDES: dict[Side, str] = {"allie": "Allié", "neutre": "Neutre", "adversaire": "Adversaire"}
COLOURS = {
    "sang": "Sang",
    "rouille": "Rouille",
    "prune": "Prune",
    "pierre": "Pierre",
    "ardoise": "Ardoise",
    "terre": "Terre",
}
"""The NPCs'. Players' characters have others, so that no NPC can be seen to hold one back."""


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


def colour_of(npc: Sheet | Npc) -> str:
    if npc.casting.colour in COLOURS:
        return npc.casting.colour
    fitting = colours_for(npc.casting.side)[: len(COLOURS) // 2]
    return fitting[zlib.crc32(npc.name.encode()) % len(fitting)]


def colours_for(side: Side) -> list[str]:
    """The warm ones first for an adversary, and last for anyone else."""
    return list(COLOURS) if side == "adversaire" else list(reversed(COLOURS))


def public_side(record: Record | None) -> tuple[object, ...] | None:
    """All that players read of an NPC. None for one that they do not know, or any other record."""
    if not isinstance(record, Sheet | Npc) or not is_npc(record) or not is_known(record):
        return None
    casting = record.casting
    face = (colour_of(record), casting.portrait)
    return (record.name, record.revealed, casting.side, casting.line, *face)


def in_order(people: dict[str, One]) -> dict[str, One]:
    """By name, for any list that someone reads. The order of creation is the GM's secret."""
    return dict(sorted(people.items(), key=lambda pair: by_name(pair[1].name)))


def whole_cast(scene: Scene[Any, Any]) -> dict[str, Sheet | Npc]:
    """By id, every NPC of the table, wherever it is and whoever knows it."""
    sheets: dict[str, Sheet] = scene.all(scene.game.sheet)
    found: dict[str, Sheet | Npc] = {id: one for id, one in sheets.items() if one.npc}
    return found | scene.all(Npc)


def staged_npcs(scene: Scene[Any, Any]) -> dict[str, Npc]:
    """The short-form NPCs that a blow may reach, hidden ones included."""
    return {id: npc for id, npc in scene.all(Npc).items() if on_stage(npc)}


def company(scene: Scene[Any, Any]) -> dict[str, Sheet | Npc]:
    """By id, the characters in play and the NPCs that are on stage, hidden ones included."""
    sheets: dict[str, Sheet] = scene.all(scene.game.sheet)
    found: dict[str, Sheet | Npc] = {id: one for id, one in sheets.items() if one.stage == "play"}
    found |= scene.all(Npc)
    return {id: one for id, one in found.items() if on_stage(one)}
