"""The working tree against a git revision: two servers, which answer in turns."""

import asyncio
import json
import subprocess
import sys
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from rules.draft import new_id
from scripts.benchmark import revisions, seeding
from scripts.benchmark.bench import UNLIMITED, Bench, timed
from scripts.benchmark.players import BadReply, Group, checked
from scripts.benchmark.report import Line, ms
from scripts.harness.instance import ROOT, Instance, Server
from scripts.harness.site import stranger
from scripts.harness.system import wait_until
from scripts.harness.wire import Wire


class Sitting:
    """A player and their GM at one table of one server. Each work returns the seconds it took."""

    def __init__(self, port: int, group: Group, *, htmx: bool = True) -> None:
        self.group, self.player = group, group.players[0]
        self.phone = Wire(port, self.player.person, htmx=htmx)
        self.laptop = Wire(port, group.gm, htmx=htmx)
        self.keys: list[str] = []
        self._last_undo = ""

    async def tap(self) -> float:
        self.keys.append(new_id())
        reply, seconds = await timed(self.player.tap(self.phone, self.keys[-1]))
        self._last_undo = self.player.check_tap(reply)
        return seconds

    async def play_page(self) -> float:
        reply, seconds = await timed(self.phone.get(self.player.page))
        checked(reply, "</html>", *self.player.buttons)
        return seconds

    async def sheet_page(self) -> float:
        reply, seconds = await timed(self.phone.get(f"{self.player.page}fiche/"))
        checked(reply, "</html>", self.player.stream)
        return seconds

    async def screen(self) -> float:
        reply, seconds = await timed(self.laptop.fragment(self.group.page))
        cards = [player.page for player in self.group.players]
        checked(reply, 'id="live"', self._last_undo, *cards)
        if "</html>" in reply.text:
            raise BadReply("The server sent a whole page for an update.")
        return seconds

    async def screen_after_a_tap(self) -> float:
        await self.tap()
        return await self.screen()

    async def pdf(self) -> float:
        reply, seconds = await timed(self.phone.download(f"{self.player.page}fiche.pdf"))
        if not checked(reply).content.startswith(b"%PDF"):
            raise BadReply("The server sent something else than a PDF.")
        return seconds

    def close(self) -> None:
        self.phone.close()
        self.laptop.close()


@dataclass(frozen=True)
class Work:
    row: str
    name: str
    run: Callable[[Sitting], Awaitable[float]]
    target: float | None


WORKS = (
    Work("tap", "A tracker tap", Sitting.tap, 2),
    Work("sheet", "A sheet's page: play", Sitting.play_page, 2),
    Work("sheet", "A sheet's page: « Fiche »", Sitting.sheet_page, 2),
    Work("dashboard", "The GM's screen, unchanged", Sitting.screen, 1.5),
    Work("dashboard", "The GM's screen, after a tap", Sitting.screen_after_a_tap, 1.5),
    Work("pdf", "A character's PDF", Sitting.pdf, None),
    # Last, since a fight lasts.
    Work("fight", "On one's turn: a tracker tap", Sitting.tap, 2),
    Work("fight", "On one's turn: the play page", Sitting.play_page, 2),
    Work("fight", "The fight screen, unchanged", Sitting.screen, 1.5),
    Work("fight", "The fight screen, after a tap", Sitting.screen_after_a_tap, 1.5),
)


@dataclass
class _Side:
    instance: Instance
    server: Server
    htmx: bool

    def sit(self, games: list[str]) -> list[Sitting]:
        wait_until(self.server.healthy, "the server")
        groups = map(Group.described, self._ask("seed", *games))
        return [Sitting(self.server.port, group, htmx=self.htmx) for group in groups]

    def start_fights(self, sittings: list[Sitting]) -> list[Sitting]:
        fighting = self._ask("fight", *(sitting.group.table for sitting in sittings))
        return [sitting for sitting in sittings if sitting.group.table in fighting]

    def audit(self, sittings: list[Sitting]) -> None:
        sent = {key for sitting in sittings for key in sitting.keys}
        idle = sent - set(self._ask("keys"))
        if idle:
            raise BadReply(f"{len(idle)} of {len(sent)} timed taps changed nothing.")

    def _ask(self, *arguments: str) -> Any:
        """Runs `seeding` under this side's own code."""
        done = subprocess.run(
            [sys.executable, "-P", seeding.__file__, *arguments],
            cwd=self.instance.folder,
            env=self.instance.environment,
            stdout=subprocess.PIPE,
            check=True,
            timeout=300,
        )
        return json.loads(done.stdout)


@contextmanager
def _side(folder: Path, code: Path) -> Iterator[_Side]:
    """A server that runs this code with this code's own settings, on an empty database."""
    htmx = "HtmxMiddleware" in (code / "config" / "settings.py").read_text()
    settings = {"PYTHONPATH": str(code), "DJANGO_SETTINGS_MODULE": "config.settings", **UNLIMITED}
    with stranger(folder, **settings) as instance, instance.serve(wait=False) as server:
        yield _Side(instance, server, htmx)


def headings(bench: Bench) -> list[str]:
    return ["Work, median", "Game", bench.against, "Working tree", "Gain", "Target"]


def lines(bench: Bench, rows: Collection[str]) -> Iterator[Line]:
    with ExitStack() as stack:
        code = revisions.extract(bench.against, bench.folder / "revision")
        old = stack.enter_context(_side(bench.folder / "old", code))
        new = stack.enter_context(_side(bench.folder / "new", ROOT))
        threads = stack.enter_context(ThreadPoolExecutor())
        sittings = list(threads.map(lambda side: side.sit(bench.games), (old, new)))
        pairs = list(zip(*sittings, strict=True))
        if "dashboard" in rows and "tap" not in rows:
            # The screen shows the latest taps, and must be the same as in a whole run.
            for pair in pairs:
                asyncio.run(medians(bench, Sitting.tap, pair))
        yield from _compared(bench, set(rows) - {"fight"}, pairs)
        if "fight" in rows:
            fighting = threads.map(_Side.start_fights, (old, new), sittings)
            yield from _compared(bench, {"fight"}, list(zip(*fighting, strict=True)))
        list(threads.map(_Side.audit, (old, new), sittings))


def _compared(bench: Bench, rows: set[str], pairs: Sequence[Sequence[Sitting]]) -> Iterator[Line]:
    for work in WORKS:
        if work.row in rows:
            for pair in pairs:
                before, after = asyncio.run(medians(bench, work.run, pair))
                yield line(work, pair[0].group.game, before, after)


async def medians(
    bench: Bench, run: Callable[[Sitting], Awaitable[float]], sittings: Sequence[Sitting]
) -> list[float]:
    try:
        times = await bench.in_turns([partial(run, sitting) for sitting in sittings])
    finally:
        for sitting in sittings:
            sitting.close()
    return [median(taken) for taken in times]


def line(work: Work, game: str, before: float, after: float) -> Line:
    gain = before / after
    cells = [work.name, game, ms(before), ms(after), f"{gain:.2f} ×"]
    if work.target is None:
        return Line([*cells, "None"], None)
    return Line([*cells, f"{work.target} ×"], gain >= work.target)
