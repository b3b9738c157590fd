"""Creation: its steps, its budgets and what makes a character legal."""

from collections import Counter

from rules.budgets import Budget
from rules.dots import picks
from rules.dots.entries import ATTRIBUTS, COMPETENCES
from rules.game import Step
from rules.orpheus.derived import free_levels, highest_vitalite, level
from rules.orpheus.entries import HORREURS, SHADES, SOUILLURES, Horreur
from rules.orpheus.state import OrpheusBook, OrpheusSheet
from rules.text import count, listing, of
from rules.values import Problem

FORMATIONS = (("erudition", "occulte", "science"), ("sports", "bagarre", "tir"))
ASPIRATIONS = 3
STARTING_VITALITE = 5
VERTUS = ("Espoir", "Foi", "Justice", "Courage", "Prudence", "Loyauté", "Patience", "Générosité")
VICES = ("Orgueil", "Colère", "Paresse", "Envie", "Pessimisme", "Lâcheté", "Hâte", "Curiosité")

STEPS = (
    Step(
        "identite",
        "Identité",
        "Qui a frôlé la mort ?",
        "Un nom, un métier, et ce qui fait avancer.",
        ("concept", "vertus", "vices", "aspirations"),
    ),
    Step(
        "attributs",
        "Attributs",
        "Répartissez ses attributs",
        "Chacun part de 1.",
        ("attributs",),
    ),
    Step(
        "competences",
        "Compétences",
        "Répartissez ses compétences",
        "Ce que la vie lui a appris, puis ce qu’Orpheus y ajoute.",
        ("competences", "formation", "specialites"),
    ),
    Step(
        "shade",
        "Shade et Lament",
        "Choisissez sa nature",
        "Son tempérament de fantôme, ses Horreurs, sa façon de quitter son corps.",
        ("shade", "approche", "horreurs", "lament", "vitalite"),
    ),
    Step(
        "atouts",
        "Atouts",
        "Choisissez ses atouts",
        "Talents, relations, biens : ce qui sort du lot.",
        ("atouts",),
    ),
    Step(
        "souillures",
        "Souillures",
        "Choisissez ses Souillures",
        "Ce que la Rancœur fait remonter à la surface.",
        ("souillures",),
    ),
)


def budgets(sheet: OrpheusSheet, book: OrpheusBook) -> list[Budget]:
    rulings, free = book.rulings, free_levels(sheet)
    attributs = sum(sheet.attribut(trait.id) - 1 for trait in book.all(ATTRIBUTS))
    offered = sum(1 for id in set(sheet.formation) if sheet.competence(id))
    atouts = sum(pick.niveau - free.get(pick.id, 0) for pick in picks.with_free(sheet, free))

    def points(field: str, label: str, spent: int, total: int, noun: str) -> Budget:
        return Budget(
            field, label, spent, total, f"point {noun} dépensé", f"points {noun} dépensés"
        )

    def chosen(field: str, label: str, total: int, noun: str) -> Budget:
        taken = len(getattr(sheet, field))
        return Budget(field, label, taken, total, f"{noun} choisie", f"{noun}s choisies")

    competences = sum(sheet.competences.values()) - offered
    return [
        points("attributs", "Attributs", attributs, rulings.points_attributs, "d’attribut"),
        points(
            "competences", "Compétences", competences, rulings.points_competences, "de compétence"
        ),
        chosen("specialites", "Spécialités", rulings.nombre_specialites, "spécialité"),
        chosen("horreurs", "Horreurs", rulings.nombre_horreurs, "Horreur"),
        points("atouts", "Atouts", atouts, rulings.points_atouts, "d’atout"),
        chosen("souillures", "Souillures", rulings.nombre_souillures, "Souillure"),
    ]


def skill_cap(sheet: OrpheusSheet, book: OrpheusBook, id: str) -> int:
    if id in sheet.formation and book.rulings.point_offert_depasse:
        return book.rulings.maximum_competence + 1
    return book.rulings.maximum_competence


def anchors(sheet: OrpheusSheet) -> dict[str, int]:
    """How many vertus, vices and aspirations the character has."""
    return {
        "vertus": 2 if level(sheet, "vertueux") else 1,
        "vices": 2 if level(sheet, "ronge_par_le_vice") else 1,
        "aspirations": ASPIRATIONS,
    }


def horreur_obstacle(sheet: OrpheusSheet, book: OrpheusBook, horreur: Horreur) -> str:
    """Why this Horreur is closed to the character; empty if it is open."""
    if not sheet.shade or horreur.id in book.get(SHADES, sheet.shade).horreurs:
        return ""
    for shade in book.catalogue.all(SHADES, hidden=True):
        if horreur.id in shade.horreurs and shade.id == book.rulings.opposite(sheet.shade):
            return f"{shade.name} est l’opposé de sa Shade."
        if horreur.id == shade.horreurs[1] and sheet.stage == "creation":
            return f"À la création, seule la première Horreur {of(shade.name)} est accessible."
    return ""


