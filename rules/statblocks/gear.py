"""Weapons and gear, and the other lists of a game's catalogue."""

import re
from collections.abc import Iterator
from typing import Any

from rules.files.figures import is_none
from rules.statblocks import traits
from rules.statblocks.clauses import is_data
from rules.statblocks.profile import LONGEST_LABEL, UNLISTED, Profile
from rules.statblocks.prose import has_verb, is_prose, parted, pieces, unbracketed

_ARTICLE = re.compile(r"(?i)^(?:une?|son|sa|an?) ")
_NOTHING = re.compile(r"(?i)(?:rien|aucune?|pas) |pas d[’']")


def read(profile: Profile, text: str, *, weapons_only: bool) -> None:
    text, story = _before_the_story(re.sub(r"^\[([^\[\]]+)\]$", r"\1", text.strip()))
    _read_list(profile, re.sub(r"(?<!\.)\.$", "", text), weapons_only=weapons_only)
    if story:
        profile.note(story)


def _before_the_story(text: str) -> tuple[str, str]:
    """« lampe, corde. Elle ne sort jamais sans son chien, un berger. »"""
    stop = re.search(r"(?<=[a-zà-ÿ)]{3})\. (?=[A-ZÀ-Ý])", unbracketed(text))
    if stop and is_prose(text[stop.end() :]):
        return text[: stop.start()], text[stop.end() :]
    return text, ""


def _read_list(profile: Profile, text: str, *, weapons_only: bool) -> None:
    marks = r"[,;](?![0-9])|;| [•·] |\t(?=[^\W\d]{3})"
    # After a colon, commas belong to the description of one thing.
    parts = [text] if re.match(r"[^,;]*:", unbracketed(text)) else pieces(text, marks)
    for index, piece in enumerate(parts):
        if is_none(piece) or _weapon(profile, piece):
            continue
        name, _, comment = parted(piece)
        if has_verb(name):
            profile.note(", ".join(parts[index:]))
            return
        if _NOTHING.match(piece) or not any(sign.isalpha() or sign in "€$£" for sign in piece):
            profile.set_aside(piece)
        elif weapons_only:
            profile.set_aside(piece, UNLISTED)
        elif is_data(piece, profile.words):
            traits.read(profile, piece, "traits")
        elif len(piece) <= LONGEST_LABEL and not has_verb(comment):
            profile.vocabulary.add_gear(profile, " ".join(piece.split()))
        elif comment and 0 < len(name) <= LONGEST_LABEL:
            profile.vocabulary.add_gear(profile, name)
            profile.note(piece)
        else:
            profile.set_aside(piece, "trop long pour un objet, gardé dans les notes")
            profile.note(piece)


def _weapon(profile: Profile, piece: str) -> bool:
    """« Couteau », « Couteau (1L) », or a model with its kind: « Glock 17 (pistolet léger) »."""
    bracket = re.match(r"([^(\[:]{1,120}?) ?[(\[]([^()\[\]]+)[)\]]", piece)
    if bracket and profile.find("armes", bracket[2]):
        weapon, model, end = profile.find("armes", bracket[2]), bracket[1], bracket.end()
    else:
        name = re.split(r"[(\[:\t–—]| - | (?=[+−-]?[0-9])", piece)[0]
        weapon, model, end = profile.find("armes", _ARTICLE.sub("", name.strip())), "", len(name)
    if not weapon:
        return False
    profile.vocabulary.add_weapon(profile, weapon, model, piece)
    # The catalogue's figures apply, whatever the text prints.
    profile.set_aside(piece[end:].strip(" :\t–—-"))
    return True


def entries(profile: Profile, kind: str, text: str) -> Iterator[tuple[Any, list[str], str]]:
    """Each entry of a list with its brackets and its passage. Comments go to the notes."""
    for sentence in pieces(text, "[;\t](?= ?[A-ZÀ-ÝŒ])"):
        parts = pieces(sentence)
        while parts:
            # A name may have a comma of its own.
            size = 2 if len(parts) > 1 and profile.find(kind, parted(" ".join(parts[:2]))[0]) else 1
            piece, parts = ", ".join(parts[:size]), parts[size:]
            name, notes, comment = parted(piece)
            names = [name] if profile.find(kind, name) else pieces(name, " et | and | & |/")
            counted = re.fullmatch("(.+) ([0-9]{1,2})", name)
            if counted and profile.find(kind, counted[1]):
                names, notes = [counted[1]], [*notes, counted[2]]
            found = [profile.find(kind, one) for one in names]
            if comment and profile.find(kind, parted(comment)[0]):
                parts.insert(0, comment)
            elif comment and found and all(found):
                profile.comment(found[-1].name, ", ".join([comment, *parts]))
                parts = []
            elif comment:
                piece, parts = ", ".join([piece, *parts]), []
            if found and all(found):
                for entry in found:
                    yield entry, notes if entry is found[-1] else [], piece
            elif has_verb(piece) and not comment:
                profile.note(", ".join([piece, *parts]))
                parts = []
            elif not is_none(piece):
                profile.set_aside(piece, UNLISTED)


def choice(profile: Profile, kind: str, field: str, label: str, text: str) -> None:
    """One entry, as in « Vertu : Justice. Il ne laisse rien passer. »"""
    passage = f"{label} : {text}"
    name = re.split(r"[.,;:(\[—–]| - ", text)[0].strip()
    entry = profile.find(kind, re.sub(r"(?i)^(?:l[ae] |l[’'])", "", name))
    rest = text[len(name) :].strip()
    other = profile.find(kind, rest.strip(" .,;:()[]—–-"))
    if is_none(text):
        return
    if not entry:
        profile.set_aside(passage, UNLISTED)
    elif other and other != entry:
        profile.set_aside(passage, "la fiche n’en prend qu’un")
    else:
        profile.set(field, entry.id, passage)
        if not other:
            profile.comment(entry.name, rest)
