"""Exact chances, as fractions."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

Distribution = Mapping[int, Fraction]


@dataclass(frozen=True)
class Odds:
    success: Fraction
    critical: Fraction | None = None
    botch: Fraction | None = None

    def as_floats(self) -> dict[str, float]:
        return {name: float(chance) for name, chance in vars(self).items() if chance is not None}


@dataclass(frozen=True)
class OddsOption:
    """A flag of `tablee odds GAME`."""

    name: str
    help: str
    low: int
    high: int


def die(sides: int) -> Distribution:
    return dict.fromkeys(range(1, sides + 1), Fraction(1, sides))


def total(one: Distribution, dice: int, cap: int | None = None) -> Distribution:
    """The sum of `dice` draws. Results above `cap` count as `cap`, which keeps big pools cheap."""
    result: Distribution = {0: Fraction(1)}
    for _ in range(dice):
        step: dict[int, Fraction] = defaultdict(Fraction)
        for left, p in result.items():
            for right, q in one.items():
                step[left + right if cap is None else min(cap, left + right)] += p * q
        result = step
    return result


def at_least(distribution: Distribution, target: int) -> Fraction:
    return sum((p for result, p in distribution.items() if result >= target), Fraction())


def at_most(distribution: Distribution, target: int) -> Fraction:
    return 1 - at_least(distribution, target + 1)
