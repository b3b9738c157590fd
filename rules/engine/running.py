"""Checking an intent, then running its action, drawing its form or previewing it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.actions import Action, Args
from rules.changes import Change
from rules.dice import NeedsDice
from rules.draft import Draft
from rules.engine.asking import store_outcomes, withdraw_outdated
from rules.engine.falls import note_falls
from rules.engine.results import Result, conclude
from rules.engine.unveiling import settle_cast
from rules.errors import Refusal
from rules.forms import Form
from rules.records import Npc
from rules.rolls import Prompt, Roll
from rules.scene import Scene

CLOSED = "Cette proposition a déjà reçu sa réponse, ou n’a plus lieu d’être."


@dataclass(frozen=True)
class Intent:
    action: str
    subject: str = ""
    args: Mapping[str, Any] = field(default_factory=dict)
    prompt: str = ""
    offer: int = 0
    """With `prompt`, the index of the button that was tapped."""
    secret: bool = False


def run(draft: Draft, intent: Intent) -> Result:
    scene, action, args = _prepare(draft, intent)
    draft.prompts([scene.id, ""])  # Every action needs both, which one query then reads.
    if intent.prompt:
        if _follows_secret(scene, scene.get(Prompt, intent.prompt)):
            scene.conceal()
        draft.outcomes[intent.prompt] = "refused" if action.declines else "accepted"
        scene.remove(Prompt, intent.prompt)
    if action.on == "sheet":
        scene.put(scene.id, scene.sheet)  # The entry joins its history, changed or not.
    sentence = action.run(scene, args)
    if intent.secret:
        if not draft.actor.is_gm:
            raise Refusal("Seul le MJ fait des jets secrets.")
        scene.conceal()
    settle_cast(scene)
    draft.game.follow_up(scene)
    if "de" not in intent.args:  # A stepper's line gives both figures, and its tap stays light.
        note_falls(scene)
    withdraw_outdated(draft)
    store_outcomes(draft)
    draft.dice.finish()
    if action.on != "table":
        subject = scene.find(draft.game.sheet, scene.id) or scene.find(Npc, scene.id)
        if subject and subject.audience() == "gm" and not subject.revealed:
            scene.conceal()
    return conclude(draft, sentence, action.topic)


def undo(draft: Draft, changes: list[Change], sentence: str, topic: str) -> Result:
    """Take these changes back out of the present state, whole, or raise `Conflict`.

    This knows nothing of what came since. The journal's undo is `rules.history.undoing`.
    """
    draft.invert(changes)
    return conclude(draft, sentence, topic, undoing=True)


def ask(draft: Draft, intent: Intent) -> tuple[Form, Args]:
    """The action's form, for the arguments given so far."""
    scene, action, args = _prepare(draft, intent)
    if action.form is None:
        raise Refusal("Cette action se fait sans formulaire.")
    form = action.form(scene, args)
    start = {name: value for name, value in form.start.items() if name not in args.model_fields_set}
    return form, args.but(**start) if start else args


def preview(draft: Draft, intent: Intent) -> Result | None:
    """What the intent would do, or None where that depends on dice."""
    try:
        return run(Draft(draft.game, draft.world, draft.actor), intent)
    except NeedsDice:
        return None


def _prepare(draft: Draft, intent: Intent) -> tuple[Scene[Any, Any], Action, Args]:
    scene: Scene[Any, Any] = Scene(draft, intent.subject)
    action = draft.game.all_actions[intent.action]
    raw = dict(intent.args)
    if intent.prompt:
        prompt = scene.find(Prompt, intent.prompt)
        if prompt is None or prompt.dismissed or not may_answer(scene, prompt):
            raise Refusal(CLOSED)
        draft.answered = prompt
        offers = dict(enumerate(prompt.offers))
        if intent.offer not in offers or offers[intent.offer].action != action.name:
            raise Refusal("Ce choix ne fait pas partie de la proposition.")
        raw = {**offers[intent.offer].initial, **raw, **offers[intent.offer].args}
    elif action.who == "offer":
        raise Refusal("Cette action ne se fait qu’en réponse à une proposition.")
    elif action.who == "gm" and not scene.arbiter:
        raise Refusal("Seul le MJ peut faire cela.")
    check_subject(scene, action)
    return scene, action, action.args.read(raw)


def _follows_secret(scene: Scene[Any, Any], prompt: Prompt) -> bool:
    """A prompt on the table is left out: it is how the GM lands a hidden attacker's blow."""
    roll = scene.find(Roll, prompt.roll) if prompt.character and prompt.roll else None
    return roll is not None and roll.secret


def may_answer(scene: Scene[Any, Any], prompt: Prompt) -> bool:
    return prompt.character == scene.id and (scene.arbiter or prompt.audience() != "gm")


def check_subject(scene: Scene[Any, Any], action: Action) -> None:
    """Refuse an action aimed at the wrong kind of subject, or at a sheet in the wrong stage."""
    if action.on != "sheet":
        if not scene.draft.actor.is_gm and action.who != "member":
            raise Refusal("Seul le MJ peut faire cela.")
        aimed = scene.find(Npc, scene.id) is not None if action.on == "npc" else not scene.id
        if not aimed:
            raise Refusal("Cette action ne s’applique pas ici.")
        return
    if (sheet := scene.find(scene.game.sheet, scene.id)) is None:
        raise Refusal("Cette action s’applique à un personnage.")
    if action.stage not in ("any", sheet.stage):
        raise Refusal(
            {
                "creation": f"Terminez d’abord la création : {sheet.name} n’est pas encore en jeu.",
                "play": f"La création est terminée : {sheet.name} est en jeu.",
                "retired": f"{sheet.name} a pris sa retraite : sa fiche ne change plus.",
            }[sheet.stage]
        )
