"""Advancement without XP: the GM grants a change, and the sheet remembers it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from rules.actions import Args
from rules.draft import Actor, Draft, new_id
from rules.errors import Refusal
from rules.forms import Notice, Part, Text
from rules.holdings import Holding
from rules.records import Sheet
from rules.rolls import Offer, Prompt
from rules.rulings import Rulings
from rules.scene import Scene
from rules.state import MAX_ITEMS, Id, Line, Short, State
from rules.text import of, shorten


class Grant(State):
    ref: Id = Field(default_factory=new_id)
    changement: Line
    motif: Line = ""


class GrantedSheet(Sheet):
    historique: Annotated[tuple[Grant, ...], Short] = ()


class GrantRulings(Rulings):
    """Each game declares this with `setting`. A real field here would head its rulings page."""

    if TYPE_CHECKING:
        accord_progression: bool


class GrantArgs(Args):
    motif: Annotated[Line, Field(title="Motif")] = ""


GrantScene = Scene[GrantedSheet, GrantRulings]


def needs_consent(scene: GrantScene) -> bool:
    playing = scene.sheet.stage != "creation"
    return playing and scene.rulings.accord_progression and not scene.arbiter


def grant_parts(scene: GrantScene) -> list[Part]:
    """The end of a form whose action calls `grant`."""
    if scene.sheet.stage == "creation":
        return []
    parts: list[Part] = [Text("motif", "Motif", "Facultatif ; il reste dans l’historique.")]
    if needs_consent(scene):
        origin = scene.rulings.origin("accord_progression")
        parts.append(Notice("La fiche changera quand le MJ aura donné son accord.", origin=origin))
    return parts


def grant(scene: GrantScene, action: str, args: GrantArgs, change: str) -> str:
    """Close an action that has just changed the sheet, and return its sentence.

    In play the change joins the history. If it needs the GM's consent, it is taken back, and the
    GM gets a prompt that runs the same action again.
    """
    if scene.sheet.stage == "creation":
        return f"{scene.name} : {change}"
    if len(scene.sheet.historique) >= MAX_ITEMS:
        raise Refusal(
            f"L’historique {of(scene.name)} est plein : il garde {MAX_ITEMS} progressions."
        )
    if not needs_consent(scene):
        line = Grant(changement=shorten(change, 300), motif=args.motif)
        scene.update(historique=(*scene.sheet.historique, line))
        scene.note(change)
        return f"{scene.name} progresse"
    stored: Any = scene.draft.stored(scene.game.sheet, scene.id)
    scene.put(scene.id, stored)
    text = _request_text(change, args.motif)
    offer = Offer(label="Accorder", action=action, args=args.model_dump(exclude_none=True))
    if any(_asks_the_same(prompt.offers[0], offer) for prompt in _waiting(scene).values()):
        raise Refusal("Cette demande attend déjà la réponse du MJ.")
    scene.propose("Progression demandée", [offer], text=text, gm_only=True, fleeting=False)
    scene.note(text)
    return f"{scene.name} demande une progression au MJ"


def granted(sheet: GrantedSheet) -> dict[str, str]:
    """For `Game.milestones`."""
    return {one.ref: f"{sheet.name} progresse : {one.changement}" for one in sheet.historique}


def _request_text(change: str, reason: str) -> str:
    return f"{change} ({reason})" if reason else change


def _asks_the_same(first: Offer, second: Offer) -> bool:
    return (first.action, first.args) == (second.action, second.args)


def _waiting(scene: GrantScene) -> dict[str, Prompt]:
    """A request is known by the action that it offers, which holds for release 1's too."""
    actions, found = scene.game.all_actions, {}
    for id, prompt in scene.waiting().items():
        offered = [actions[offer.action] for offer in prompt.offers if offer.action in actions]
        if prompt.gm_only and any(issubclass(action.args, GrantArgs) for action in offered):
            found[id] = prompt
    return found


def requests(scene: GrantScene) -> list[str]:
    """What this character has asked for and the GM has not answered."""
    return [prompt.text for prompt in _waiting(scene).values()]


def refresh_requests(scene: GrantScene) -> None:
    """For `Game.follow_up`: after a grant, each waiting request says what it would then give.

    One that can no longer be granted is withdrawn.
    """
    for kind, id in list(scene.draft.edits):
        if kind != Sheet.record_kind:
            continue
        before: Any = scene.draft.stored(scene.game.sheet, id)
        after: Any = scene.find(scene.game.sheet, id)
        if before and after and len(after.historique) > len(before.historique):
            for request, prompt in _waiting(scene.of(id)).items():
                _refresh(scene, request, prompt)


def _refresh(scene: GrantScene, id: str, prompt: Prompt) -> None:
    draft = Draft(scene.game, scene.draft.world, Actor(is_gm=True))
    draft.edits, draft.answered = dict(scene.draft.edits), prompt
    trial: GrantScene = Scene(draft, prompt.character)
    offer = prompt.offers[0]
    action = scene.game.all_actions[offer.action]
    try:
        action.run(trial, action.args.read(offer.args))
    except Refusal:
        scene.withdraw(id)
        return
    line = trial.sheet.historique[-1]
    scene.put(id, prompt.but(text=_request_text(line.changement, line.motif)))


def while_available(held: Holding[Any]) -> Callable[[GrantScene, Any], bool]:
    """For `applies`: a request to take the entry `args.id` lapses once it cannot be taken."""

    def applies(scene: GrantScene, args: Any) -> bool:
        return scene.book.offered(held.kind, args.id) in held.available(scene.sheet, scene.book)

    return applies


def while_held(held: Holding[Any]) -> Callable[[GrantScene, Any], bool]:
    """For `applies`: a request to change or drop the entry `args.id` lapses once it is gone."""

    def applies(scene: GrantScene, args: Any) -> bool:
        return not args.id or any(one.id == args.id for one in held.all(scene.sheet, scene.book))

    return applies
