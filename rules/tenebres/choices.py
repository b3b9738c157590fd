"""Concept, Vertu and Vice, and finishing a draft at random."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.dots import chance
from rules.dots.entries import Group
from rules.state import Id, Label
from rules.tenebres import creation
from rules.tenebres.entries import GROUP_ORDER, VERTUS, VICES
from rules.tenebres.state import TenebresScene
from rules.text import of

actions = Actions()

_CONCEPTS = (
    "Interne aux urgences",
    "Taxi de nuit",
    "Archiviste insomniaque",
    "Flic à bout de course",
    "Antiquaire sans scrupules",
    "Journaliste à la pige",
)


class Write(Args):
    texte: Annotated[Label, Field(title="Concept")] = ""


@actions.add("concept", stage="any", topic="fiche")
def write_concept(scene: TenebresScene, args: Write) -> str:
    scene.update(concept=args.texte)
    return f"Le concept {of(scene.name)} change"


class Choose(Args):
    id: Id


@actions.add("choisir_vertu", stage="any", topic="fiche")
def choose_vertu(scene: TenebresScene, args: Choose) -> str:
    vertu = scene.book.offered(VERTUS, args.id)
    scene.update(vertu=vertu.id)
    return f"{scene.name} a pour Vertu {vertu.name}"


@actions.add("choisir_vice", stage="any", topic="fiche")
def choose_vice(scene: TenebresScene, args: Choose) -> str:
    vice = scene.book.offered(VICES, args.id)
    scene.update(vice=vice.id)
    return f"{scene.name} a pour Vice {vice.name}"


@actions.add("moralite_de_depart", stage="creation", topic="creation")
def reset_moralite(scene: TenebresScene, args: Args) -> str:
    """For a draft begun under another ruling, or reopened after some sins."""
    scene.update(moralite=scene.rulings.moralite_depart)
    return f"{scene.name} repart de la Moralité de départ"


def complete(scene: TenebresScene) -> None:
    book, pick, sheet = scene.book, scene.dice.pick, scene.sheet
    scene.update(
        concept=sheet.concept or pick(_CONCEPTS),
        vertu=sheet.vertu or pick(book.all(VERTUS)).id,
        vice=sheet.vice or pick(book.all(VICES)).id,
        moralite=book.rulings.moralite_depart,
    )
    for field in creation.RATED:
        ties: list[Group] = []
        for _ in GROUP_ORDER:
            ties.append(pick([group for group in GROUP_ORDER if group not in ties]))
        for group, budget in creation.priorities(scene.sheet, book, field, ties).items():
            ids = [trait.id for trait in creation.traits(book, field, group) if not trait.hidden]
            chance.raise_ratings(scene, field, ids, budget.left, lambda id: creation.DEAR_DOT - 1)
    chance.add_specialities(scene, book.rulings.nombre_specialites)
    chance.add_atouts(scene, lambda: creation.atout_budget(scene.sheet, book).left)
