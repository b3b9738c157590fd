from fractions import Fraction

import icepool
import pytest

from rules.dice import TypedDice
from rules.errors import Refusal
from rules.tenebres import dice


def oracle(target, again):
    """One die. Six rerolls deep is exact for anything up to five successes."""
    faces = [
        (face >= target) + icepool.Again if face >= again else int(face >= target)
        for face in range(1, 11)
    ]
    return icepool.Die(faces, again_depth=6, again_end=0)


@pytest.mark.parametrize("again", [10, 9, 8])
@pytest.mark.parametrize("size", [1, 2, 3, 5, 8, 15])
def test_odds_match_icepool(size, again):
    pool, odds = size @ oracle(8, again), dice.odds(size, again)
    assert odds.success == pool.probability(">=", 1) == 1 - Fraction(7, 10) ** size
    assert odds.critical == pool.probability(">=", 5)
    assert odds.botch == 0


@pytest.mark.parametrize("size", [0, -4])
def test_the_chance_die_succeeds_and_botches_one_time_in_ten(size):
    odds = dice.odds(size, again=9)
    assert odds.success == odds.botch == Fraction(1, 10)
    assert odds.critical == oracle(10, 10).probability(">=", 5)


@pytest.mark.parametrize(
    ("size", "again", "faces", "verdict"),
    [
        (3, 10, "7 8 9", "2 succès"),
        (2, 10, "1 1", "échec"),
        (2, 10, "0 1 10 8", "3 succès"),
        (2, 9, "9 2 9 3", "2 succès"),
        (4, 10, "8 8 9 10 8", "5 succès, réussite exceptionnelle"),
        (0, 9, "9", "échec"),
        (-2, 10, "1", "échec critique"),
        (0, 10, "10 1", "1 succès"),
        (0, 10, "10 10 8", "2 succès"),
    ],
)
def test_reading_a_roll(size, again, faces, verdict):
    typed = TypedDice(faces)
    assert dice.roll(typed, size, again).verdict == verdict
    typed.finish()


def test_a_typed_ten_asks_for_its_reroll():
    with pytest.raises(Refusal, match="Il manque un dé"):
        dice.roll(TypedDice("10 3"), 2)
