"""Taking a choice after a roll: paying, changing an answer, rerolling or rolling on."""

from typing import Any

from rules.actions import Actions, Args
from rules.blocks import chances, slips, writing
from rules.blocks.doing import Doing
from rules.blocks.effects import Applier, answered
from rules.blocks.offers import Account, Faces, as_it_fell, is_open, offer_choices
from rules.blocks.reader import definition_of
from rules.blocks.rolling import make, show_more_dice
from rules.definitions.deeds import Offer as Choice
from rules.definitions.deeds import Roll
from rules.definitions.definition import find, with_id
from rules.errors import Refusal
from rules.fight import fighter, is_hidden
from rules.forms import Form, Throw
from rules.formulas.chance import Chance, Pool, pools
from rules.formulas.throwing import Face
from rules.formulas.values import Layers
from rules.rolls import Roll as StoredRoll
from rules.scene import Scene
from rules.state import Id, Json

actions = Actions()
AnyScene = Scene[Any, Any]


class Follow(Args):
    jet: Id
    choix: Id

    def opened(self, scene: AnyScene) -> tuple[AnyScene, Account, Doing, Choice]:
        account = Account.parse(scene.get(StoredRoll, self.jet).data)
        roller: AnyScene = Scene(scene.draft, account.subject)
        if account.subject and fighter(scene.draft, account.subject) is None:
            raise Refusal("Qui a fait ce jet n’est plus en jeu.")
        doing = as_it_fell(roller, account)
        assert isinstance(doing.deed, Roll)
        choice = with_id(doing.deed.offers, self.choix)
        if choice is None or not is_open(roller, doing, account, choice):
            raise Refusal("Ce choix n’est plus possible.")
        return roller, account, doing, choice


def _follow_form(scene: AnyScene, args: Follow) -> Form:
    roller, account, doing, choice = args.opened(scene)
    following = find(definition_of(scene).rolls, choice.then) if choice.then else None
    card = None
    if following:
        next_roll = _following(doing, account, following).begin(roller)
        card = chances.throw_of(next_roll, sees_all=scene.draft.actor.is_gm)
    elif choice.reroll:
        dice = _rerolled(doing, account, choice)
        card = Throw(" + ".join(map(str, dice)) or "Aucun dé à relancer")
        card = slips.with_signs(card, *dice)
    return Form(choice.name, [], "Lancer" if card else "Appliquer", card)


def _rerolled(doing: Doing, account: Account, choice: Choice) -> list[Pool]:
    """A whole group is thrown as it was written, whatever rerolls its explosions added."""
    assert isinstance(doing.deed, Roll)
    if not choice.only_if:
        groups = filter(None, (find(doing.deed.dice, name) for name in choice.reroll))
        return [pool for group in groups for pool in pools(doing.dice()[group.id])]
    faces = _to_throw_again(doing, account, choice)
    dice = [sides for group in faces.values() for sides, face in group if face is None]
    return [Pool(dice.count(sides), sides) for sides in dict.fromkeys(dice)]


def _applies(scene: AnyScene, args: Follow) -> bool:
    return bool(args.opened(scene))


@actions.add(
    "bloc_suite_table", form=_follow_form, on="table", who="offer", topic="jet", applies=_applies
)
@actions.add("bloc_suite", form=_follow_form, who="offer", topic="jet", applies=_applies)
def follow(scene: AnyScene, args: Follow) -> str:
    roller, account, doing, choice = args.opened(scene)
    if is_hidden(fighter(scene.draft, roller.id)) or scene.get(StoredRoll, args.jet).secret:
        scene.conceal()
    following = find(definition_of(scene).rolls, choice.then) if choice.then else None
    next_roll = _following(doing, account, following) if following else None
    faces = _to_throw_again(doing, account, choice)
    applier = Applier(roller, doing)
    writing.pin_trackers(roller)
    applier.apply(choice.effects)
    applier.send(doing.title, args.jet)
    given = dict(account.given)
    for id, how, value in applier.answers:
        question = with_id(doing.deed.questions, id)
        assert question is not None
        old = given.get(id, doing.start(question))
        given[id] = answered(question, doing.options(question), old, how, value)
    account = account.but(given=given, faces=faces, used=(*account.used, choice.id))
    sentence = f"{roller.name} : {choice.name}"
    if applier.answers or choice.reroll:
        scene.revert(args.jet, leniently=True)
        scene.revise(args.jet, f"Remplacé : {choice.name}")
        sentence = make(roller, account, choice.name)
    elif next_roll is None:
        show_more_dice(scene, args.jet, applier.thrown)
        scene.revise(args.jet, choice.name)
        scene.put(args.jet, scene.get(StoredRoll, args.jet).but(data=account.dump()))
        offer_choices(roller, account, args.jet)
    if next_roll is not None:
        sentence = make(roller, next_roll)
    return sentence


def _to_throw_again(doing: Doing, account: Account, choice: Choice) -> Faces:
    assert isinstance(doing.deed, Roll)
    faces = dict(account.faces)
    for group in filter(None, (find(doing.deed.dice, name) for name in choice.reroll)):
        faces[group.id] = [
            (sides, None if _rerolls(doing, choice, face) else face)
            for sides, face in faces.get(group.id, [])
        ]
    return faces


def _rerolls(doing: Doing, choice: Choice, face: int | None) -> bool:
    return face is None or doing.evaluator.holds(choice.only_if, Layers(Face(face), doing.scope))


def _following(doing: Doing, account: Account, roll: Roll) -> Account:
    """Its questions take the answers, or the values, that have their names."""
    given: Json = {}
    for question in roll.questions:
        earlier = find(doing.deed.questions, question.name)
        known = doing.find(question.key)
        if earlier and earlier.kind == question.kind and question.kind != "choice":
            given[question.id] = account.given.get(earlier.id)
        elif known is not None and question.kind in ("number", "tick", "choice", "text"):
            value = known.value()
            if not isinstance(value, Chance):
                given[question.id] = answered(question, doing.options(question), 0, "set", value)
    return account.but(roll=roll.id, given=given, faces={}, used=())
