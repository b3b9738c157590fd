"""Derived values. Modifiers cascade: attributes first, then what is computed from them."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from rules.dots import picks
from rules.dots.entries import ATOUTS, ATTRIBUTS, COMPETENCES
from rules.memory import remembered, steady
from rules.modifiers import Effect, Modifier, modified, terms_for
from rules.orpheus import afflictions
from rules.orpheus.entries import ARMES, HORREURS, SOUILLURES, Horreur, Weapon
from rules.orpheus.state import OrpheusBook, OrpheusSheet
from rules.values import Term, Value
from rules.wounds import Track

MEDITATION = "meditation_de_pleine_conscience"


def free_levels(sheet: OrpheusSheet) -> dict[str, int]:
    return {MEDITATION: 1} if sheet.lament == "skimmer" else {}


def level(sheet: OrpheusSheet, atout: str) -> int:
    held = [pick.niveau for pick in sheet.atouts if pick.id == atout]
    return max([*held, free_levels(sheet).get(atout, 0)])


def drawn(sheet: OrpheusSheet, book: OrpheusBook) -> list[Weapon]:
    return [book.get(ARMES, item.arme) for item in sheet.equipement if item.arme and item.degainee]


def _is_dormant(sheet: OrpheusSheet, book: OrpheusBook, atout: str) -> bool:
    """A Lament can change in play, and an atout that is kept for the other one then sleeps."""
    needs = book.get(ATOUTS, atout).requires
    if needs is None:
        return False
    laments = {one.trait for one in (needs, *needs.all)} & {"skimmer", "sleeper"}
    return bool(laments) and sheet.lament not in laments


def sustained(sheet: OrpheusSheet, book: OrpheusBook) -> list[tuple[Horreur, int]]:
    """The Horreurs that are under way, each with its points."""
    held = [one for one in sheet.scene.horreurs if one.id in sheet.horreurs]
    return [(book.get(HORREURS, one.id), one.points) for one in held]


@steady
def effects(sheet: OrpheusSheet, book: OrpheusBook) -> list[Effect]:
    """Those of atouts, manifested Souillures, drawn weapons and lent dots."""
    held = picks.with_free(sheet, free_levels(sheet))
    found = picks.effects([pick for pick in held if not _is_dormant(sheet, book, pick.id)], book)
    sources = [
        (weapon.id, weapon.name, weapon.origin, weapon.modifiers) for weapon in drawn(sheet, book)
    ]
    for shown in sheet.manifestees:
        entry = book.get(SOUILLURES, shown.id)
        moved = ((shown.plus, entry.swap), (shown.moins, -entry.swap))
        swap = tuple(Modifier(target=id, amount=amount) for id, amount in moved if id)
        sources.append((entry.id, entry.name, entry.origin, entry.modifiers + swap))
    for id, name, origin, modifiers in sources:
        found += [Effect(f"{id[:70]}_{n}", name, one, 1, origin) for n, one in enumerate(modifiers)]
    for horreur, points in sustained(sheet, book):
        for n, one in enumerate(horreur.modifiers):
            found.append(
                Effect(f"{horreur.id[:70]}_h{n}", horreur.name, one, points, horreur.origin)
            )
    found += afflictions.effects(sheet.scene.atteintes, book.rulings)
    changes = [(loan.source, loan.trait, loan.points) for loan in sheet.scene.prets]
    if lost := sheet.scene.endurance_perdue:
        changes.append(("Épuisement", "endurance", -lost))
    return found + [Effect(id, name, Modifier(target=id, amount=n)) for name, id, n in changes]


def amount(sheet: OrpheusSheet, book: OrpheusBook, target: str) -> int:
    return sum(term.amount for term in terms_for(effects(sheet, book), target))


@steady
def attributes(sheet: OrpheusSheet, book: OrpheusBook) -> dict[str, Value]:
    """Each attribute as it stands now."""
    return attributes_with(sheet, book, effects(sheet, book))


def attributes_with(
    sheet: OrpheusSheet, book: OrpheusBook, active: list[Effect]
) -> dict[str, Value]:
    return {
        trait.id: modified(
            Value.of(trait.name, [Term(trait.name, sheet.attribut(trait.id))]), active, trait.id
        ).at_least(1)
        for trait in book.all(ATTRIBUTS)
    }


def skill(sheet: OrpheusSheet, book: OrpheusBook, id: str) -> Value:
    """A skill as it stands now."""
    return _skills(sheet, book)(id)


@steady
def _skills(sheet: OrpheusSheet, book: OrpheusBook) -> Callable[[str], Value]:
    return cache(partial(skill_with, sheet, book, effects(sheet, book)))


def skill_with(sheet: OrpheusSheet, book: OrpheusBook, active: list[Effect], id: str) -> Value:
    trait = book.get(COMPETENCES, id)
    value = modified(Value.of(trait.name, [Term(trait.name, sheet.competence(id))]), active, id)
    if trait.group == "mental":
        value = modified(value, active, "competences_mentales")
    return value.at_least(0)


def shields(sheet: OrpheusSheet, book: OrpheusBook) -> list[Term]:
    held = drawn(sheet, book) if sheet.tour.bouclier_leve else []
    return [Term(weapon.name, weapon.size, weapon.origin) for weapon in held if weapon.shield]


@steady
def derived(sheet: OrpheusSheet, book: OrpheusBook) -> dict[str, Value]:
    return derived_with(sheet, book, effects(sheet, book))


def derived_with(sheet: OrpheusSheet, book: OrpheusBook, active: list[Effect]) -> dict[str, Value]:
    ratings = attributes_with(sheet, book, active)
    now = {id: Term(value.label, value.total) for id, value in ratings.items()}

    def value(id: str, label: str, *terms: Term, floor: int = 0) -> Value:
        result = modified(Value.of(label, terms), active, id).at_least(floor)
        for cap in terms_for(active, f"{id}_maximale"):
            result = result.forced(min(result.total, cap.amount), cap.label, cap.origin)
        return sheet.settle(id, result)

    taille = value("taille", "Taille", Term("Taille humaine", 5), floor=1)
    low, high = sorted((now["dexterite"], now["astuce"]), key=lambda term: term.amount)
    lower = Term(
        low.label, low.amount, text=f"{low.label} {low.amount} (≤ {high.label} {high.amount})"
    )
    sports = Term("Sports", skill_with(sheet, book, active, "sports").total)
    defense = value("defense", "Défense", lower, sports, *shields(sheet, book))
    if sheet.tour.assomme:
        defense = defense.forced(0, "Sans connaissance")
    weapons = [Term(w.name, w.initiative, w.origin) for w in drawn(sheet, book) if w.initiative]
    initiative = value(
        "initiative", "Initiative", now["dexterite"], now["calme"], *weapons, floor=-99
    )
    stride = Term("", book.rulings.base_vitesse)
    vitesse = value("vitesse", "Vitesse", now["force"], now["dexterite"], stride)
    armure = value("armure", "Armure")
    return {
        "vitalite": Value.of("Vitalité", [Term("Niveau", sheet.vitalite)]),
        "rancoeur": Value.of("Rancœur", [Term("Niveau", sheet.rancoeur_niveau)]),
        "volonte": value("volonte", "Volonté", now["determination"], now["calme"]),
        "taille": taille,
        "sante": value("sante", "Santé", now["endurance"], Term("Taille", taille.total), floor=1),
        "defense": defense.forced(
            max(0, defense.total - sheet.tour.attaques), "Attaques de ce tour"
        ),
        "initiative": initiative,
        "vitesse": replace(vitesse, origin=book.rulings.origin("base_vitesse")),
    } | ({"armure": armure} if armure.terms or armure.conditions else {})


@remembered
def track(sheet: OrpheusSheet, book: OrpheusBook) -> Track:
    return sheet.track(derived(sheet, book)["sante"].total)


def volonte(sheet: OrpheusSheet, book: OrpheusBook) -> tuple[int, int]:
    """Points left, and the niveau."""
    niveau = derived(sheet, book)["volonte"].total
    return max(0, niveau - sheet.volonte_depensee), niveau


@remembered
def wound_terms(sheet: OrpheusSheet, book: OrpheusBook) -> list[Term]:
    """The wound penalty, then what eases it."""
    terms = [
        Term("Blessures", track(sheet, book).penalty),
        Term("Douleur", -bool(sheet.tour.douleur)),
    ]
    reliefs = terms_for(effects(sheet, book), "blessures")
    if sheet.tour.sans_blessures:
        reliefs.append(Term("Volonté contre la douleur", 99))
    for relief in reliefs:
        left = -sum(term.amount for term in terms)
        terms.append(Term(relief.label, min(relief.amount, left), relief.origin))
    return [term for term in terms if term.amount]


def wound_penalty(sheet: OrpheusSheet, book: OrpheusBook) -> int:
    return sum(term.amount for term in wound_terms(sheet, book))


def abattu(sheet: OrpheusSheet, book: OrpheusBook) -> bool:
    endurance = attributes(sheet, book)["endurance"].total
    serious = sheet.letal + sheet.aggrave
    if book.rulings.abattu == "faq":
        return serious > endurance or sheet.contondant > 2 * endurance
    return serious > 0 or sheet.contondant > endurance


def dying(sheet: OrpheusSheet, book: OrpheusBook) -> bool:
    """Every box is létal or worse, and nobody has stopped the bleeding."""
    return sheet.letal + sheet.aggrave >= track(sheet, book).boxes and not sheet.stabilise


def dead(sheet: OrpheusSheet, book: OrpheusBook) -> bool:
    return sheet.aggrave >= track(sheet, book).boxes


def highest_vitalite(sheet: OrpheusSheet) -> int:
    """The highest niveau. Points may exceed it."""
    return 15 if level(sheet, "lumineux") else 10
