"""A sheet's blocks, worked out for the screen and for the PDF alike."""

from dataclasses import dataclass
from typing import ClassVar
from urllib.parse import urlencode

from rules.definitions.marks import Option
from rules.state import Origin
from rules.values import Value


@dataclass(frozen=True)
class Button:
    """A roll or an action. `asks` opens its form; otherwise one tap does it."""

    label: str
    action: str
    args: tuple[tuple[str, str], ...] = ()
    asks: bool = True
    rolls: bool = False
    gm_only: bool = False
    possible: bool = True
    figure: str = ""

    @property
    def address(self) -> str:
        """Under its subject's `actions/`."""
        return f"{self.action}/?{urlencode(self.args)}".removesuffix("?")


@dataclass(frozen=True)
class Shown:
    id: str
    label: str
    origin: Origin = "text"
    lesson: str = ""
    """The id of its help, if it has any."""
    error: str = ""
    """Why it cannot be worked out. The rest of the page is drawn all the same."""


@dataclass(frozen=True)
class Figure(Shown):
    text: str = ""
    breakdown: Value | None = None
    formula: str = ""
    """With its values in place, where there is no `breakdown`."""


@dataclass(frozen=True)
class FieldView(Shown):
    kind: str = "number"
    short: str = ""
    row: str = ""
    text: str = ""
    """Its value as read."""
    written: str = ""
    """What the player wrote, or the id of the option that they chose."""
    points: int = 0
    low: int = 0
    high: int | None = None
    levels: tuple[int, ...] = ()
    """The values to choose from, under an array or a draw."""
    options: tuple[Option, ...] = ()
    ideas: tuple[str, ...] = ()
    help: str = ""
    breakdown: Value | None = None
    """Only where the value is more than its points."""
    extras: tuple[Figure, ...] = ()
    locked: bool = False
    buttons: tuple[Button, ...] = ()


@dataclass(frozen=True)
class GroupView(Shown):
    shape: ClassVar[str] = "group"

    look: str = "lines"
    fields: tuple[FieldView, ...] = ()


@dataclass(frozen=True)
class ValuesView(Shown):
    shape: ClassVar[str] = "values"

    figures: tuple[Figure, ...] = ()


@dataclass(frozen=True)
class SlotView:
    id: str
    label: str
    filled: bool
    text: str
    help: str


@dataclass(frozen=True)
class TrackerView(Shown):
    shape: ClassVar[str] = "tracker"

    kind: str = "counter"
    pip: str = "disc"
    value: int = 0
    low: int = 0
    high: int | None = None
    slots: tuple[SlotView, ...] = ()
    shared: bool = False


@dataclass(frozen=True)
class RowView(Shown):
    heading: str = ""
    """What it is filed under, in a list that has a `group_by`."""
    text: str = ""
    effect: str = ""
    """Its modifiers, in words."""
    cells: tuple[FieldView, ...] = ()
    extras: tuple[Figure, ...] = ()
    buttons: tuple[Button, ...] = ()


@dataclass(frozen=True)
class ListView(Shown):
    shape: ClassVar[str] = "list"

    singular: str = ""
    action: str = ""
    """What adds a row and, given `ligne`, changes one."""
    columns: tuple[str, ...] = ()
    rows: tuple[RowView, ...] = ()
    locked: bool = False


@dataclass(frozen=True)
class TableView(Shown):
    shape: ClassVar[str] = "table"

    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True)
class ButtonsView(Shown):
    shape: ClassVar[str] = "buttons"

    buttons: tuple[Button, ...] = ()


Item = GroupView | ValuesView | TrackerView | ListView | TableView | ButtonsView


@dataclass(frozen=True)
class SectionView(Shown):
    tab: str = "both"
    help: str = ""
    items: tuple[Item, ...] = ()
    steady: bool = False
    """Whether it is the same after any tap on a tracker."""
