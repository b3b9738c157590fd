"""Passing a character's blow to the GM, who lands it on a short-form NPC in one tap."""

from collections.abc import Callable
from typing import Any

from rules.actions import Actions, Args
from rules.records import Npc, Sheet
from rules.rolls import Offer, Prompt
from rules.scene import Scene
from rules.state import Id, Json

actions = Actions()
AnyScene = Scene[Sheet, Any]


class Relay(Args):
    auteur: Id
    pnj: Id
    suite: Id
    arguments: Json = {}


def relay(
    scene: AnyScene, heading: str, action: str, args: Json, standing: Callable[[Npc], bool]
) -> None:
    """Ask the GM which NPC undergoes `action`. This replaces the subject's previous question."""
    for id, prompt in scene.all(Prompt).items():
        first = prompt.offers[0] if prompt.offers else None
        if first and first.action == "relayer" and first.args["auteur"] == scene.id:
            scene.put(id, prompt.but(dismissed=True))
    shared = {"auteur": scene.id, "suite": action, "arguments": args}
    offers = [
        Offer(label=npc.name, action="relayer", args=shared | {"pnj": id})
        for id, npc in scene.all(Npc).items()
        if standing(npc)
    ]
    if offers:
        Scene(scene.draft).propose(heading, offers, text="Qui encaisse ?", fleeting=False)


@actions.add("relayer", on="table", who="offer")
def land(scene: AnyScene, args: Relay) -> str:
    target: AnyScene = Scene(scene.draft, args.pnj)
    if not target.npc.revealed:
        scene.conceal()
    action = scene.game.all_actions[args.suite]
    return action.run(target, action.args.parse(args.arguments))
