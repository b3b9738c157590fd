"""A club's evening: every table acts every few seconds, and every open page follows."""

import asyncio
import gc
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from statistics import median

import uvloop
from django.db import connection

from rules.draft import new_id
from scripts.benchmark import population, seeding
from scripts.benchmark.bench import Bench
from scripts.benchmark.crowds import Page, opened
from scripts.benchmark.players import BadReply, Group, Player, checked
from scripts.benchmark.report import Line, percentile_95
from scripts.harness.wire import LOST, Reply, Wire
from sheets.access.seats import load_table
from sheets.accounts.models import User
from sheets.journal.replay import replay

PERIOD = 5
HEADINGS = (
    "Tables",
    "Taps made",
    "A tap: median, 95th percentile",
    "On the GM's screen: median, 95th percentile",
    "Errors, lost changes, stale screens",
    "The bench's own load",
    "Target",
)
_LAST_CALL = 20  # Seconds left to the screens after the last tap.


@dataclass
class Tap:
    """Times count from when it was due, so a server that falls behind cannot hide it."""

    player: Player
    due: float
    reply: Reply | None = None
    answered: float = math.inf
    screen: Reply | None = None
    """The first that the GM fetched after its event, unless it brought a later tap too."""
    shown: float = math.inf


class Evening:
    """Replies are only unpacked and read at the end, since the bench shares the server's cores."""

    def __init__(self, club: list[Group], seconds: int) -> None:
        self.club, self.seconds = club, seconds
        self.taps: dict[str, Tap] = {}
        self.errors = 0
        self.load = 0.0

    async def run(self, port: int) -> None:
        async with opened(port, self.club) as tables:
            await asyncio.gather(*(_visit(tables[n::4]) for n in range(4)))
            watchers = [
                asyncio.create_task(self._watch(page, is_screen=page is pages[0]))
                for pages in tables
                for page in pages
            ]
            start, used = time.perf_counter(), time.process_time()
            gap = PERIOD / len(self.club)
            await asyncio.gather(
                *(self._play(port, group, start + n * gap) for n, group in enumerate(self.club))
            )
            self.load = (time.process_time() - used) / (time.perf_counter() - start)
            deadline = time.perf_counter() + _LAST_CALL
            while self._unseen() and time.perf_counter() < deadline:
                await asyncio.sleep(0.25)
            for watcher in watchers:
                watcher.cancel()

    def _unseen(self) -> int:
        return sum(tap.reply is not None and tap.shown == math.inf for tap in self.taps.values())

    def stale(self) -> int:
        """The taps that the GM never fetched a screen for, or whose screen did not show them."""
        count = self._unseen()
        for tap in self.taps.values():
            if tap.reply is not None:
                undo = tap.player.check_tap(tap.reply)
                count += tap.screen is not None and undo not in tap.screen.text
        return count

    async def _watch(self, page: Page, *, is_screen: bool) -> None:
        """As a page does: events during a fetch make one more fetch, and its own taps none."""
        wanted, heard = asyncio.Event(), list[Tap]()

        async def listen() -> None:
            while True:
                tap = self.taps.get(await page.events.news())
                if tap is not None and is_screen:
                    heard.append(tap)
                if tap is None or tap.player.page != page.path:
                    wanted.set()

        async def fetch() -> None:
            while await wanted.wait():
                wanted.clear()
                brought = heard.copy()
                heard.clear()
                reply = checked(await page.wire.fragment(page.path))
                for tap in brought:
                    tap.shown = time.perf_counter() - tap.due
                if brought:
                    brought[-1].screen = reply

        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(listen())
                tasks.create_task(fetch())
        except* (OSError, EOFError, BadReply):
            self.errors += 1

    async def _play(self, port: int, group: Group, first: float) -> None:
        for turn, player in zip(range(self.seconds // PERIOD), cycle(group.players)):
            if time.perf_counter() > first + self.seconds:
                return  # The server has fallen behind, and the evening is over.
            key, tap = new_id(), Tap(player, first + turn * PERIOD)
            await asyncio.sleep(tap.due - time.perf_counter())
            self.taps[key] = tap
            wire = Wire(port, player.person)
            try:
                tap.reply = checked(await player.tap(wire, key))
                tap.answered = time.perf_counter() - tap.due
            except (*LOST, BadReply):
                self.errors += 1
            finally:
                wire.close()


async def _visit(tables: list[list[Page]]) -> None:
    for pages in tables:
        for page in pages:
            checked(await page.wire.get(page.path))
            page.wire.close()


def lines(bench: Bench) -> Iterator[Line]:
    evening = Evening(bench.club, bench.size.seconds)
    population.analyse()
    workers = 1 if connection.vendor == "sqlite" else 2
    gc.freeze()  # Or the collector's pauses in this process would count against the server.
    with bench.instance.serve("--workers", workers) as server:
        uvloop.run(evening.run(server.port))
    gc.unfreeze()

    made = {key for key, tap in evening.taps.items() if tap.reply is not None}
    due = len(bench.club) * (bench.size.seconds // PERIOD)
    faults = [evening.errors, _lost(bench.club, made), evening.stale()]
    shown = [tap.shown for tap in evening.taps.values()]
    cells = [
        str(len(bench.club)),
        f"{len(made):,} of {due:,}",
        _spread([tap.answered for tap in evening.taps.values()]),
        _spread(shown),
        ", ".join(map(str, faults)),
        f"{evening.load:.0%} of a core",
        "1 s",
    ]
    yield Line(cells, len(made) == due and not any(faults) and percentile_95(shown) <= 1)


def _lost(club: list[Group], keys: set[str]) -> int:
    """Acknowledged taps that the journal lacks, and sheets that it does not replay to."""
    lost = len(keys - set(seeding.effective_keys()))
    for group in club:
        seat = load_table(User.objects.get(pk=group.gm.id), group.table)
        for scene in seat.scene.party():
            lost += replay(type(scene.sheet), scene.id) != scene.sheet
    return lost


def _spread(times: list[float]) -> str:
    figures = (median(times), percentile_95(times))
    return ", ".join("never" if one == math.inf else f"{one * 1000:,.0f} ms" for one in figures)
