"""The figures beside the traits: XP, Volonté, and the values that the rules work out."""

import re
from typing import Any

from rules.dots.base import AnyDotGame
from rules.dots.state import DotSheet
from rules.files import figures
from rules.statblocks import wounds
from rules.statblocks.items import Item
from rules.statblocks.profile import IMPOSSIBLE, TWICE, Profile
from rules.text import figure

_PRINTED_ROW = 10
"""The official sheets print at least so many dots or boxes, whatever the character has."""


def read(profile: Profile, item: Item, rest: list[Item], text: str) -> None:
    field = profile.words.field(item.name)
    if rest and not rest[0].name and re.search("points?$", rest[0].figure):
        item.notes.append(rest[0].figure)  # « niveau 3, 5 points »
        item.end = rest.pop(0).end
    passage = text[item.start : item.end]
    if field in profile.vocabulary.figures:
        profile.vocabulary.read_figure(profile, field, item, passage)
        return
    pair = two_figures(item)
    if pair is None or (field == "xp" and (pair[1] is not None or not 0 <= pair[0] < 100_000)):
        profile.set_aside(passage, "ce n’est pas un nombre que la fiche puisse prendre")
        return
    if field == "xp" and item.notes:
        profile.set_aside(passage, "on ne sait pas ce qu’il en reste à dépenser")
        return
    if profile.printed.setdefault(field, (*pair, passage))[:2] != pair:
        profile.set_aside(passage, TWICE)
    elif item.notes:
        hurt = field == "sante" and wounds.read(profile, ", ".join(item.notes), passage)
        if not hurt:
            profile.set_aside(passage, "le nombre est lu, mais pas la parenthèse")


def two_figures(item: Item) -> tuple[int, int | None] | None:
    """« 2/5 » and « ●●○○○ » are 2, then 5."""
    first, *others = re.split(" ?/ ?| ?sur ", item.figure)
    drawn = figures.rating(first).whole
    value = figures.number(first).whole if drawn is None else drawn
    if value is None or len(others) > 1:
        return None
    if others:
        second = figures.rating(others[0]).whole
        return None if second is None else (value, second)
    empty = len(re.findall(rf"[{figures.EMPTY}]|\[ ?\]|(?<![a-z])o(?![a-np-z])", first, re.I))
    return value, value + empty if empty else None


def settled(profile: Profile, game: AnyDotGame, sheet: DotSheet) -> DotSheet:
    """The sheet with its XP, its spent Volonté and its wounds. The rest is only compared."""
    printed, ours = dict(profile.printed), game.derived(sheet, profile.book)
    changes: dict[str, Any] = {}
    xp = printed.pop("xp", (0,))[0]
    if xp:
        changes["historique"] = [{"ref": "import", "motif": "XP du profil importé", "xp": xp}]
    hurt = sum(number for number, _ in profile.wounds.values())
    niveau, left = ours["volonte"].total, []
    for field, (value, out_of, passage) in printed.items():
        if field == "volonte_points":
            left.append((value, passage))
        elif field == "volonte_depensee":
            left.append((niveau - value, passage))
        elif field in ours:
            total = ours[field].total
            if field in ("volonte", "sante") and out_of is not None:
                whole = value == total or (value == 0 and field == "sante")
                if out_of >= _PRINTED_ROW and out_of != total and whole:
                    continue
                if field == "volonte" and value <= out_of:
                    left.append((value, passage))
                elif field == "volonte":
                    profile.set_aside(passage, IMPOSSIBLE)
                    continue
                elif not whole and value != out_of and hurt not in (value, out_of - value):
                    profile.set_aside(passage, wounds.UNTYPED)
                value = out_of
            if value != total:
                profile.differences.append(
                    f"{ours[field].label} : le texte donne {figure(value)}, "
                    f"le calcul {figure(total)} ({ours[field].formula})."
                )
    for points, passage in left:
        if not 0 <= points <= niveau:
            profile.set_aside(passage, f"la Volonté va de 0 à {niveau}")
        elif changes.setdefault("volonte_depensee", niveau - points) != niveau - points:
            profile.set_aside(passage, TWICE)
    return wounds.marked(profile, sheet.but(**changes), ours["sante"].total)
