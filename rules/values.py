"""What the rules tell a screen: computed values, problems, alerts and gauges."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from rules.state import Origin
from rules.text import figure, signed

Tone = Literal["plain", "good", "warn", "bad"]
Shape = Literal["disc", "drop", "diamond", "square", "shield", "none"]


@dataclass(frozen=True)
class Term:
    """One addend of a computed value. `text` replaces the usual « label amount » in a formula."""

    label: str
    amount: int
    origin: Origin = "text"
    text: str = ""


@dataclass(frozen=True)
class Value:
    """A derived value and where it comes from. The terms always add up to the total."""

    label: str
    terms: tuple[Term, ...]
    origin: Origin = "text"
    conditions: tuple[Term, ...] = ()
    """Modifiers that count only in some situations, and so are not in the total."""

    @classmethod
    def of(cls, label: str, terms: Iterable[Term], origin: Origin = "text") -> "Value":
        return cls(label, tuple(terms), origin)

    @property
    def total(self) -> int:
        return sum(term.amount for term in self.terms)

    @property
    def formula(self) -> str:
        """« Endurance 3 + Taille 5 »."""
        parts = []
        for index, term in enumerate(self.terms):
            amount = abs(term.amount) if index else term.amount
            sign = "" if not index else "− " if term.amount < 0 else "+ "
            parts.append(sign + (term.text or f"{term.label} {figure(amount)}".strip()))
        return " ".join(parts)

    @property
    def sources(self) -> list[str]:
        """All but the first term, then the conditions: « Colosse +1 », « Guet +2 (de nuit) »."""
        counted = [f"{term.label} {signed(term.amount)}" for term in self.terms[1:]]
        return counted + [term.text for term in self.conditions]

    def plus(self, *terms: Term) -> "Value":
        return Value(self.label, self.terms + terms, self.origin, self.conditions)

    def forced(self, total: int, reason: str, origin: Origin = "text") -> "Value":
        """Bring the value to `total`, with one more term that says why."""
        return self if total == self.total else self.plus(Term(reason, total - self.total, origin))

    def at_least(self, floor: int) -> "Value":
        return self if self.total >= floor else self.forced(floor, f"(minimum {floor})")


@dataclass(frozen=True)
class Problem:
    """A broken rule. An accepted exception names its `field` and `code`, so both stay for good.

    The code holds whatever the GM would want to be asked about again, such as by how much.
    """

    field: str
    message: str
    code: str = ""
    former: str = ""
    """For a reworded message: its first wording, which older exceptions have as their key."""

    @property
    def key(self) -> str:
        return f"{self.field}:{self.code or self.message}"

    @property
    def keys(self) -> set[str]:
        """Every key under which it may have been accepted."""
        return {self.key, f"{self.field}:{self.former or self.message}"}


@dataclass(frozen=True)
class Anomaly:
    """A state that play cannot lead to. `mended` holds the fields of the nearest one that it can.

    For a short-form NPC, `mended` holds stats.
    """

    message: str
    mended: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Alert:
    """Something a player and the GM should notice now. `icon` is a name from the icon set."""

    tone: Tone
    title: str
    text: str = ""
    icon: str = "alert"
    origin: Origin = "text"


@dataclass(frozen=True)
class Gauge:
    """A main tracker, as the home page, the journal and the plots show it."""

    id: str
    label: str
    value: int
    maximum: int = 0
    shape: Shape = "none"
    text: str = ""

    @property
    def shown(self) -> str:
        return self.text or figure(self.value)

    @property
    def brief(self) -> str:
        """For a narrow column: the count where there is a maximum, else the text's first part."""
        if self.maximum:
            return f"{figure(self.value)} sur {self.maximum}"
        return self.shown.partition(", ")[0]


@dataclass(frozen=True)
class Fact:
    """A trait that prerequisites test and that the GM compares. A flag is 1 or 0."""

    label: str
    value: int
    group: str = ""
    flag: bool = False


Facts = dict[str, Fact]
