"""What piles up in the database: XP lines, open prompts, conflicting notes and tables."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from datetime import timedelta
from functools import partial
from itertools import chain
from statistics import median

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from rules.draft import new_id
from rules.files.limits import MAX_NOTES
from scripts.benchmark import population
from scripts.benchmark.bench import Bench, timed
from scripts.benchmark.growth.gauges import quoted, sizes
from scripts.benchmark.players import BadReply, Group, Player, checked, undo_address
from scripts.benchmark.report import Line, ms
from scripts.harness.wire import Person, Reply, Wire
from sheets.characters.models import Character, Note
from sheets.journal.models import Change, Entry, Prompt
from sheets.tables.models import Membership

_ROUNDS = 20
_NOISE = 1.25
"""A figure counts as constant while it grows by less than this."""


def xp(bench: Bench) -> Line:
    group, cells, weights, given = bench.table("orpheus"), [], [], 0
    start, undone = _bytes(group), True
    with bench.instance.serve() as server:
        wire = Wire(server.port, group.gm)
        for count in sizes(bench, 100):
            asyncio.run(_award(wire, group.players[0], range(given, count - 5)))
            before = _bytes(group)
            last = asyncio.run(_award(wire, group.players[0], range(count - 5, count)))
            after, given = _bytes(group), count
            weights.append((after - before) / len(last))
            # The earliest of them, so that undo has later ones to play again.
            reply, seconds = asyncio.run(_undo(wire, undo_address(last[0][0])))
            outcome = f"undone in {ms(seconds)}"
            if reply.status != 200:
                outcome, undone = f"not undone: {quoted([reply])}", False
            cells.append(
                f"{count:,} lines: {weights[-1]:,.0f} bytes and "
                f"{ms(median(seconds for _, seconds in last))} a line, "
                f"{(after - start) / 1e6:.2f} MB in all; the fifth from last {outcome}"
            )
    met = undone and weights[1] <= _NOISE * weights[0]
    return Line(["XP lines in the journal", *cells, "Constant bytes per change"], met)


async def _award(wire: Wire, player: Player, numbers: range) -> list[tuple[Reply, float]]:
    path, results = f"{player.page}actions/donner_xp/", []
    for number in numbers:
        reply, seconds = await timed(wire.intent(path, "", xp=1, motif=f"Séance {number}"))
        results.append((checked(reply), seconds))
    wire.close()
    return results


async def _undo(wire: Wire, address: str) -> tuple[Reply, float]:
    try:
        return await timed(wire.intent(address, ""))
    finally:
        wire.close()


def _bytes(group: Group) -> int:
    """Every column of the table's entries and changes, as text."""
    entries = Entry.objects.filter(table=group.table)
    rows = chain(entries.values_list(), Change.objects.filter(entry__in=entries).values_list())
    return sum(len(json.dumps(row, default=str, ensure_ascii=False).encode()) for row in rows)


def prompts(bench: Bench) -> Line:
    """They wait for one player, and another's page and roll are measured."""
    counts = sizes(bench, 100)
    groups = [bench.table("orpheus") for _ in counts]
    cells, left = [], []
    with bench.instance.serve() as server:
        for group, count in zip(groups, counts, strict=True):
            asyncio.run(_whisper(server.port, group))
            message = Prompt.objects.filter(table=group.table).latest("created")
            population.copy(message, ({"id": new_id()} for _ in range(count - 1)))
        population.analyse()
        queries = [_queries(group.players[0].person, group.players[0].page) for group in groups]
        players = [group.players[0] for group in groups]
        pages = _medians(
            bench, server.port, [(one.person, partial(_get, one.page)) for one in players]
        )
        rolls = _medians(bench, server.port, [(one.person, partial(_roll, one)) for one in players])
        long_ago = timezone.now() - timedelta(days=365)
        for group in groups:
            waiting = Prompt.objects.filter(character=group.players[1].character, dismissed=False)
            waiting.update(created=long_ago)
            # They are put away by the next action that concerns their character.
            asyncio.run(_act(server.port, group.players[1]))
            left.append(waiting.filter(created=long_ago).count())
    for count, page, asked, roll, stale in zip(counts, pages, queries, rolls, left, strict=True):
        cells.append(
            f"{count:,} open: a page {ms(page)} and {asked} queries, a roll {ms(roll)}; "
            f"{stale:,} still open a year later"
        )
    constant = pages[1] <= _NOISE * pages[0] and rolls[1] <= _NOISE * rolls[0]
    target = "A page loads its own; stale ones expire"
    return Line(["Another player's prompts", *cells, target], constant and not any(left))


