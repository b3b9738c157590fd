"""Thrown dice, as a slip shows them."""

from collections.abc import Iterable
from dataclasses import replace

from rules.dice import Dice
from rules.forms import Throw
from rules.formulas import limits
from rules.formulas.chance import FATE, Result, pools
from rules.formulas.throwing import Landed, Source, Thrown
from rules.formulas.values import shown
from rules.rolls import Die

SIGNS = {3: ("−", "0", "+")}
"""For `Throw.signs`. Among a roll's recorded dice, a Fate die is a d3."""
FATE_HINT = "Au clavier, 1 vaut −, 2 vaut 0 et 3 vaut +."


def source(dice: Dice) -> Source:
    return lambda sides: dice.roll(3) - 2 if sides == FATE else dice.roll(sides)


def with_signs(card: Throw, *dice: Result) -> Throw:
    if any(pool.sides == FATE for one in dice for pool in pools(one)):
        return replace(card, signs=SIGNS, typed_hint=FATE_HINT)
    return card


def dice_of(throws: Iterable[Thrown]) -> tuple[Die, ...]:
    return tuple(_die(landed) for thrown in throws for landed in thrown.dice)


def _die(landed: Landed) -> Die:
    die = Die(sides=landed.sides, face=landed.face)
    if not landed.kept or landed.hit is False:
        return die.but(mark="miss")
    return die.but(mark="hit") if landed.hit else die


def sum_of(thrown: Thrown) -> str:
    """« 4 + 2 + 3 = 9 », or the total alone."""
    total = shown(thrown.total)
    return total if thrown.sum == total else f"{thrown.sum} = {total}"


def cut_note(throws: Iterable[Thrown]) -> str:
    if any(thrown.cut for thrown in throws):
        return f"L’explosion s’arrête après {limits.EXPLOSIONS} relances."
    return ""
