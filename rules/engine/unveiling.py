"""What follows when the players learn of an NPC, whichever action brought that about."""

from collections import Counter
from typing import Any

from rules.cast import colour_of, colours_for, is_known, is_npc, whole_cast
from rules.engine.namesakes import renumbered
from rules.records import Npc, Record, Sheet
from rules.scene import Scene

AnyScene = Scene[Any, Any]


def settle_cast(scene: AnyScene) -> None:
    """A revealed NPC is met and on stage, with a number and a colour that betray no other.

    The engine calls this after every action. One that names the NPC calls it first.
    """
    newcomers = []
    for key, new in list(scene.draft.edits.items()):
        if not isinstance(new, Sheet | Npc) or not is_npc(new) or not is_known(new):
            continue
        old = scene.draft.original(key)
        if new.revealed and not (isinstance(old, Sheet | Npc) and old.revealed):
            scene.put(key[1], new.but(casting=new.casting.but(met=True, away=False)))
        if _known_as(old) != new.name:
            newcomers.append(key[1])
    if newcomers:
        _number(scene, newcomers)
        _colour(scene, newcomers)


def _known_as(record: Record | None) -> str:
    return record.name if isinstance(record, Sheet | Npc) and is_known(record) else ""


def _number(scene: AnyScene, newcomers: list[str]) -> None:
    cast = whole_cast(scene)
    names = {id: one.name for id, one in cast.items()}
    unknown = {id for id, one in cast.items() if not is_known(one)}
    for id, name in renumbered(names, unknown, newcomers).items():
        old = cast[id]
        scene.put(id, old.but(name=name))
        if isinstance(old, Sheet):
            scene.game.renamed(scene.of(id), old.name)
        if scene.draft.original((old.record_kind, id)) is not None:
            scene.note_on(id, old, f"S’appelait {old.name} : les numéros suivent les rencontres")


def _colour(scene: AnyScene, newcomers: list[str]) -> None:
    cast = whole_cast(scene)
    waiting = [id for id in newcomers if not cast[id].casting.colour]
    worn = Counter(
        colour_of(one) for id, one in cast.items() if is_known(one) and id not in waiting
    )
    for id in waiting:
        one = cast[id]
        # The first of the least worn, starting with the one in which the GM has seen it so far.
        choices = [colour_of(one), *colours_for(one.casting.side)]
        colour = min(choices, key=lambda colour: worn[colour])
        worn[colour] += 1
        scene.put(id, one.but(casting=one.casting.but(colour=colour)))
