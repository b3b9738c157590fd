"""Derived values. Modifiers cascade: attributes first, then what is computed from them."""

from rules.dots import picks
from rules.dots.entries import ATTRIBUTS
from rules.modifiers import Effect, terms_for
from rules.orpheus.state import OrpheusBook, OrpheusSheet
from rules.values import Term, Value
from rules.wounds import Track

MEDITATION = "meditation_de_pleine_conscience"


def free_levels(sheet: OrpheusSheet) -> dict[str, int]:
    return {MEDITATION: 1} if sheet.lament == "skimmer" else {}


def level(sheet: OrpheusSheet, atout: str) -> int:
    held = [pick.niveau for pick in sheet.atouts if pick.id == atout]
    return max([*held, free_levels(sheet).get(atout, 0)])


def effects(sheet: OrpheusSheet, book: OrpheusBook) -> list[Effect]:
    return picks.effects(picks.with_free(sheet, free_levels(sheet)), book)


def attributes(sheet: OrpheusSheet, book: OrpheusBook) -> dict[str, Value]:
    """Each attribute as it stands now."""
    active = effects(sheet, book)
    return {
        trait.id: Value.of(
            trait.name, [Term(trait.name, sheet.attribut(trait.id)), *terms_for(active, trait.id)]
        ).at_least(1)
        for trait in book.all(ATTRIBUTS)
    }


def derived(sheet: OrpheusSheet, book: OrpheusBook) -> dict[str, Value]:
    active = effects(sheet, book)
    now = {id: Term(value.label, value.total) for id, value in attributes(sheet, book).items()}

    def value(id: str, label: str, *terms: Term, floor: int = 0) -> Value:
        return sheet.settle(id, Value.of(label, [*terms, *terms_for(active, id)]).at_least(floor))

    taille = value("taille", "Taille", Term("Taille humaine", 5), floor=1)
    low, high = sorted((now["dexterite"], now["astuce"]), key=lambda term: term.amount)
    lower = Term(
        low.label, low.amount, text=f"{low.label} {low.amount} (≤ {high.label} {high.amount})"
    )
    vitesse = value("vitesse", "Vitesse", now["force"], now["dexterite"], Term("", 5))
    return {
        "vitalite": Value.of("Vitalité", [Term("Niveau", sheet.vitalite)]),
        "rancoeur": Value.of("Rancœur", [Term("Niveau", sheet.rancoeur_niveau)]),
        "volonte": value("volonte", "Volonté", now["determination"], now["calme"]),
        "taille": taille,
        "sante": value("sante", "Santé", now["endurance"], Term("Taille", taille.total), floor=1),
        "defense": value("defense", "Défense", lower, Term("Sports", sheet.competence("sports"))),
        "initiative": value("initiative", "Initiative", now["dexterite"], now["calme"], floor=-99),
        "vitesse": Value(vitesse.label, vitesse.terms, "assumed"),
    }


def track(sheet: OrpheusSheet, book: OrpheusBook) -> Track:
    return sheet.track(derived(sheet, book)["sante"].total)


def volonte(sheet: OrpheusSheet, book: OrpheusBook) -> tuple[int, int]:
    """Points left, and the niveau."""
    niveau = derived(sheet, book)["volonte"].total
    return max(0, niveau - sheet.volonte_depensee), niveau


def wound_penalty(sheet: OrpheusSheet, book: OrpheusBook) -> int:
    return min(0, track(sheet, book).penalty + level(sheet, "bete_de_somme"))


def highest_vitalite(sheet: OrpheusSheet) -> int:
    """The highest niveau. Points may exceed it."""
    return 15 if level(sheet, "lumineux") else 10
