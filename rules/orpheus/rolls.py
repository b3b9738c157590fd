"""The d10: a 10 rolls again and adds, a first 1 rolls once more and subtracts."""

from fractions import Fraction

from rules.odds import Odds

FIRST_SUCCESS = 9
CRITICAL = 18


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
    one = Fraction(sum(1 - face >= target for face in range(1, 11)), 10)
    rest = (
        _rising(target - face, again) if face >= again else Fraction(face >= target)
        for face in range(2, 11)
    )
    return sum(rest, one) / 10


def odds(bonus: int, again: int = 10) -> Odds:
    success, critical = chance(FIRST_SUCCESS - bonus, again), chance(CRITICAL - bonus, again)
    return Odds(success, critical, 1 - chance(1 - bonus, again))
