"""What people put in a list besides its entries, and in a name besides the name."""

import re
from collections.abc import Collection

from rules.files import figures
from rules.text import slug

_TOTALS = ("total", "totaux", "sous_total", "total_general")
_RULE = re.compile(r":?-{3,}:?|:-+:?|-+:")
_EMPHASIS = re.compile(r"(\*{1,3}|__)(?=\w)([^*]+)\1")
_DECORATED = re.compile(r"[-=#*–—]{2,}.*|.*:")
_ENDING = re.compile(rf"(?P<name>[^(]+?) ?(?P<levels>\(.*\)|[{figures.FULL}][^(]*)")


def is_total(name: str) -> bool:
    return slug(name) in _TOTALS


def is_rule(cells: list[str]) -> bool:
    """The line under a Markdown table's header."""
    return all(_RULE.fullmatch(cell) for cell in cells if cell)


def unemphasised(cell: str) -> str:
    found = _EMPHASIS.fullmatch(cell)
    return found[2] if found else cell


def is_heading(name: str, kind: str, groups: Collection[str], *, capitals: bool) -> bool:
    """Of a name that is alone on its row. With `capitals`, the entries' names are in capitals."""
    if _DECORATED.fullmatch(name) or slug(name) in groups:
        return True
    if name.isupper() and not capitals:
        return True
    return f"{slug(name)}_".startswith(f"{slug(kind)}_")


def with_levels(name: str) -> tuple[str, str]:
    """« Ombre (• à •••) », as books title an entry. A bare figure may be part of a name."""
    found = _ENDING.fullmatch(name[:200])
    if found and len(name) <= 200 and not re.fullmatch(r"\([0-9]{2,}\)|\*+", found["levels"]):
        levels = figures.levels(found["levels"])
        if levels.values and not levels.rest:
            return found["name"].rstrip(" :"), found["levels"]
    return name, ""
