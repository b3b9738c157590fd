"""What a defined game's templates need, page by page."""

from typing import Any

from django.utils.functional import SimpleLazyObject

from rules.atelier import steps
from rules.blocks import budgeting, layout, purchases
from rules.blocks.reader import Reader
from rules.blocks.viewing import Viewer
from rules.scene import Scene

Context = dict[str, Any]


def context(page: str, scene: Scene[Any, Any]) -> Context:
    reader = Reader.of(scene)
    if page == "carte":
        return {"items": tuple(layout.card(reader))}
    if page == "jeu":
        return {"sections": SimpleLazyObject(lambda: layout.sections(reader, "play"))}
    if page == "fiche":
        return {"sections": layout.sections(reader, "sheet")}
    if page == "progression":
        return _advancement(reader)
    if page.startswith("creation/"):
        return _step(reader, page.removeprefix("creation/"))
    return {}


def _step(reader: Reader, id: str) -> Context:
    definition = reader.definition
    found: Context = {"creating": True, "sections": layout.sections(reader, "sheet")}
    for plan, step in zip(steps.planned(definition), reader.game.steps, strict=True):
        if step.id == id:
            found["items"] = layout.items(Viewer(reader), definition.named(plan.blocks))
            found["draws"] = [
                {"budget": one.budget, "values": one.values()}
                for one in budgeting.in_force(reader)
                if one.budget.kind == "dice" and budgeting.field_of(one.budget) in step.fields
            ]
    return found


def _advancement(reader: Reader) -> Context:
    viewer, definition = Viewer(reader), reader.definition
    currencies = definition.named(dict.fromkeys(one.currency for one in definition.purchases))
    return {
        "items": layout.items(viewer, currencies),
        "shops": [(one, purchases.quotes(reader, one)) for one in definition.purchases],
        "bought": reader.sheet.block_purchases[::-1],
    }
