"""A sheet's blocks, worked out for the screen and for the PDF alike."""

from dataclasses import dataclass
from typing import ClassVar
from urllib.parse import urlencode

from rules.state import Origin
from rules.values import Value

_FIGURE = 9
_DOTS = 10
_DOTS_TO_TAP = 6
_BOXES = 20
_PIPS = 12
_HALF_A_PHONE = 19
_OPTIONS_TO_TAP = 14
_LONG_CATALOGUE = 10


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
    origin: Origin = "text"
    help: str = ""
    """For an action of one tap, which has no form to say it."""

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
    adjustable: bool = False

    @property
    def long(self) -> bool:
        """A sentence, which cannot be set like a figure."""
        return len(self.text) > _FIGURE

    @property
    def wordy(self) -> bool:
        """A word, such as « Moyen », which says enough without its label."""
        return self.text[:2].isalpha() and self.text not in ("oui", "non")


@dataclass(frozen=True)
class OptionView:
    id: str
    name: str
    help: str


@dataclass(frozen=True)
class FieldView(Shown):
    kind: str = "number"
    short: str = ""
    text: str = ""
    """Its value as read."""
    written: str = ""
    """What the player wrote, or the id of the option that they chose."""
    points: int = 0
    low: int = 0
    high: int | None = None
    levels: tuple[tuple[int, str], ...] = ()
    """The points to choose from, each as it is written: an array's, a draw's or a die's."""
    drawn: bool = False
    """Only the dice set it: they are yet to be thrown, or count in their order."""
    options: tuple[OptionView, ...] = ()
    ideas: tuple[str, ...] = ()
    help: str = ""
    breakdown: Value | None = None
    """Only where the value is more than its points."""
    extras: tuple[Figure, ...] = ()
    locked: bool = False
    roll: Button | None = None
    """What a tap on it opens."""

    @property
    def steps(self) -> bool:
        return self.kind not in ("text", "long_text", "choice", "formula")

    @property
    def dotted(self) -> bool:
        return self.kind == "dots" and self.low >= 0 and 0 < (self.high or 0) <= _DOTS

    @property
    def dots_to_tap(self) -> bool:
        return self.dotted and (self.high or 0) <= _DOTS_TO_TAP

    @property
    def beyond_dots(self) -> bool:
        """Whether its value is more than its dots."""
        return self.breakdown is not None or self.text != str(self.points)

    @property
    def width(self) -> int:
        """Roughly, in letters: its name, its dots, and the values beside its first figure."""
        dots = 2 * (self.high or 0) if self.dotted else 0
        beside = self.extras[1:] if self.kind == "tick" else self.extras
        return len(self.label) + dots + sum(len(one.label) + 3 for one in beside)

    @property
    def options_to_tap(self) -> bool:
        return len(self.options) <= _OPTIONS_TO_TAP

    @property
    def precision(self) -> str:
        """The help of the option that is chosen."""
        return next((one.help for one in self.options if one.id == self.written), "")


@dataclass(frozen=True)
class GroupView(Shown):
    shape: ClassVar[str] = "group"

    look: str = "lines"
    fields: tuple[FieldView, ...] = ()
    buttons: tuple[Button, ...] = ()
    """What else can be done with one of its fields, which the form then asks for."""

    @property
    def numbers(self) -> list[FieldView]:
        return [field for field in self.fields if field.steps]

    @property
    def settings(self) -> list[FieldView]:
        """The numbers that a tap on their own line does not set."""
        return [one for one in self.numbers if one.kind != "tick" or one.roll or one.locked]

    @property
    def unlocked(self) -> bool:
        return any(not field.locked for field in self.settings)

    @property
    def has_details(self) -> bool:
        """Whether some number has more to say than its own line allows."""
        return any(one.breakdown or one.lesson for one in self.numbers)

    @property
    def narrow(self) -> bool:
        """Whether two of its lines fit across a phone."""
        return all(field.width <= _HALF_A_PHONE for field in self.numbers)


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
    short: str = ""
    pip: str = "disc"
    value: int = 0
    low: int = 0
    high: int | None = None
    slots: tuple[SlotView, ...] = ()
    shared: bool = False
    row: str | None = None
    """For a list's row that is itself a counter. `id` is then its column's."""

    @property
    def small(self) -> bool:
        """Whether it can be drawn point by point."""
        most = _PIPS if self.kind == "counter" else _BOXES
        return 0 < (self.value if self.high is None else self.high) <= most

    @property
    def boxes(self) -> list[tuple[int, int]]:
        """Each box's number, and the value that a tap on it sets. The last full one is cleared."""
        numbers = range(1, (self.high or 0) + 1)
        return [(number, number - (number == self.value)) for number in numbers]


