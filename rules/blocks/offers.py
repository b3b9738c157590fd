"""What a stored roll keeps, and the choices that are still open after it."""

from functools import partial
from typing import Any

from rules.blocks import asking
from rules.blocks.doing import Doing
from rules.blocks.effects import try_paying
from rules.blocks.reader import definition_of
from rules.definitions.deeds import Offer as Choice
from rules.definitions.definition import with_id
from rules.errors import Refusal
from rules.formulas.chance import faces_of
from rules.formulas.throwing import Rolled, throw
from rules.rolls import Offer
from rules.scene import Scene
from rules.state import Json, State

AnyScene = Scene[Any, Any]
_AFTER = "bloc_suite_"
Faces = dict[str, list[tuple[int, int | None]]]
"""By group id, each die's sides and face. A die with no face is to be thrown again."""


class Account(State):
    """What a stored roll keeps, from which its outcome can be read again."""

    roll: str
    subject: str = ""
    given: Json = {}
    situation: tuple[str, ...] = ()
    attack: str = ""
    faces: Faces = {}
    used: tuple[str, ...] = ()
    """The choices that were taken."""
    checked: bool = False
    """Whether its answers have already been found to hold."""

    def begin(self, scene: AnyScene) -> Doing:
        roll = with_id(definition_of(scene).rolls, self.roll)
        if roll is None:
            raise Refusal("Ce jet n’existe plus dans cette version du jeu.")
        doing = asking.begin(scene, roll, dict(self.given), self.situation, self.attack)
        doing.trusting = self.checked
        return doing


def as_it_fell(scene: AnyScene, account: Account) -> Doing:
    """The roll as it fell, read against the sheet as it is now."""
    doing = account.begin(scene)
    rolled = {}
    for id, dice in doing.dice().items():
        left = list(account.faces.get(id, []))
        rolled[id] = Rolled(id, throw(dice, partial(_recorded, left)))
    return doing.with_dice(rolled)


def _recorded(left: list[tuple[int, int | None]], sides: int) -> int:
    """Should the pool have grown since, its new dice show their lowest face."""
    place = next((place for place, die in enumerate(left) if die[0] == sides), None)
    face = None if place is None else left.pop(place)[1]
    return faces_of(sides)[0] if face is None else face


def is_open(scene: AnyScene, doing: Doing, account: Account, choice: Choice) -> bool:
    if choice.once and choice.id in account.used:
        return False
    try:
        try_paying(scene, doing, choice.effects)
        return doing.evaluator.holds(choice.when, doing.scope)
    except Refusal:
        return False


def offer_choices(scene: AnyScene, account: Account, id: str) -> None:
    roll = with_id(definition_of(scene).rolls, account.roll)
    if roll is None or not roll.offers:
        return
    try:
        doing = as_it_fell(scene, account)
    except Refusal:  # Its effects have used up what it was about.
        return
    on_sheet = scene.find(scene.game.sheet, scene.id) is not None
    offers = [
        Offer(
            label=choice.name,
            action="bloc_suite" if on_sheet else "bloc_suite_table",
            args={"jet": id, "choix": choice.id},
            ask=bool(choice.reroll or choice.then) and scene.dice.typed,
        )
        for choice in roll.offers
        if is_open(scene, doing, account, choice)
    ]
    if offers:
        heading = f"Après « {doing.title} »" if on_sheet else f"{scene.name}, « {doing.title} »"
        target = doing.target()
        if target and not on_sheet:
            heading += f" contre {target.label}"
        asker: AnyScene = scene if on_sheet else Scene(scene.draft)
        for old in asker.waiting(code=_AFTER + scene.id):
            asker.withdraw(old)
        asker.propose(heading, offers, roll=id, code=_AFTER + scene.id)
