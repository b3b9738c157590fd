"""A character's colour and face, the same on every screen. Templates draw it with `{% face %}`."""

import zlib
from collections import Counter
from dataclasses import dataclass

from rules.cast import colour_of, side_of
from rules.records import Npc, Sheet, Side
from sheets.characters.models import Character
from sheets.common.addresses import address

COLOURS = {
    "lilas": "Lilas",
    "azur": "Azur",
    "safran": "Safran",
    "mousse": "Mousse",
    "lagon": "Lagon",
    "fuchsia": "Fuchsia",
    "olive": "Olive",
    "indigo": "Indigo",
}
"""Those of the players' characters. The NPCs' are `rules.cast.COLOURS`."""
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


def own_colour(character: Character) -> str:
    if character.colour in COLOURS:
        return character.colour
    return list(COLOURS)[zlib.crc32(character.pk.encode()) % len(COLOURS)]


def fellows(character: Character) -> list[Character]:
    """The other players' characters of its table, whose colours it avoids."""
    if character.table_id is None:
        return []
    seated = Character.objects.filter(table=character.table_id, npc=False)
    return list(seated.exclude(pk=character.pk).order_by("created"))


def colour_on_arrival(character: Character) -> str:
    """Its own if it is free. Otherwise the least worn, sparing those of who may come back."""
    if character.npc or character.table_id is None:
        return character.colour
    worn = Counter(own_colour(one) for one in fellows(character))
    if character.colour and not worn[character.colour]:
        return character.colour
    absent = Character.with_deleted.filter(absences__table=character.table_id)
    promised = set(absent.values_list("colour", flat=True))
    return min(COLOURS, key=lambda colour: (worn[colour], colour in promised))


def character_face(character: Character) -> Face:
    picture = ""
    if character.portrait_tag:
        picture = f"{character.get_absolute_url()}portrait/?v={character.portrait_tag}"
    if not character.npc:
        return Face(monogram(character.name), own_colour(character), "allie", picture)
    sheet = Sheet(name=character.name, npc=True, casting=character.casting)
    return Face(monogram(character.name), colour_of(sheet), side_of(sheet), picture)


def npc_face(table: str, id: str, npc: Npc) -> Face:
    picture = ""
    if npc.casting.portrait:
        picture = f"{address('npc-portrait', table, id)}?v={npc.casting.portrait}"
    return Face(monogram(npc.name), colour_of(npc), side_of(npc), picture)
