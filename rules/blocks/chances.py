"""What a roll's form says of its dice before they are thrown."""

from fractions import Fraction

from rules.blocks.doing import Doing
from rules.blocks.slips import with_signs
from rules.definitions.deeds import Roll
from rules.forms import Throw
from rules.formulas import limits
from rules.formulas.chance import Result, pools
from rules.formulas.distributions import Allowance, TooDear, distribution
from rules.formulas.errors import FormulaError
from rules.formulas.throwing import Rolled
from rules.formulas.values import shown
from rules.formulas.verdicts import chances
from rules.odds import Odds
from rules.text import percent

TOO_DEAR = (
    "Ces dés ont trop de combinaisons pour en calculer les chances. Le jet se lance tout de même."
)
CUT = f"Un dé qui explose est relancé {limits.EXPLOSIONS} fois au plus."
_STEP = 8
"""The price of one operation of a formula, in the units of an `Allowance`."""
_SECRET = "Les chances dépendent de valeurs de la cible que vous ne connaissez pas."


def outcome_chances(doing: Doing, allowance: Allowance | None = None) -> dict[str, Fraction]:
    """By outcome id, in their order. Raises `TooDear` or `FormulaError`."""
    assert isinstance(doing.deed, Roll)
    evaluator = doing.evaluator
    steps = evaluator.steps_left

    def verdict(rolled: dict[str, Rolled]) -> str:
        before, evaluator.steps_left = evaluator.steps_left, steps
        outcome = doing.with_dice(rolled).outcome()
        spent, evaluator.steps_left = steps - evaluator.steps_left, before
        budget.spend(spent * _STEP)
        return outcome.id if outcome else ""

    budget = allowance or Allowance()
    found = chances(doing.dice(), verdict, budget)
    return {outcome.id: found.get(outcome.id, Fraction()) for outcome in doing.deed.outcomes}


def spread(dice: Result) -> str:
    """« De 3 à 18, 10,5 en moyenne. »"""
    try:
        found = distribution(dice, Allowance())
    except TooDear:
        return TOO_DEAR
    except FormulaError as error:
        return f"Certains tirages échoueront : {error.cause}"
    totals = [total for total in found if not isinstance(total, str)]
    if len(totals) < 2:
        return ""
    mean = sum(total * found[total] for total in totals)
    return f"De {shown(min(totals))} à {shown(max(totals))}, {shown(Fraction(mean))} en moyenne."


def with_cut(hint: str, *dice: Result) -> str:
    if any(pool.explodes_from for one in dice for pool in pools(one)):
        return f"{hint} {CUT}".strip()
    return hint


def throw_of(doing: Doing, *, sees_all: bool) -> Throw:
    """A player is shown nothing from which a target's values could be worked out."""
    roll, dice = doing.deed, doing.dice()
    assert isinstance(roll, Roll)
    target = None if sees_all else doing.target()
    if target and target.was_read:
        return with_signs(Throw(roll.name, hint=_SECRET), *dice.values())
    formula = " · ".join(
        f"{group.name} {shown(dice[group.id])}" if len(dice) > 1 else shown(dice[group.id])
        for group in roll.dice
        if len(dice) == 1 or dice[group.id] != 0
    )
    odds, hint = _odds(doing, roll, dice)
    if target and target.was_read:
        odds, hint = None, _SECRET
    order = "Groupe par groupe, relances à la suite de chacun."
    typed_hint = order if len(dice) > 1 else Throw.typed_hint
    card = Throw(formula, odds, with_cut(hint, *dice.values()), typed_hint=typed_hint)
    return with_signs(card, *dice.values())


def _odds(doing: Doing, roll: Roll, dice: dict[str, Result]) -> tuple[Odds | None, str]:
    if not roll.outcomes:
        alone = len(dice) == 1 and not roll.result
        return None, spread(next(iter(dice.values()))) if alone else ""
    try:
        found = outcome_chances(doing)
    except TooDear:
        return None, TOO_DEAR
    except FormulaError as error:
        return None, f"Certains tirages échoueront : {error.cause}"
    outcomes = {outcome.id: outcome for outcome in roll.outcomes}.values()  # Namesakes share one.
    by_name: dict[str, Fraction] = {}
    for outcome in outcomes:
        by_name[outcome.name] = by_name.get(outcome.name, Fraction()) + found[outcome.id]
    hint = " · ".join(f"{name} {percent(float(one))}" for name, one in by_name.items() if one)
    successes = [found[outcome.id] for outcome in outcomes if outcome.success]
    return Odds(sum(successes, Fraction())) if successes else None, hint