@dataclass(frozen=True)
class RowView(Shown):
    heading: str = ""
    """What it is filed under, in a list that has a `group_by`."""
    text: str = ""
    effect: str = ""
    """Its modifiers, in words."""
    figure: str = ""
    """Its value, in a list that gives each row one."""
    counter: str = ""
    """Or the id of the column whose counter is that value."""
    cells: tuple[FieldView, ...] = ()
    extras: tuple[Figure, ...] = ()
    buttons: tuple[Button, ...] = ()
    facts: tuple[tuple[str, str], ...] = ()
    """Its short cells and computed columns that say something, each with its label."""

    @property
    def crowded(self) -> bool:
        """Its buttons leave no room for its ticks, which are then set in its form."""
        return len(self.buttons) > 1

    @property
    def errors(self) -> list[str]:
        found = [self, *self.cells, *self.extras]
        return list(dict.fromkeys(one.error for one in found if one.error))


@dataclass(frozen=True)
class EntryView(Shown):
    """An entry of a list's catalogue, as creation offers it."""

    text: str = ""
    effect: str = ""
    facts: tuple[tuple[str, str], ...] = ()
    lacking: str = ""
    row: str = ""
    """The row that a second tap removes."""


@dataclass(frozen=True)
class ListView(Shown):
    shape: ClassVar[str] = "list"

    singular: str = ""
    action: str = ""
    """What adds a row and, given `ligne`, changes one."""
    columns: tuple[str, ...] = ()
    rows: tuple[RowView, ...] = ()
    locked: bool = False
    free: bool = True
    entries: tuple[EntryView, ...] = ()
    """Only during creation."""

    @property
    def within_reach(self) -> list[EntryView]:
        return [entry for entry in self.entries if entry.row or not entry.lacking]

    @property
    def out_of_reach(self) -> list[EntryView]:
        return [entry for entry in self.entries if entry.lacking and not entry.row]

    @property
    def long_catalogue(self) -> bool:
        return len(self.within_reach) > _LONG_CATALOGUE

    @property
    def unlisted(self) -> list[RowView]:
        """The rows that an open catalogue does not already show in full."""
        ticked = {entry.row for entry in self.entries}
        if self.columns or self.long_catalogue:
            return list(self.rows)
        return [row for row in self.rows if row.id not in ticked]


@dataclass(frozen=True)
class TableView(Shown):
    shape: ClassVar[str] = "table"

    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True)
class ButtonsView(Shown):
    shape: ClassVar[str] = "buttons"

    buttons: tuple[Button, ...] = ()

    @property
    def rolls(self) -> list[Button]:
        return [button for button in self.buttons if button.rolls]

    @property
    def actions(self) -> list[Button]:
        return [button for button in self.buttons if not button.rolls]


Item = GroupView | ValuesView | TrackerView | ListView | TableView | ButtonsView


@dataclass(frozen=True)
class SectionView(Shown):
    tab: str = "both"
    help: str = ""
    items: tuple[Item, ...] = ()
    steady: bool = False
    """Whether it is the same after any tap on a tracker."""
    follows: tuple[str, ...] = ()
    """Except a tap on a row's counter in one of these lists."""

    @property
    def readable(self) -> bool:
        """Whether it holds more than buttons."""
        return bool(self.error) or any(item.shape != "buttons" for item in self.items)

    @property
    def for_players(self) -> bool:
        buttons = (one for item in self.items for one in getattr(item, "buttons", ()))
        return self.readable or any(not button.gm_only for button in buttons)

    @property
    def headed(self) -> bool:
        """Trackers need no heading over their own, unless it has a mark or a help to carry."""
        first = self.items[0] if self.items else None
        if first is None or first.shape != "tracker" or self.origin != "text" or self.lesson:
            return True
        return self.id != "auto_compteurs" and first.label != self.label

    @property
    def rollable(self) -> bool:
        return any(one.roll for item in self.items for one in getattr(item, "fields", ()))
