"""Creation: its steps, its budgets and what makes a character legal."""

from collections.abc import Sequence
from typing import Literal

from rules.budgets import Budget
from rules.dots.entries import ATTRIBUTS, COMPETENCES, GROUPS, Group, Trait
from rules.game import Step
from rules.tenebres.entries import GROUP_ORDER
from rules.tenebres.state import TenebresBook, TenebresSheet
from rules.values import Problem

Rated = Literal["attributs", "competences"]
RATED: tuple[Rated, ...] = ("attributs", "competences")
DEAR_DOT = 5

STEPS = (
    Step(
        "identite",
        "Identité",
        "Qui va ouvrir les yeux ?",
        "Quelqu’un d’ordinaire, avec ce qu’il a de meilleur et ce qu’il a de pire.",
        ("concept", "vertu", "vice", "moralite"),
    ),
    Step(
        "attributs",
        "Attributs",
        "Répartissez ses attributs",
        "Chacun part de 1. Le groupe où vous mettez le plus de points devient le principal.",
        ("attributs",),
    ),
    Step(
        "competences",
        "Compétences",
        "Répartissez ses compétences",
        "Là encore, le groupe le mieux pourvu devient le principal.",
        ("competences",),
    ),
    Step(
        "specialites",
        "Spécialités",
        "Précisez ses points forts",
        "Une spécialité ajoute un dé quand elle s’applique.",
        ("specialites",),
    ),
    Step(
        "atouts",
        "Atouts",
        "Choisissez ses atouts",
        "Dons, entraînement, relations : ce sur quoi compter quand la nuit tombe.",
        ("atouts",),
    ),
)


def cost(level: int, book: TenebresBook) -> int:
    """What a rating costs at creation, where dots from the fifth up are dearer."""
    return level + max(0, level - DEAR_DOT + 1) * (book.rulings.cinquieme_point - 1)


def traits(book: TenebresBook, field: Rated, group: Group) -> list[Trait]:
    kind = ATTRIBUTS if field == "attributs" else COMPETENCES
    return [trait for trait in book.catalogue.all(kind, hidden=True) if trait.group == group]


def priorities(
    sheet: TenebresSheet, book: TenebresBook, field: Rated, ties: Sequence[Group] = GROUP_ORDER
) -> dict[Group, Budget]:
    """Each group's budget. The group with the most dots gets the largest, and so on."""
    level, free = (sheet.attribut, 1) if field == "attributs" else (sheet.competence, 0)
    spent = {
        group: sum(cost(level(trait.id), book) - free for trait in traits(book, field, group))
        for group in ties
    }
    sizes = sorted((getattr(book.rulings, f"{field}_{rank}") for rank in (1, 2, 3)), reverse=True)
    totals = dict(zip(sorted(ties, key=lambda group: -spent[group]), sizes, strict=True))
    found = {}
    for group in GROUP_ORDER:
        kind, adjective = ("Attributs", 0) if field == "attributs" else ("Compétences", 1)
        label = f"{kind} {GROUPS[group][adjective].lower()}"
        nouns = f"point dépensé en {label.lower()}", f"points dépensés en {label.lower()}"
        found[group] = Budget(field, label, spent[group], totals[group], *nouns, origin="published")
    return found


def atout_budget(sheet: TenebresSheet, book: TenebresBook) -> Budget:
    spent = sum(cost(pick.niveau, book) for pick in sheet.atouts)
    nouns = "point d’atout dépensé", "points d’atout dépensés"
    return Budget("atouts", "Atouts", spent, book.rulings.points_atouts, *nouns, origin="published")


def budgets(sheet: TenebresSheet, book: TenebresBook) -> list[Budget]:
    specialities = Budget(
        "specialites",
        "Spécialités",
        len(sheet.specialites),
        book.rulings.nombre_specialites,
        "spécialité choisie",
        "spécialités choisies",
        origin="published",
    )
    groups = [budget for field in RATED for budget in priorities(sheet, book, field).values()]
    return [*groups, specialities, atout_budget(sheet, book)]


def problems(sheet: TenebresSheet, book: TenebresBook) -> list[Problem]:
    """The game's own rules; those of budgets, ratings and atouts are checked with the dots."""
    if sheet.stage != "creation":
        return []
    found = [
        Problem(field, f"Il reste à choisir {name}.", "missing")
        for field, name in (("vertu", "une Vertu"), ("vice", "un Vice"))
        if not getattr(sheet, field)
    ]
    start = book.rulings.moralite_depart
    if sheet.moralite != start:
        message = f"Moralité à {sheet.moralite} : on commence à {start}."
        found.append(Problem("moralite", message, f"start:{sheet.moralite}/{start}"))
    return found
