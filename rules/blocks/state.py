"""What sheets and tables store for blocks. It is keyed by id, and outlives a removed block."""

from typing import Annotated

from pydantic import BeforeValidator, Field, StrictBool, StrictInt

from rules.state import Count, Id, Int, Label, Line, Name, State
from rules.text import clean

LARGEST = 999_999_999
MAX_ROWS = 500
MAX_PURCHASES = 5000
MAX_CLOCKS = 40
MAX_SEGMENTS = 24


def _cell(value: object) -> object:
    if isinstance(value, str) and len(value) > 5000:
        raise ValueError("ce texte dépasse 5000 caractères")
    if isinstance(value, int) and abs(value) > LARGEST:
        raise ValueError("ce nombre est trop grand")
    if not isinstance(value, int | str):
        raise ValueError("un nombre entier, un texte, true ou false est attendu")
    return clean(value).strip() if isinstance(value, str) else value


Cell = Annotated[StrictBool | StrictInt | str, BeforeValidator(_cell)]
Key = Annotated[str, Field(max_length=90, pattern=r"^[a-z0-9_]+(\.[a-z0-9_]+)?$")]
"""A block's id, or `<block>.<part>` for one of a tracker's boxes or for a budget's draw."""
Cells = Annotated[dict[Key, Cell], Field(max_length=5000)]


class ListRow(State):
    ref: Id
    list: Id
    name: Name
    entry: Id = ""
    """Its entry of the catalogue, which gives the cells that the row has not changed."""
    cells: Cells = {}

    def links(self) -> tuple[tuple[str, str], ...]:
        return ((self.list, self.entry),) if self.entry else ()


class Bought(State):
    ref: Id
    purchase: Id
    member: Id = ""
    text: Line
    price: Int = 0
    currency: Label = ""
    recent: bool = False
    """It cannot be bought again until the purchase's `once` has passed."""


class Clock(State):
    """A clock that the GM draws for the table, in any game."""

    ref: Id
    name: Name
    size: Annotated[Count, Field(ge=1, le=MAX_SEGMENTS)] = 4
    filled: Count = 0

    def describe(self, before: "Clock") -> list[str]:
        lines = []
        if before.name != self.name:
            lines.append(f"{before.name} devient {self.name}")
        if before.size != self.size:
            lines.append(f"{self.name} : {self.filled} sur {self.size}")
        elif before.filled != self.filled:
            lines.append(f"{self.name} de {before.filled} à {self.filled} sur {self.size}")
        return lines
