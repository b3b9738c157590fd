"""A tap in each shipped definition, against the built-in games' on the same server."""

import asyncio
import re
from collections.abc import Iterator
from html import unescape
from statistics import median

from rules import registry
from scripts.benchmark import seeding
from scripts.benchmark.bench import Bench, timed
from scripts.benchmark.comparison import Sitting
from scripts.benchmark.players import BadReply, checked, undo_address
from scripts.benchmark.report import Line, ms
from scripts.harness.wire import Person, Wire
from sheets.common.games import shipped
from sheets.demo.seeding import Demo
from sheets.journal.models import Prompt

HEADINGS = ("A tracker tap, median", "Measured", "The built-in games' median", "Ratio", "Target")
TARGET = 1.5
_TRACKER = re.compile(r'formaction="([^"]*/bloc_(?:compteur|champ)/\?[^"]*)&amp;(?:de|niveau)=')


class Tapper:
    """The first player of a game's demo, on the first tracker of their play page."""

    def __init__(self, port: int, game: str) -> None:
        demo = Demo(shipped(game))
        demo.app.seed(demo)
        # As at the built-in games' tables.
        Prompt.objects.filter(table=demo.table).update(dismissed=True)
        character, who = next(iter(seeding.describe(demo.table)["players"].items()))
        self.game, self.page = game, f"/personnages/{character}/"
        self.phone = Wire(port, Person(*who))
        self.address, self.step = "", 1

    async def find_tracker(self) -> None:
        found = _TRACKER.search(checked(await self.phone.get(self.page)).text)
        if found is None:
            raise BadReply(f"The play page of {self.game} has no tracker.")
        self.address = unescape(found[1])
        # It then goes up and down in turns, whether it was empty or not.
        await self.phone.intent(f"{self.address}&de=-1", self.page)

    async def tap(self) -> float:
        reply, seconds = await timed(self.phone.intent(f"{self.address}&de={self.step}", self.page))
        self.step = -self.step
        undo_address(checked(reply, 'id="live"'))
        return seconds


def lines(bench: Bench, games: list[str] | None = None) -> Iterator[Line]:
    groups = [bench.table(game) for game in bench.games]
    with bench.instance.serve() as server:
        sittings = [Sitting(server.port, group) for group in groups]
        tappers = [Tapper(server.port, game) for game in games or registry.shipped_ids()]
        times = asyncio.run(_medians(bench, sittings, tappers))
    usual = median(times[: len(sittings)])
    for tapper, own in zip(tappers, times[len(sittings) :], strict=True):
        cells = [tapper.game, ms(own), ms(usual), f"{own / usual:.2f} ×", f"{TARGET} ×"]
        yield Line(cells, own <= TARGET * usual)


async def _medians(bench: Bench, sittings: list[Sitting], tappers: list[Tapper]) -> list[float]:
    try:
        for tapper in tappers:
            await tapper.find_tracker()
        times = await bench.in_turns(
            [*(one.tap for one in sittings), *(one.tap for one in tappers)]
        )
    finally:
        for sitting in sittings:
            sitting.close()
        for tapper in tappers:
            tapper.phone.close()
    return [median(taken) for taken in times]
