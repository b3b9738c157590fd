import argparse
import os
import platform
import sys
from dataclasses import replace
from pathlib import Path

from config.commands.serve import allow_many_sockets
from scripts.harness.runner import on_each_database

_ROWS = ("tap", "sheet", "dashboard", "pdf", "streams", "live", "evening", "large")


def _work(args: argparse.Namespace, folder: Path) -> bool:
    from scripts.benchmark import crowds, pages, profiles
    from scripts.benchmark.bench import FULL, SMALL, Bench

    allow_many_sockets()
    print(
        f"\n{args.database}, Python {platform.python_version()}, {os.cpu_count()} cores, ", end=""
    )
    print(f"load {os.getloadavg()[0]:.1f} before the run\n")
    size = SMALL if args.small else FULL
    bench, met = Bench(folder, replace(size, tables=args.tables or size.tables)), True
    if args.profile:
        profiles.show(bench)
        return True
    print("| Work | Measured | Target | Met |\n|---|---|---|---|", flush=True)
    for row in _ROWS:
        if row in (args.rows or _ROWS):
            for line in (getattr(pages, row, None) or getattr(crowds, row))(bench):
                print(line, flush=True)
                met &= line.met
    return met


def _row(name: str) -> str:
    if name not in _ROWS:
        raise argparse.ArgumentTypeError(f"choose among {', '.join(_ROWS)}")
    return name


parser = argparse.ArgumentParser("scripts/bench", description="Exits with 1 if a target is missed.")
parser.add_argument("rows", nargs="*", type=_row, help=f"{', '.join(_ROWS)}; all by default")
parser.add_argument("--small", action="store_true", help="a quick trial, whose figures mean little")
parser.add_argument("--tables", type=int, help="instead of 200, for streams, live and evening")
parser.add_argument("--profile", action="store_true", help="instead, show where the time goes")
sys.exit(on_each_database(parser, _work))
