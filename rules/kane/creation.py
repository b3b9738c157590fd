"""Creation: its steps, its budgets and what makes a hero legal."""

from rules.budgets import Budget
from rules.game import Step
from rules.kane.derived import rating
from rules.kane.entries import HELD
from rules.kane.rulings import TRAIT_NAMES
from rules.kane.state import KaneBook, KaneScene, KaneSheet
from rules.text import slug
from rules.values import Fact, Facts, Problem

CONCEPTS = (
    "Bretteur en exil",
    "Corsaire sans navire",
    "Lansquenet en rupture de ban",
    "Mercenaire des Flandres",
    "Médecin de la peste",
    "Cartographe de la Côte d’Or",
)
PATRIES = ("Angleterre", "Écosse", "Espagne", "France", "Flandres", "Gênes", "Saint-Empire")

STEPS = (
    Step(
        "identite",
        "Identité",
        "Qui prend la route ?",
        "Un nom, une patrie, et de quoi se battre, à la fin du XVIᵉ siècle.",
        ("concept", "patrie", "equipement"),
    ),
    Step(
        "traits",
        "Traits",
        "Répartissez ses Traits",
        "Tout le reste en découle.",
        ("traits",),
    ),
    Step(
        "avantages",
        "Avantages",
        "Choisissez ses Avantages",
        "Ce que personne ne fait aussi bien.",
        ("avantages", "destin_accorde"),
    ),
)


def trait_range(sheet: KaneSheet, book: KaneBook) -> tuple[int, int]:
    rulings = book.rulings
    top = rulings.trait_de_base + rulings.points_par_trait
    if sheet.stage == "creation":
        return rulings.trait_de_base, top
    return 1 if sheet.npc else rulings.trait_de_base, max(top, rulings.maximum_trait)


def facts(sheet: KaneSheet, book: KaneBook) -> Facts:
    traits = {id: Fact(name, rating(sheet, book, id), "Traits") for id, name in TRAIT_NAMES.items()}
    return HELD.facts(sheet, book) | traits


def budgets(sheet: KaneSheet, book: KaneBook) -> list[Budget]:
    rulings = book.rulings
    spent = sum(max(0, rating(sheet, book, id) - rulings.trait_de_base) for id in TRAIT_NAMES)
    return [
        Budget(
            "traits",
            "Traits",
            spent,
            rulings.points_traits,
            "point de Trait dépensé",
            "points de Trait dépensés",
            origin=rulings.origin("points_traits"),
        ),
        Budget(
            "avantages",
            "Avantages",
            len(HELD.all(sheet, book)),
            rulings.nombre_avantages,
            "Avantage choisi",
            "Avantages choisis",
            exact=False,
            origin=rulings.origin("nombre_avantages"),
        ),
    ]


def problems(sheet: KaneSheet, book: KaneBook, known: Facts) -> list[Problem]:
    low, high = trait_range(sheet, book)
    found = []
    for id, name in TRAIT_NAMES.items():
        level = rating(sheet, book, id)
        if not low <= level <= high:
            message = f"{name} à {level} : un Trait va de {low} à {high}."
            found.append(Problem("traits", message, f"range:{id}:{level}:{low}-{high}"))
    found += HELD.problems(sheet, book, known)
    if sheet.stage != "creation":
        return found
    found += [problem for budget in budgets(sheet, book) for problem in budget.problems()]
    if sheet.destin_accorde:
        message = "Le Destin de départ ne se modifie qu’en jeu."
        found.append(Problem("destin_accorde", message, "granted"))
    if not book.rulings.avantages_libres:
        for boon in sheet.avantages_libres:
            message = f"{boon.name} n’est pas dans la liste de la table."
            # Its id survives a rewriting and may not survive a file; its name is what was accepted.
            found.append(Problem("avantages", message, f"unlisted:{slug(boon.name) or boon.id}"))
    return found


def complete(scene: KaneScene) -> None:
    book, pick = scene.book, scene.dice.pick
    high = trait_range(scene.sheet, book)[1]
    traits = {id: rating(scene.sheet, book, id) for id in TRAIT_NAMES}
    for _ in range(budgets(scene.sheet, book)[0].left):
        if free := [id for id, level in traits.items() if level < high]:
            traits[pick(free)] += 1
            scene.update(traits=traits)
    scene.update(
        concept=scene.sheet.concept or pick(CONCEPTS), patrie=scene.sheet.patrie or pick(PATRIES)
    )
    for _ in range(budgets(scene.sheet, book)[1].left):
        known = scene.game.facts(scene.sheet, book)
        available = HELD.available(scene.sheet, book)
        if legal := [one.id for one in available if not one.requires or one.requires.met(known)]:
            HELD.take(scene, pick(legal))
