"""A large database against a copy of itself from before it grew."""

import asyncio
from collections.abc import Iterator
from copy import deepcopy

from scripts.benchmark import population
from scripts.benchmark.bench import UNLIMITED, Bench, timed
from scripts.benchmark.comparison import Sitting, medians
from scripts.benchmark.players import Group, checked
from scripts.benchmark.report import Line, ms
from scripts.harness.site import stranger
from scripts.harness.wire import Wire


def large(bench: Bench) -> Iterator[Line]:
    group, size, file = bench.table("orpheus"), bench.size, bench.folder / "demo.zip"
    works = {
        "sheet": Sitting.sheet_page,
        "tap": Sitting.tap,
        "dashboard": Sitting.screen,
        "journal": lambda sitting: _journal(sitting.laptop, group),
        "a player's journal": lambda sitting: _journal(sitting.phone, group),
    }
    key = bench.instance.environment["SECRET_KEY"]
    with stranger(bench.folder / "small", SECRET_KEY=key, **UNLIMITED) as copy:
        with bench.instance.serve() as server:
            asyncio.run(_fill_pages(server.port, group))
        bench.instance.check("backup", file)
        copy.check("restore", file)
        population.enlarge(group, characters=size.characters, entries=size.entries)
        population.analyse()
        with copy.serve() as small, bench.instance.serve() as grown:
            sittings = [Sitting(server.port, deepcopy(group)) for server in (small, grown)]
            for name, run in works.items():
                before, after = asyncio.run(medians(bench, run, sittings))
                work = f"{size.characters:,} characters, {size.entries:,} entries: {name}"
                measured = f"{after / before:.2f} × the demo ({ms(after)}, {ms(before)})"
                yield Line([work, measured, "1.2 ×"], after <= 1.2 * before)


async def _journal(wire: Wire, group: Group) -> float:
    reply, seconds = await timed(wire.get(f"{group.page}journal/"))
    checked(reply)
    return seconds


async def _fill_pages(port: int, group: Group) -> None:
    """So that both journals draw a full page, of the same kind of line."""
    for player in group.players * 8:
        wire = Wire(port, player.person)
        for _ in range(2):
            player.check_tap(await player.tap(wire))
        wire.close()
