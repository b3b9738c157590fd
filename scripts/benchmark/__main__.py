import argparse
import os
import platform
import sys
from dataclasses import replace
from itertools import chain
from pathlib import Path

from config.commands.serve import allow_many_sockets
from scripts.benchmark import revisions
from scripts.harness.runner import on_each_database

_GAMES = ("orpheus", "sos", "tenebres", "kane", "teocali")
_SPEED = ("tap", "sheet", "dashboard", "fight")
_COMPARED = (*_SPEED, "pdf")
_OTHERS = ("streams", "live", "large")
_GROWTH = ("pack", "xp", "prompts", "booklet", "portrait", "notes", "home")
_ROWS = (*_COMPARED, "defined", "evening", *_GROWTH, *_OTHERS)
_GROUPS = {"speed": _SPEED, "growth": _GROWTH, "all": _ROWS}


def _work(args: argparse.Namespace, folder: Path) -> bool:
    # These modules need Django to be set up.
    from scripts.benchmark import (
        comparison,
        crowds,
        defined,
        evening,
        growth,
        large,
        profiles,
        report,
    )
    from scripts.benchmark.bench import FULL, SMALL, Bench

    allow_many_sockets()
    print(
        f"\n{args.database}, Python {platform.python_version()}, {os.cpu_count()} cores, "
        f"load {os.getloadavg()[0]:.1f} before the run"
    )
    size = SMALL if args.small else FULL
    if args.rounds:
        size = replace(size, rounds=args.rounds)
    if args.seconds:
        size = replace(size, seconds=max(args.seconds, evening.PERIOD))
    games = list(dict.fromkeys(args.game or _GAMES))
    bench = Bench(folder, size, games=games, against=args.against, tables=args.tables)
    rows, met = _rows(args), True
    if args.profile:
        profiles.show(bench, rows.intersection(_SPEED) or _SPEED)
        return True
    if rows.intersection(_COMPARED):
        met &= report.show(comparison.headings(bench), comparison.lines(bench, rows))
    if "defined" in rows:
        met &= report.show(defined.HEADINGS, defined.lines(bench))
    if "evening" in rows:
        met &= report.show(evening.HEADINGS, evening.lines(bench))
    if rows.intersection(_GROWTH):
        met &= report.show(growth.HEADINGS, growth.lines(bench, rows))
    others = {"streams": crowds.streams, "live": crowds.live, "large": large.large}
    if rows.intersection(others):
        lines = chain.from_iterable(others[row](bench) for row in others if row in rows)
        met &= report.show(("Work", "Measured", "Target"), lines)
    return met


def _rows(args: argparse.Namespace) -> set[str]:
    return {row for name in args.rows or ["all"] for row in _GROUPS.get(name, [name])}


def _check(args: argparse.Namespace) -> None:
    if _rows(args).intersection(_COMPARED) and not args.profile:
        try:
            revisions.commit_of(args.against)
        except revisions.UnknownRevision as error:
            parser.error(str(error))


def _row(name: str) -> str:
    if name not in (*_ROWS, *_GROUPS):
        raise argparse.ArgumentTypeError(f"choose among {', '.join([*_ROWS, *_GROUPS])}")
    return name


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("expected a whole number, 1 or more")
    return int(text)


parser = argparse.ArgumentParser("scripts/bench", description="Exits with 1 if a target is missed.")
parser.add_argument(
    "rows",
    nargs="*",
    type=_row,
    help=f"{', '.join(_ROWS)}, or a group: {', '.join(_GROUPS)}. By default, all",
)
parser.add_argument(
    "--against",
    metavar="REV",
    default=revisions.RELEASE_1,
    help="the git revision to compare with; by default release 1, %(default)s",
)
parser.add_argument(
    "--game",
    action="append",
    choices=_GAMES,
    help="only this one; repeatable. Growth and large use Orpheus, but for home",
)
parser.add_argument("--small", action="store_true", help="a quick trial, whose figures mean little")
parser.add_argument("--rounds", type=_count, help="requests behind each median, instead of 60")
parser.add_argument(
    "--tables",
    type=_count,
    help="for evening, streams and live, instead of 200 on PostgreSQL and 100 on SQLite",
)
parser.add_argument("--seconds", type=_count, help="the evening's length, instead of 120")
parser.add_argument(
    "--profile",
    action="store_true",
    help="instead, show where the time of the speed rows goes",
)
sys.exit(on_each_database(parser, _work, _check))
