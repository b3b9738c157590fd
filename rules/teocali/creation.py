"""Creation: its steps, the budgets that a table may set, and the ranges that always hold."""

from collections.abc import Callable

from rules.budgets import Budget
from rules.game import Step
from rules.teocali import derived
from rules.teocali.acquis import set_level, skills
from rules.teocali.entries import HELD_ARMES, HELD_GRACES
from rules.teocali.rulings import ASPECT_NAMES
from rules.teocali.state import MAX_ACQUIS, MAX_ASPECT, TeocaliBook, TeocaliScene, TeocaliSheet
from rules.text import slug
from rules.values import Problem

CONCEPTS = (
    "Sentinelle des hautes terres",
    "Guide des marais",
    "Mémoire des anciens",
    "Porte-parole du conseil",
    "Interprète des songes",
    "Pilote de pirogue",
)

STEPS = (
    Step(
        "identite",
        "Identité",
        "Qui fait face aux Conquérants ?",
        "Un nom, une tribu, et des principes qui nourrissent l’Âme.",
        ("tribu", "concept", "principes"),
    ),
    Step(
        "aspects",
        "Aspects",
        "Fixez ses Aspects",
        "Ils donnent des dés, et s’usent en jeu.",
        ("aspects",),
    ),
    Step(
        "acquis",
        "Acquis",
        "Fixez ses Acquis",
        "Ce qui s’apprend, et ne se perd jamais.",
        ("acquis",),
    ),
    Step(
        "graces",
        "Grâces",
        "Donnez-lui Grâces et armes",
        "Les Grâces puisent dans une réserve d’Oa.",
        ("graces", "oa", "armes"),
    ),
)


def budgets(sheet: TeocaliSheet, book: TeocaliBook) -> list[Budget]:
    """Only those that the table has set."""
    rulings = book.rulings
    aspects = sum(map(sheet.ceiling, ASPECT_NAMES))
    acquis = sum(max(0, one.level - 1) for one in skills(sheet, book).values())
    graces = len(HELD_GRACES.all(sheet, book))

    def points(field: str, label: str, spent: int, total: int, noun: str) -> Budget:
        nouns = f"point {noun} dépensé", f"points {noun} dépensés"
        return Budget(field, label, spent, total, *nouns, origin="house")

    chosen = "Grâce choisie", "Grâces choisies"
    possible = [
        points("aspects", "Aspects", aspects, rulings.points_aspects, "d’Aspect"),
        points("acquis", "Acquis", acquis, rulings.points_acquis, "d’Acquis"),
        Budget("graces", "Grâces", graces, rulings.nombre_graces, *chosen, False, "house"),
    ]
    return [budget for budget in possible if budget.total]


def problems(sheet: TeocaliSheet, book: TeocaliBook) -> list[Problem]:
    known, limit = skills(sheet, book).values(), book.rulings.nombre_acquis
    found = []
    for id, name in ASPECT_NAMES.items():
        level = sheet.ceiling(id)
        if level > MAX_ASPECT:
            message = f"{name} à {level} : un Aspect va de 0 à {MAX_ASPECT}."
            found.append(Problem("aspects", message, f"range:{id}:{level}"))
    for one in known:
        if not 1 <= one.level <= MAX_ACQUIS:
            message = f"{one.name} à {one.level} : un Acquis va de 1 à {MAX_ACQUIS}."
            # An Acquis is known by its name: its id changes when a table has one of that name.
            found.append(Problem("acquis", message, f"range:{slug(one.name)}:{one.level}"))
    # A table that lists more Acquis has changed the rule; only the sheet's own can break it.
    if len(known) > max(limit, len(skills(TeocaliSheet(), book))):
        message = f"{len(known)} Acquis nommés sur {limit}."
        found.append(Problem("acquis", message, f"count:{len(known)}/{limit}"))
    facts = derived.facts(sheet, book)
    found += HELD_GRACES.problems(sheet, book, facts) + HELD_ARMES.problems(sheet, book, facts)
    if sheet.stage == "creation":
        found += [problem for budget in budgets(sheet, book) for problem in budget.problems()]
    return found


def _scatter(
    levels: dict[str, int], points: int, top: int, pick: Callable[[list[str]], str]
) -> dict[str, int]:
    for _ in range(points):
        if free := [id for id, level in levels.items() if level < top]:
            levels[pick(free)] += 1
    return levels


def complete(scene: TeocaliScene) -> None:
    """With no budget, only what is still unset is drawn, near the kit's examples."""
    sheet, book, pick = scene.sheet, scene.book, scene.dice.pick
    left = {budget.field: budget.left for budget in budgets(sheet, book)}
    aspects = {id: sheet.ceiling(id) for id in ASPECT_NAMES}
    if "aspects" in left:
        aspects = _scatter(aspects, left["aspects"], MAX_ASPECT, pick)
    else:
        aspects |= {id: pick(range(3, 8)) for id in aspects if id not in sheet.aspects}
    scene.update(aspects=aspects, concept=sheet.concept or pick(CONCEPTS))

    known = skills(sheet, book)
    levels = {id: one.level for id, one in known.items()}
    if "acquis" in left:
        levels = _scatter(levels, left["acquis"], MAX_ACQUIS, pick)
    else:
        unset = [id for id, one in known.items() if not one.own and id not in sheet.acquis]
        levels |= {id: pick((1, 1, 2, 2, 3)) for id in unset}
    for id, level in levels.items():
        set_level(scene, known[id], level)

    for _ in range(left.get("graces", 0)):
        facts = derived.facts(scene.sheet, book)
        available = HELD_GRACES.available(scene.sheet, book)
        if legal := [one.id for one in available if not one.requires or one.requires.met(facts)]:
            HELD_GRACES.take(scene, pick(legal))
