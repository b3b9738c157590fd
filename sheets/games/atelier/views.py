"""What a defined game's templates need, page by page."""

from typing import Any

from rules.atelier import steps
from rules.blocks import budgeting, layout
from rules.blocks.reader import Reader, definition_of
from rules.blocks.views import Item, TrackerView
from rules.formulas.explaining import typeset
from rules.scene import Scene
from sheets.characters import blocks

Context = dict[str, Any]


def context(page: str, scene: Scene[Any, Any]) -> Context:
    if page.startswith("creation/"):
        return _step(Reader.of(scene), page.removeprefix("creation/"))
    if page == "carte":
        return blocks.context(page, scene) | {"card_actions": card_actions(scene)}
    return blocks.context(page, scene)


def card_actions(scene: Scene[Any, Any]) -> list[tuple[str, str]]:
    return layout.card_actions(definition_of(scene))


def _is_idle(item: Item) -> bool:
    """Whether it says nothing of the character so far."""
    if isinstance(item, TrackerView):
        return item.shared or item.kind != "counter" or not item.value
    return item.shape in ("table", "buttons") or not getattr(item, "rows", True)


def _step(reader: Reader, id: str) -> Context:
    found: Context = {"sections": layout.without(layout.sections(reader), _is_idle)}
    for plan, step in zip(steps.planned(reader.definition), reader.game.steps, strict=True):
        if step.id == id:
            found["items"] = layout.step(reader, plan.blocks)
            found["draws"] = [
                {"budget": one.budget, "dice": typeset(one.budget.dice), "values": one.values()}
                for one in budgeting.in_force(reader)
                if one.budget.kind == "dice" and budgeting.field_of(one.budget) in step.fields
            ]
    return found
