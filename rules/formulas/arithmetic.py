"""The operators. Each gives a result at once, or a `Mix` if it has to wait for dice."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from rules.formulas import limits
from rules.formulas.chance import (
    COMPARISONS,
    FATE,
    Chance,
    Mix,
    Number,
    Pool,
    Result,
    Scalar,
    bounded,
    size,
)
from rules.formulas.errors import FormulaError
from rules.formulas.values import exact, number, shown
from rules.text import fold

_WRITTEN = {"*": "×", "/": "÷", "<=": "≤", ">=": "≥", "<>": "≠"}
_HIGHEST_POWER = 64


def lifted(name: str, apply: Callable[..., Result], operands: Sequence[Result]) -> Result:
    """A function's result, or the promise of it."""
    if not any(isinstance(operand, Chance) for operand in operands):
        return apply(*operands)
    return bounded(Mix(apply, tuple(operands), lambda texts: f"{name}({'; '.join(texts)})"))


def added(terms: Sequence[tuple[int, Result]]) -> Result:
    """Dice come first and numbers are gathered, so that a sum reads « 1d8 + 1d4 + 3 »."""
    constant: Number = 0
    waiting: list[tuple[int, Result]] = []
    for sign, term in terms:
        inner: Sequence[tuple[int, Result]] = [(1, term)]
        if isinstance(term, Mix) and term.signs:
            inner = list(zip(term.signs, term.operands, strict=True))
        for own_sign, operand in inner:
            if isinstance(operand, Chance):
                waiting.append((sign * own_sign, operand))
            else:
                constant += sign * own_sign * number(operand)
    constant = exact(constant)
    if not waiting:
        return constant
    if constant:
        waiting.append((1 if constant > 0 else -1, size(constant)))
    signs, operands = zip(*waiting, strict=True)
    if signs == (1,):
        alone: Result = operands[0]
        return alone

    def apply(*values: Scalar) -> Result:
        return exact(sum(sign * number(value) for sign, value in zip(signs, values, strict=True)))

    return bounded(Mix(apply, operands, lambda texts: sum_text(signs, texts), signs, infix=True))


def parted(result: Result) -> tuple[Result, Number]:
    """Its dice, and the number that is added to them."""
    if not isinstance(result, Mix) or not result.signs or isinstance(result.operands[-1], Chance):
        return result, 0
    *dice, (sign, last) = zip(result.signs, result.operands, strict=True)
    return added(dice), sign * number(last)


def die_step(result: Result) -> tuple[int, Number] | None:
    """The sides and the bonus of « d8 + 2 ». None for anything but one plain die."""
    die, bonus = parted(result)
    if isinstance(die, Pool) and die == Pool(1, die.sides):
        return die.sides, bonus
    return None


def sum_text(signs: Sequence[int], texts: Sequence[str]) -> str:
    text = ("−" if signs[0] < 0 else "") + texts[0]
    for sign, term in zip(signs[1:], texts[1:], strict=True):
        text += f" {'−' if sign < 0 else '+'} {f'({term})' if term.startswith('−') else term}"
    return text


def operated(sign: str, left: Result, right: Result) -> Result:
    if sign == "&":
        return _joined(left, right)
    if not isinstance(left, Chance) and not isinstance(right, Chance):
        return _operate(sign, left, right)
    if sign == "/" and right == 0:
        raise FormulaError("Division par zéro.", "value")
    between = f" {_WRITTEN.get(sign, sign)} "
    return bounded(Mix(lambda a, b: _operate(sign, a, b), (left, right), between.join, infix=True))


def _joined(left: Result, right: Result) -> str:
    """Dice are written out, not rolled: "Dégâts " & 1d8."""
    text = shown(left) + shown(right)
    if len(text) > limits.TEXT:
        raise FormulaError(f"Un texte calculé tient en {limits.TEXT} caractères.", "size")
    return text


def _operate(sign: str, left: Scalar, right: Scalar) -> Scalar:
    if sign in COMPARISONS:
        if isinstance(left, str) and isinstance(right, str):
            return COMPARISONS[sign](_plain(left), _plain(right))
        if sign in ("=", "<>") and any(one and isinstance(one, str) for one in (left, right)):
            return sign == "<>"  # A choice may mix words and numbers.
        return COMPARISONS[sign](number(left), number(right))
    a, b = number(left), number(right)
    if sign == "*":
        return exact(a * b)
    if sign == "^":
        return _raised(a, b)
    if b == 0:
        raise FormulaError("Division par zéro.", "value")
    return exact(Fraction(a, b))


def _plain(text: str) -> str:
    return fold(text).replace("’", "'").strip()


def _raised(base: Number, power: Number) -> Number:
    if not isinstance(power, int):
        raise FormulaError("Une puissance est un nombre entier.", "value")
    if abs(power) > _HIGHEST_POWER:
        raise FormulaError("Ce calcul donne un nombre démesuré.", "size")
    if base == 0 and power < 0:
        raise FormulaError("Division par zéro.", "value")
    return exact(Fraction(base) ** power)


def pool(count: Scalar, sides: Scalar | None, options: Sequence[tuple[str, Scalar]]) -> Result:
    """A fraction of a die is dropped, and a pool of no dice is worth 0."""
    dice = math.floor(number(count))
    faces = FATE if sides is None else math.floor(number(sides))
    if sides is not None and faces < 1:
        raise FormulaError("Un dé a au moins une face.", "value")
    if faces > limits.SIDES:
        raise FormulaError(f"Un dé a {limits.SIDES} faces au plus.", "size")
    made = Pool(dice, faces)
    seen: set[str] = set()
    for sign, amount in options:
        if sign[0] in seen:
            raise FormulaError(f"Ces dés ont déjà une option comme « {sign} ».", "syntax")
        seen.add(sign[0])
        made = _with_option(made, sign, math.floor(number(amount)))
    if dice < 1 or made.keep == 0:
        return 0
    return bounded(made)


def _with_option(made: Pool, sign: str, amount: int) -> Pool:
    if sign in ("kh", "kl"):
        if amount >= made.count:
            return made
        return replace(made, keep=max(0, amount), lowest=sign == "kl")
    if sign.startswith("cs"):
        return replace(made, success=(sign.removeprefix("cs"), amount))
    if made.sides == FATE:
        raise FormulaError("Un dé Fate n’explose pas.", "syntax")
    threshold = {"!": made.sides, "!>=": amount, "!>": amount + 1}[sign]
    if threshold <= 1:
        raise FormulaError("Ce dé exploserait sur toutes ses faces, donc sans fin.", "value")
    return replace(made, explodes_from=threshold) if threshold <= made.sides else made
