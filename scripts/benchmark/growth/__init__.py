"""Costs that must grow in step with their cause, each at a usual size and at ten times it."""

from collections.abc import Collection, Iterator

from scripts.benchmark.bench import Bench
from scripts.benchmark.growth import files, records
from scripts.benchmark.report import Line

HEADINGS = ("Growth", "Usual size", "Ten times it", "Target")
_MEASURES = {
    "pack": files.pack,
    "xp": records.xp,
    "prompts": records.prompts,
    "booklet": files.booklet,
    "portrait": files.portrait,
    "notes": records.notes,
    "home": records.home,
}


def lines(bench: Bench, rows: Collection[str]) -> Iterator[Line]:
    for name, measure in _MEASURES.items():
        if name in rows:
            yield measure(bench)
