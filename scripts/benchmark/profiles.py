"""Where a request's time goes, by cProfile. In this process, so without the server's own share."""

import cProfile
from collections.abc import Callable
from itertools import cycle
from typing import Any

from django.contrib.auth import get_user
from django.shortcuts import render
from django.test import Client
from django.utils.text import compress_string

from rules import engine
from rules.draft import new_id
from scripts.benchmark.bench import Bench
from scripts.harness.wire import Person
from sheets.journal.perform import append, locked
from sheets.journal.reading import Reader
from sheets.play.pages import Portrayal
from sheets.screen.pages import portrayals

_Parts = dict[str, Callable[..., Any]]
_FIRST: _Parts = {"Session and user": get_user}
_LAST: _Parts = {
    "The game's page context": Portrayal.context,
    "Templates, with the queries that they trigger": render,
    "gzip": compress_string,
}
_TAP: _Parts = {
    "Lock, authorise and commit": locked.__wrapped__,  # type: ignore[attr-defined]
    "Load the records, run the rules": engine.run,
    "Write the sheet and its entry": append,
}
_SCREEN: _Parts = {"Load the sheets": portrayals, "Read the journal": Reader.page}


def show(bench: Bench) -> None:
    group, steps = bench.demo, cycle((-1, 1))
    player = group.players[0]
    phone, screen = _client(player.person), _client(group.gm)

    def tap() -> Any:
        data = {"_key": new_id(), "de": next(steps)}
        path, headers = f"{player.page}actions/vitalite/", {"X-Tablee-Page": player.page}
        return phone.post(path, data, headers=headers)

    _table("A tracker tap", tap, lambda: None, _TAP, bench.size.rounds)
    _table("The dashboard, after a tap", lambda: screen.get(group.page), tap, _SCREEN, 20)


def _client(person: Person) -> Client:
    headers = {"X-Tablee-User": person.id, "Accept-Encoding": "gzip"}
    client = Client(SERVER_NAME="localhost", headers=headers)
    client.cookies["sessionid"] = person.session
    return client


def _table(
    work: str, request: Callable[[], Any], before: Callable[[], Any], own: _Parts, rounds: int
) -> None:
    request()
    profile = cProfile.Profile()
    for _ in range(rounds):
        before()
        assert profile.runcall(request).status_code == 200
    entries = profile.getstats()
    times = {entry.code: entry.totaltime for entry in entries}
    total = max(times.values())
    shares = {name: times[one.__code__] / total for name, one in (_FIRST | own | _LAST).items()}
    shares["Middleware, routing and the rest"] = 1 - sum(shares.values())
    calls = sum(entry.callcount for entry in entries) // rounds
    print(f"\n| {work}: {calls:,} function calls | Share |\n|---|---|")
    for name, share in shares.items():
        print(f"| {name} | {share:.0%} |")
