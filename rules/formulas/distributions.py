"""Exact distributions from icepool, each step priced before it is taken."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from rules.errors import Refusal
from rules.formulas import limits
from rules.formulas.chance import Mix, Number, Pool, Result, Scalar, faces_of, pools
from rules.formulas.throwing import Landed, Thrown

# A unit is one product in a convolution of whole numbers: about a quarter of a microsecond.
FOR_A_PAGE = 800_000
FOR_A_COMMAND = 12_000_000
_CALL = 40
"""The price of one call from icepool back into Python."""


class TooDear(Refusal):
    def __init__(self) -> None:
        super().__init__("Les chances de ces dés seraient trop longues à calculer.")


class Allowance:
    def __init__(self, units: int = FOR_A_PAGE) -> None:
        self.left = units

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise TooDear


def _icepool() -> Any:
    import icepool  # A tenth of a second that most requests never need.

    return icepool


def distribution(result: Result, allowance: Allowance) -> dict[Scalar, Fraction]:
    """The chance of each total. Raises `TooDear`, or the `FormulaError` that some throw gives."""
    if not isinstance(result, Pool | Mix):
        return {result: Fraction(1)}
    if any(pool.keep and pool.success for pool in pools(result)):
        drawn = samples(result, Interest(total=True), allowance)
        return {thrown.total: chance for thrown, chance in drawn}
    if sum(map(_price, pools(result))) > allowance.left:
        raise TooDear
    die = _totals(result, allowance)
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


def _price(pool: Pool) -> int:
    throws = 1 if pool.explodes_from is None else limits.EXPLOSIONS + 1
    spread = len(faces_of(pool.sides)) * throws
    making = spread * throws * _CALL // 4
    if pool.success:
        spread = throws + 1
    if pool.keep:
        return making + spread * spread * pool.keep * pool.keep * pool.count // 4
    return making + (spread * pool.count) ** 2 // 2


def _totals(result: Result, allowance: Allowance) -> Any:
    icepool = _icepool()
    if isinstance(result, Pool):
        return _pool_totals(result, allowance)
    if not isinstance(result, Mix):
        return icepool.Die([result])
    dice = [_totals(operand, allowance) for operand in result.operands]
    numbers = all(not isinstance(die.min_outcome(), str) for die in dice)
    if result.signs and numbers:
        total = icepool.Die([0])
        for sign, die in zip(result.signs, dice, strict=True):
            allowance.spend(len(total) * len(die))
            total = total + die if sign > 0 else total - die
        return total
    allowance.spend(math.prod(map(len, dice)) * _CALL)

    def outcome(*values: Scalar) -> Any:
        value = result.apply(*values)
        return _totals(value, allowance) if isinstance(value, Pool | Mix) else value

    try:
        return icepool.map(outcome, *dice, star=False)
    except TypeError:  # icepool sorts outcomes, which texts among numbers do not allow.
        raise TooDear from None


def _pool_totals(pool: Pool, allowance: Allowance) -> Any:
    if pool.keep and pool.success:
        raise TooDear
    allowance.spend(_price(pool))
    die = _one_die(pool, pool.worth)
    if pool.keep is None:
        return pool.count @ die
    if pool.lowest:
        return die.pool(pool.count).lowest(pool.keep).sum()
    return die.pool(pool.count).highest(pool.keep).sum()


def _one_die(pool: Pool, worth: Any, allowance: Allowance | None = None) -> Any:
    """With its rerolls added in."""
    icepool, faces = _icepool(), faces_of(pool.sides)
    die = icepool.Die([worth(face) for face in faces])
    for _ in range(0 if pool.explodes_from is None else limits.EXPLOSIONS):
        if allowance:
            allowance.spend(len(die) * sum(map(pool.explodes, faces)) * _CALL)
        die = icepool.Die([die + worth(n) if pool.explodes(n) else worth(n) for n in faces])
    return die


@dataclass(frozen=True)
class Interest:
    """What is read of a group of dice. Two throws that agree on it count as one."""

    total: bool = False
    highest: bool = False
    lowest: bool = False
    everything: bool = False
    measures: frozenset[tuple[tuple[int, Number], ...]] = frozenset()
    """For each sum over the dice, what each face adds to it."""

    def __or__(self, other: "Interest") -> "Interest":
        return Interest(
            self.total or other.total,
            self.highest or other.highest,
            self.lowest or other.lowest,
            self.everything or other.everything,
            self.measures | other.measures,
        )


@dataclass(frozen=True, order=True)
class _Sample:
    """One throw, which stands for all that have its `key`."""

    key: tuple[Any, ...]
    total: Any = field(compare=False)
    dice: tuple[Landed, ...] = field(compare=False)
    reader: "_Sampler" = field(compare=False)

    def __add__(self, other: "_Sample") -> "_Sample":
        return self.reader.sample(self.total + other.total, self.dice + other.dice)


class _Sampler:
    def __init__(self, interest: Interest, allowance: Allowance) -> None:
        self.interest, self.allowance = interest, allowance
        self.measures = [dict(measure) for measure in interest.measures]
        self.by_total = interest.total

    def sample(self, total: Scalar, dice: tuple[Landed, ...]) -> _Sample:
        interest, faces = self.interest, [die.face for die in dice]
        key: list[Any] = [tuple(sorted({die.sides for die in dice}))]
        if self.by_total:
            key.append((isinstance(total, str), total))
        if interest.highest:
            key.append(max(faces, default=0))
        if interest.lowest:
            key.append(min(faces, default=0))
        if interest.everything:
            key.append(tuple(sorted(faces)))
        key += [sum(measure.get(face, 0) for face in faces) for measure in self.measures]
        return _Sample(tuple(key), total, dice, self)

    def die(self, result: Result) -> Any:
        icepool = _icepool()
        if isinstance(result, Pool):
            return self._pool(result)
        if not isinstance(result, Mix):
            return icepool.Die([self.sample(result, ())])
        # Other than in a sum, an operand's total may decide which dice are thrown next.
        self.by_total = self.by_total or not result.signs
        dice = [self.die(operand) for operand in result.operands]
        self.allowance.spend(math.prod(map(len, dice)) * _CALL * 2)

        def outcome(*parts: _Sample) -> Any:
            thrown = tuple(die for part in parts for die in part.dice)
            value = result.apply(*(part.total for part in parts))
            if not isinstance(value, Pool | Mix):
                return self.sample(value, thrown)
            rest = self.die(value)
            self.allowance.spend(len(rest) * _CALL)
            return rest.map(lambda more: self.sample(more.total, thrown + more.dice), star=False)

        return icepool.map(outcome, *dice, star=False)

    def _pool(self, pool: Pool) -> Any:
        def of(*faces: int) -> _Sample:
            dice = tuple(Landed(pool.sides, face) for face in faces)
            return self.sample(sum(map(pool.worth, faces)), dice)

        faces = faces_of(pool.sides)
        self.allowance.spend(len(faces) * _CALL)
        if pool.keep is not None:
            if pool.explodes_from is not None:
                raise TooDear
            hands = math.comb(pool.keep + len(faces) - 1, pool.keep)
            self.allowance.spend(hands * (pool.count * len(faces) + _CALL))
            dice = _icepool().Die(faces).pool(pool.count)
            kept = dice.lowest(pool.keep) if pool.lowest else dice.highest(pool.keep)
            return kept.expand().map(of, star=True)
        total = one = _one_die(pool, of, self.allowance)
        for _ in range(pool.count - 1):
            self.allowance.spend(len(total) * len(one) * _CALL)
            total = total + one
        return total


def samples(
    result: Result, interest: Interest, allowance: Allowance
) -> Iterator[tuple[Thrown, Fraction]]:
    """One throw for each case that `interest` tells apart, with the chance of that case."""
    plain = not any(pool.keep and pool.success for pool in pools(result))
    if interest == Interest(total=True) and plain:
        for total, chance in distribution(result, allowance).items():
            yield Thrown(total), chance
        return
    die = _Sampler(interest, allowance).die(result)
    for sample, ways in die.items():
        yield Thrown(sample.total, sample.dice), Fraction(ways, die.denominator())
