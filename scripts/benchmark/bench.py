"""What every measure shares: its sizes, its tables and its server."""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from django.db import connection

from scripts.benchmark import population, seeding
from scripts.benchmark.players import TRACKERS, Group
from scripts.benchmark.revisions import RELEASE_1
from scripts.harness.site import sibling
from scripts.harness.wire import Reply

UNLIMITED = {"TABLEE_RATE_FACTOR": "1000"}
"""Rate limits still count each request, which is part of its cost, but never refuse one."""


@dataclass(frozen=True)
class Size:
    warm_up: int
    rounds: int
    tables: int
    """On PostgreSQL. SQLite is served by one process, and gets half as many."""
    seconds: int
    characters: int
    entries: int
    growth: float
    """The share of the full sizes at which growth is measured."""


FULL = Size(
    warm_up=10, rounds=60, tables=200, seconds=120, characters=10_000, entries=100_000, growth=1
)
SMALL = Size(warm_up=2, rounds=6, tables=10, seconds=10, characters=100, entries=1000, growth=0.05)


class Bench:
    def __init__(
        self,
        folder: Path,
        size: Size,
        *,
        games: Sequence[str] = tuple(TRACKERS),
        against: str = RELEASE_1,
        tables: int | None = None,
    ) -> None:
        self.folder, self.size, self.games, self.against = folder, size, list(games), against
        self.tables = tables or size.tables
        if tables is None and connection.vendor == "sqlite":
            self.tables //= 2
        self.instance = sibling(folder / "measured", PGAPPNAME="measured", **UNLIMITED)
        """The working tree, on this process's database."""
        self._demos: dict[str, Group] = {}

    def demo(self, game: str) -> Group:
        """Only ever copied, so that no measure depends on those before it."""
        if game not in self._demos:
            self._demos[game] = Group.described(seeding.seed([game])[0])
        return self._demos[game]

    def table(self, game: str) -> Group:
        return population.club([self.demo(game)], 1)[0]

    @cached_property
    def club(self) -> list[Group]:
        return population.club([self.demo(game) for game in self.games], self.tables)

    async def in_turns(
        self, works: Sequence[Callable[[], Awaitable[float]]], most: int | None = None
    ) -> list[list[float]]:
        """The times that each work returns. All meet the same noise, and go first in turns."""
        times: list[list[float]] = [[] for _ in works]
        turns = list(zip(works, times, strict=True))
        rounds = min(self.size.rounds, most or self.size.rounds)
        for _ in range(self.size.warm_up + rounds):
            for work, taken in turns:
                taken.append(await work())
            turns.reverse()
        return [taken[self.size.warm_up :] for taken in times]


async def timed(request: Awaitable[Reply]) -> tuple[Reply, float]:
    start = time.perf_counter()
    reply = await request
    return reply, time.perf_counter() - start
