"""Creation budgets."""

from dataclasses import dataclass

from rules.state import Origin
from rules.text import count
from rules.values import Problem


@dataclass(frozen=True)
class Budget:
    """`noun` and `nouns` finish the sentence « 13 … sur 12 ». An `exact` budget must be spent."""

    field: str
    label: str
    spent: int
    total: int
    noun: str = "point dépensé"
    nouns: str = "points dépensés"
    exact: bool = True
    origin: Origin = "text"

    @property
    def left(self) -> int:
        return self.total - self.spent

    @property
    def excess(self) -> int:
        return max(0, -self.left)

    @property
    def met(self) -> bool:
        return self.left == 0 or (self.left > 0 and not self.exact)

    def problems(self) -> list[Problem]:
        if self.met:
            return []
        message = f"{count(self.spent, self.noun, self.nouns)} sur {self.total}."
        return [Problem(self.field, message, f"budget:{self.spent}/{self.total}")]
