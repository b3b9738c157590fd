"""Where a request's time goes, by cProfile. In this process, so without the server's own share."""

import cProfile
import pstats
import sysconfig
from collections import Counter
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.test import RequestFactory

from scripts.benchmark import report
from scripts.benchmark.bench import Bench
from scripts.benchmark.comparison import WORKS, Sitting, Work
from scripts.harness.instance import ROOT
from scripts.harness.wire import Person, Reply, Wire

_FUNCTIONS = 25
_PACKAGES = 12
_Function = tuple[str, int, str]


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
        content = b"".join(response)  # type: ignore[call-overload]
        response.close()
        self._keep(profile)
        found = {name.lower(): value for name, value in response.items()}
        return Reply(response.status_code, found, content)


def _ignore(*arguments: Any) -> Any:
    return None


def show(bench: Bench, rows: Collection[str]) -> None:
    for work in WORKS:
        if work.row in rows:
            for game in bench.games:
                stats = _profile(bench, work, game)
                _print(f"{work.name}, {game}", stats, bench.size.rounds)


def _profile(bench: Bench, work: Work, game: str) -> Any:
    profiles: list[cProfile.Profile] = []
    sitting = Sitting(80, bench.table(game))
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


def _print(title: str, stats: Any, rounds: int) -> None:
    total = stats.total_tt
    print(f"\n{title}: {stats.total_calls // rounds:,} function calls\n")
    ours = [(found[3], found[1], key) for key, found in stats.stats.items() if _is_ours(key)]
    report.heading(["Function", "Calls", "Share, with what it calls"])
    for seconds, calls, (file, _, name) in sorted(ours, reverse=True)[:_FUNCTIONS]:
        place = Path(file).relative_to(ROOT)
        report.row([f"`{place}`: `{name}`", f"{calls / rounds:.0f}", f"{seconds / total:.0%}"])

    packages: Counter[str] = Counter()
    for key, (_, _, seconds, _, callers) in stats.stats.items():
        if key[0] != "~":
            packages[_package(key)] += seconds
            continue
        # A function written in C counts for whoever called it.
        for caller, (_, _, share, _) in callers.items():
            packages[_package(caller)] += share
    print()
    report.heading(["Package", "Share, its own code only"])
    for name, seconds in packages.most_common(_PACKAGES):
        report.row([name, f"{seconds / total:.0%}"])


def _is_ours(function: _Function) -> bool:
    return any(Path(function[0]).is_relative_to(ROOT / top) for top in ("rules", "sheets"))


def _package(function: _Function) -> str:
    for root in (Path(sysconfig.get_path("purelib")), ROOT):
        if Path(function[0]).is_relative_to(root):
            folders = Path(function[0]).relative_to(root).parts[:-1]
            depth = 3 if folders[:2] == ("django", "db") else 2
            return f"`{'.'.join(folders[:depth]) or Path(function[0]).stem}`"
    return "Python's own library"
