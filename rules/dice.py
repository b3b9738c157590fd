"""Sources of dice: the server's, the player's real ones, recorded ones, and none for a preview."""

import random
import re
from collections.abc import Sequence
from typing import TypeVar

from rules.errors import Refusal
from rules.text import count, one_line, shorten

T = TypeVar("T")
_MOST_WANTED = 1000
"""Ends a trial in a game that rolls a middling face again."""


class NeedsDice(Exception):
    """A preview, or an entry played again, reached a roll whose result it cannot know."""


class Dice:
    """Rolls from the system's secure source, or from a seeded one in tests and demos."""

    typed = False

    def __init__(self, source: random.Random | None = None) -> None:
        self._source = source or random.SystemRandom()
        self.faces: list[int] = []
        self.thrown: list[tuple[int, int]] = []
        """Each die's sides and face."""
        self.picked: list[tuple[int, int]] = []
        """Each pick's number of options, and the index that came out."""

    def roll(self, sides: int) -> int:
        self.faces.append(self._next(sides))
        self.thrown.append((sides, self.faces[-1]))
        return self.faces[-1]

    def pick(self, options: Sequence[T]) -> T:
        """A random choice that is not a die of the game."""
        if not options:
            raise Refusal("Il n’y a rien à tirer au hasard : la table masque tous les choix.")
        index = self._index(len(options))
        self.picked.append((len(options), index))
        return options[index]

    def finish(self) -> None:
        """Called once the action is over."""

    def _next(self, sides: int) -> int:
        return self._source.randint(1, sides)

    def _index(self, size: int) -> int:
        return self._source.choice(range(size))


class TypedDice(Dice):
    """Real dice in the order they were rolled, rerolls last. Every one must be used."""

    typed = True

    def __init__(self, text: str) -> None:
        super().__init__()
        words = [word for word in re.split(r"[\s,;+./]+", text) if word]
        if wrong := next((word for word in words if not re.fullmatch("[0-9]{1,3}", word)), None):
            raise Refusal(f"« {shorten(one_line(wrong), 20)} » n’est pas un résultat de dé.")
        self._given = [int(word) for word in words]

    def _next(self, sides: int) -> int:
        if len(self.faces) == len(self._given):
            if not self._given:
                raise Refusal(f"Saisissez le résultat de vos d{sides}.")
            raise Refusal(
                f"Il manque un dé après {', '.join(map(str, self._given))} : "
                f"lancez encore un d{sides} et ajoutez son résultat à la suite."
            )
        face = self._given[len(self.faces)]
        if face == 0 and sides == 10:  # Most d10 print 0 for ten.
            return 10
        if face == 0 and sides == 100:  # Percentile dice show 00 and 0.
            return 100
        if not 1 <= face <= sides:
            raise Refusal(f"Un d{sides} ne donne pas {face}. Séparez les dés par des espaces.")
        return face

    def finish(self) -> None:
        if len(self.faces) < len(self._given):
            given = count(len(self._given), "dé saisi", "dés saisis")
            raise Refusal(f"{given}, mais ce jet en utilise {len(self.faces)}.")


class TrialDice(TypedDice):
    """The real dice entered so far, then middling faces, to learn which dice a roll still wants."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.wanted: list[int] = []
        """The sides of each die that is yet to be entered, barring rerolls."""
        self.sides = 0
        """Those of the last die that the rules asked for."""

    @property
    def spare(self) -> list[int]:
        """The faces that the roll has not used."""
        return self._given[len(self.faces) :]

    def _next(self, sides: int) -> int:
        self.sides = sides
        if len(self.faces) < len(self._given):
            return super()._next(sides)
        if len(self.wanted) >= _MOST_WANTED:
            raise Refusal("Ce jet demande trop de dés.")
        self.wanted.append(sides)
        return (sides + 1) // 2

    def finish(self) -> None:
        """Faces left over are the caller's to report."""


class RecordedDice(Dice):
    """The dice and picks of an earlier entry. Asking for others, or fewer, raises `NeedsDice`."""

    def __init__(
        self, thrown: Sequence[tuple[int, int]], picked: Sequence[tuple[int, int]], typed: bool
    ) -> None:
        super().__init__()
        self._dice, self._picks, self.typed = list(thrown), list(picked), typed

    def _next(self, sides: int) -> int:
        return self._take(self._dice, sides)

    def _index(self, size: int) -> int:
        return self._take(self._picks, size)

    def _take(self, left: list[tuple[int, int]], size: int) -> int:
        if not left or left[0][0] != size:
            raise NeedsDice
        return left.pop(0)[1]

    def finish(self) -> None:
        if self._dice or self._picks:
            raise NeedsDice


class NoDice(Dice):
    def _next(self, sides: int) -> int:
        raise NeedsDice

    def pick(self, options: Sequence[T]) -> T:
        raise NeedsDice
