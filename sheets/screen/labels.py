"""Names short enough for the order of a fight, which still tell the fighters apart."""

from collections import Counter
from collections.abc import Iterable
from itertools import takewhile

from rules.text import shorten

_LONGEST = 16
_STEM = 7
"""Before a telling word, so that both fit on a tablet's row."""
_GLIMPSE = 5
"""The letters that the narrowest of the screen's names shows."""


def labels(names: Iterable[str]) -> dict[str, str]:
    """By name. A long one keeps its start, and its number or the word that sets it apart."""
    distinct = set(names)
    cut = {name: _label(name, distinct - {name}) for name in distinct}
    taken = list(cut.values())
    return {name: label if taken.count(label) == 1 else name for name, label in cut.items()}


def alike(names: Iterable[str]) -> set[str]:
    """Those that would read the same once cut short. A number does not count: the face shows it."""
    plain = {name for name in names if not name.rpartition(" ")[2].isdecimal()}
    starts = Counter(name[:_GLIMPSE] for name in plain)
    return {name for name in plain if starts[name[:_GLIMPSE]] > 1}


def _label(name: str, others: set[str]) -> str:
    if len(name) <= _LONGEST:
        return name
    word = _telling_word(name, others)
    if not word:
        return _start(name, _LONGEST)
    room = _LONGEST - len(word) - 1 if word.isdecimal() else 0
    return f"{_start(name, max(room, _STEM))} {word}"


def _start(name: str, length: int) -> str:
    return shorten(name, length).replace(" …", "…")


def _shared_start(name: str, other: str) -> str:
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(name, other, strict=False))
    return name[: len(list(pairs))]


def _telling_word(name: str, others: set[str]) -> str:
    """Empty if the start of the name is enough."""
    last = name.rpartition(" ")[2]
    if last.isdecimal():
        return last
    shared = max((_shared_start(name, other) for other in others), key=len, default="")
    if len(shared) < _LONGEST - 2:
        return ""
    start = max(shared.rfind(" "), shared.rfind("-")) + 1
    return name[start:].partition(" ")[0] if start else ""
