"""An atout, with its level and what it applies to: « Alliés (Pompiers) 2 »."""

import re
from typing import Any

from rules.files.figures import is_none
from rules.statblocks.items import Item, items
from rules.statblocks.profile import HIGHEST, IMPOSSIBLE, LONGEST_LABEL, TWICE, Profile
from rules.statblocks.prose import has_verb, pieces
from rules.text import fold, listing

_LONGEST_QUALIFIER = 5
_NO_QUALIFIER = re.compile(r"(?i)^(?:voir|cf|p\.|page|pr[ée]requis|barré|[+−-] ?[0-9])|\bxp\b|\?")
_NOT_HELD = re.compile(
    r"(?i)\b(?:perdue?s?|morte?s?|à (?:acheter|prendre|venir)|prévue?s?|bientôt|remboursée?s?"
    r"|maternelle|natale)\b"
)
_MAYBE_NOT_HELD = "Lu comme un atout acquis : {}. S’il ne l’est pas, retirez-le du texte."


def prefixed(profile: Profile, item: Item) -> tuple[Any, str] | None:
    """The atout and the qualifier of « Alliés Pompiers 2 »."""
    parts = item.name.split()
    for size in range(min(4, len(parts) - 1), 0, -1):
        atout = profile.find("atouts", " ".join(parts[:size]))
        # « Langue de vipère » is another atout, not a language.
        if atout and atout.label and parts[size][0].isupper() and len(parts) - size <= 3:
            return atout, " ".join(parts[size:])
    return None


def read(profile: Profile, item: Item, rest: list[Item], text: str) -> str:
    atout = profile.find("atouts", item.name)
    if atout is None:
        atout, qualifier = prefixed(profile, item) or (None, "")
        item.notes.insert(0, qualifier)
    elif atout.label or atout.repeatable:
        _take_qualifiers(profile, atout, item, rest, text)
    passage = text[item.start : item.end]
    name = str(atout.name)
    # « Géant • Ambidextre » has a bullet, and no rating.
    if len(atout.levels) == 1 and item.figure in ("•", "·", "*"):
        item.figure = ""
    if item.rating == 0 or any(is_none(note) for note in item.notes if note):
        return name
    if item.figure and (item.rating is None or item.rating > HIGHEST):
        profile.set_aside(passage, IMPOSSIBLE)
        return name
    if any(map(_NOT_HELD.search, item.notes)):
        profile.guess(passage, _MAYBE_NOT_HELD)
    labels: list[str] = []
    for note in filter(None, item.notes):
        too_long = len(note) > LONGEST_LABEL - sum(len(label) + 2 for label in labels) - 20
        if too_long or has_verb(note) or _NO_QUALIFIER.search(note):
            profile.comment(name, note)
        else:
            labels += pieces(note)
    for label, level in _picks(profile, atout, item, labels, passage):
        _add(profile, atout, label, level, passage)
    return f"{name} ({', '.join(labels)})" if labels else name


def _take_qualifiers(profile: Profile, atout: Any, item: Item, rest: list[Item], text: str) -> None:
    """« Alliés – Pompiers 2 », « Alliés 2 : Pompiers » and « Langues : anglais, breton »."""
    if item.notes or not rest or rest[0].before not in (":", "-", ""):
        return
    after = rest[0]
    if not _qualifies(profile, after) or (item.figure and after.figure):
        return
    if item.figure and not after.before and (len(rest) > 1 or not after.name[0].isupper()):
        return
    if after.figure and len(rest) > 1 and not rest[1].before and rest[1].name[:1].islower():
        return  # « Contacts : Paul 2 fois par an »
    if item.figure and (profile.words.known(after.name) or has_verb(text[after.start :])):
        return
    if not item.figure and not after.figure and len(atout.levels) > 1 and not after.before:
        return
    taken = [rest.pop(0)]
    # The list of qualifiers only goes on where no other atout could be meant.
    while after.before == ":" and rest and rest[0].before == "," and _qualifies(profile, rest[0]):
        more = rest[0]
        alike = bool(more.figure) == bool(after.figure) or not (item.figure or after.figure)
        if not alike or profile.words.known(more.name):
            break
        if item.start and not item.name.endswith("s") and not more.name[0].islower():
            break
        taken.append(rest.pop(0))
    item.end = taken[-1].end
    if sum(bool(one.figure) for one in taken) > 1:
        item.notes = [text[one.start : one.end] for one in taken]
    else:
        item.notes = [" ".join([one.name, *(f"({note})" for note in one.notes)]) for one in taken]
        item.figure = item.figure or taken[-1].figure or after.figure


def _qualifies(profile: Profile, item: Item) -> bool:
    if not item.name or profile.words.kind(item.name) == "atouts" or has_verb(item.name):
        return False
    return len(item.name.split()) <= _LONGEST_QUALIFIER and not item.colon


def _picks(
    profile: Profile, atout: Any, item: Item, labels: list[str], passage: str
) -> list[tuple[str, int | None]]:
    inner = [next(iter(items(label, profile.words)), Item()) for label in labels]
    if atout.repeatable and inner and all(one.name and one.rating for one in inner):
        levels = [one.rating or 0 for one in inner]
        if max(levels) <= HIGHEST and item.rating in (None, sum(levels)):
            return [(one.name, one.rating) for one in inner]
    if atout.repeatable and len(atout.levels) == 1:
        names = [name for label in labels for name in pieces(label, " et | and |/")]
        if len(names) > 1:
            if item.rating not in (None, atout.levels[0], atout.levels[0] * len(names)):
                profile.set_aside(passage, f"{listing(names)} sont lus, mais pas le niveau")
            return [(name, None) for name in names]
    return [(", ".join(labels), item.rating)]


def _add(profile: Profile, atout: Any, label: str, level: int | None, passage: str) -> None:
    if level is None and len(atout.levels) > 1:
        profile.set_aside(passage, "niveau absent")
        return
    pick = {"id": atout.id, "niveau": level or atout.levels[0], "label": label[:LONGEST_LABEL]}
    for held in profile.values.get("atouts", ()):
        if held["id"] == atout.id and (fold(held["label"]) == fold(label) or not atout.repeatable):
            if held != pick:
                profile.set_aside(passage, TWICE)
            return
    profile.add("atouts", pick, passage)
