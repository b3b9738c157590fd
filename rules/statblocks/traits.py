"""Lists of attributes, skills, specialities and figures, with the atouts among them."""

import re

from rules.files.figures import is_none
from rules.statblocks import atouts, gauges
from rules.statblocks.items import Item, items
from rules.statblocks.profile import HIGHEST, IMPOSSIBLE, LONGEST_LABEL, Profile
from rules.statblocks.prose import has_verb, is_remark, parted, pieces
from rules.text import slug

_SPECIALITY = re.compile(r"(?i)^sp[ée](?:c|s|cialit[ée]s?|cialis\w+|cialty)?\b\.? ?:? ?(?:en )?")
_MAYBE_A_REMARK = "Lu comme spécialité : {}. Si c’est une remarque, retirez-la du texte."


def read(profile: Profile, text: str, section: str) -> None:
    rest = items(text, profile.words)
    skills = [one for one in rest if profile.find("competences", one.name)]
    lost: list[Item] = []
    previous = ""
    while rest:
        item = rest.pop(0)
        if _is_roll(profile, item, rest):
            lost += [item, rest.pop(0)]
        elif _understood(profile, item, section) and not (previous and _explains(profile, item)):
            _set_aside(profile, lost, text)
            previous = _read_item(profile, item, rest, text, section)
        elif previous and not lost and _comments(item, text):
            # What follows may name other traits, and gives the character none of them.
            end = _end_of_comment(profile, rest, text)
            profile.comment(previous, text[item.start : end])
            rest = [one for one in rest if one.start >= end]
        elif item.colon and rest:
            _set_aside(profile, lost, text)
            profile.set_aside(text[item.start :], "rubrique inconnue")
            break
        elif has_verb(item.name):
            lost += [item, *rest]
            break
        else:
            lost.append(item)
    _set_aside(profile, lost, text)
    if len(skills) != 1:
        profile.last_skill = ""


def _set_aside(profile: Profile, lost: list[Item], text: str) -> None:
    if lost:
        profile.set_aside(text[lost[0].start : lost[-1].end])
        lost.clear()


def _understood(profile: Profile, item: Item, section: str) -> bool:
    words = profile.words
    if words.kind(item.name) == "atouts":
        return bool(item.figure or item.colon or item.notes) or section == "atouts"
    if words.takes_figure(item.name):
        return bool(item.figure or words.kind(item.name))
    if section == "atouts" and atouts.prefixed(profile, item):
        return True
    return is_none(item.name) or (words.is_layout(item.name) and not item.figure)


def _is_roll(profile: Profile, item: Item, rest: list[Item]) -> bool:
    """« Dextérité/Larcin 6 » gives a pool of dice."""
    if item.figure or not rest or not profile.words.is_attribute(item.name):
        return False
    return rest[0].before in ("", "-") and bool(profile.words.kind(rest[0].name))


def _explains(profile: Profile, item: Item) -> bool:
    """Known words that start a comment: « Géant : Taille +1 »."""
    if item.before == ":":
        return not is_none(item.name)
    is_bonus = item.figure.startswith(("+", "−")) and profile.words.field(item.name) != "initiative"
    return item.before in ("-", ".") and is_bonus


def _comments(item: Item, text: str) -> bool:
    if item.before == ":" or (item.before in ("-", ".") and item.figure.startswith(("+", "−"))):
        return True
    if item.before == ".":
        return not item.figure or len(item.name.split()) > 3 or item.name[:1].islower()
    if item.before in ("-", "\t", ""):
        return has_verb(text[item.start : item.end]) or item.name[:1].islower() or _is_long(item)
    return has_verb(item.name)


def _is_long(item: Item) -> bool:
    return len(item.name.split()) > 4


def _end_of_comment(profile: Profile, rest: list[Item], text: str) -> int:
    for item in rest:
        if item.before in (";", "\t") and item.figure and profile.words.kind(item.name):
            return item.start
    return len(text)


def _read_item(profile: Profile, item: Item, rest: list[Item], text: str, section: str) -> str:
    """Returns the name of what it read, for a comment that may follow."""
    kind = profile.words.kind(item.name)
    if kind in ("attributs", "competences"):
        return _read_trait(profile, kind, item, rest, text)
    if profile.words.field(item.name) in profile.words.figures and not kind:
        gauges.read(profile, item, rest, text)
        return item.name
    if kind or (section == "atouts" and atouts.prefixed(profile, item)):
        return atouts.read(profile, item, rest, text)
    return ""


