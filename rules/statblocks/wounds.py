"""Wounds, when the text gives their type: « 2 contondants, 1 létal », or « [X][/][/][ ] »."""

import re

from rules.dots.state import DotSheet
from rules.files.figures import is_none
from rules.statblocks.profile import TWICE, Profile
from rules.statblocks.prose import pieces
from rules.text import slug

UNTYPED = (
    "le type des blessures manque ; écrivez par exemple « Blessures : 2 contondants », "
    "ou cochez-les après l’import"
)
_TYPES = {
    "contondant": "c|contondante?s?|bashing",
    "letal": "l|lethal|letale?s?|letaux",
    "aggrave": "a|aggravee?s?|aggravated",
}
_BOXES = re.compile(r"(?:\[[xX/* ]?\] ?){3,30}")
_MARKS = {"/": "contondants", "X": "létaux", "*": "aggravés"}


def spelled(text: str) -> str:
    """A row of boxes as a figure and its wounds. Crosses alone may only be ticks, and stay."""

    def row(found: re.Match[str]) -> str:
        boxes = found[0].upper()
        if "/" not in boxes:
            return found[0]
        counts = [f"{boxes.count(mark)} {name}" for mark, name in _MARKS.items() if mark in boxes]
        return f"{boxes.count('[')} ({', '.join(counts)}) "

    return _BOXES.sub(row, text)


def read(profile: Profile, text: str, passage: str) -> bool:
    """Whether all of the text was wounds with their types. If not, none is taken."""
    if is_none(text) or text == "0":
        return True
    found: dict[str, int] = {}
    for piece in pieces(text, "[,;+]| et "):
        words = re.sub("(?:degats?|blessures?|points?|cases?|de)_", "", slug(piece))
        counted = re.fullmatch("([0-9]{1,2})_?([a-z]+)", words)
        name = counted[2] if counted else ""
        field = next((one for one, names in _TYPES.items() if re.fullmatch(names, name)), "")
        if not counted or not field or field in found or not piece[0].isdigit():
            return False
        found[field] = int(counted[1])
    for field, number in found.items():
        if profile.wounds.setdefault(field, (number, passage))[0] != number:
            profile.set_aside(passage, TWICE)
    return bool(found)


def marked(profile: Profile, sheet: DotSheet, boxes: int) -> DotSheet:
    counts = {field: number for field, (number, _) in profile.wounds.items()}
    if sum(counts.values()) <= boxes:
        return sheet.but(**counts)
    for passage in dict.fromkeys(passage for _, passage in profile.wounds.values()):
        profile.set_aside(passage, f"la Santé n’a que {boxes} cases")
    return sheet
