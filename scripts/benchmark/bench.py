"""What every measure shares: its size, its servers, its clock and its line in the report."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import median

from scripts.benchmark import population
from scripts.harness.site import sibling
from scripts.harness.wire import Reply

FLOOR = "/floor/"
SETTINGS = {"DJANGO_SETTINGS_MODULE": "scripts.benchmark.settings"}
Work = Callable[[], Awaitable[object]]


@dataclass(frozen=True)
class Size:
    warm_up: int
    rounds: int
    tables: int
    seconds: int
    characters: int
    entries: int


FULL = Size(warm_up=20, rounds=200, tables=200, seconds=120, characters=10_000, entries=100_000)
SMALL = Size(warm_up=2, rounds=6, tables=4, seconds=10, characters=100, entries=1000)


@dataclass(frozen=True)
class Line:
    work: str
    measured: str
    target: str
    met: bool

    def __str__(self) -> str:
        return f"| {self.work} | {self.measured} | {self.target} | {'yes' if self.met else 'NO'} |"


def against_floor(work: str, seconds: float, floors: list[float], target: float) -> Line:
    ratio = seconds / median(floors)
    measured = f"{ratio:.1f} × ({ms(seconds)}, floor {ms(median(floors))})"
    return Line(work, measured, f"{target} ×", ratio <= target)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"


def percentile_95(times: list[float]) -> float:
    return sorted(times)[-(len(times) // 20) - 1]


def checked(reply: Reply) -> Reply:
    """An error page is quick, and must not be timed as a success."""
    if reply.status != 200:
        raise RuntimeError(f"The server answered {reply.status}: {reply.text[:300]}")
    return reply


class Bench:
    def __init__(self, folder: Path, size: Size) -> None:
        self.folder, self.size = folder, size
        self.instance = sibling(folder / "measured", PGAPPNAME="measured", **SETTINGS)

    @cached_property
    def demo(self) -> population.Group:
        return population.demo()

    @cached_property
    def club(self) -> list[population.Group]:
        return population.club(self.demo, tables=self.size.tables, players=4)

    async def interleave(self, *works: Work) -> list[list[float]]:
        """The times of each work, taken in turns so that all meet the same noise."""
        times: list[list[float]] = [[] for _ in works]
        for _ in range(self.size.warm_up + self.size.rounds):
            for work, taken in zip(works, times, strict=True):
                start = time.perf_counter()
                result = await work()
                taken.append(time.perf_counter() - start)
                if isinstance(result, Reply):
                    checked(result)
        return [taken[self.size.warm_up :] for taken in times]
