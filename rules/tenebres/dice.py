"""Pools of d10: 8 or more succeeds, and a 10 rolls again. An empty pool is a chance die."""

from dataclasses import dataclass
from fractions import Fraction

from rules.bonuses import slip_lines
from rules.dice import Dice
from rules.forms import Throw
from rules.odds import Distribution, Odds, at_least, total
from rules.rolls import Die, Rung, Slip
from rules.text import count, figure
from rules.values import Tone, Value

TARGET = 8
EXCEPTIONAL = 5
LARGEST_POOL = 50


@dataclass(frozen=True)
class Outcome:
    size: int
    faces: tuple[int, ...]
    """The pool's own dice, then the rerolls."""

    @property
    def chance(self) -> bool:
        return self.size <= 0

    def hits(self, face: int) -> bool:
        return face >= (10 if self.chance else TARGET)

    @property
    def successes(self) -> int:
        return sum(map(self.hits, self.faces))

    @property
    def botch(self) -> bool:
        return self.chance and self.faces[0] == 1

    @property
    def exceptional(self) -> bool:
        return self.successes >= EXCEPTIONAL

    @property
    def verdict(self) -> str:
        if not self.successes:
            return "échec critique" if self.botch else "échec"
        return successes(self.successes) + (", réussite exceptionnelle" * self.exceptional)


def successes(number: int) -> str:
    return count(number, "succès", "succès")


def roll(dice: Dice, size: int, again: int = 10) -> Outcome:
    faces, left = [], min(max(size, 1), LARGEST_POOL)
    while left:
        faces.append(dice.roll(10))
        left -= faces[-1] < (again if size > 0 else 10)
    return Outcome(min(size, LARGEST_POOL), tuple(faces))


def distribution(size: int, again: int = 10, cap: int = EXCEPTIONAL) -> Distribution:
    """The number of successes, where `cap` stands for itself and anything above."""
    first, more = (11 - TARGET, 11 - again) if size > 0 else (1, 1)
    # Each further success needs one more reroll; the last die need only succeed.
    reach = [Fraction(1), *(Fraction(first, 10) * Fraction(more, 10) ** n for n in range(cap))]
    one = {n: reach[n] - reach[n + 1] for n in range(cap)} | {cap: reach[cap]}
    return total(one, min(max(size, 1), LARGEST_POOL), cap)


def odds(size: int, again: int = 10) -> Odds:
    chances = distribution(size, again)
    return Odds(at_least(chances, 1), chances[EXCEPTIONAL], Fraction(size <= 0, 10))


def pool_name(size: int) -> str:
    return count(min(size, LARGEST_POOL), "dé") if size > 0 else "Dé de chance"


def throw(size: int, again: int = 10) -> Throw:
    """The roll card's lower half."""
    hint = f"Chaque 8, 9 ou 10 est un succès. On relance les {rerolled(again)}."
    if size <= 0:
        hint = (
            f"Le groupement tombe à {figure(size)} : seul un 10 réussit, et un 1 est un désastre."
        )
    return Throw(
        pool_name(size),
        odds(size, again),
        hint,
        [(face, Outcome(size, ()).hits(face)) for face in range(1, 11)],
        typed_hint="Tous les dés, puis les relances à la suite.",
        critical_label="réussite exceptionnelle",
    )


def rerolled(again: int) -> str:
    return {10: "10", 9: "9 et les 10", 8: "8, les 9 et les 10"}[again]


def slip(title: str, pool: Value, outcome: Outcome, text: str = "") -> Slip:
    number, rerolls = outcome.successes, len(outcome.faces) - max(1, outcome.size)
    tone: Tone = "good" if number else "bad" if outcome.botch else "warn"
    rungs = [
        Rung(span="0", label="échec", reached=not number and not outcome.botch),
        Rung(span="1 à 4", label="réussite", reached=number > 0),
        Rung(span="5 et plus", label="exceptionnelle", reached=outcome.exceptional),
    ]
    if outcome.chance:
        rungs.insert(0, Rung(span="Un 1", label="échec critique", reached=outcome.botch))
    return Slip(
        title=title,
        headline=successes(number) if number else outcome.verdict.capitalize(),
        tone=tone,
        dice=tuple(
            Die(sides=10, face=face, mark="hit" if outcome.hits(face) else "miss")
            for face in outcome.faces
        ),
        sum=pool_name(outcome.size) + (f", {count(rerolls, 'relance')}" if rerolls else ""),
        text=text,
        lines=slip_lines(pool),
        ladder=tuple(rungs),
    )
