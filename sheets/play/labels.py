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
    plain = {name: _numbered(name)[0] for name in names}
    starts = Counter(one[:_GLIMPSE] for one in set(plain.values()))
    return {name for name, one in plain.items() if starts[one[:_GLIMPSE]] > 1}


def _numbered(name: str) -> tuple[str, str]:
    """The name without its number, and the number, if it has one."""
    plain, _, last = name.rpartition(" ")
    return (plain, last) if plain and last.isdecimal() else (name, "")


def _label(name: str, others: set[str]) -> str:
    if len(name) <= _LONGEST:
        return name
    plain, number = _numbered(name)
    word = _telling_word(plain, {_numbered(other)[0] for other in others} - {plain}, number)
    if word:
        return f"{_stem(plain)} {word} {number}".strip()
    if number:
        return f"{_start(plain, max(_LONGEST - len(number) - 1, _STEM))} {number}"
    return _start(name, _LONGEST)


def _stem(name: str) -> str:
    """« Spectre… » takes hardly more room than « Spectr… »."""
    first = name.partition(" ")[0]
    return f"{first}…" if len(first) == _STEM else _start(name, _STEM)


def _start(name: str, length: int) -> str:
    return shorten(name, length).replace(" …", "…")


def _shared_start(name: str, other: str) -> str:
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(name, other, strict=False))
    return name[: len(list(pairs))]


def _telling_word(name: str, others: set[str], number: str) -> str:
    """Empty if the start of the name is enough."""
    shared = max((_shared_start(name, other) for other in others), key=len, default="")
    room = _LONGEST - len(number) - 1 if number else _LONGEST
    if len(shared) < room - 2:
        return ""
    start = max(shared.rfind(" "), shared.rfind("-")) + 1
    return name[start:].partition(" ")[0] if start else ""
