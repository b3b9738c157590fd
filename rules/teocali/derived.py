"""Initiative, and what Grâces and weapons change."""

from rules.modifiers import Effect, modified
from rules.teocali.acquis import skills
from rules.teocali.entries import ACQUIS, HELD_ARMES, HELD_GRACES, Grace
from rules.teocali.rulings import ASPECT_NAMES, TeocaliRulings
from rules.teocali.state import TeocaliBook, TeocaliSheet
from rules.values import Fact, Facts, Term, Value


def targets(book: TeocaliBook) -> dict[str, str]:
    tested = {entry.id: entry.name for entry in book.all(ACQUIS)} | ASPECT_NAMES
    dice = {id: f"Dés : {name}" for id, name in tested.items()}
    return {"initiative": "Initiative", "tests": "Dés : tous les tests"} | dice


def effects(sheet: TeocaliSheet, book: TeocaliBook) -> list[Effect]:
    return HELD_GRACES.effects(sheet, book) + HELD_ARMES.effects(sheet, book)


def initiative(sheet: TeocaliSheet, book: TeocaliBook) -> Value:
    moving = skills(sheet, book).get("se_deplacer")
    terms = [Term(ASPECT_NAMES[id], sheet.current(id)) for id in ("corps", "sens")]
    terms += [Term(moving.name, moving.level)] if moving else []
    value = modified(Value.of("Initiative", terms), effects(sheet, book), "initiative")
    return sheet.settle("initiative", value)


def cost(grace: Grace, rulings: TeocaliRulings) -> int:
    return grace.puissance if rulings.cout_grace == "puissance" else 1


def facts(sheet: TeocaliSheet, book: TeocaliBook) -> Facts:
    """Aspects count at their starting value, so that a loss never breaks a prerequisite."""
    found = {id: Fact(name, sheet.ceiling(id), "Aspects") for id, name in ASPECT_NAMES.items()}
    found["oa"] = Fact("Réserve d’Oa", sheet.oa, "Grâces")
    for id, one in skills(sheet, book).items():
        found.setdefault(id, Fact(one.name, one.level, "Acquis"))
    for held in (HELD_GRACES, HELD_ARMES):
        for id, fact in held.facts(sheet, book).items():
            found.setdefault(id, fact)
    return found
