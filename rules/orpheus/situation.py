"""A character's values at the table: with what the Crucible adds, and the boxes that are ticked."""

from collections.abc import Container
from dataclasses import replace

from rules.dots.entries import ATTRIBUTS, COMPETENCES
from rules.modifiers import Effect, conditional, terms_for
from rules.orpheus import derived
from rules.orpheus.crucible.state import crucible_effects, house_effects
from rules.orpheus.state import OrpheusScene
from rules.values import Value
from rules.wounds import Severity

DEFENSE_SOURCES = {"defense", "dexterite", "astuce", "sports"}
SHEET_ONLY = {
    "volonte",
    "taille",
    "sante",
    "blessures",
    "usage_vitalite",
    "usage_volonte",
}
"""The targets that are worked out from the sheet alone, where the Crucible cannot reach."""
FEEDS_SHEET_ONLY = {"endurance": "sante", "determination": "volonte", "calme": "volonte"}
"""The attributes that the Crucible does change, and the value that does not follow them."""


def effects(scene: OrpheusScene, ticked: Container[str] = ()) -> list[Effect]:
    """The sheet's and the Crucible's. One whose key is `ticked` has lost its condition."""
    found = []
    for effect in derived.effects(scene.sheet, scene.book) + crucible_effects(scene):
        if effect.modifier.when and effect.key in ticked:
            effect = replace(effect, modifier=effect.modifier.but(when=""))
        found.append(effect)
    return found


def values(scene: OrpheusScene, ticked: Container[str] = ()) -> dict[str, Value]:
    """Read Défense and Initiative here. Santé and Volonté must come from `derived`."""
    if not ticked and not crucible_effects(scene):
        return derived.derived(scene.sheet, scene.book)
    return derived.derived_with(scene.sheet, scene.book, effects(scene, ticked))


def trait(scene: OrpheusScene, id: str, ticked: Container[str] = ()) -> Value:
    """An attribute or a skill."""
    sheet, book = scene.sheet, scene.book
    if not ticked and not crucible_effects(scene):
        return derived.attributes(sheet, book).get(id) or derived.skill(sheet, book, id)
    if book.catalogue.find(ATTRIBUTS, id):
        return derived.attributes_with(sheet, book, effects(scene, ticked))[id]
    return derived.skill_with(sheet, book, effects(scene, ticked), id)


def from_crucible(scene: OrpheusScene) -> list[Effect]:
    """Those of the Crucible's house effects that count by themselves."""
    return [one for one in house_effects(scene) if one.modifier.target not in SHEET_ONLY]


def shown_values(scene: OrpheusScene) -> dict[str, Value]:
    """Every derived value as play counts it."""
    own = derived.derived(scene.sheet, scene.book)
    if not from_crucible(scene):
        return own
    return own | {id: value for id, value in values(scene).items() if id not in SHEET_ONLY}


def crucible_ratings(scene: OrpheusScene) -> dict[str, Value]:
    """Every attribute and skill as play counts it; nothing if the Crucible changes none."""
    if not from_crucible(scene):
        return {}
    traits = [*scene.book.all(ATTRIBUTS), *scene.book.all(COMPETENCES)]
    return {one.id: trait(scene, one.id) for one in traits}


def amount(scene: OrpheusScene, target: str, ticked: Container[str] = ()) -> int:
    return sum(term.amount for term in terms_for(effects(scene, ticked), target))


def guards(scene: OrpheusScene, severity: Severity) -> list[Effect]:
    """What changes the damage that a blow of this type does."""
    targets = {"armure", f"degats_{severity}", f"immunite_{severity}"}
    return [effect for effect in effects(scene) if effect.modifier.target in targets]


def damage_options(scene: OrpheusScene, severity: Severity) -> list[Effect]:
    options = [effect for effect in guards(scene, severity) if effect.modifier.when]
    return options + conditional(effects(scene), {"fragilite"})


def defense_options(scene: OrpheusScene) -> list[Effect]:
    """The conditional modifiers of Défense, and of the traits that make it."""
    return conditional(effects(scene), DEFENSE_SOURCES)


def initiative_options(scene: OrpheusScene) -> list[Effect]:
    """The same for Initiative. A divisor of one of its attributes becomes what it takes away."""
    options = conditional(effects(scene), {"initiative"})
    for effect in conditional(effects(scene), {"dexterite", "calme"}):
        id = effect.modifier.target
        gain = trait(scene, id, {effect.key}).total - trait(scene, id).total
        modifier = effect.modifier.but(amount=max(-99, min(gain, 99)), divisor=1, per_level=False)
        options.append(replace(effect, modifier=modifier))
    return options
