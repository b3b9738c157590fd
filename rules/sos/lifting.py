"""Raising a roll by a step or two, or asking the GM when its first result has left a trace."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.rolls import Offer, Prompt, Roll
from rules.scene import Scene
from rules.sos import dettes, outcomes, rolls, takeback
from rules.sos.rolls import HIT, TIERS, Attempt
from rules.sos.state import SosScene
from rules.state import Id, Int
from rules.text import listing, of

actions = Actions()


class Lift(Args):
    jet: Id
    crans: Annotated[Int, Field(ge=1, le=2)] = 1
    paye: bool = False
    aide: Id = ""
    """The helper, when the GM answers."""


def raise_roll(helper: SosScene, args: Lift, dice: str = "", *, leniently: bool = False) -> str:
    """`dice` is the helper's sum, where the helped slip is about to cover theirs."""
    attempt = rolls.attempt_of(helper, args.jet)
    ally = helper.ally(helper.get(Roll, args.jet).character)
    if attempt.tier == HIT:
        raise Refusal("Ce jet est déjà un 10+.")
    aid = f"Aide {of(helper.name)} ({dice})" if dice else f"Aide {of(helper.name)}"
    edits = dict(helper.draft.edits)
    choices = [id for id, one in helper.all(Prompt).items() if _is_choice(one, args.jet)]
    left = takeback.take_back(helper, args.jet)
    staying = listing(dict.fromkeys(takeback.LABELS[trace] for _, trace in left))
    if left and not leniently:
        helper.draft.edits = edits
        _refer(helper, ally, args, staying)
        helper.revise(args.jet, f"{aid} : le MJ tranche")
        return "un effet du jet a déjà servi, le MJ tranche"
    for id in choices:
        # The raised slip settles these. Their asker must not read that the question was dropped.
        helper.close(id, "accepted")
    if left:
        ally.note(f"Le premier résultat laisse {staying}")

    raised = _raised(attempt, args.crans, left)
    ending = f"{aid} : le {TIERS[attempt.tier]} devient un {TIERS[raised.tier]}"
    raised = raised.but(aids=(*raised.aids, ending))
    rolls.remember(helper, args.jet, raised)
    stored = helper.get(Roll, args.jet)
    helper.put(
        args.jet, stored.but(slip=rolls.graded(stored.slip, raised).but(endings=raised.aids))
    )
    outcomes.settle(ally, args.jet)
    if args.paye:
        dettes.lower(helper, ally)
    return f"son {TIERS[attempt.tier]} devient un {TIERS[raised.tier]}"


def _is_choice(prompt: Prompt, roll: str) -> bool:
    return prompt.roll == roll and any(offer.action == "choisir" for offer in prompt.offers)


def _raised(attempt: Attempt, steps: int, left: takeback.Left) -> Attempt:
    kept = (*attempt.kept, *(takeback.key(id, trace) for id, trace in left))
    raised = attempt.but(tier=min(HIT, attempt.tier + steps), kept=kept, counted=(), picked=())
    raised = raised.but(opening=(), blow=None, resisted=False)
    if attempt.outcome.held and raised.outcome.held and raised.outcome.options:
        # The GM's answers cannot be unheard: questions already asked count among the new ones.
        last = len(raised.outcome.options) - 1
        return raised.but(picked=[min(index, last) for index in attempt.picked])
    return raised


def _refer(helper: SosScene, ally: SosScene, args: Lift, staying: str) -> None:
    data = args.but(aide=helper.id).dump()
    hint = "Ce qui a servi reste, sans compter deux fois"
    offers = [
        Offer(label="Relever le jet", action="trancher", args=data, hint=hint),
        Offer(
            label="Laisser le jet tel quel",
            action="maintenir",
            args={"jet": args.jet},
            hint="La Dette ne baisse pas",
        ),
    ]
    # It is not tied to the roll, or raising that for one helper would drop another's request.
    Scene(helper.draft).propose(
        f"{helper.name} aide {ally.name}, mais trop tard ?",
        offers,
        text=f"Ce qui a servi ou changé depuis ce jet ne peut plus être repris : {staying}.",
        fleeting=False,
    )


def _can_rise(scene: SosScene, args: Lift) -> bool:
    helper = scene.of(args.aide) if args.aide else scene
    helper.ally(scene.get(Roll, args.jet).character)  # Refuses once either has left.
    return rolls.attempt_of(scene, args.jet).tier + args.crans <= HIT


def _can_be_forced(scene: SosScene, args: Lift) -> bool:
    return _can_rise(scene, args.but(crans=1))


@actions.add("relever", who="offer", topic="jet", applies=_can_rise)
def lift(scene: SosScene, args: Lift) -> str:
    result = raise_roll(scene, args)
    scene.announce()
    return f"{scene.name} aide {scene.get(Roll, args.jet).roller} : {result}"


@actions.add("trancher", on="table", who="offer", topic="jet", applies=_can_be_forced)
def force(scene: SosScene, args: Lift) -> str:
    if args.crans == 2 and not _can_rise(scene, args):
        # Another ally has given the first step meanwhile, and the Dette only paid for a second.
        args = args.but(crans=1, paye=False)
    result = raise_roll(scene.of(args.aide), args, leniently=True)
    scene.announce()
    return f"Le MJ tranche pour {scene.get(Roll, args.jet).roller} : {result}"


class Uphold(Args):
    jet: Id = ""


@actions.add("maintenir", on="table", who="offer", topic="jet", declines=True)
def uphold(scene: SosScene, args: Uphold) -> str:
    sentence = "Le MJ tranche : l’aide arrive trop tard"
    # An older prompt names its roll itself.
    scene.revise(args.jet or (scene.answered.roll if scene.answered else ""), sentence)
    scene.announce()
    return sentence
