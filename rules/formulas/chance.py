"""Dice that are not rolled yet. A formula that holds some is worth one of these."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from rules.formulas import limits
from rules.formulas.errors import FormulaError

Number = int | Fraction
Scalar = int | Fraction | bool | str

FATE = 0
"""The `sides` of a Fate die, whose faces are −1, 0 and +1."""
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def size(value: Number) -> Number:
    """`abs`, whose type a union would lose."""
    return value if value >= 0 else -value


def faces_of(sides: int) -> range:
    return range(-1, 2) if sides == FATE else range(1, sides + 1)


@dataclass(frozen=True)
class Pool:
    """Like dice thrown together: `6d10!cs>=8`."""

    count: int
    sides: int
    explodes_from: int | None = None
    keep: int | None = None
    """How many count. A die and its rerolls are kept or dropped together."""
    lowest: bool = False
    success: tuple[str, int] | None = None
    """With this, it is worth the number of faces that pass the test, rather than their sum."""

    def explodes(self, face: int) -> bool:
        return self.explodes_from is not None and face >= self.explodes_from

    def worth(self, face: int) -> int:
        if self.success is None:
            return face
        sign, threshold = self.success
        return int(COMPARISONS[sign](face, threshold))

    def __str__(self) -> str:
        text = f"{self.count}d{self.sides or 'F'}"
        if self.explodes_from is not None:
            text += "!" if self.explodes_from == self.sides else f"!>={self.explodes_from}"
        if self.keep is not None:
            text += f"{'kl' if self.lowest else 'kh'}{self.keep}"
        if self.success is not None:
            text += f"cs{self.success[0]}{self.success[1]}"
        return text


@dataclass(frozen=True)
class Mix:
    """An operation that waits for dice. Its result may hold dice again."""

    apply: Callable[..., "Result"]
    operands: tuple["Result", ...]
    word: Callable[[Sequence[str]], str]
    """How it reads, from how its operands do."""
    signs: tuple[int, ...] = ()
    """For a sum, the sign of each operand."""
    infix: bool = False
    """Whether it needs brackets inside another operation."""

    @cached_property
    def weight(self) -> int:
        return 1 + sum(map(_weight, self.operands))


Chance = Pool | Mix
Result = Scalar | Chance


def _weight(result: Result) -> int:
    return result.weight if isinstance(result, Mix) else 0


def pools(result: Result) -> Iterator[Pool]:
    """Those that are certain to be thrown."""
    if isinstance(result, Pool):
        yield result
    elif isinstance(result, Mix):
        for operand in result.operands:
            yield from pools(operand)


def bounded(result: Chance) -> Chance:
    if _weight(result) > limits.NESTING:
        raise FormulaError("Ces dés passent par trop d’opérations.", "size")
    if sum(pool.count for pool in pools(result)) > limits.DICE:
        raise FormulaError(f"Une formule lance {limits.DICE} dés au plus.", "size")
    return result
