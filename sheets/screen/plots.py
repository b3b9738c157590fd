"""Each character's main trackers over an evening, as step lines."""

from dataclasses import dataclass

from rules.text import figure, signed
from rules.values import Gauge
from sheets.journal.reading import Reader
from sheets.play.pages import Portrayal
from sheets.screen.evening import Evening

WIDTH, HEIGHT = 240, 48
_MOST_POINTS = 1000
Readings = list[tuple[int, dict[str, int]]]
"""The trackers after each entry that moved one, by the entry's number."""


@dataclass(frozen=True)
class Plot:
    gauge: Gauge
    points: list[tuple[float, int]]
    """How far into the evening, from 0 to 1, and the value from then on."""

    @property
    def values(self) -> list[int]:
        return [value for _, value in self.points]

    @property
    def moved(self) -> bool:
        return len(set(self.values)) > 1

    @property
    def caption(self) -> str:
        first, last, low, high = self.values[0], self.values[-1], min(self.values), max(self.values)
        if self.gauge.text:  # Its number is a running total, or a count that no sheet shows.
            steady = "revient au même" if self.moved else "stable"
            return signed(last - first) if last != first else steady
        if not self.moved:
            return f"reste à {figure(first)}"
        words = [f"de {figure(first)} à {figure(last)}"]
        words += [f"au plus bas {figure(low)}"] * (low < min(first, last))
        words += [f"au plus haut {figure(high)}"] * (high > max(first, last))
        return ", ".join(words)

    @property
    def line(self) -> str:
        low = min(*self.values, 0) if self.gauge.maximum else min(self.values) - 1
        high = max(*self.values, self.gauge.maximum, low + 2)
        steps = [(x * WIDTH, (high - y) / (high - low) * HEIGHT) for x, y in self.points]
        rest = "".join(f"H{x:.1f}V{y:.1f}" for x, y in steps[1:])
        return f"M0 {steps[0][1]:.1f}{rest}H{WIDTH}"

    @property
    def area(self) -> str:
        return f"{self.line}V{HEIGHT}H0Z"


def plots(
    reader: Reader, party: list[Portrayal], evening: Evening
) -> list[tuple[Portrayal, list[Plot]]]:
    """All share one axis, on which the changes that the reader may see are evenly spaced."""
    readings = [_readings(reader, pc, evening) for pc in party]
    moments = sorted({entry for own in readings for entry, _ in own[1:]})
    places = {entry: rank / (len(moments) + 1) for rank, entry in enumerate(moments, 1)}
    return [
        (pc, drawn)
        for pc, own in zip(party, readings, strict=True)
        if (drawn := [plot for gauge in pc.gauges if (plot := _plot(gauge, own, places))])
    ]


def _plot(gauge: Gauge, readings: Readings, places: dict[int, float]) -> Plot | None:
    points = [(places.get(at, 0), read[gauge.id]) for at, read in readings if gauge.id in read]
    return Plot(gauge, points) if points else None


def _readings(reader: Reader, pc: Portrayal, evening: Evening) -> Readings:
    """They start from where the character stood as the evening began, or as it entered play."""
    moves = reader.changes_of(pc.character.pk).exclude(gauges={}).order_by("-entry")
    during = moves.filter(evening.holds("entry"))[:_MOST_POINTS]
    readings: Readings = []
    for entry, gauges, before in during.values_list("entry", "gauges", "before"):
        readings.append((entry, gauges))
        if before is None or before.get("stage") == "creation":
            return readings[::-1]
    start = readings[-1][0] - 1 if readings else evening.after
    return [*moves.filter(entry__lte=start).values_list("entry", "gauges")[:1], *readings[::-1]]