async def _whisper(port: int, group: Group) -> None:
    wire, listener = Wire(port, group.gm), group.players[1].character
    checked(await wire.intent(f"{group.page}actions/murmurer/", "", a=listener, texte="Un bruit."))
    wire.close()


async def _act(port: int, player: Player) -> None:
    wire = Wire(port, player.person)
    player.check_tap(await player.tap(wire))
    wire.close()


def _get(path: str, wire: Wire) -> Awaitable[Reply]:
    return wire.get(path)


def _roll(player: Player, wire: Wire) -> Awaitable[Reply]:
    path = f"{player.page}actions/jet/"
    return wire.intent(path, player.page, attribut="astuce", trait="empathie")


def notes(bench: Bench) -> Line:
    cells: list[str] = []
    met = True
    with bench.instance.serve() as server:
        for count in sizes(bench, 10):
            player = bench.table("orpheus").players[0]
            # Each is as long as notes may be, less a hundredth, and starts from a stale version.
            texts = [f"Texte {n} : ".ljust(MAX_NOTES * 99 // 100, "x") for n in range(count)]
            Note.objects.filter(character=player.character).delete()
            replies = asyncio.run(_save(Wire(server.port, player.person), player, texts))
            note = Note.objects.get(character=player.character, kind=Note.SHEET)
            saves = list(zip(texts, replies, strict=True))
            saved = [text for text, reply in saves if reply.status == 200]
            refusals = [reply for reply in replies if reply.status != 200]
            dropped = sum(text not in note.text and text not in note.rival for text in saved)
            met &= not dropped and max(len(note.text), len(note.rival)) <= MAX_NOTES
            met &= all(reply.status == 422 for reply in refusals)
            cell = (
                f"{count} saves: {len(note.text):,} characters and {len(note.rival):,} in the "
                f"other version; {len(saved)} kept, {dropped} dropped, {len(refusals)} refused"
            )
            if refusals and len(cells) == 1:
                cell += f" with {quoted(refusals)}"
            cells.append(cell)
    target = f"{MAX_NOTES:,} characters each; nothing dropped silently"
    return Line(["Conflicting notes", *cells, target], met)


async def _save(wire: Wire, player: Player, texts: list[str]) -> list[Reply]:
    path = f"{player.page}notes/{Note.SHEET}/"
    replies = [await wire.intent(path, "", texte=text, version=0) for text in texts]
    wire.close()
    return replies


def home(bench: Bench) -> Line:
    """Of someone who plays a character at each table, in every game."""
    counts, people = sizes(bench, 5), []
    for count in counts:
        # Each game costs a query, so both sizes have the same games.
        games = bench.games[: counts[0]]
        club = population.club([bench.demo(game) for game in games], count)
        person = club[0].players[0].person
        for group in club[1:]:
            seated = group.players[0]
            Membership.objects.filter(user=seated.person.id).update(user=person.id)
            Character.objects.filter(pk=seated.character).update(owner=person.id)
        people.append(person)
    population.analyse()
    with bench.instance.serve() as server:
        times = _medians(bench, server.port, [(one, partial(_get, "/")) for one in people])
    queries = [_queries(person, "/") for person in people]
    cells = [
        f"{count} tables: {asked} queries, {ms(seconds)}"
        for count, asked, seconds in zip(counts, queries, times, strict=True)
    ]
    return Line(["The home page", *cells, "Constant queries"], queries[1] <= queries[0])


def _medians(
    bench: Bench, port: int, requests: list[tuple[Person, Callable[[Wire], Awaitable[Reply]]]]
) -> list[float]:
    async def run(wire: Wire, request: Callable[[Wire], Awaitable[Reply]]) -> float:
        reply, seconds = await timed(request(wire))
        checked(reply)
        return seconds

    async def measure() -> list[list[float]]:
        pairs = [(Wire(port, person), request) for person, request in requests]
        try:
            return await bench.in_turns([partial(run, *pair) for pair in pairs], _ROUNDS)
        finally:
            for wire, _ in pairs:
                wire.close()

    return [median(times) for times in asyncio.run(measure())]


def _queries(person: Person, path: str) -> int:
    """Counted in this process, session and user included, once the catalogue is cached."""
    client = Client(SERVER_NAME="localhost")
    client.cookies["sessionid"] = person.session
    client.get(path)
    with CaptureQueriesContext(connection) as queries:
        status = client.get(path).status_code
    if status != 200:
        raise BadReply(f"{path} answered {status}.")
    return len(queries)
