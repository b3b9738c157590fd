"""A pool of d6 against a difficulty, and its result."""

from fractions import Fraction

from rules.odds import Odds, at_least, total
from rules.rolls import Die, Slip
from rules.state import State
from rules.text import count

HITS = {"pairs": (2, 4, 6), "quatre": (4, 5, 6), "cinq": (5, 6)}


def odds(dice: int, difficulty: int, faces: str = "pairs") -> Odds:
    hit = Fraction(len(HITS[faces]), 6)
    return Odds(at_least(total({0: 1 - hit, 1: hit}, dice, max(0, difficulty)), difficulty))


class Outcome(State):
    """Kept on the roll, for the sacrifice that may follow."""

    title: str
    aspect: str
    dice: tuple[Die, ...]
    difficulty: int
    lines: tuple[str, ...]
    bought: int = 0
    dealt: int = 0
    """The damage that a success inflicts."""
    threat: int = 0
    """The damage that a failure brings, when it is not the margin."""
    opposed: bool = False
    """An NPC asked for the test, so the damage of a failure is owed."""
    target: str = ""
    """The id of whoever takes what is `dealt`. Without one, the GM chooses."""

    @property
    def rolled(self) -> int:
        return sum(die.mark == "hit" for die in self.dice)

    @property
    def missing(self) -> int:
        return max(0, self.difficulty - self.rolled - self.bought)

    def slip(self) -> Slip:
        bought = f" + {self.bought} par sacrifice" if self.bought else ""
        text = f"Inflige {count(self.dealt, 'dégât')}." if self.dealt else ""
        return Slip(
            title=self.title,
            headline="Échec" if self.missing else "Réussite",
            tone="bad" if self.missing else "good",
            dice=self.dice,
            sum=f"{self.rolled} succès{bought} pour une difficulté de {self.difficulty}",
            text=f"Marge d’échec : {self.missing}." if self.missing else text,
            lines=self.lines,
        )
