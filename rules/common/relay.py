"""Passing a character's blow to the GM, who lands it on a short-form NPC in one tap."""

from collections.abc import Callable
from typing import Any

from rules.actions import Actions, Args
from rules.cast import in_order, on_stage, staged_npcs
from rules.errors import Refusal
from rules.records import Npc, Sheet
from rules.rolls import UNSEEN, Offer, Prompt, Roll
from rules.scene import Scene
from rules.state import Id, Json

actions = Actions()
AnyScene = Scene[Sheet, Any]
QUESTION = "Qui encaisse ?"


class Relay(Args):
    auteur: Id
    pnj: Id
    suite: Id
    arguments: Json = {}


def relay(
    scene: AnyScene,
    heading: str,
    action: str,
    args: Json,
    standing: Callable[[Npc], bool],
    *,
    roll: str = "",
) -> bool:
    """Ask the GM which NPC undergoes `action`, and say whether players can see any of them.

    Each blow waits on its own. An NPC stays on offer for as long as `action` applies to it, and
    the slip of `roll` repeats the action's sentence once the blow has landed.
    """
    shared = {"auteur": scene.id, "suite": action, "arguments": args}
    npcs = in_order({id: npc for id, npc in staged_npcs(scene).items() if standing(npc)})
    offers = [
        Offer(label=npc.name, action="relayer", args=shared | {"pnj": id})
        for id, npc in npcs.items()
    ]
    seen = any(npc.revealed for npc in npcs.values())
    if offers:
        table: AnyScene = Scene(scene.draft)
        code = "" if seen else UNSEEN
        table.propose(heading, offers, text=QUESTION, roll=roll, fleeting=False, code=code)
    return seen


def renamed(scene: AnyScene, offer: Offer) -> Offer:
    """The button of a waiting blow, under its NPC's present name. Any other offer, as it is."""
    npc = scene.find(Npc, offer.args["pnj"]) if offer.action == "relayer" else None
    if npc is None or npc.name == offer.label:
        return offer
    return offer.but(label=npc.name)


def waiting_blows(scene: AnyScene, author: str = "") -> dict[str, Prompt]:
    """The blows that the GM has yet to land, oldest first: one character's, or everyone's."""
    table: AnyScene = Scene(scene.draft)
    return {
        id: prompt
        for id, prompt in table.waiting(action="relayer").items()
        if author in ("", prompt.offers[0].args["auteur"])
    }


def blow_of(prompt: Prompt) -> Json:
    """The arguments with which a waiting blow will land."""
    return dict(prompt.offers[0].args["arguments"])


def amend(scene: AnyScene, id: str, heading: str, args: Json) -> None:
    """Change a waiting blow, which keeps its place and still lands once."""
    prompt = scene.get(Prompt, id)
    offers = [offer.but(args=offer.args | {"arguments": args}) for offer in prompt.offers]
    scene.put(id, prompt.but(heading=heading, offers=offers))


def tell(scene: AnyScene, roll: str, ending: str = "", **slip: Any) -> None:
    """`Scene.revise`, except that an entry which players may read never touches a secret roll."""
    stored = scene.find(Roll, roll) if roll else None
    if stored is not None and (scene.draft.secret or not stored.secret):
        scene.revise(roll, ending, **slip)


def tell_target(target: AnyScene, roll: str, ending: str, **slip: Any) -> None:
    """`tell`, for an ending that names `target`: a title in « contre » them no longer needs to."""
    stored = target.find(Roll, roll) if roll else None
    if stored is not None:
        title = stored.slip.title.removesuffix(f" contre {target.name}")
        tell(target, roll, ending, title=title, **slip)


def ignored(scene: AnyScene, *offered: str) -> list[Prompt]:
    """The prompts that this entry refuses, among those that offer one of these actions."""
    refused = [id for id, outcome in scene.draft.outcomes.items() if outcome == "refused"]
    prompts = [scene.find(Prompt, id) for id in refused]
    return [one for one in prompts if one and any(offer.action in offered for offer in one.offers)]


def tell_dropped(scene: AnyScene, *carriers: str) -> None:
    """For `Game.follow_up`: a blow that was just ignored says so on its slip.

    `carriers` are the game's own actions that land a blow, if it has any.
    """
    for prompt in ignored(scene, "relayer", *carriers):
        if prompt.code != UNSEEN:
            tell(scene, prompt.roll, "Coup laissé sans suite")


def has_target(scene: AnyScene, blow: Prompt) -> bool:
    """Whether any NPC that a waiting blow offers can still take it."""
    landings = [Relay.parse(offer.args) for offer in blow.offers if offer.action == "relayer"]
    return any(_can_land(scene, one) for one in landings)


def _can_land(scene: AnyScene, args: Relay) -> bool:
    npc = scene.find(Npc, args.pnj)
    if npc is None or not on_stage(npc):
        return False
    action = scene.game.all_actions[args.suite]
    if action.applies is None:
        return True
    return action.applies(Scene(scene.draft, args.pnj), action.args.parse(args.arguments))


@actions.add("relayer", on="table", who="offer", applies=_can_land)
def land(scene: AnyScene, args: Relay) -> str:
    target: AnyScene = Scene(scene.draft, args.pnj)
    if not _can_land(scene, args):
        raise Refusal(f"{target.npc.name} n’est plus en état d’encaisser : le coup attend encore.")
    hidden = not target.npc.revealed
    if hidden:
        scene.conceal()
    action = scene.game.all_actions[args.suite]
    sentence = action.run(target, action.args.parse(args.arguments))
    # The whole table reads a slip, so it says nothing of a hidden NPC.
    if scene.answered and not hidden:
        tell_target(target, scene.answered.roll, f"Touché : {sentence}")
    return sentence
