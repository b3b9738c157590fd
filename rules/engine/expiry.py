"""Putting away prompts that have waited too long. The caller, which has a clock, finds them."""

from collections.abc import Iterable
from typing import Any

from rules.draft import Draft
from rules.engine.asking import store_outcomes
from rules.engine.results import Result, conclude
from rules.rolls import Prompt
from rules.scene import Scene

ACTION = "perimer"
"""Its name in the journal. It is no action of a game, since nobody can ask for it."""
DAYS = 60
"""Long enough for a table that meets once a month to skip an evening."""
_NOTICE = "perimes"


def may_expire(prompt: Prompt) -> bool:
    """A player's message, or a follow-up that their next roll would withdraw anyway.

    Anything else is owed by the rules, awaited by someone, or left for the GM to apply by hand.
    """
    if prompt.dismissed or prompt.audience() == "gm" or prompt.awaited:
        return False
    if prompt.offers:
        return prompt.fleeting
    # The rules follow any other that has a code, and end it themselves.
    return prompt.whispered or not prompt.code


def expire(draft: Draft, ids: Iterable[str]) -> Result:
    """Their words go to the journal, and one notice on each sheet says so."""
    readers: dict[str, Scene[Any, Any]] = {}
    for id in ids:
        prompt = Scene(draft).get(Prompt, id)
        scene = readers.setdefault(prompt.character, Scene(draft, prompt.character))
        scene.withdraw(id)
        words = f"{prompt.heading} : {prompt.text}" if prompt.text else prompt.heading
        scene.note_on(id, prompt, words)
    for scene in readers.values():
        if not scene.waiting(code=_NOTICE):
            _leave_notice(scene)
    store_outcomes(draft)
    draft.whispered = True
    return conclude(draft, f"Des messages de plus de {DAYS} jours sont rangés", "message")


def _leave_notice(scene: Scene[Any, Any]) -> None:
    notice = Prompt(
        character=scene.id,
        heading="D’anciens messages sont rangés",
        text=f"Ils attendaient depuis plus de {DAYS} jours. Vous pouvez les lire dans le journal.",
        fleeting=False,
        code=_NOTICE,
        off_screen=True,
    )
    scene.add(notice)