def _read_trait(profile: Profile, kind: str, item: Item, rest: list[Item], text: str) -> str:
    trait, is_skill = profile.find(kind, item.name), kind == "competences"
    if is_skill:
        _take_specialities(profile, item, rest, text)
    passage = text[item.start : item.end]
    if item.figure and (item.rating is None or not (not is_skill) <= item.rating <= HIGHEST):
        profile.set_aside(passage, IMPOSSIBLE)
        return str(trait.name)
    if item.figure:
        # A sheet lists every skill, and most have no dot.
        profile.set(trait.id, item.rating, passage, within=kind)
        profile.recognised += slug(item.name) == slug(trait.name)
    elif not is_skill or (not item.notes and "\t" not in text):
        profile.set_aside(passage, "niveau absent")
        return str(trait.name)
    if is_skill:
        profile.last_skill = trait.id
    unread = [
        note for note in item.notes if not (is_skill and _specialities(profile, trait.id, note))
    ]
    if unread and item.figure:
        profile.set_aside(passage, "le niveau est lu, mais pas la parenthèse")
    elif unread:
        profile.set_aside(passage, "niveau absent")
    return str(trait.name)


def _take_specialities(profile: Profile, item: Item, rest: list[Item], text: str) -> None:
    """« Médecine – Urgences 3 », « Médecine 3 : Urgences » and « Médecine 3, spé. Urgences »."""
    if not rest or profile.words.known(rest[0].name) or not rest[0].name:
        return
    after = rest[0]
    announced = _SPECIALITY.match(after.name)
    if announced and announced.end() == len(after.name) and len(rest) > 1 and not rest[1].figure:
        rest.pop(0)
        after = rest[0]
        label = f"spécialité : {after.name}"
    elif announced and not after.figure:
        label = after.name
    else:
        label = after.name
        parted_by: tuple[str, ...] = (":", "-", "\t", "") if item.figure else (":", "-")
        if len(rest) == 1 and text.count("\t") == 2 and "\t\t" not in text:
            parted_by += ("\t",)  # A row of three cells.
        if after.before not in parted_by or bool(after.figure) == bool(item.figure):
            return
        if not label[0].isupper() or is_remark(label) or len(label.split()) > 3 or after.colon:
            return
        if after.before in ("\t", "") and len(rest) > 1:
            return  # In a wider grid, it may be another column.
    rest.pop(0)
    item.notes += [label, *after.notes]
    item.figure, item.end = item.figure or after.figure, after.end


def _specialities(profile: Profile, skill: str, note: str) -> bool:
    """Whether all of the note was specialities."""
    announced = _SPECIALITY.match(note)
    labels = pieces(note[announced.end() :] if announced else note)
    if is_none(note) or not note:
        return True
    # In a sentence, a comma parts no specialities.
    if has_verb(note) and not announced:
        return False
    kept = [
        one for one in labels if len(one) <= LONGEST_LABEL and (announced or not is_remark(one))
    ]
    entry = profile.find("competences", skill)
    for label in kept:
        profile.add_once("specialites", {"competence": skill, "label": label}, note)
        # Nothing tells « Conduite (dimanche) » from « Conduite (moto) ».
        if not announced and slug(label) not in map(slug, entry.suggestions):
            profile.guess(f"{entry.name} ({label})", _MAYBE_A_REMARK)
    return len(kept) == len(labels)


def read_specialities(profile: Profile, text: str) -> None:
    """« Artisanat (Photo) », « Filature (Discrétion) » or « Médecine : Urgences, Poisons »."""
    skill = profile.last_skill
    for piece in pieces(text.rstrip("."), r"[,;]| [•·] |(?<=\))\s+(?=\w)|\t(?=.*[\t(:])"):
        name, notes, comment = parted(re.sub(r"^([^(:/]+)/", r"\1:", piece))
        ahead = profile.find("competences", name)
        behind = profile.find("competences", notes[0] if len(notes) == 1 else comment)
        if is_none(piece):
            continue
        if ahead and (notes or comment):
            labels = [label for note in [*notes, comment] for label in pieces(note)]
            # Only a list opened by a colon goes on after its comma.
            owner, skill = ahead.id, ahead.id if comment else ""
        elif behind and name:
            owner, labels, skill = behind.id, [name], ""
        elif any(
            one.figure and profile.words.takes_figure(one.name)
            for one in items(piece, profile.words)
        ):
            read(profile, piece, "traits")
            continue
        elif skill and not notes and not comment and not ahead:
            owner, labels = skill, [name]
        else:
            profile.set_aside(piece, "il faut une compétence et sa spécialité")
            skill = ""
            continue
        for label in labels:
            if has_verb(label) or len(label) > LONGEST_LABEL or not re.search(r"[^\W\d]", label):
                profile.set_aside(label, "ce n’est pas le nom d’une spécialité")
            else:
                profile.add_once("specialites", {"competence": owner, "label": label}, piece)
    profile.last_skill = ""
