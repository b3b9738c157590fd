"""Saying no to a prompt, or putting away one that only informs."""

from typing import Any

from rules.actions import Actions, Args
from rules.engine import CLOSED, may_answer
from rules.engine.asking import declines
from rules.errors import Refusal
from rules.records import Sheet
from rules.rolls import ASKED, Prompt
from rules.scene import Scene
from rules.state import Id
from rules.text import of, that

actions = Actions()
AnyScene = Scene[Sheet, Any]


class Dismiss(Args):
    proposition: Id


@actions.add("ignorer", stage="any")
@actions.add("classer", on="table")
def dismiss(scene: AnyScene, args: Dismiss) -> str:
    id = args.proposition
    prompt = scene.find(Prompt, id)
    if prompt is None or prompt.dismissed or not may_answer(scene, prompt):
        raise Refusal(CLOSED)
    if not prompt.offers and _for_another_reader(scene, prompt):
        scene.put(id, prompt.but(off_screen=True))
        scene.whisper()
        return f"Le MJ range un message {that(scene.name)} n’a pas encore lu"

    scene.close(id, "refused")
    for offer in prompt.offers:
        if declines(scene.draft, offer) and not offer.ask:
            # The game has more to do on a refusal, such as taking a request off the sheet.
            scene.draft.answered = prompt
            action = scene.game.all_actions[offer.action]
            return action.run(scene, action.args.read(offer.args))

    scene.whisper()
    if prompt.whispered and prompt.gm_only:
        return f"Le MJ a lu le message {of(scene.name)}"
    if prompt.whispered:
        return f"{scene.name} a lu le message du MJ"
    if prompt.code == ASKED:
        return f"{scene.name} ne fait pas le jet demandé"
    if not prompt.offers:
        return f"Lu : {prompt.heading}"
    if prompt.audience() != "gm" or not prompt.character or not scene.at_table:
        return f"Sans suite : {prompt.heading}"
    # The player reads this entry, but the prompt itself only if it was their own question.
    if prompt.question:
        scene.note(f"{prompt.heading} : {prompt.text}" if prompt.text else prompt.heading)
    return f"Le MJ refuse une demande {of(scene.name)}"


def _for_another_reader(scene: AnyScene, prompt: Prompt) -> bool:
    actor = scene.draft.actor
    if prompt.audience() == "gm" or not actor.is_gm:
        return False
    return not actor.plays_subject and not scene.sheet.npc
