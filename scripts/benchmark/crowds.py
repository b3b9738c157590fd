"""Many tables of five at once, each person with a page open."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from statistics import median

from django.db import connection
from django.urls import reverse

from rules.draft import new_id
from scripts.benchmark.bench import FLOOR, Bench, Line, against_floor, checked, ms, percentile_95
from scripts.benchmark.population import Group
from scripts.harness.wire import LOST, Person, Reply, Wire
from sheets.journal.models import Entry
from sheets.journal.replay import replay

_PERIOD = 5


class _Page:
    def __init__(self, port: int, person: Person, path: str, stream: str) -> None:
        self.path, self.stream = path, stream
        self.wire, self.events = Wire(port, person), Wire(port, person)

    async def update(self) -> Reply:
        await self.events.news()
        return await self.wire.fragment(self.path)


@asynccontextmanager
async def _opened(port: int, groups: list[Group]) -> AsyncIterator[list[list[_Page]]]:
    """For each table, the GM's screen, then each player's sheet."""
    tables = []
    for group in groups:
        pages = [_Page(port, group.gm, group.page, reverse("table-stream", args=[group.table.pk]))]
        for player in group.players:
            stream = reverse("character-stream", args=[player.character.pk])
            pages.append(_Page(port, player.person, player.page, stream))
        tables.append(pages)
    everyone = [page for pages in tables for page in pages]
    try:
        for page in everyone:
            await page.events.follow(page.stream)
        yield tables
    finally:
        for page in everyone:
            page.wire.close()
            page.events.close()


async def _load(tables: list[list[_Page]]) -> None:
    """As a browser does: the page, then its fragment once the stream is open."""
    for page in (page for pages in tables for page in pages):
        checked(await page.wire.get(page.path))
        checked(await page.wire.fragment(page.path))
        page.wire.close()


def _shows(screen: Reply, tap: Reply) -> bool:
    """The tap's notice ends with the address that undoes it, which the GM's journal offers too."""
    return bool(re.findall(r"/journal/\w+/annuler/", tap.text)[-1] in screen.text)


def streams(bench: Bench) -> Iterator[Line]:
    club, count = bench.club, 5 * len(bench.club)

    async def measure(port: int, pid: int) -> list[int]:
        # The first streams also pay for imports and caches.
        async with _opened(port, club[:10]):
            before = await asyncio.to_thread(_usage, pid)
            async with _opened(port, club):
                after = await asyncio.to_thread(_usage, pid)
        return [new - old for new, old in zip(after, before, strict=True)]

    with bench.instance.serve() as server:
        memory, threads, links = asyncio.run(measure(server.port, server.process.pid))
    work, each = f"{count:,} open streams", memory / count
    measured = f"{threads:+} threads, {links:+} database connections, {each:.0f} KB each"
    yield Line(work, measured, "none, none, 40 KB", threads <= 0 and links <= 0 and each <= 40)


def _usage(pid: int) -> tuple[int, int, int]:
    """The server's resident kilobytes, threads and database connections. Needs Linux's /proc."""
    time.sleep(0.5)  # For the last request's thread to end.
    process = Path(f"/proc/{pid}")
    status = dict(line.split(":", 1) for line in (process / "status").read_text().splitlines())
    if connection.vendor == "sqlite":
        links = sum(fd.resolve().suffix == ".sqlite3" for fd in (process / "fd").iterdir())
    else:
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT count(*) FROM pg_stat_activity"
                " WHERE backend_type = 'client backend' AND application_name = 'measured'"
            )
            links = cursor.fetchone()[0]
        connection.close()
    return int(status["VmRSS"].split()[0]), int(status["Threads"]), links


def live(bench: Bench) -> Iterator[Line]:
    club = bench.club

    async def measure(port: int) -> tuple[list[float], list[float]]:
        floors, times = [], []
        async with _opened(port, club) as tables:
            turns = cycle(zip(club, tables, strict=True))
            for _ in range(bench.size.warm_up + 2 * bench.size.rounds):
                group, (screen, phone, *_) = next(turns)
                checked(await screen.wire.get(screen.path))  # As when its page was opened.
                checked(await phone.wire.get(FLOOR))
                start = time.perf_counter()
                checked(await phone.wire.get(FLOOR))
                floors.append(time.perf_counter() - start)

                start = time.perf_counter()
                tap = asyncio.ensure_future(group.players[0].tap(phone.wire))
                fragment = await asyncio.wait_for(screen.update(), 60)
                times.append(time.perf_counter() - start)
                assert _shows(checked(fragment), checked(await tap)), "The fragment is stale."
        return floors[bench.size.warm_up :], times[bench.size.warm_up :]

    with bench.instance.serve() as server:
        floors, times = asyncio.run(measure(server.port))
    work = f"From a tap to the GM's fragment, {5 * len(club):,} streams open, 95th percentile"
    yield against_floor(work, percentile_95(times), floors, 15)


@dataclass
class _Evening:
    bench: Bench
    keys: list[str] = field(default_factory=list)
    times: list[float] = field(default_factory=list)
    lags: list[float] = field(default_factory=list)
    screens: dict[str, Reply] = field(default_factory=dict)
    last_taps: dict[str, Reply] = field(default_factory=dict)
    senders: dict[str, str] = field(default_factory=dict)
    errors: int = 0

    async def run(self, port: int) -> None:
        club = self.bench.club
        async with _opened(port, club) as tables:
            await asyncio.gather(*(_load(tables[n::4]) for n in range(4)))
            watchers = [asyncio.create_task(self._watch(page)) for all in tables for page in all]
            start = time.perf_counter()
            await asyncio.gather(
                *(
                    self._play(port, one, start + _PERIOD * n / len(club))
                    for n, one in enumerate(club)
                )
            )
            for _ in range(120):
                if not self.stale():
                    break
                await asyncio.sleep(0.25)
            for watcher in watchers:
                watcher.cancel()

    def stale(self) -> int:
        return sum(
            path not in self.screens or not _shows(self.screens[path], tap)
            for path, tap in self.last_taps.items()
        )

    async def _watch(self, page: _Page) -> None:
        """As a page does: events during a fetch make one more fetch, and its own taps none."""
        wanted, heard = asyncio.Event(), list[float]()

        async def listen() -> None:
            while True:
                if self.senders.get(await page.events.news()) != page.path:
                    heard.append(time.perf_counter())
                    wanted.set()

        async def fetch() -> None:
            while await wanted.wait():
                wanted.clear()
                since, heard[:] = heard[:], []
                self.screens[page.path] = checked(await page.wire.fragment(page.path))
                self.lags += [time.perf_counter() - moment for moment in since]

        try:
            await asyncio.gather(listen(), fetch())
        except (*LOST, RuntimeError):
            self.errors += 1

    async def _play(self, port: int, group: Group, first: float) -> None:
        """Times count from when a tap was due, and a server that falls behind gets fewer taps."""
        seconds = self.bench.size.seconds
        for turn, player in zip(range(seconds // _PERIOD), cycle(group.players)):
            due = first + turn * _PERIOD
            if time.perf_counter() > first + seconds:
                return
            await asyncio.sleep(due - time.perf_counter())
            wire, key = Wire(port, player.person), new_id()
            self.senders[key] = player.page
            self.errors += 1
            with suppress(*LOST, RuntimeError):
                self.last_taps[group.page] = checked(await player.tap(wire, key))
                self.times.append(time.perf_counter() - due)
                self.keys.append(key)
                self.errors -= 1
            wire.close()


def evening(bench: Bench) -> Iterator[Line]:
    club, played = bench.club, _Evening(bench)
    with bench.instance.serve("--workers", 1 if connection.vendor == "sqlite" else 2) as server:
        asyncio.run(played.run(server.port))
    lost = len(set(played.keys) - set(Entry.objects.values_list("key", flat=True)))
    for group in club:
        for player, sheet in zip(group.players, group.sheets(), strict=True):
            lost += replay(type(sheet), player.character.pk) != sheet
    due, times = len(club) * (bench.size.seconds // _PERIOD), played.times or [0]
    lags = played.lags or [0]
    yield Line(
        f"{len(club)} tables of 5, each acting every {_PERIOD} s for {bench.size.seconds} s",
        f"{len(played.keys):,} of {due:,} taps, {played.errors} errors, {lost} lost, "
        f"{played.stale()} stale screens; a tap {ms(median(times))}, "
        f"95th percentile {ms(percentile_95(times))}; the GM's screen {ms(median(lags))} later, "
        f"95th percentile {ms(percentile_95(lags))}",
        "no error, no lost change",
        len(played.keys) == due and not (played.errors or lost or played.stale()),
    )
