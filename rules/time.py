"""A stretch of story time."""

from dataclasses import dataclass
from typing import Literal

Unit = Literal["scene", "heures", "nuit", "jours", "seance", "chapitre"]
NIGHT_HOURS = 8


@dataclass(frozen=True)
class Span:
    """Any span also ends the scene; the end of a chapter also ends the game."""

    unit: Unit
    amount: int = 1
    award: int = 0
    """XP that the GM gives to each character, where the game has such awards."""

    @property
    def hours(self) -> int:
        return self.amount * {"heures": 1, "nuit": NIGHT_HOURS, "jours": 24}.get(self.unit, 0)

    @property
    def nights(self) -> int:
        return self.amount if self.unit in ("nuit", "jours") else 0

    @property
    def ends_game(self) -> bool:
        return self.unit in ("seance", "chapitre")
