"""What has to end when a table, or a lone character, changes version. Sheets stay as stored."""

from typing import Any

from rules.engine.asking import is_outdated, store_outcomes
from rules.game import AnyGame
from rules.records import Fight
from rules.rolls import Prompt
from rules.scene import Scene
from rules.state import Json

AnyScene = Scene[Any, Any]


def settle(old: AnyGame, scene: AnyScene) -> None:
    """The scene already plays the new version."""
    for id in lapsing_prompts(old, scene):
        scene.withdraw(id)
    store_outcomes(scene.draft)
    if scene.at_table and scene.shared(Fight).round and not scene.game.has_initiative:
        scene.share(Fight())


def settle_arrival(old: AnyGame, scene: AnyScene) -> None:
    """The same for one character, which comes to its table from another version."""
    for id, prompt in scene.waiting().items():
        if _from_blocks(old, prompt) and _rewritten(old, scene.game):
            scene.withdraw(id)


def lapsing_prompts(old: AnyGame, scene: AnyScene) -> list[str]:
    """A button that the old blocks worded could do something else under the new ones."""
    rewritten = _rewritten(old, scene.game)
    return [
        id
        for id, prompt in scene.draft.prompts(None).items()
        if (rewritten and _from_blocks(old, prompt)) or is_outdated(scene.draft, prompt)
    ]


def withholds_old_offers(old: AnyGame, new: AnyGame, withheld: list[Json]) -> bool:
    """Whether revealing a secret roll would raise such a button."""
    raised = [one["after"] for one in withheld if one["kind"] == Prompt.record_kind]
    offers = [offer for prompt in raised if prompt for offer in prompt.get("offers", ())]
    return any(_is_of_blocks(old, one["action"]) for one in offers) and _rewritten(old, new)


def _rewritten(old: AnyGame, new: AnyGame) -> bool:
    was, now = old.definition, new.definition
    if was is None or now is None:
        return True
    if (was.rolls, was.actions, was.npcs) != (now.rolls, now.actions, now.npcs):
        return True
    return not was.by_id.keys() <= now.by_id.keys()


def _from_blocks(game: AnyGame, prompt: Prompt) -> bool:
    return any(_is_of_blocks(game, offer.action) for offer in prompt.offers)


def _is_of_blocks(game: AnyGame, action: str) -> bool:
    if game.definition is None or action not in game.actions:
        return False
    base = getattr(game, "base", None)
    return base is None or action not in base.actions
