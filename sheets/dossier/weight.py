"""Whether a text is too dense to lay out.

Every reader parses a page at each update, and the parser's work follows the marks and the cells
rather than the length: one wide header over short rows makes thousands of cells from a few lines.
"""

import re

from sheets.dossier.limits import MAX_MARKS
from sheets.dossier.passages import Passage

_MARK = re.compile(r"[\[<>\n]|!(?=\[)|[*_~]{1,3}|[-+]\s|\d[.)]\s")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_PER_PASSAGE = 10


def is_too_heavy(passages: list[Passage]) -> bool:
    marks = sum(len(_MARK.findall(one.source)) + _cells(one.source) for one in passages)
    return marks + _PER_PASSAGE * len(passages) > MAX_MARKS


def _cells(source: str) -> int:
    """At most. A table ends at a blank line, and each of its rows is as wide as its header."""
    cells = 0
    for block in _BLANK_LINE.split(source):
        width = 0
        for line in block.split("\n"):
            width = max(width, line.count("|"))
            cells += width
    return cells
