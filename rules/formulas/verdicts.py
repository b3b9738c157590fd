"""The odds of a verdict that reads several groups of dice in any way.

Listing every throw would take too long. So the verdict is tried on one throw, while noting what
it reads; then on one throw for each value of that; and so on until it reads nothing new.

Exploding dice have many totals that hardly ever come. Where they are too many, the rarest of them
count as one: the odds are then off by at most `_RARE` for each group.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from itertools import product
from typing import TypeVar

from rules.formulas.chance import Number, Result, faces_of, pools
from rules.formulas.distributions import Allowance, Interest, TooDear, samples
from rules.formulas.throwing import Face, Rolled, Thrown, throw
from rules.formulas.values import Thing

V = TypeVar("V", bound=Hashable)
_VERDICT = 120
"""The price of working out one verdict, in the units of an `Allowance`."""
_USUAL_VERDICT = 4 * _VERDICT
"""With the operations of its formulas, which are paid as they come."""
_RARE = Fraction(1, 10_000)
Cases = list[tuple[Thrown, Fraction]]


class _Watched(Rolled):
    def __init__(self, label: str, thrown: Thrown, sides: set[int], allowance: Allowance) -> None:
        super().__init__(label, thrown)
        self.sides, self.allowance = sides | {die.sides for die in thrown.dice}, allowance
        self.read = Interest()

    def value(self) -> Result:
        if not self.read.total:
            self.read |= Interest(total=True)
        return super().value()

    def extreme(self, highest: bool) -> int:
        self.read |= Interest(highest=highest, lowest=not highest)
        return super().extreme(highest)

    def ranked(self) -> list[Number]:
        self.read |= Interest(everything=True)
        return super().ranked()

    def tally(self, measure: Callable[[Thing], Number]) -> Number:
        faces = sorted({face for sides in self.sides for face in faces_of(sides)})
        self.allowance.spend(len(faces) * _VERDICT // 10)
        worth = {face: measure(Face(face)) for face in faces}
        self.read |= Interest(measures=frozenset({tuple(worth.items())}))
        return sum(worth[face] for face in self.thrown.faces)


def chances(
    groups: Mapping[str, Result],
    verdict: Callable[[dict[str, Rolled]], V],
    allowance: Allowance,
) -> dict[V, Fraction]:
    """Raises `TooDear`, or the `FormulaError` that some throw would give."""
    interests = dict.fromkeys(groups, Interest())
    sides = {name: {pool.sides for pool in pools(dice)} for name, dice in groups.items()}
    while True:
        cases = [_cases(groups[name], interests[name], allowance) for name in groups]
        if math.prod(map(len, cases)) * _USUAL_VERDICT > allowance.left:
            cases = [_lumped(dice, own) for dice, own in zip(groups.values(), cases, strict=True)]
        if math.prod(map(len, cases)) * _VERDICT > allowance.left:
            raise TooDear
        found: dict[V, Fraction] = defaultdict(Fraction)
        read = dict(interests)
        for case in product(*cases):
            allowance.spend(_VERDICT)
            rolled = {
                name: _Watched(name, thrown, sides[name], allowance)
                for name, (thrown, _) in zip(groups, case, strict=True)
            }
            found[verdict(dict(rolled))] += math.prod(chance for _, chance in case)
            for name, group in rolled.items():
                read[name] |= group.read
            if read != interests:
                break  # These cases are too coarse: the rest of them would be paid for nothing.
        if read == interests:
            return dict(found)
        interests = read


def _cases(dice: Result, interest: Interest, allowance: Allowance) -> Cases:
    if interest == Interest():
        return [(_any_throw(dice), Fraction(1))]
    return list(samples(dice, interest, allowance))


def _lumped(dice: Result, cases: Cases) -> Cases:
    """The rarest throws of exploding dice give their chance to the least rare among them."""
    if not any(pool.explodes_from for pool in pools(dice)):
        return cases
    kept = sorted(cases, key=lambda case: case[1], reverse=True)
    thrown, rare = kept.pop()
    while kept and rare + kept[-1][1] <= _RARE:
        thrown, chance = kept.pop()
        rare += chance
    return [*kept, (thrown, rare)]


def _any_throw(dice: Result) -> Thrown:
    return throw(dice, lambda sides: faces_of(sides)[0])
