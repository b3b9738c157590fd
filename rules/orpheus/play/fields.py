"""Options that several forms offer."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.catalogue import Entry, Kind
from rules.dots.entries import ATTRIBUTS, COMPETENCES
from rules.errors import Refusal
from rules.forms import Choice, Notice, Option
from rules.orpheus import situation
from rules.orpheus.state import OrpheusScene
from rules.text import suggestion


def options(labels: Mapping[Any, str]) -> list[Option]:
    return [Option(str(id), label) for id, label in labels.items()]


def attributes(scene: OrpheusScene) -> list[Option]:
    values = {one.id: situation.trait(scene, one.id) for one in scene.book.all(ATTRIBUTS)}
    return [
        Option(id, v.label, figure=str(v.total), group=ATTRIBUTS.label) for id, v in values.items()
    ]


def skills(scene: OrpheusScene) -> list[Option]:
    sheet, book = scene.sheet, scene.book
    return [
        Option(
            s.id,
            s.name,
            "",
            str(situation.trait(scene, s.id).total),
            COMPETENCES.label,
            s.origin,
        )
        for s in book.catalogue.all(COMPETENCES, hidden=True)
        if not s.hidden or sheet.competence(s.id)
    ]


def trait(scene: OrpheusScene, id: str) -> Entry:
    """An attribute or a skill."""
    catalogue = scene.book.catalogue
    if found := catalogue.find(ATTRIBUTS, id) or catalogue.find(COMPETENCES, id):
        return found
    known = [one.id for kind in (ATTRIBUTS, COMPETENCES) for one in catalogue.all(kind)]
    raise Refusal(f"Trait inconnu : « {id} ».{suggestion(id, known)}")


def pick_one(name: str, label: str, options: Sequence[Option]) -> Choice:
    """A choice that changes a sheet starts empty, unless there is nothing else to choose."""
    return Choice(name, label, options=options, style="list" if len(options) > 1 else "buttons")


def picked(value: str, options: Sequence[Option], refusal: str) -> str:
    """The value of a `pick_one`."""
    if value:
        return value
    if len(options) != 1:
        raise Refusal(refusal)
    return options[0].value


def allies(scene: OrpheusScene) -> Choice:
    if not (others := scene.allies()):
        raise Refusal("Il faut un autre personnage en jeu à la même table.")
    return pick_one("cible", "À qui ?", [Option(one.id, one.name) for one in others])


def ally(scene: OrpheusScene, id: str) -> OrpheusScene:
    return scene.ally(picked(id, allies(scene).options, "Choisissez qui en profite."))


def owned(scene: OrpheusScene, kind: Kind[Entry], id: str) -> str:
    """The id of one of the sheet's Horreurs or Souillures; the first, before any choice."""
    held: tuple[str, ...] = getattr(scene.sheet, kind.id)
    if not held:
        raise Refusal(f"La fiche ne porte aucune {kind.singular}.")
    entry = scene.book.get(kind, id or held[0])
    if entry.id not in held:
        raise Refusal(f"{entry.name} n’est pas sur la fiche.")
    return entry.id


def among_owned(label: str, options: Sequence[Option]) -> Choice:
    """Buttons while they fit a phone's width, then a menu."""
    return Choice("id", label, options=options, style="menu" if len(options) > 3 else "buttons")


def surplus(scene: OrpheusScene) -> Notice:
    """What becomes of Vitalité taken beyond the niveau."""
    verb = "peut dépasser" if scene.rulings.vol_depasse else "s’arrête à"
    text = f"La Vitalité ainsi gagnée {verb} votre niveau."
    return Notice(text, origin=scene.rulings.origin("vol_depasse"))
