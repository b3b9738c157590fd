"""Creation: its steps, its budgets and what makes a hero legal."""

from pathlib import Path

from rules.budgets import Budget
from rules.concepts import lean, load
from rules.game import Step
from rules.kane.derived import rating
from rules.kane.entries import HELD
from rules.kane.rulings import TRAIT_NAMES
from rules.kane.state import KaneBook, KaneScene, KaneSheet
from rules.text import slug
from rules.values import Fact, Facts, Problem

CONCEPTS = tuple(one.name for one in load(Path(__file__).parent))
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
    book, sheet = scene.book, scene.sheet
    low, high = trait_range(sheet, book)
    traits = {id: rating(sheet, book, id) for id in TRAIT_NAMES}
    spent = {id: level - low for id, level in traits.items()} | dict.fromkeys(sheet.avantages, 2)
    leaning = lean(scene.dice, scene.game.concepts, sheet.concept, facts(sheet, book), spent)
    points = budgets(sheet, book)[0].left
    if points > 0:
        scene.update(traits=leaning.spread(traits, points, lambda id: high, good=high - 1))
    scene.update(
        concept=sheet.concept or leaning.name,
        patrie=sheet.patrie or leaning.idea("patrie", PATRIES),
        equipement=sheet.equipement or leaning.idea("equipement"),
    )
    for _ in range(budgets(scene.sheet, book)[1].left):
        known = scene.game.facts(scene.sheet, book)
        suitable = [
            one.id
            for one in HELD.available(scene.sheet, book)
            # Avantages are optional, and the only built-in one would make every hero a wrestler.
            if (one.origin == "house" or leaning.favoured([one.id]))
            and (not one.requires or one.requires.met(known))
        ]
        if suitable:
            HELD.take(scene, leaning.prefer(suitable))
