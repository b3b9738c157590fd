"""The d10: a 10 rolls again and adds, a first 1 rolls once more and subtracts."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from rules.bonuses import slip_lines
from rules.dice import Dice
from rules.forms import Throw
from rules.odds import Odds
from rules.rolls import Die, Rung, Slip
from rules.text import count, figure
from rules.values import Tone, Value

FIRST_SUCCESS = 9
STEP = 3
CRITICAL = 18
_HOPELESS = 300
"""Past this target, the odds no longer differ in any figure that is shown."""


@cache
def _rising(target: int, again: int) -> Fraction:
    """The chance that an exploding d10 reaches `target`."""
    if target <= 1:
        return Fraction(1)
    chances = (
        _rising(target - face, again) if face >= again else Fraction(face >= target)
        for face in range(1, 11)
    )
    return sum(chances, Fraction()) / 10


def chance(target: int, again: int = 10) -> Fraction:
    """The chance that the die, before any bonus, reaches `target`."""
    target = max(-10, min(target, _HOPELESS))
    one = Fraction(sum(1 - face >= target for face in range(1, 11)), 10)
    rest = (
        _rising(target - face, again) if face >= again else Fraction(face >= target)
        for face in range(2, 11)
    )
    return sum(rest, one) / 10


def odds(bonus: int, again: int = 10, critical: int = CRITICAL) -> Odds:
    success, best = chance(FIRST_SUCCESS - bonus, again), chance(critical - bonus, again)
    return Odds(success, best, 1 - chance(1 - bonus, again))


def successes(total: int) -> int:
    return max(0, (total - FIRST_SUCCESS) // STEP + 1)


def _added(amount: int) -> str:
    return f" {'−' if amount < 0 else '+'} {abs(amount)}" if amount else ""


def card(bonus: int, again: int = 10, critical: int = CRITICAL, needed: int = 1) -> Throw:
    """What the roll card shows before a roll that takes `needed` successes."""
    total = FIRST_SUCCESS + STEP * (needed - 1)
    face, usual = total - bonus, odds(bonus, again, critical)
    if face > 10:
        hint = f"Il faut un total de {total}, donc une relance heureuse."
    elif face > 1:
        hint = f"Il faut un total de {total}, donc {face} ou plus sur le dé."
    else:
        hint = f"Il faut un total de {total} : seul un 1 peut faire échouer."
    return Throw(
        f"d10{_added(bonus)}",
        Odds(chance(face, again), usual.critical, usual.botch),
        hint + (f" Le dé se relance dès {again}." if again < 10 else ""),
        [(one, one >= face if one > 1 else face <= -9) for one in range(1, 11)],
        f"Le dé, puis ses relances : après un 1, et après chaque {again}"
        + " ou plus" * (again < 10)
        + ".",
    )


@dataclass(frozen=True)
class Outcome:
    faces: tuple[int, ...]
    """Signed: the die that follows a 1 is negative."""
    bonus: Value
    critical_at: int = CRITICAL
    against: int = 0
    """The Défense that a missed attack would have met. It may make a botch, and is not shown."""

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus.total

    @property
    def successes(self) -> int:
        return successes(self.total)

    @property
    def critical(self) -> bool:
        return self.total >= self.critical_at

    @property
    def botch(self) -> bool:
        return self.total - self.against <= 0

    @property
    def headline(self) -> str:
        if not self.successes:
            return "Échec critique" if self.botch else "Échec"
        return count(self.successes, "succès", "succès") + (", critique" if self.critical else "")

    @property
    def sum(self) -> str:
        rest = (*self.faces[1:], *(term.amount for term in self.bonus.terms))
        return f"{self.faces[0]}{''.join(map(_added, rest))} = {figure(self.total)}"

    def __str__(self) -> str:
        return f"{self.sum} : {self.headline.lower()}"

    def slip(self, title: str, text: str = "") -> Slip:
        tone: Tone = "good" if self.successes else "bad" if self.botch else "warn"
        lows = range(FIRST_SUCCESS, self.critical_at, STEP)
        ladder = [
            Rung(
                span=f"{low} à {low + STEP - 1}",
                label=f"{successes(low)} succès",
                reached=self.total >= low,
            )
            for low in lows
        ]
        ladder.append(
            Rung(span=f"{self.critical_at} et plus", label="critique", reached=self.critical)
        )
        return Slip(
            title=title,
            headline=self.headline,
            tone=tone,
            dice=tuple(
                Die(sides=10, face=abs(f), mark="minus" if f < 0 else "") for f in self.faces
            ),
            sum=self.sum,
            text=text,
            lines=slip_lines(self.bonus),
            ladder=tuple(ladder),
        )


def throw(dice: Dice, bonus: Value, again: int = 10, critical: int = CRITICAL) -> Outcome:
    faces = [dice.roll(10)]
    if faces == [1]:
        faces.append(-dice.roll(10))
    while faces[-1] >= again:
        faces.append(dice.roll(10))
    return Outcome(tuple(faces), bonus, critical)
