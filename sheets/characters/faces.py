"""A character's colour and face, the same on every screen. Templates draw it with `{% face %}`."""

import zlib
from dataclasses import dataclass

from rules.cast import side_of
from rules.records import Npc, Sheet, Side
from sheets.characters.models import Character

COLOURS = ("lilas", "azur", "safran", "mousse", "prune", "rouille", "sang", "pierre")
_ARTICLES = ("le", "la", "les", "l", "un", "une")


@dataclass(frozen=True)
class Face:
    monogram: str
    colour: str
    side: Side = "allie"
    picture: str = ""
    """The portrait's address, if there is one."""


def monogram(name: str) -> str:
    """« Le Plongeur » gives P, and « Noyé 2 » gives 2."""
    words = name.replace("’", " ").replace("'", " ").split()
    if len(words) > 1 and words[-1].isdecimal() and len(words[-1]) <= 2:
        return words[-1]
    if len(words) > 1 and words[0].lower() in _ARTICLES:
        words = words[1:]
    return next((letter for letter in "".join(words) if letter.isalnum()), "?").upper()[:1]


def _colour(id: str) -> str:
    return COLOURS[zlib.crc32(id.encode()) % len(COLOURS)]


def character_face(character: Character) -> Face:
    picture = ""
    if character.portrait_tag:
        picture = f"{character.get_absolute_url()}portrait/?v={character.portrait_tag}"
    side = side_of(Sheet(npc=character.npc, casting=character.casting))
    return Face(monogram(character.name), _colour(character.pk), side, picture)


def npc_face(table: str, id: str, npc: Npc) -> Face:
    return Face(monogram(npc.name), _colour(id), side_of(npc))
