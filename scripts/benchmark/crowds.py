"""Many tables of five at once, each person with a page open."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from django.db import connection

from scripts.benchmark.bench import Bench
from scripts.benchmark.players import Group, checked
from scripts.benchmark.report import Line, ms, percentile_95
from scripts.harness.wire import Person, Wire


class Page:
    def __init__(self, port: int, person: Person, path: str, stream: str) -> None:
        self.path, self.stream = path, stream
        self.wire, self.events = Wire(port, person), Wire(port, person)


@asynccontextmanager
async def opened(port: int, groups: list[Group]) -> AsyncIterator[list[list[Page]]]:
    """For each table, the GM's screen, then each player's sheet."""
    tables = []
    for group in groups:
        pages = [Page(port, group.gm, group.page, group.stream)]
        pages += [Page(port, one.person, one.page, one.stream) for one in group.players]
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


def streams(bench: Bench) -> Iterator[Line]:
    club, count = bench.club, 5 * len(bench.club)

    async def measure(port: int, pid: int) -> list[int]:
        # The first streams also pay for imports, and start the server's threads.
        async with opened(port, club[:10]):
            before = await asyncio.to_thread(_usage, pid)
            async with opened(port, club):
                after = await asyncio.to_thread(_usage, pid)
        return [new - old for new, old in zip(after, before, strict=True)]

    with bench.instance.serve() as server:
        memory, threads, links = asyncio.run(measure(server.port, server.process.pid))
    work, each = f"{count:,} open streams", memory / count
    measured = f"{threads:+} threads, {links:+} database connections, {each:.0f} KB each"
    yield Line([work, measured, "None, none, 40 KB"], threads <= 0 and links <= 0 and each <= 40)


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
    """One tap at a time, at each table in turn, while all the others only hold their streams."""
    club, size = bench.club, bench.size

    async def measure(port: int) -> list[float]:
        times = []
        async with opened(port, club) as tables:
            turns = cycle(zip(club, tables, strict=True))
            for group, (screen, phone, *_) in islice(turns, size.warm_up + 4 * size.rounds):
                checked(await screen.wire.get(screen.path))  # As when its page was opened.
                player, start = group.players[0], time.perf_counter()
                tap = asyncio.ensure_future(player.tap(phone.wire))
                await asyncio.wait_for(screen.events.news(), 60)
                fragment = await screen.wire.fragment(screen.path)
                times.append(time.perf_counter() - start)
                checked(fragment, player.check_tap(await tap))
        return times[size.warm_up :]

    with bench.instance.serve() as server:
        times = asyncio.run(measure(server.port))
    work = f"From a tap to the GM's screen, {5 * len(club):,} streams open"
    measured = f"{ms(median(times))}, 95th percentile {ms(percentile_95(times))}"
    yield Line([work, measured, "1 s"], percentile_95(times) <= 1)
