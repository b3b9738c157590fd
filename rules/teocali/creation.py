"""Creation: its steps, the budgets that a table may set, and the ranges that always hold."""

from pathlib import Path

from rules.budgets import Budget
from rules.concepts import Leaning, lean, load
from rules.game import Step
from rules.teocali import derived
from rules.teocali.acquis import set_level, skills
from rules.teocali.entries import HELD_ARMES, HELD_GRACES
from rules.teocali.rulings import ASPECT_NAMES
from rules.teocali.state import MAX_ACQUIS, MAX_ASPECT, TeocaliBook, TeocaliScene, TeocaliSheet
from rules.text import slug
from rules.values import Problem

CONCEPTS = tuple(one.name for one in load(Path(__file__).parent))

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


_ASPECT_DRAWS = {"core": (6, 7), "liked": (5, 6), "other": (3, 4, 5)}
_ACQUIS_DRAWS: dict[str, tuple[int, ...]] = {
    "core": (3, 3, 4),
    "liked": (2, 2, 3),
    "other": (1, 1, 2),
}


def _draw(leaning: Leaning, id: str, draws: dict[str, tuple[int, ...]]) -> int:
    if id in leaning.core:
        return leaning.dice.pick(draws["core"])
    return leaning.dice.pick(draws["liked" if leaning.favoured([id]) else "other"])


def _leaning(scene: TeocaliScene) -> Leaning:
    sheet, book = scene.sheet, scene.book
    # Only what stands out says something of the character: an Aspect at 3 is a weakness.
    spent = {id: level - 4 for id, level in sheet.aspects.items()}
    spent |= {slug(one.name): one.level - 1 for one in skills(sheet, book).values()}
    facts = derived.facts(sheet, book)
    leaning = lean(scene.dice, scene.game.concepts, sheet.concept, facts, spent)
    if not set(leaning.core) & set(ASPECT_NAMES):
        leaning.insist(leaning.prefer(list(ASPECT_NAMES)))
    # An Acquis that a table or a player has named is known by that name.
    for id, one in skills(sheet, book).items():
        if slug(one.name) in leaning.core:
            leaning.insist(id)
        elif leaning.favoured([slug(one.name)]):
            leaning.favour(id)
    return leaning


def complete(scene: TeocaliScene) -> None:
    """With no budget, only what is still unset is drawn, near the kit's examples."""
    sheet, book, leaning = scene.sheet, scene.book, _leaning(scene)
    left = {budget.field: budget.left for budget in budgets(sheet, book)}
    aspects = {id: sheet.ceiling(id) for id in ASPECT_NAMES}
    if "aspects" in left:
        # An Aspect left at 0 would start a crise at its first loss.
        even = Leaning(scene.dice, core=list(aspects))
        floor = min(left["aspects"], sum(max(0, 2 - level) for level in aspects.values()))
        aspects = even.spread(aspects, floor, lambda id: 2, good=2)
        aspects = leaning.spread(aspects, left["aspects"] - floor, lambda id: MAX_ASPECT, good=6)
    else:
        unset = [id for id in aspects if id not in sheet.aspects]
        aspects |= {id: _draw(leaning, id, _ASPECT_DRAWS) for id in unset}
    scene.update(
        aspects=aspects,
        concept=sheet.concept or leaning.name,
        principes=sheet.principes or leaning.idea("principes"),
    )

    known = skills(sheet, book)
    levels = {id: one.level for id, one in known.items()}
    if "acquis" in left:
        levels = leaning.spread(levels, left["acquis"], lambda id: MAX_ACQUIS, good=3)
    else:
        unset = [id for id, one in known.items() if not one.own and id not in sheet.acquis]
        levels |= {id: _draw(leaning, id, _ACQUIS_DRAWS) for id in unset}
    for id, level in levels.items():
        set_level(scene, known[id], level)

    for _ in range(left.get("graces", 0)):
        facts = derived.facts(scene.sheet, book)
        available = HELD_GRACES.available(scene.sheet, book)
        if legal := [one.id for one in available if not one.requires or one.requires.met(facts)]:
            HELD_GRACES.take(scene, leaning.pick(legal))
