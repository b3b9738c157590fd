"""What is watched while a server does heavy work: another table's taps, and its memory."""

import asyncio
import os
import time
from collections.abc import Coroutine, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from scripts.benchmark.bench import Bench
from scripts.benchmark.players import BadReply, Player, message
from scripts.harness.instance import Server
from scripts.harness.wire import LOST, Reply, Wire

T = TypeVar("T")
_MEGABYTE = 1024 * 1024
_REST = 1  # Seconds after which memory counts as kept.


def sizes(bench: Bench, usual: int) -> tuple[int, int]:
    usual = max(1, round(usual * bench.size.growth))
    return usual, 10 * usual


def quoted(replies: Iterable[Reply]) -> str:
    """Each different message once."""
    return ", ".join(f"« {text} »" for text in dict.fromkeys(map(message, replies)))


@dataclass
class Watched(Generic[T]):
    result: T
    slowest: float
    failed: int
    before: int
    peak: int
    after: int

    @property
    def neighbour(self) -> str:
        return f"another table's slowest tap {self.slowest:.2f} s, {self.failed} failed"

    @property
    def memory(self) -> str:
        return f"{self.before:,} MB before, {self.peak:,} at the peak, {self.after:,} after"


async def watched(server: Server, neighbour: Player, work: Coroutine[Any, Any, T]) -> Watched[T]:
    """Runs `work` while a player of another table taps five times a second."""
    wire = Wire(server.port, neighbour.person)
    neighbour.check_tap(await neighbour.tap(wire))  # The first one also loads templates.
    before = megabytes(server)
    task = asyncio.create_task(work)
    (slowest, failed), peak = await asyncio.gather(_tap(neighbour, wire, task), _peak(server, task))
    wire.close()
    await asyncio.sleep(_REST)
    return Watched(task.result(), slowest, failed, before, peak, megabytes(server))


async def _tap(player: Player, wire: Wire, task: "asyncio.Task[Any]") -> tuple[float, int]:
    slowest, failed = 0.0, 0
    while not task.done():
        start = time.perf_counter()
        try:
            player.check_tap(await player.tap(wire))
        except (*LOST, BadReply):
            failed += 1
        slowest = max(slowest, time.perf_counter() - start)
        await asyncio.wait([task], timeout=0.2)
    return slowest, failed


async def _peak(server: Server, task: "asyncio.Task[Any]") -> int:
    peak = 0
    while not task.done():
        peak = max(peak, megabytes(server))
        await asyncio.wait([task], timeout=0.02)
    return peak


def megabytes(server: Server) -> int:
    """Resident, in the server and in all that it started, which share its session. Needs /proc."""
    pages = 0
    for name in filter(str.isdecimal, os.listdir("/proc")):
        with suppress(OSError):  # It has just ended.
            if os.getsid(int(name)) == server.process.pid:
                pages += int(Path("/proc", name, "statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") // _MEGABYTE
