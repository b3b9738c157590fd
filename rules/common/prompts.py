"""Putting a follow-up or a question away unanswered."""

from typing import Any

from rules.actions import Actions, Args
from rules.engine import may_answer
from rules.errors import Refusal
from rules.records import Sheet
from rules.rolls import Prompt
from rules.scene import Scene
from rules.state import Id

actions = Actions()


class Dismiss(Args):
    proposition: Id


@actions.add("ignorer", stage="any")
@actions.add("classer", on="table")
def dismiss(scene: Scene[Sheet, Any], args: Dismiss) -> str:
    prompt = scene.find(Prompt, args.proposition)
    if prompt is None or not may_answer(scene, prompt):
        raise Refusal("Cette proposition a déjà reçu sa réponse.")
    scene.put(args.proposition, prompt.but(dismissed=True))
    scene.whisper()
    if prompt.audience() == "gm":
        scene.conceal()
    return f"Sans suite : {prompt.heading}"
