"""One request at a time: against the floor, and a large database against the demo."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle
from statistics import median

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from scripts.benchmark import population
from scripts.benchmark.bench import FLOOR, SETTINGS, Bench, Line, Work, against_floor, checked, ms
from scripts.harness.site import stranger
from scripts.harness.wire import Person, Wire

_Request = Callable[[Wire], Work]


def tap(bench: Bench) -> Iterator[Line]:
    player = bench.demo.players[0]
    yield _timed(bench, "A tracker tap", player.person, lambda wire: partial(player.tap, wire), 2.5)


def sheet(bench: Bench) -> Iterator[Line]:
    player = bench.demo.players[0]
    page = f"{player.page}fiche/"
    yield _timed(bench, "A full Orpheus sheet", player.person, _get(page), 4)
    queries = _queries(player.person, page)
    yield Line("Its queries", str(queries), "8", queries <= 8)


def dashboard(bench: Bench) -> Iterator[Line]:
    yield _timed(bench, "The dashboard, 6 characters", bench.demo.gm, _get(bench.demo.page), 4)
    yield _after_a_tap(bench)
    groups = (population.club(bench.demo, tables=1, players=size)[0] for size in (6, 60))
    few, many = (_queries(group.gm, group.page) for group in groups)
    yield Line("Its queries, with 6 and 60", f"{few} and {many}", "the same", few == many)


def _after_a_tap(bench: Bench) -> Line:
    """As in play, where the screen is fetched because one card and the journal have changed."""
    group, player = bench.demo, bench.demo.players[0]
    with bench.instance.serve() as server:
        phone, screen = Wire(server.port, player.person), Wire(server.port, group.gm)
        pairs: list[tuple[Wire, _Request]] = [
            (phone, lambda wire: partial(player.tap, wire)),
            (screen, _get(FLOOR)),
            (screen, _get(group.page)),
        ]
        _, floors, times = asyncio.run(_interleave(bench, pairs))
    return against_floor("The same, just after a tap", median(times), floors, 4)


def pdf(bench: Bench) -> Iterator[Line]:
    player = bench.demo.players[0]
    yield _timed(bench, "A character's PDF", player.person, _get(f"{player.page}fiche.pdf"), 15)


def large(bench: Bench) -> Iterator[Line]:
    """Two servers take turns: one on a copy of the demo, one on the same grown large."""
    group, size = bench.demo, bench.size
    player, file = group.players[0], bench.folder / "demo.zip"
    works: dict[str, tuple[Person, _Request]] = {
        "sheet": (player.person, _get(f"{player.page}fiche/")),
        "tap": (
            player.person,
            lambda wire: partial(replace(player, steps=cycle((-1, 1))).tap, wire),
        ),
        "dashboard": (group.gm, _get(group.page)),
        "journal": (group.gm, _get(f"{group.page}journal/")),
        "a player's journal": (player.person, _get(f"{group.page}journal/")),
    }
    key = bench.instance.environment["SECRET_KEY"]
    with stranger(bench.folder / "small", SECRET_KEY=key, **SETTINGS) as copy:
        with bench.instance.serve() as server:
            asyncio.run(_fill_pages(server.port, group))
        bench.instance.check("backup", file)
        copy.check("restore", file)
        population.enlarge(group, characters=size.characters, entries=size.entries)
        with copy.serve() as small, bench.instance.serve() as grown:
            for name, (person, request) in works.items():
                pairs = [(Wire(server.port, person), request) for server in (small, grown)]
                before, after = map(median, asyncio.run(_interleave(bench, pairs)))
                work = f"{size.characters:,} characters, {size.entries:,} entries: {name}"
                measured = f"{after / before:.2f} × the demo ({ms(after)}, {ms(before)})"
                yield Line(work, measured, "1.2 ×", after <= 1.2 * before)


async def _fill_pages(port: int, group: population.Group) -> None:
    """So that both journals draw a full page, of the same kind of line."""
    for player in group.players * 5:
        wire = Wire(port, player.person)
        for _ in range(2):
            checked(await player.tap(wire))
        wire.close()


def _get(path: str) -> _Request:
    return lambda wire: partial(wire.get, path)


def _timed(bench: Bench, work: str, person: Person, request: _Request, target: float) -> Line:
    with bench.instance.serve() as server:
        wire = Wire(server.port, person)
        floors, times = asyncio.run(_interleave(bench, [(wire, _get(FLOOR)), (wire, request)]))
    return against_floor(work, median(times), floors, target)


async def _interleave(bench: Bench, pairs: list[tuple[Wire, _Request]]) -> list[list[float]]:
    try:
        return await bench.interleave(*(request(wire) for wire, request in pairs))
    finally:
        for wire, _ in pairs:
            wire.close()


def _queries(person: Person, path: str) -> int:
    """Counted in this process, session and user included, once the catalogue is cached."""
    client = Client(SERVER_NAME="localhost")
    client.cookies["sessionid"] = person.session
    client.get(path)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return len(queries)
