"""A Santé track of three kinds of wound. How damage overflows is each game's own rule."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.text import count, listing

Severity = Literal["contondant", "letal", "aggrave"]
SEVERITIES: dict[Severity, tuple[str, str]] = {
    "contondant": ("contondant", "contondants"),
    "letal": ("létal", "létaux"),
    "aggrave": ("aggravé", "aggravés"),
}


@dataclass(frozen=True)
class Track:
    """Wounds may outnumber the boxes, since they stay when boxes vanish."""

    boxes: int
    contondant: int = 0
    letal: int = 0
    aggrave: int = 0

    @property
    def marked(self) -> int:
        return self.contondant + self.letal + self.aggrave

    @property
    def full(self) -> bool:
        return self.marked >= self.boxes

    @property
    def marks(self) -> tuple[Severity | None, ...]:
        """Left to right, worst first; None is an empty box."""
        marks: list[Severity | None] = []
        for severity in reversed(SEVERITIES):
            marks += [severity] * self.count(severity)
        return (*marks, *[None] * (self.boxes - self.marked))

    @property
    def penalty(self) -> int:
        """−1, −2 and −3 in the last three boxes."""
        return self.penalty_at(min(self.marked, self.boxes)) if self.marked else 0

    def penalty_at(self, box: int) -> int:
        return -max(0, box - self.boxes + 3)

    def count(self, severity: Severity) -> int:
        return int(getattr(self, severity))

    def shifted(self, **amounts: int) -> "Track":
        return replace(self, **{name: getattr(self, name) + n for name, n in amounts.items()})

    def healed(self, severity: Severity, amount: int = 1) -> "Track":
        return self.shifted(**{severity: -min(amount, self.count(severity))})

    @property
    def lightest(self) -> Severity | None:
        """The rightmost wound, which heals first."""
        return next((severity for severity in SEVERITIES if self.count(severity)), None)

    def counts(self) -> dict[str, int]:
        """The three counters, named as on a sheet."""
        return {severity: self.count(severity) for severity in SEVERITIES}

    def describe(self) -> str:
        parts = [wounds(self.count(s), s) for s in reversed(SEVERITIES) if self.count(s)]
        return listing(parts) or "indemne"

    def __str__(self) -> str:
        signs = {"contondant": "/", "letal": "X", "aggrave": "*", None: "."}
        return "".join(signs[mark] for mark in self.marks)


def wounds(amount: int, severity: Severity) -> str:
    """« 2 létaux »."""
    return count(amount, *SEVERITIES[severity])
