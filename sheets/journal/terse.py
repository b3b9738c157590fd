"""Shortening what the journal has written. A sentence that fits no pattern is left whole."""

import re
from collections import Counter
from collections.abc import Iterable

from rules.engine.falls import FALL
from rules.text import figure, signed
from rules.wounds import SEVERITIES

_WOUND_NAMES = "|".join(name for names in SEVERITIES.values() for name in names)
_WOUNDS = re.compile(rf"\b[Ss]ubit (\d+ (?:{_WOUND_NAMES}))$")
_SHIFT = re.compile(r"(\D+) de (−?\d+) à (−?\d+)")
"""As `Game.describe` words it."""
_SUM = re.compile(r",? \d+(?: [+−] \d+)* = −?\d+(?: : .*)?$")
_WORN = "Défense"
"""It drops at each attack and comes back each round, which is no news."""
_NO_FIRST_NAME = ("les", "une", "des", "mme", "mlle", "père", "mère", "frère", "sœur", "dame")


def short_names(names: Iterable[str]) -> dict[str, str]:
    """« Nina » for « Nina Sorel », wherever a first word is enough to tell them apart."""
    firsts = {name: name.partition(" ")[0] for name in names}
    uses = Counter(firsts.values())
    return {
        name: first
        for name, first in firsts.items()
        if uses[first] == 1 and len(first) > 2 and first.lower() not in _NO_FIRST_NAME
    }


def without_result(sentence: str, verdict: str) -> str:
    """A roll's sentence, less its sum and its verdict."""
    bare = _SUM.sub("", sentence)
    if bare != sentence:
        return bare
    if sentence.endswith(f", {verdict}"):
        return sentence.removesuffix(f", {verdict}")
    return sentence.rpartition(" : ")[0] or sentence


def fall(summary: str) -> str:
    """« à terre », or the game's own word, if this change put its subject out of the fight."""
    return summary.partition(FALL)[2].partition(" ; ")[0]


def toll(sentence: str, summary: str, *, beside: str = "") -> str:
    """What a change did to one sheet or NPC: « 2 létaux », « −1 Vitalité », or nothing.

    It does not repeat the text that it will stand `beside`.
    """
    parts = summary.split(" ; ")
    for part in (*parts, sentence):
        wounds = _WOUNDS.search(part)
        if wounds:
            return "" if wounds[1] in beside else wounds[1]
    for part in parts:
        shift = _SHIFT.fullmatch(part)
        if shift is None or shift[1] == _WORN:
            continue
        old, new = (int(number.replace("−", "-")) for number in shift.group(2, 3))
        if shift[1].removesuffix("s") in beside:
            return f"{figure(old)} → {figure(new)}"
        return f"{signed(new - old)} {shift[1]}"
    return ""
