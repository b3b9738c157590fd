"""Saying that an action has put someone out of the fight, which their figures alone do not."""

from typing import Any

from rules.draft import Draft
from rules.fight import fighter, is_down
from rules.records import Npc, Sheet
from rules.scene import Scene

FALL = "Ne combat plus : "
"""Starts that line of a change's summary. The game's own word follows: « à terre »."""


def note_falls(scene: Scene[Any, Any]) -> None:
    draft = scene.draft
    for key, new in list(draft.edits.items()):
        id = key[1]
        if not isinstance(new, Sheet | Npc) or new == draft.original(key) or not fighter(draft, id):
            continue
        word = draft.game.tactics.fallen(Scene(draft, id))
        if not word:
            continue
        before = Draft(draft.game, draft.world, draft.actor)
        if fighter(before, id) and not is_down(before, id):
            scene.note_on(id, new, f"{FALL}{word[0].lower()}{word[1:]}")
