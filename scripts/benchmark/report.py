"""The bench's output: Markdown tables, printed line by line."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Line:
    cells: Sequence[str]
    met: bool | None
    """None where there is no target."""


def show(headings: Sequence[str], lines: Iterable[Line]) -> bool:
    """Returns whether every target is met."""
    print()
    heading([*headings, "Met"])
    met = True
    for line in lines:
        row([*line.cells, {True: "yes", False: "**no**", None: ""}[line.met]])
        if line.met is False:
            met = False
    return met


def heading(cells: Sequence[str]) -> None:
    row(cells)
    print("|---" * len(cells) + "|", flush=True)


def row(cells: Sequence[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.1f} ms"


def percentile_95(times: list[float]) -> float:
    return sorted(times)[-(len(times) // 20) - 1]