def problems(sheet: OrpheusSheet, book: OrpheusBook) -> list[Problem]:
    """Orpheus's own rules; those of budgets, ratings and atouts are checked with the dots."""
    found = _nature_problems(sheet, book)
    for kind in (HORREURS, SOUILLURES):
        for id, times in Counter(getattr(sheet, kind.id)).items():
            if times > 1:
                message = f"{book.get(kind, id).name} figure {times} fois."
                found.append(Problem(kind.id, message, f"double:{id}:{times}"))
    top = highest_vitalite(sheet)
    if not 1 <= sheet.vitalite <= top:
        message = f"Vitalité à {sheet.vitalite} : le niveau va de 1 à {top}."
        found.append(Problem("vitalite", message, f"niveau:{sheet.vitalite}/{top}"))
    if sheet.stage == "creation":
        found += _identity_problems(sheet) + _training_problems(sheet, book)
    return found


def _nature_problems(sheet: OrpheusSheet, book: OrpheusBook) -> list[Problem]:
    found = [] if sheet.lament else [Problem("lament", "Il reste à choisir une Lament.", "absent")]
    if not sheet.shade:
        return [Problem("shade", "Il reste à choisir une Shade.", "absent"), *found]
    shade = book.get(SHADES, sheet.shade)
    if sheet.approche not in shade.approches:
        names = listing((book.get(COMPETENCES, id).name for id in shade.approches), "ou")
        message = f"Il faut une Approche {of(shade.name)} : {names}."
        found.append(Problem("approche", message, f"shade:{shade.id}"))
    if shade.horreurs[0] not in sheet.horreurs:
        first = book.get(HORREURS, shade.horreurs[0]).name
        message = f"Il manque {first}, la première Horreur {of(shade.name)}."
        found.append(Problem("horreurs", message, f"premiere:{shade.id}:{shade.horreurs[0]}"))
    for horreur in (book.get(HORREURS, id) for id in sheet.horreurs):
        if obstacle := horreur_obstacle(sheet, book, horreur):
            found.append(Problem("horreurs", f"{horreur.name} : {obstacle}", horreur.id))
    return found


def _identity_problems(sheet: OrpheusSheet) -> list[Problem]:
    found = []
    if not sheet.concept:
        found.append(Problem("concept", "Il reste à écrire un concept.", "absent"))
    for field, wanted in anchors(sheet).items():
        if (written := sum(map(bool, getattr(sheet, field)))) != wanted:
            if written:
                message = f"{count(written, field[:-1])} sur {wanted}."
            else:
                message = f"Il reste à écrire {count(wanted, field[:-1])}."
            found.append(Problem(field, message, f"nombre:{written}/{wanted}"))
    if sheet.vitalite != STARTING_VITALITE:
        message = f"Vitalité à {sheet.vitalite} : on commence à 5."
        found.append(Problem("vitalite", message, f"depart:{sheet.vitalite}"))
    return found


def _training_problems(sheet: OrpheusSheet, book: OrpheusBook) -> list[Problem]:
    found, top = [], book.rulings.maximum_attribut
    for id, rating in sheet.attributs.items():
        if rating > top:
            name = book.get(ATTRIBUTS, id).name
            message = f"{name} à {rating} : {top} au plus à la création."
            found.append(Problem("attributs", message, f"creation:{id}:{rating}/{top}"))
    for id, rating in sheet.competences.items():
        if rating > (cap := skill_cap(sheet, book, id)):
            name = book.get(COMPETENCES, id).name
            message = f"{name} à {rating} : {cap} au plus à la création."
            found.append(Problem("competences", message, f"creation:{id}:{rating}/{cap}"))
    for skills in FORMATIONS:
        if sum(id in skills for id in sheet.formation) != 1:
            names = listing((book.get(COMPETENCES, id).name for id in skills), "ou")
            message = f"Il faut un point offert, et un seul, en {names}."
            found.append(Problem("formation", message, f"groupe:{skills[0]}"))
    for id in sheet.formation:
        name = book.get(COMPETENCES, id).name
        if not any(id in skills for skills in FORMATIONS):
            message = f"Orpheus n’offre pas de point en {name}."
            found.append(Problem("formation", message, f"hors_liste:{id}"))
        elif not sheet.competence(id):
            message = f"{name} est à 0 malgré son point offert."
            found.append(Problem("formation", message, f"zero:{id}"))
    return found
