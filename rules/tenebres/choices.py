"""Concept, Vertu and Vice, and finishing a draft at random."""

from itertools import permutations
from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.concepts import Leaning, lean
from rules.dots import chance
from rules.dots.entries import Group
from rules.state import Id, Label
from rules.tenebres import creation
from rules.tenebres.entries import GROUP_ORDER, VERTUS, VICES
from rules.tenebres.state import TenebresScene
from rules.text import of

actions = Actions()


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
    book, sheet, game = scene.book, scene.sheet, scene.game
    spent = chance.spent(sheet)
    spent.update(id for id in (sheet.vertu, sheet.vice) if id)
    leaning = lean(scene.dice, game.concepts, sheet.concept, game.facts(sheet, book), spent)
    scene.update(
        concept=sheet.concept or leaning.name,
        vertu=sheet.vertu or leaning.prefer([one.id for one in book.all(VERTUS)]),
        vice=sheet.vice or leaning.prefer([one.id for one in book.all(VICES)]),
        moralite=book.rulings.moralite_depart,
    )
    for field in creation.RATED:
        for group, points in _points_by_group(scene, field, leaning).items():
            ids = [trait.id for trait in creation.traits(book, field, group) if not trait.hidden]
            chance.raise_ratings(
                scene, field, ids, points, lambda id: creation.DEAR_DOT - 1, leaning
            )
    chance.add_specialities(scene, book.rulings.nombre_specialites, leaning)
    chance.add_atouts(scene, lambda: creation.atout_budget(scene.sheet, book).left, leaning)


def _points_by_group(
    scene: TenebresScene, field: creation.Rated, leaning: Leaning
) -> dict[Group, int]:
    """What each group has left, in the order of the groups that suits the character best.

    A first dot in a group does not make it the main one: any order with room for it will do.
    """
    budgets = creation.priorities(scene.sheet, scene.book, field)
    owed = chance.owed(scene)
    level = scene.sheet.attribut if field == "attributs" else scene.sheet.competence
    appeal, needed = {}, {}
    for group in GROUP_ORDER:
        ids = [trait.id for trait in creation.traits(scene.book, field, group)]
        appeal[group] = sum(leaning.weight(id) for id in ids)
        needed[group] = sum(max(0, owed.get(id, 0) - level(id)) for id in ids)

    def merit(left: dict[Group, int]) -> tuple[int, int, int]:
        overspent = sum(max(0, -points) for points in left.values())
        unmet = sum(max(0, needed[group] - points) for group, points in left.items())
        return -overspent, -unmet, sum(appeal[group] * points for group, points in left.items())

    orders = [
        {group: total - budgets[group].spent for group, total in zip(budgets, totals, strict=True)}
        for totals in permutations(budget.total for budget in budgets.values())
    ]
    best = max(map(merit, orders))
    return scene.dice.pick([left for left in orders if merit(left) == best])
