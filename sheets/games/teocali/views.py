"""What Teocali's templates need, page by page."""

from typing import Any

from rules.teocali import creation
from rules.teocali.acquis import skills, unnamed
from rules.teocali.aspects import tabou_names, tabous
from rules.teocali.entries import ASPECTS, HELD_ARMES, HELD_GRACES
from rules.teocali.graces import summary
from rules.teocali.rolls import Attempt, opening
from rules.teocali.state import MAX_ACQUIS, MAX_ASPECT, TeocaliScene, TeocaliSheet
from sheets.characters import grants

Context = dict[str, Any]
_CARD_ACTIONS = [("degats", "Dégâts"), ("evenement", "Gain ou perte")]
_DRAWN_OA = 20
"""Past two rows of pips, the figure alone is easier to read."""


def card_actions(scene: TeocaliScene) -> list[tuple[str, str]]:
    return _CARD_ACTIONS


def context(page: str, scene: TeocaliScene) -> Context:
    if page == "table":
        return _lists(scene, TeocaliSheet()) | {
            "unnamed_tabous": not all(tabou_names(scene.rulings))
        }
    if page == "carte":
        return _trackers(scene) | {
            "card_actions": _CARD_ACTIONS,
            "modifiers": grants.modifiers(scene),
        }
    if page == "jeu":
        return _trackers(scene) | {"rolls": lambda: _rolls(scene)}
    if page == "progression":
        return _sheet(scene) | grants.advancement(scene)
    return _sheet(scene) if page == "fiche" or page.startswith("creation/") else {}


def _trackers(scene: TeocaliScene) -> Context:
    gauges = {gauge.id: gauge for gauge in scene.game.gauges(scene.sheet, scene.book)}
    return {
        "aspects": [(one, gauges[one.id]) for one in scene.book.all(ASPECTS)],
        "oa_shape": "square" if scene.sheet.oa <= _DRAWN_OA else "",
    }


def _rolls(scene: TeocaliScene) -> Context:
    sheet, book = scene.sheet, scene.book
    known = skills(sheet, book)
    # The kit names Invoquer, but not the Aspect that goes with it.
    origins = {"invoquer": scene.rulings.origin("aspect_grace")}
    return {
        "tests": [
            (one, origins.get(id, one.origin), opening(scene, Attempt(acquis=id), known))
            for id, one in known.items()
        ],
        "invocations": [
            (one, summary(one), opening(scene, Attempt(grace=one.id), known))
            for one in HELD_GRACES.all(sheet, book)
        ],
        "attacks": [
            (one, summary(one), opening(scene, Attempt(), known))
            for one in HELD_ARMES.all(sheet, book)
        ],
        "unnamed": unnamed(sheet, book),
    }


def _lists(scene: TeocaliScene, sheet: TeocaliSheet) -> Context:
    return {
        "acquis": list(skills(sheet, scene.book).values()),
        "unnamed": unnamed(sheet, scene.book),
        "tabous": tabous(scene.rulings),
        "assumed": grants.assumed(scene),
    }


def _sheet(scene: TeocaliScene) -> Context:
    shared = skills(TeocaliSheet(), scene.book)
    return {
        **_trackers(scene),
        **_lists(scene, scene.sheet),
        "shared_acquis": list(shared),
        "levels": range(MAX_ASPECT + 1),
        "highest_acquis": MAX_ACQUIS,
        "graces": grants.holding(scene, HELD_GRACES, "grace", summary),
        "armes": grants.holding(scene, HELD_ARMES, "arme", summary),
        "concepts": creation.CONCEPTS,
    }
