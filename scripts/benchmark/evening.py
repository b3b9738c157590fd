"""A club's evening: every table acts every few seconds, and every open page follows."""

import asyncio
import gc
import math
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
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
    "Errors, lost changes, taps never shown",
    "The bench's own load",
    "Target",
)
_LAST_CALL = 20  # Seconds left to the screens after the last tap.
_RETRY = 3  # Seconds after which a page that could not fetch itself tries again.


@dataclass
class Tap:
    """Times count from when it was due, so a server that falls behind cannot hide it."""

    player: Player
    key: str
    due: float
    reply: Reply | None = None
    answered: float = math.inf

    def undo(self) -> str | None:
        """The address by which a screen that shows this tap is known. None if the tap failed."""
        if self.reply is None:
            return None
        try:
            return self.player.check_tap(self.reply)
        except BadReply:
            return None


@dataclass
class TablePlay:
    """One table's evening: its taps, and each screen that its GM received, with the time."""

    group: Group
    taps: list[Tap] = field(default_factory=list)
    screens: list[tuple[float, Reply]] = field(default_factory=list)

    def delays(self) -> list[float]:
        """For each tap, the time until the first screen that shows it. Infinite if none does."""
        texts = [(when, reply.text) for when, reply in self.screens]
        delays, shown = [], math.inf
        # Backwards: a late screen lists only the last taps, but holds the earlier ones' effects.
        for tap in reversed(self.taps):
            undo = tap.undo()
            if undo is None:
                delays.append(math.inf)
                continue
            shown = min([shown, *(when for when, text in texts if undo in text)])
            delays.append(shown - tap.due)
        return delays[::-1]

    def caught_up(self) -> bool:
        undo = next(filter(None, map(Tap.undo, reversed(self.taps))), None)
        if undo is None:
            return True
        return bool(self.screens) and undo in self.screens[-1][1].text


class Evening:
    """Replies are only unpacked and read at the end, since the bench shares the server's cores."""

    def __init__(self, club: list[Group], seconds: int) -> None:
        self.plays, self.seconds = [TablePlay(group) for group in club], seconds
        self.page_errors = 0
        self.load = 0.0

    async def run(self, port: int) -> None:
        async with opened(port, [play.group for play in self.plays]) as tables:
            await asyncio.gather(*(_visit(tables[n::4]) for n in range(4)))
            watchers = [
                asyncio.create_task(self._watch(play, page))
                for play, pages in zip(self.plays, tables, strict=True)
                for page in pages
            ]
            start, used = time.perf_counter(), time.process_time()
            gap = PERIOD / len(self.plays)
            await asyncio.gather(
                *(self._tap(port, play, start + n * gap) for n, play in enumerate(self.plays))
            )
            self.load = (time.process_time() - used) / (time.perf_counter() - start)
            await self._last_call()
            for watcher in watchers:
                watcher.cancel()

    async def _last_call(self) -> None:
        late = self.plays
        for _ in range(_LAST_CALL):
            await asyncio.sleep(1)
            late = [play for play in late if not play.caught_up()]
            if not late:
                return

    async def _watch(self, play: TablePlay, page: Page) -> None:
        """As a page does: events during a fetch make one more fetch, and its own taps none."""
        wanted = asyncio.Event()
        fetching = asyncio.create_task(self._fetch(play, page, wanted))
        try:
            while True:
                key = await page.events.news()
                if not any(tap.key == key and tap.player.page == page.path for tap in play.taps):
                    wanted.set()
        except LOST:
            self.page_errors += 1
        finally:
            fetching.cancel()

    async def _fetch(self, play: TablePlay, page: Page, wanted: asyncio.Event) -> None:
        while await wanted.wait():
            wanted.clear()
            try:
                reply = checked(await page.wire.fragment(page.path))
            except (*LOST, BadReply):
                self.page_errors += 1
                await asyncio.sleep(_RETRY)
                wanted.set()
                continue
            if page.path == play.group.page:
                play.screens.append((time.perf_counter(), reply))

    async def _tap(self, port: int, play: TablePlay, first: float) -> None:
        for turn, player in zip(range(self.seconds // PERIOD), cycle(play.group.players)):
            if time.perf_counter() > first + self.seconds:
                return  # The server has fallen behind, and the evening is over.
            tap = Tap(player, new_id(), first + turn * PERIOD)
            await asyncio.sleep(tap.due - time.perf_counter())
            play.taps.append(tap)
            wire = Wire(port, player.person)
            with suppress(*LOST):  # It then has no reply, and counts as an error.
                tap.reply = await player.tap(wire, tap.key)
                tap.answered = time.perf_counter() - tap.due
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

    taps = [tap for play in evening.plays for tap in play.taps]
    made = {tap.key for tap in taps if tap.undo() is not None}
    due = len(bench.club) * (bench.size.seconds // PERIOD)
    shown = [delay for play in evening.plays for delay in play.delays()]
    failed = len(taps) - len(made)
    stale = shown.count(math.inf) - failed
    faults = [failed + evening.page_errors, _lost(bench.club, made), stale]
    cells = [
        str(len(bench.club)),
        f"{len(made):,} of {due:,}",
        _spread([tap.answered for tap in taps]),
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
