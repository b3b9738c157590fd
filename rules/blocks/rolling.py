"""A definition's rolls: the form, the throw and the outcome."""

from collections.abc import Callable
from typing import Any

from rules.blocks import asking, chances, sentences, slips, writing
from rules.blocks.asking import Answers, Striking
from rules.blocks.doing import Doing
from rules.blocks.effects import Applier, try_paying
from rules.blocks.offers import Account, offer_choices
from rules.definitions.deeds import Roll
from rules.definitions.definition import find
from rules.errors import Refusal
from rules.forms import Form, Notice, Throw
from rules.formulas import explaining
from rules.formulas.throwing import Rolled, Thrown, throw
from rules.formulas.values import shown
from rules.rolls import Roll as StoredRoll
from rules.rolls import Slip
from rules.scene import Scene

AnyScene = Scene[Any, Any]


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
    return make(scene, _account(scene, roll, args))


def make(scene: AnyScene, account: Account, after: str = "") -> str:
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
    slip = _slip(doing, throws, f"{text} {slips.cut_note(throws.values())}".strip())
    if after:
        slip = slip.but(title=f"{slip.title} ({after})")
    id = scene.show(slip, account.dump())
    if roll.effects or (outcome and outcome.effects):
        writing.pin_trackers(scene)
    again = [effect for effect in roll.effects if doing.follows_the_throw(effect)]
    if not after:
        applier.apply((one for one in roll.effects if one not in again), may_refuse=False)
    with scene.effects_of(id):
        applier.apply([*again, *(outcome.effects if outcome else ())], may_refuse=False)
        show_more_dice(scene, id, applier.thrown)
        applier.send(doing.title, id)
    offer_choices(scene, account, id)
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


def _slip(doing: Doing, throws: dict[str, Thrown], text: str) -> Slip:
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


def show_more_dice(scene: AnyScene, id: str, throws: list[Thrown]) -> None:
    if throws:
        dice = scene.get(StoredRoll, id).slip.dice + slips.dice_of(throws)
        scene.revise(id, " · ".join(map(slips.sum_of, throws)), dice=dice)
