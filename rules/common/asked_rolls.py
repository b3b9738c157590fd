"""« Demander un jet »: each chosen player gets a prompt for one of the game's rolls.

The GM gets one too, whose only offer lists the others. It copies no result: the screen reads each
from its roll, and so follows an undo or a revised slip.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, cast

from pydantic import create_model

from rules.actions import Action, Actions, Args
from rules.askable import Askable
from rules.common.asked_forms import Request, ask_form, chosen, plan
from rules.dice import NeedsDice
from rules.draft import Draft
from rules.errors import Refusal
from rules.records import Sheet
from rules.rolls import ASKED, GATHERING, Offer, Prompt, Roll
from rules.scene import Scene
from rules.state import Id, Json, Short, State
from rules.text import listing

if TYPE_CHECKING:
    from rules.game import AnyGame

actions = Actions()
AnyScene = Scene[Sheet, Any]
CLOSE = "clore_demande"


class Asked(State):
    """One character of a request: their prompt, or the roll that was made for them in secret."""

    personnage: Id
    proposition: Id = ""
    jet: Id = ""


class Gathering(Args):
    demandes: Annotated[tuple[Asked, ...], Short] = ()


def asked_in(prompt: Prompt) -> tuple[Asked, ...]:
    """For a prompt whose code is `GATHERING`."""
    return Gathering.parse(prompt.offers[0].args).demandes


def asking_actions(game: "AnyGame") -> Iterator[Action]:
    """The request takes the arguments of the roll, so each roll has its own class."""
    for askable in game.askable_rolls:
        bases: Any = (Request, game.actions[askable.roll].args)
        args = cast(type[Request], create_model("RollRequest", __base__=bases))
        args.askable = askable
        yield Action(askable.request, ask, args, ask_form, "table", "gm", "play", "action", "")
    if game.askable_rolls:
        yield from actions


def ask(scene: AnyScene, args: Request) -> str:
    request = plan(scene, args)
    rollers = chosen(scene, args, request)
    _close_finished(scene)
    text = "\n".join(filter(None, [args.motif, request.modifiers]))
    asked = []
    for one in rollers:
        if args.secret:
            asked.append(_roll_in_secret(one, args.askable, request.fixed))
        else:
            asked.append(_propose(one, args.askable, request.title, text, request.fixed))
    close = Offer(label="Clore", action=CLOSE, args=Gathering(demandes=tuple(asked)).dump())
    id = scene.propose(request.title, [close], text=text, code=GATHERING)
    scene.note_on(id, scene.get(Prompt, id), f"Pour {listing(one.name for one in rollers)}")
    if args.secret:
        scene.conceal()
        return f"Jet secret : {request.title}"
    scene.whisper()
    return f"Le MJ demande un jet : {request.title}"


def _propose(scene: AnyScene, askable: Askable, title: str, text: str, fixed: Json) -> Asked:
    roll = Offer(label=f"Lancer {title}", action=askable.roll, args=fixed)
    if not askable.personal and _is_ready(scene, askable, fixed):
        real = roll.but(label="Mes dés", ask=True, typed=True)
        offers = [roll, real, roll.but(label="Modifier…", ask=True)]
    else:
        offers = [roll.but(ask=True)]
    heading = "Le MJ vous demande un jet"
    id = scene.propose(heading, offers, text=text, code=ASKED, question=True)
    return Asked(personnage=scene.id, proposition=id)


def _is_ready(scene: AnyScene, askable: Askable, fixed: Json) -> bool:
    """Whether it reaches its dice with nothing more to choose, such as whom to heal."""
    action = scene.game.all_actions[askable.roll]
    trial = Draft(scene.game, scene.draft.world, scene.draft.actor)
    try:
        action.run(Scene(trial, scene.id), action.args.read(fixed))
    except NeedsDice:
        return True
    except Refusal:
        return False
    return True


def _roll_in_secret(scene: AnyScene, askable: Askable, fixed: Json) -> Asked:
    action, before = scene.game.all_actions[askable.roll], set(scene.draft.edits)
    try:
        sentence = action.run(scene, action.args.read(fixed))
    except Refusal as refusal:
        raise Refusal(f"{scene.name} : {refusal}") from None
    for kind, id in list(scene.draft.edits):
        if kind == Roll.record_kind and (kind, id) not in before:
            scene.note_on(id, scene.get(Roll, id), sentence)
            return Asked(personnage=scene.id, jet=id)
    return Asked(personnage=scene.id)


def _awaited(scene: AnyScene, asked: tuple[Asked, ...]) -> list[str]:
    waiting = scene.draft.prompts(None)
    return [one.proposition for one in asked if one.proposition in waiting]


def _close_finished(scene: AnyScene) -> None:
    """A new request takes the place of those that everyone has answered."""
    for id, prompt in scene.waiting(code=GATHERING).items():
        if not _awaited(scene, asked_in(prompt)):
            scene.withdraw(id)


@actions.add(CLOSE, on="table", who="offer")
def close(scene: AnyScene, args: Gathering) -> str:
    for id in _awaited(scene, args.demandes):
        scene.withdraw(id)
    scene.whisper()
    # The same sentence whoever has answered, so that undoing an answer leaves this entry standing.
    title = scene.answered.heading if scene.answered else ""
    return f"Le MJ clôt sa demande de jet : {title}"
