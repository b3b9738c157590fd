"""The button that puts a prompt away says what that does.

It is worked out when the prompt is shown, so it is never stored.
"""

from rules.game import AnyGame
from rules.rolls import ASKED, Prompt

BLOW = "Ne pas compter ce coup"
ROLL = "Ne pas lancer"
STOP = "En rester là"
_CORE = {"relayer": BLOW, "combat_rang": "Garder son rang"}


def label(game: AnyGame, prompt: Prompt) -> str:
    if not prompt.offers:
        return "Vu"
    if prompt.code == ASKED:
        return ROLL
    action = prompt.offers[0].action
    named = game.dismissals.get(action) or _CORE.get(action)
    if named:
        return named
    if prompt.awaited:
        return "Refuser"
    return "Ne pas le faire"
