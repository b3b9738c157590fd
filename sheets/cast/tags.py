"""What other pages show of the cast, without their views knowing of it."""

from dataclasses import dataclass, replace

from django.template import Context, Library

from sheets.cast.encounters import Plan, plans
from sheets.cast.roles import Acquaintance, acquaintances
from sheets.characters.faces import COLOURS, Face, character_face, fellows, own_colour
from sheets.characters.models import Character
from sheets.common.templatetags.keeping import never_keep

register = Library()


@dataclass(frozen=True)
class Swatch:
    face: Face
    label: str
    chosen: bool
    wearer: str
    """Who has it at the table, for as long as another colour is free."""


@register.simple_tag(takes_context=True)
def coming_encounters(context: Context) -> list[Plan]:
    never_keep(context)
    return plans(context["seat"], played=False)


@register.simple_tag(takes_context=True)
def revealed_npcs(context: Context) -> list[Acquaintance]:
    never_keep(context)
    return [one for one in acquaintances(context["seat"]) if one.revealed]


@register.simple_tag(takes_context=True)
def swatches(context: Context, character: Character) -> list[Swatch]:
    never_keep(context)
    wearers = {own_colour(one): one.name for one in fellows(character)}
    if len(wearers) == len(COLOURS):
        wearers = {}
    face = replace(character_face(character), picture="")
    return [
        Swatch(replace(face, colour=id), label, id == face.colour, wearers.get(id, ""))
        for id, label in COLOURS.items()
    ]
