"""Conditional modifiers on Initiative: their tick boxes, and what the ticked ones add."""

from collections.abc import Container, Iterable
from typing import Annotated, Any

from rules.forms import Checks, Option, Part
from rules.modifiers import Effect, with_ticked
from rules.records import Sheet
from rules.scene import Scene
from rules.state import Line, Short
from rules.values import Value

AnyScene = Scene[Sheet, Any]
Ticked = Annotated[tuple[Line, ...], Short]
"""The type of the argument `options`."""


def tick_boxes(scene: AnyScene, fighters: Iterable[str], hint: str = "") -> list[Part]:
    options = []
    for id in fighters:
        one: AnyScene = Scene(scene.draft, id)
        for key, effect in _offered(one).items():
            label, when = f"{one.name} : {effect.source}", effect.modifier.when
            options.append(Option(key, label, when, effect.figure, origin=effect.origin))
    if not options:
        return []
    return [Checks("options", "Selon la situation", hint, options)]


def with_options(scene: AnyScene, initiative: Value, ticked: Container[str]) -> Value:
    """The subject's initiative, with those of the ticked boxes that are its own."""
    effects = [effect for key, effect in _offered(scene).items() if key in ticked]
    if not effects:
        return initiative
    # A divisor bears on the sheet's value, and not on a die that the game adds to it.
    base = scene.game.derived(scene.sheet, scene.book).get("initiative", initiative)
    return initiative.plus(*with_ticked(base, effects).terms[len(base.terms) :])


def _offered(scene: AnyScene) -> dict[str, Effect]:
    if scene.find(scene.game.sheet, scene.id) is None:
        return {}  # A short-form NPC has no modifiers.
    return {f"{scene.id}:{one.key}": one for one in scene.game.initiative_options(scene)}
