"""What Solomon Kane's templates need, page by page."""

from typing import Any

from django.utils.functional import SimpleLazyObject

from rules.kane import creation, derived
from rules.kane.dice import odds
from rules.kane.entries import HELD, TRAITS
from rules.kane.fighter import Fighter
from rules.kane.rolls import Attempt, card
from rules.kane.rulings import DERIVED_NAMES, KaneRulings
from rules.kane.state import KaneScene, KaneSheet
from rules.modifiers import aimed_at
from sheets.characters import grants

Context = dict[str, Any]


def card_actions(scene: KaneScene) -> list[tuple[str, str]]:
    return _card_actions(scene.sheet)


def context(page: str, scene: KaneScene) -> Context:
    if page == "table":
        return {"assumed": grants.assumed(scene), "recipes": _recipes(scene.rulings)}
    if page == "carte":
        return _trackers(scene) | {
            "card_actions": _card_actions(scene.sheet),
            "modifiers": grants.modifiers(scene),
        }
    if page == "jeu":
        return _trackers(scene) | {
            "dice_origin": scene.rulings.origin("des"),
            "tests": lambda: _tests(scene),
            "avantages": SimpleLazyObject(lambda: grants.holding(scene, HELD, "avantage")),
        }
    if page == "progression":
        return _sheet(scene) | grants.advancement(scene)
    return _sheet(scene) if page == "fiche" or page.startswith("creation/") else {}


def _recipes(rulings: KaneRulings) -> tuple[tuple[str, str, str], ...]:
    test = "Un test", f"{rulings.des}, sans dépasser la valeur", rulings.origin("des")
    return test, *(
        (name, derived.recipe(rulings, id), derived.recipe_origin(rulings, id))
        for id, name in DERIVED_NAMES.items()
    )


def _card_actions(sheet: KaneSheet) -> list[tuple[str, str]]:
    if sheet.standing:
        return [("encaisser", "Encaisser"), ("test", "Test"), ("prise", "Prise")]
    return [] if sheet.mort or sheet.epargne else [("mort_certaine", "Coup de grâce")]


def _trackers(scene: KaneScene) -> Context:
    gauges = {gauge.id: gauge for gauge in scene.game.gauges(scene.sheet, scene.book)}
    values = derived.testable(scene.sheet, scene.book)
    origins = {value.origin for value in values.values()}
    on_destin = aimed_at(HELD.effects(scene.sheet, scene.book), {"destin"})
    return gauges | {
        "values": values,
        "destin_origin": derived.reserve(scene.sheet, scene.book).origin,
        "destin_sources": " · ".join(one.phrase for one in on_destin if one.figure),
        "formulas": next((one for one in ("assumed", "house") if one in origins), "published"),
    }


def _tests(scene: KaneScene) -> list[Context]:
    fighter, dice = Fighter(scene), scene.rulings.des
    values = fighter.values()
    cards = [card(fighter, Attempt(valeur=id), values) for id in values]
    return [
        {
            "id": one.id,
            "target": one.target,
            "chance": odds(one.target.total, dice).success,
            "sources": " · ".join(effect.phrase for effect in one.effects if effect.figure),
        }
        for one in cards
    ]


def _sheet(scene: KaneScene) -> Context:
    sheet, book = scene.sheet, scene.book
    low, high = creation.trait_range(sheet, book)
    current = derived.traits(sheet, book)
    return {
        "traits": [
            {"entry": one, "rating": derived.rating(sheet, book, one.id), "value": current[one.id]}
            for one in book.all(TRAITS)
        ],
        "levels": range(low, high + 1),
        "highest": high,
        "avantages": grants.holding(scene, HELD, "avantage"),
        "concepts": creation.CONCEPTS,
        "patries": creation.PATRIES,
        "dice_origin": scene.rulings.origin("des"),
        "assumed": grants.assumed(scene),
    }
