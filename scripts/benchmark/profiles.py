"""Where a request's time goes, by cProfile. In this process, so without the server's own share."""

import cProfile
import pstats
import sysconfig
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.test import RequestFactory

from scripts.benchmark import report, seeding
from scripts.benchmark.bench import Bench
from scripts.benchmark.comparison import WORKS, Sitting, Work
from scripts.benchmark.players import Group
from scripts.harness.instance import ROOT
from scripts.harness.wire import Person, Reply, Wire

_FUNCTIONS = 20
_Function = tuple[str, int, str]
_PARTS = {
    "The database: its driver, and waiting for it": ("django/db/backends/", "psycopg"),
    "The ORM": ("django/db/",),
    "Templates": ("django/template", "template_partials/", "sheets/common/templatetags/"),
    "The rules and their models": ("rules/", "pydantic"),
    "The games' pages": ("sheets/games/",),
    "The rest of Tablée": ("sheets/", "config/"),
    "The rest of Django": ("django", "asgiref/"),
    "gzip": ("gzip.py",),
    "Python's library, and the rest": ("",),
}
"""How the paths of each part's files start. A file belongs to the first part that matches."""


@dataclass(frozen=True)
class _Column:
    """One game's figures for one request: counts, then shares of its time."""

    counts: dict[str, float]
    parts: dict[str, float]
    functions: dict[str, float]


class _Direct(Wire):
    """Hands the same requests straight to Django, and keeps the profile of the last one."""

    def __init__(self, person: Person, keep: Callable[[cProfile.Profile], None]) -> None:
        super().__init__(80, person)
        self._handler, self._keep = WSGIHandler(), keep

    async def _exchange(
        self, method: str, path: str, extra: dict[str, str], body: bytes = b""
    ) -> Reply:
        headers = self._headers(extra, body)
        request = RequestFactory().generic(
            method, path, body, headers.pop("Content-Type", ""), headers=headers
        )
        profile = cProfile.Profile()
        response = profile.runcall(self._handler, request.environ, _ignore)
        content = b"".join(response)
        response.close()
        self._keep(profile)
        found = {name.lower(): value for name, value in response.items()}
        return Reply(response.status_code, found, content)


def _ignore(*arguments: Any) -> Any:
    return None


def show(bench: Bench, rows: Collection[str]) -> None:
    for work in WORKS:
        if work.row in rows:
            groups = [bench.table(game) for game in bench.games]
            if work.row == "fight":
                fighting = seeding.start_fights([group.table for group in groups])
                groups = [group for group in groups if group.table in fighting]
            columns = [_column(_profile(bench, work, group), bench.size.rounds) for group in groups]
            _print(work.name, [group.game for group in groups], columns)


def _profile(bench: Bench, work: Work, group: Group) -> Any:
    profiles: list[cProfile.Profile] = []
    sitting = Sitting(80, group)
    sitting.phone = _Direct(sitting.player.person, profiles.append)
    sitting.laptop = _Direct(sitting.group.gm, profiles.append)
    # As after the comparison's taps, which fill the journal of the GM's screen.
    for _ in range(bench.size.rounds):
        _finish(sitting.tap())
    stats = pstats.Stats()
    for turn in range(bench.size.warm_up + bench.size.rounds):
        _finish(work.run(sitting))
        if turn >= bench.size.warm_up:
            stats.add(profiles[-1])  # A work's last request is the timed one.
        profiles.clear()
    return stats


def _finish(work: Any) -> None:
    """`_Direct` never waits, so it needs no event loop, in which Django would refuse to query."""
    for _ in work.__await__():
        raise RuntimeError("A profiled work must not wait.")


def _column(stats: Any, rounds: int) -> _Column:
    parts = dict.fromkeys(_PARTS, 0.0)
    functions: dict[str, float] = {}
    queries = 0
    for function, (_, calls, own, inclusive, callers) in stats.stats.items():
        path, name = _path(function), function[2]
        if (path, name) == ("django/db/backends/utils.py", "_execute"):
            queries = calls
        if path.startswith(("rules/", "sheets/")) and not name.startswith("<"):
            # Functions of one name in one file, such as `__call__`, show as the costliest of them.
            label = f"`{path}`: `{name}`"
            functions[label] = max(functions.get(label, 0), inclusive / stats.total_tt)
        if path != "~":
            parts[_part(path)] += own / stats.total_tt
            continue
        # A function written in C counts for whoever called it.
        for caller, (_, _, seconds, _) in callers.items():
            parts[_part(_path(caller))] += seconds / stats.total_tt
    counts = {"Function calls": stats.total_calls / rounds, "Queries": queries / rounds}
    return _Column(counts, parts, functions)


def _path(function: _Function) -> str:
    file = Path(function[0])
    for root in (sysconfig.get_path("purelib"), sysconfig.get_path("stdlib"), ROOT):
        if file.is_relative_to(root):
            return file.relative_to(root).as_posix()
    return function[0]


def _part(path: str) -> str:
    return next(part for part, starts in _PARTS.items() if path.startswith(starts))


def _print(title: str, games: list[str], columns: list[_Column]) -> None:
    print()
    report.heading([title, *games])
    for count in columns[0].counts:
        report.row([count, *(f"{column.counts[count]:,.0f}" for column in columns)])
    for part in _PARTS:
        report.row([part, *(f"{column.parts[part]:.0%}" for column in columns)])

    print()
    report.heading([f"{title}: functions, with what they call", *games])
    shares = sorted((share, name) for one in columns for name, share in one.functions.items())
    # The middleware and the view hold nearly all of the time, which says nothing.
    wrappers = {name for share, name in shares if share > 0.85}
    names = dict.fromkeys(name for _, name in reversed(shares) if name not in wrappers)
    for name in list(names)[:_FUNCTIONS]:
        report.row([name, *(f"{column.functions.get(name, 0):.0%}" for column in columns)])
