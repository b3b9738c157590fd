"""Rolling the dice that a formula holds, and reading them afterwards."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rules.formulas import limits
from rules.formulas.arithmetic import sum_text
from rules.formulas.chance import FATE, Mix, Number, Pool, Result, Scalar, size
from rules.formulas.errors import FormulaError
from rules.formulas.values import Known, Lazy, Thing, number, shown, worded
from rules.text import slug

Source = Callable[[int], int]
"""Gives a face, for a die of so many sides."""


@dataclass(frozen=True)
class Landed:
    sides: int
    face: int
    kept: bool = True
    hit: bool | None = None
    """None where its pool counts no successes."""


@dataclass(frozen=True)
class Thrown:
    total: Scalar
    dice: tuple[Landed, ...] = ()
    """In the order in which they were thrown."""
    sum: str = ""
    """« 4 + 2 + 3 »."""
    cut: bool = False
    """Whether a die would have exploded once more."""

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice if die.kept]


def throw(result: Result, source: Source) -> Thrown:
    thrower = _Thrower(source)
    total, text = thrower.settle(result)
    return Thrown(total, tuple(thrower.dice), text, thrower.cut)


class _Thrower:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.dice: list[Landed] = []
        self.cut = False

    def settle(self, result: Result, alone: bool = True) -> tuple[Scalar, str]:
        """Its value, and how it reads with its dice in place."""
        if isinstance(result, Pool):
            return self._pool(result, alone)
        if not isinstance(result, Mix):
            return result, shown(result)
        signs = result.signs or (0,) * len(result.operands)
        settled = [
            self.settle(operand, alone=sign > 0)
            for operand, sign in zip(result.operands, signs, strict=True)
        ]
        value = result.apply(*(value for value, _ in settled))
        if isinstance(value, Pool | Mix):
            return self.settle(value, alone=False)
        return value, worded(result, [text for _, text in settled])

    def _pool(self, pool: Pool, alone: bool) -> tuple[int, str]:
        """Every die is thrown, then every reroll, as at a table."""
        chains: list[list[int]] = [[] for _ in range(pool.count)]
        order: list[tuple[int, int]] = []
        rolling = list(range(pool.count))
        for _ in range(limits.EXPLOSIONS + 1):
            for place in rolling:
                if len(self.dice) + len(order) >= limits.THROWS:
                    raise FormulaError(f"Un jet lance {limits.THROWS} dés au plus.", "size")
                chains[place].append(self.source(pool.sides))
                order.append((place, chains[place][-1]))
            rolling = [place for place in rolling if pool.explodes(chains[place][-1])]
        self.cut = self.cut or bool(rolling)
        ranked = sorted(range(pool.count), key=lambda n: sum(chains[n]), reverse=not pool.lowest)
        kept = set(ranked[: pool.keep])
        for place, face in order:
            hit = bool(pool.worth(face)) if pool.success else None
            self.dice.append(Landed(pool.sides, face, place in kept, hit))
        faces = [face for place, face in order if place in kept]
        total = sum(map(pool.worth, faces))
        if pool.success or pool.sides == FATE or not alone or len(faces) > 8:
            return total, shown(total)
        return total, sum_text([1] * len(faces), [str(face) for face in faces])


class Face(Thing):
    """One die, within NB.SI or SOMME."""

    label = "Face"

    def __init__(self, face: int) -> None:
        self.face = face

    def value(self) -> Result:
        return self.face

    def find(self, key: str) -> Thing | None:
        return Known("Face", self.face) if key == "face" else None

    def names(self) -> Iterable[str]:
        return ["Face"]


READINGS = {
    "total": "Le total, avec ce que la formule y ajoute.",
    "naturel": "La somme des dés gardés, sans rien d’autre.",
    "haut": "La plus haute face.",
    "bas": "La plus basse face.",
    "dizaines": "Le chiffre des dizaines du total : 0 pour 100.",
    "unités": "Le chiffre des unités du total.",
    "identiques": "Le plus grand nombre de dés qui montrent la même face.",
}
_READINGS = {slug(name): name for name in READINGS}


class Rolled(Thing):
    """A named group of dice, once thrown. Only the dice that were kept are read."""

    def __init__(self, label: str, thrown: Thrown, block: object = None) -> None:
        self.label, self.thrown, self.block = label, thrown, block

    def value(self) -> Result:
        return self.thrown.total

    def extreme(self, highest: bool) -> int:
        faces = self.thrown.faces
        return max(faces, default=0) if highest else min(faces, default=0)

    def tally(self, measure: Callable[[Thing], Number]) -> Number:
        return sum(measure(Face(face)) for face in self.thrown.faces)

    def ranked(self) -> list[Number]:
        return sorted(self.thrown.faces, reverse=True)

    def find(self, key: str) -> Thing | None:
        if key not in _READINGS:
            return None
        return Lazy(_READINGS[key], lambda: self._read(key))

    def names(self) -> Sequence[str]:
        return list(READINGS)

    def _read(self, key: str) -> Result:
        if key == "naturel":
            return self.tally(lambda die: number(die.value()))
        if key in ("haut", "bas"):
            return self.extreme(key == "haut")
        if key == "identiques":
            return max(Counter(self.ranked()).values(), default=0)
        if key == "dizaines":
            return size(number(self.value())) // 10 % 10
        if key == "unites":
            return size(number(self.value())) // 1 % 10
        return self.value()
