"""Favourite rolls: an attribute, with a skill or a second attribute."""

from rules.actions import Actions, Args
from rules.book import Book
from rules.dots.base import DotScene
from rules.dots.entries import ATTRIBUTS, COMPETENCES
from rules.dots.state import DotRulings, Favourite, listed, without
from rules.state import Id

actions = Actions()

_USUAL = {"physique": "dexterite", "mental": "intelligence", "social": "presence"}


def usual_attribute(book: Book[DotRulings], second: str) -> str:
    """The attribute that a roll starts on when only its second trait was tapped."""
    skill = book.catalogue.find(COMPETENCES, second)
    return _USUAL[skill.group] if skill else "astuce"


def favourite(book: Book[DotRulings], name: str, first: str, second: str = "") -> Favourite:
    """Without a name, it is called after its traits."""
    traits, data = [book.get(ATTRIBUTS, first)], {}
    if second:
        attribute = book.catalogue.find(ATTRIBUTS, second)
        traits.append(attribute or book.get(COMPETENCES, second))
        data["second" if attribute else "competence"] = traits[1].id
    name = name or " + ".join(trait.name for trait in traits)[:120]
    return Favourite.parse(data | {"nom": name, "attribut": traits[0].id})


class Which(Args):
    """An item of one of the sheet's lists."""

    ref: Id


@actions.add("retirer_favori", topic="fiche")
def forget(scene: DotScene, args: Which) -> str:
    old = listed(scene.sheet.favoris, args.ref)
    scene.update(favoris=without(scene.sheet.favoris, old.ref))
    return f"{scene.name} retire le jet favori {old.nom}"
