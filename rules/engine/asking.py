"""A prompt's life: asked, then accepted, refused or withdrawn."""

from dataclasses import dataclass
from typing import Any

from rules.draft import Draft
from rules.errors import Refusal
from rules.records import Sheet
from rules.rolls import ASKED, Offer, Outcome, Prompt, Roll
from rules.scene import Scene
from rules.waiting import concerned


@dataclass(frozen=True)
class Closing:
    """The end of a prompt that an earlier entry raised."""

    id: str
    prompt: Prompt
    outcome: Outcome


def declines(draft: Draft, offer: Offer) -> bool:
    actions = draft.game.all_actions
    return offer.action in actions and actions[offer.action].declines


def open_offers(draft: Draft, prompt: Prompt) -> dict[int, Offer]:
    """The offers that still apply, by their index, which a waiting tap may already carry."""
    scene: Scene[Any, Any] = Scene(draft, prompt.character)
    return {index: offer for index, offer in enumerate(prompt.offers) if _applies(scene, offer)}


def _applies(scene: Scene[Any, Any], offer: Offer) -> bool:
    if offer.action not in scene.game.all_actions:
        return False
    action = scene.game.all_actions[offer.action]
    if action.on == "sheet":
        sheet: Sheet | None = scene.find(scene.game.sheet, scene.id)
        if sheet is None or sheet.stage == "retired":
            return False
    if action.applies is None:
        return True
    try:
        return action.applies(scene, action.args.read(offer.initial | offer.args))
    except Refusal:  # Whatever it names is gone.
        return False


def is_outdated(draft: Draft, prompt: Prompt) -> bool:
    """Whether it had offers, and has nothing left to accept."""
    offers = open_offers(draft, prompt).values()
    return bool(prompt.offers) and all(declines(draft, offer) for offer in offers)


def withdraw_outdated(draft: Draft) -> None:
    scene: Scene[Any, Any] = Scene(draft)
    for id, prompt in draft.prompts(concerned(draft)).items():
        if is_outdated(draft, prompt):
            scene.withdraw(id)


def store_outcomes(draft: Draft) -> None:
    """Keep each closed prompt with its end, which a redo then finds again."""
    for id, outcome in draft.outcomes.items():
        prompt = draft.get(Prompt, id) or draft.stored(Prompt, id)
        if prompt is None:
            continue
        if prompt.code == ASKED and outcome == "accepted":
            prompt = prompt.but(roll=_new_roll(draft, prompt.character))
        draft.edits[Prompt.record_kind, id] = prompt.but(dismissed=True, outcome=outcome)


def _new_roll(draft: Draft, character: str) -> str:
    for key, record in draft.edits.items():
        made = isinstance(record, Roll) and record.character == character
        if made and draft.original(key) is None:
            return key[1]
    return ""


def closings(draft: Draft) -> list[Closing]:
    found = []
    for key, new in draft.edits.items():
        if key[0] != Prompt.record_kind:
            continue
        old = draft.original(key)
        still_open = isinstance(new, Prompt) and not new.dismissed
        if isinstance(old, Prompt) and not old.dismissed and not still_open:
            outcome = new.outcome if isinstance(new, Prompt) else ""
            found.append(Closing(key[1], old, outcome or "withdrawn"))
    return found
