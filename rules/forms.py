"""What an action asks before it runs. One dialog draws these for every game, rolls included.

A form is a function of the scene and of the arguments so far, and is redrawn at each change. A
field shows the argument of its `name`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from rules.odds import Odds
from rules.state import Json, Origin
from rules.values import Tone


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    hint: str = ""
    figure: str = ""
    group: str = ""
    origin: Origin = "text"


@dataclass(frozen=True)
class Field:
    widget: ClassVar[str]

    name: str
    label: str
    hint: str = ""


@dataclass(frozen=True)
class Hidden(Field):
    """Carries an argument that the opening button fixed."""

    widget = "hidden"
    label: str = ""


@dataclass(frozen=True)
class Number(Field):
    widget = "number"
    low: int = 0
    high: int = 99
    start: int | None = None
    """Shown while the argument is None."""


@dataclass(frozen=True)
class Toggle(Field):
    widget = "toggle"
    figure: str = ""
    origin: Origin = "text"


@dataclass(frozen=True)
class Text(Field):
    widget = "text"
    long: bool = False
    suggestions: Sequence[str] = ()


@dataclass(frozen=True)
class Choice(Field):
    """`buttons` for a few short options, `list` with hints, `menu` for many, `trait` on a roll.

    With no argument yet, `buttons`, `menu` and `trait` start on their first option. A `list` that
    `Form.start` gives an empty text starts on none, whatever default the action keeps for programs.
    """

    widget = "choice"
    options: Sequence[Option] = ()
    style: Literal["buttons", "list", "menu", "trait"] = "buttons"


@dataclass(frozen=True)
class Checks(Field):
    """Tick boxes for a tuple argument."""

    widget = "checks"
    options: Sequence[Option] = ()


@dataclass(frozen=True)
class Fixed:
    """A line that the player cannot switch, such as a wound penalty."""

    widget: ClassVar[str] = "fixed"

    label: str
    hint: str = ""
    figure: str = ""
    origin: Origin = "text"


@dataclass(frozen=True)
class Notice:
    widget: ClassVar[str] = "notice"

    text: str
    tone: Tone = "plain"
    origin: Origin = "text"


@dataclass(frozen=True)
class Throw:
    """Makes a form a roll card, with its odds and the choice of real dice."""

    formula: str
    odds: Odds | None = None
    hint: str = ""
    faces: Sequence[tuple[int, bool]] = ()
    """Each face or total, and whether it succeeds."""
    typed_hint: str = "Dans l’ordre, relances à la suite."
    success_label: str = "de réussite"
    critical_label: str = "critique"
    botch_label: str = "échec critique"
    # Out of the repr, of which a queued form carries a digest.
    signs: Mapping[int, Sequence[str]] = field(default_factory=dict, repr=False)
    """For the keypad, by sides, the faces of a die that bears no numbers: `{3: "−0+"}`."""


@dataclass(frozen=True)
class Button:
    """A submit button that also sets arguments, to save a tap."""

    label: str
    args: Json


Part = Field | Fixed | Notice


@dataclass(frozen=True)
class Form:
    title: str
    parts: Sequence[Part] = ()
    submit: str = "Appliquer"
    throw: Throw | None = None
    buttons: Sequence[Button] = ()
    """Shown in place of `submit`."""
    preview: bool = True
    """Whether to show what submitting would change, worked out on a copy."""
    start: Json = field(default_factory=dict)
    """What the fields show for the arguments that were not given."""
