"""A test: the table's dice, at or under a value."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from rules.bonuses import marked, slip_lines
from rules.forms import Notice, Throw
from rules.kane.rulings import KaneRulings
from rules.kane.state import KaneScene
from rules.odds import Odds
from rules.rolls import Die, Slip
from rules.text import figure
from rules.values import Value

_DICE = {"2d6": (2, 6), "1d12": (1, 12), "1d20": (1, 20)}


def odds(value: int, dice: str = "2d6") -> Odds:
    number, sides = _DICE[dice]
    throws = product(range(1, sides + 1), repeat=number)
    return Odds(Fraction(sum(sum(faces) <= value for faces in throws), sides**number))


def throw(rulings: KaneRulings, target: int) -> Throw:
    number, sides = _DICE[rulings.des]
    return Throw(
        f"{rulings.des} ≤ {figure(target)}",
        odds(target, rulings.des),
        f"Il faut {figure(target)} ou moins.",
        [(result, result <= target) for result in range(number, number * sides + 1)],
        "Les deux dés." if number > 1 else "Le résultat du dé.",
    )


def dice_notice(rulings: KaneRulings) -> Notice:
    return Notice(f"Un test se joue à {rulings.des}, sous la valeur.", origin=rulings.origin("des"))


@dataclass(frozen=True)
class Outcome:
    rulings: KaneRulings
    target: Value
    faces: tuple[int, ...]

    @property
    def margin(self) -> int:
        return self.target.total - sum(self.faces)

    @property
    def passed(self) -> bool:
        return self.margin >= 0

    @property
    def masterly(self) -> bool:
        """Whether this attack is a coup de maître, at a table that reads it on the dice."""
        threshold = self.rulings.seuil_coup_de_maitre
        readings = {"des": sum(self.faces) <= threshold, "marge": self.margin >= threshold}
        return self.passed and readings.get(self.rulings.coup_de_maitre, False)

    def slip(self, title: str, headline: str = "", text: str = "") -> Slip:
        sides = _DICE[self.rulings.des][1]
        added = f"{' + '.join(map(str, self.faces))} = " if len(self.faces) > 1 else ""
        rule = marked(f"{self.rulings.des} sous la valeur", self.rulings.origin("des"))
        return Slip(
            title=title,
            headline=headline or ("Réussite" if self.passed else "Échec"),
            tone="good" if self.passed else "bad",
            dice=tuple(Die(sides=sides, face=face) for face in self.faces),
            sum=f"{added}{sum(self.faces)} pour {figure(self.target.total)} ou moins",
            text=text,
            lines=(*slip_lines(self.target), rule),
        )


def roll(scene: KaneScene, target: Value) -> Outcome:
    number, sides = _DICE[scene.rulings.des]
    return Outcome(scene.rulings, target, tuple(scene.dice.roll(sides) for _ in range(number)))
