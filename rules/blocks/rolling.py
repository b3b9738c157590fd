"""A definition's rolls: the form, the throw, the outcome, and the choices that follow."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rules.actions import Actions, Args
from rules.blocks import asking, chances, sentences, slips, writing
from rules.blocks.asking import Answers, Striking
from rules.blocks.doing import Doing
from rules.blocks.effects import Applier, answered, try_paying
from rules.blocks.reader import definition_of
from rules.definitions.deeds import Offer as Choice
from rules.definitions.deeds import Roll
from rules.definitions.definition import find, with_id
from rules.errors import Refusal
from rules.fight import fighter, is_hidden
from rules.forms import Form, Notice, Throw
from rules.formulas import explaining
from rules.formulas.chance import Chance, Pool, faces_of
from rules.formulas.throwing import Face, Rolled, Thrown, throw
from rules.formulas.values import Layers, shown
from rules.rolls import Offer, Slip
from rules.rolls import Roll as StoredRoll
from rules.scene import Scene
from rules.state import Id, Json, State

actions = Actions()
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


def _account(scene: AnyScene, roll: Roll, args: Answers) -> Account:
    given = args.given(roll)
    return Account(
        roll=roll.id, subject=scene.id, given=given, situation=args.situation, attack=args.attaque
    )


def form(roll: Roll, scene: AnyScene, args: Answers) -> Form:
    doing = _account(scene, roll, args).begin(scene)
    parts, start = asking.parts(scene, doing)
    try:
        asking.check(doing)
        try_paying(scene, doing, roll.effects)
    except Refusal as refusal:
        parts.append(Notice(str(refusal), "warn"))
    try:
        card = chances.throw_of(doing, sees_all=scene.draft.actor.is_gm)
    except Refusal as refusal:
        card = Throw(roll.name)
        if not any(isinstance(part, Notice) for part in parts):
            parts.append(Notice(str(refusal), "bad"))
    if roll.assumed:
        parts.insert(0, asking.notice(roll))
    return Form(roll.name, parts, "Lancer", card, start=start)


def run(roll: Roll, scene: AnyScene, args: Answers) -> str:
    return _roll(scene, _account(scene, roll, args))


def _roll(scene: AnyScene, account: Account, after: str = "") -> str:
    """`after` names the choice that brought this reading about; the roll is then already paid."""
    doing = account.begin(scene)
    roll = doing.deed
    assert isinstance(roll, Roll)
    if not after:
        asking.check(doing)
        try_paying(scene, doing, roll.effects)
    # Frozen now, since a start may follow a tracker that the roll is about to change.
    given = {one.id: doing.raw(one) for one in roll.questions if doing.asks(one)}
    throws = {
        id: throw(dice, _source(scene, account.faces.get(id, [])))
        for id, dice in doing.dice().items()
    }
    doing = doing.with_dice({id: Rolled(id, thrown) for id, thrown in throws.items()})
    faces = {id: [(die.sides, die.face) for die in one.dice] for id, one in throws.items()}
    account = account.but(given=given, faces=faces, checked=True)
    outcome, applier = doing.outcome(), Applier(scene, doing)
    text = sentences.filled(doing.evaluator, outcome.text, doing.scope) if outcome else ""
    slip = _slip(
        scene, doing, throws, " ".join(filter(None, (text, slips.cut_note(throws.values()))))
    )
    if after:
        slip = slip.but(title=f"{slip.title} ({after})")
    id = scene.show(slip, account.dump())
    if roll.effects or (outcome and outcome.effects):
        writing.pin_trackers(scene)
    if not after:
        applier.apply(roll.effects, may_refuse=False)
    with scene.effects_of(id):
        applier.apply(outcome.effects if outcome else (), may_refuse=False)
        _show_more_dice(scene, id, applier.thrown)
        applier.send(doing.title, id)
    _offer(scene, account, id)
    target = doing.target()
    aimed = f" contre {target.label}" if target else ""
    return f"{scene.name}, {slip.title}{aimed} : {slip.headline}"


def _source(scene: AnyScene, kept: list[tuple[int, int | None]]) -> Callable[[int], int]:
    """The dice that are already on the table, then new ones."""
    left = list(kept)

    def face(sides: int) -> int:
        place = next((place for place, die in enumerate(left) if die[0] == sides), None)
        known = None if place is None else left.pop(place)[1]
        return slips.source(scene.dice)(sides) if known is None else known

    return face


def _slip(scene: AnyScene, doing: Doing, throws: dict[str, Thrown], text: str) -> Slip:
    roll, outcome, evaluator = doing.deed, doing.outcome(), doing.evaluator
    assert isinstance(roll, Roll)
    groups = [group for group in roll.dice if throws[group.id].dice] or roll.dice[:1]
    sums = [slips.sum_of(throws[group.id]) for group in groups]
    if len(groups) > 1:
        sums = [f"{group.name} {one}" for group, one in zip(groups, sums, strict=True)]
    result = shown(throws[groups[0].id].total)
    if roll.result:
        result = shown(evaluator.run(roll.result, doing.scope))
        sums = [result] if outcome else []
    told = [group for group in groups if not doing.reads_target(group.formula)]
    lines = [explaining.recounted(evaluator, group.formula, doing.scope) for group in told]
    if outcome and not roll.result and len(told) < len(groups):
        sums = []  # They would spell out the target's values.
    strike = doing.extras.find("attaque")
    title = doing.title
    if isinstance(strike, Striking) and doing.reader.stats:
        title = strike.title if find([roll], doing.reader.stats.profile.attack) else title
    return Slip(
        title=title,
        headline=outcome.name if outcome else result,
        tone=outcome.tone if outcome else "plain",
        dice=slips.dice_of(throws.values()),
        sum=" · ".join(one for one in sums if outcome or one != result),
        text=text,
        lines=tuple(filter(None, lines)),
    )


def _show_more_dice(scene: AnyScene, id: str, throws: list[Thrown]) -> None:
    if throws:
        dice = scene.get(StoredRoll, id).slip.dice + slips.dice_of(throws)
        scene.revise(id, " · ".join(map(slips.sum_of, throws)), dice=dice)


# The choices that follow a roll


def _again(scene: AnyScene, account: Account) -> Doing:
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


def _is_open(scene: AnyScene, doing: Doing, account: Account, choice: Choice) -> bool:
    if choice.once and choice.id in account.used:
        return False
    try:
        try_paying(scene, doing, choice.effects)
        return doing.evaluator.holds(choice.when, doing.scope)
    except Refusal:
        return False


def _offer(scene: AnyScene, account: Account, id: str) -> None:
    roll = with_id(definition_of(scene).rolls, account.roll)
    if roll is None or not roll.offers:
        return
    try:
        doing = _again(scene, account)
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
        if _is_open(scene, doing, account, choice)
    ]
    if offers:
        heading = f"Après « {doing.title} »" if on_sheet else f"{scene.name}, « {doing.title} »"
        asker: AnyScene = scene if on_sheet else Scene(scene.draft)
        for old in asker.waiting(code=_AFTER + scene.id):
            asker.withdraw(old)
        asker.propose(heading, offers, roll=id, code=_AFTER + scene.id)


class Follow(Args):
    jet: Id
    choix: Id

    def opened(self, scene: AnyScene) -> tuple[AnyScene, Account, Doing, Choice]:
        account = Account.parse(scene.get(StoredRoll, self.jet).data)
        roller: AnyScene = Scene(scene.draft, account.subject)
        if account.subject and fighter(scene.draft, account.subject) is None:
            raise Refusal("Qui a fait ce jet n’est plus en jeu.")
        doing = _again(roller, account)
        assert isinstance(doing.deed, Roll)
        choice = with_id(doing.deed.offers, self.choix)
        if choice is None or not _is_open(roller, doing, account, choice):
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
        faces = _to_throw_again(doing, account, choice)
        dice = [sides for group in faces.values() for sides, face in group if face is None]
        pools = (f"{dice.count(sides)}d{sides or 'F'}" for sides in dict.fromkeys(dice))
        card = Throw(" + ".join(pools) or "Aucun dé à relancer")
        card = slips.with_signs(card, *(Pool(1, sides) for sides in dice))
    return Form(choice.name, [], "Lancer" if card else "Appliquer", card)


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
        sentence = _roll(roller, account, choice.name)
    elif next_roll is None:
        _show_more_dice(scene, args.jet, applier.thrown)
        scene.revise(args.jet, choice.name)
        scene.put(args.jet, scene.get(StoredRoll, args.jet).but(data=account.dump()))
        _offer(roller, account, args.jet)
    if next_roll is not None:
        sentence = _roll(roller, next_roll)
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
