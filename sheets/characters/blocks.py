"""The context of `templates/blocks/`, for a defined game and for a table's additions alike."""

from typing import Any

from django.utils.functional import SimpleLazyObject

from rules.blocks import layout, market
from rules.blocks.reader import Reader
from rules.blocks.views import Item, SectionView
from rules.scene import Scene

Context = dict[str, Any]


def context(page: str, scene: Scene[Any, Any]) -> Context:
    reader = Reader.of(scene)
    if page == "carte":
        return {"items": tuple(layout.card(reader))}
    if page == "jeu":
        return {"sections": SimpleLazyObject(lambda: layout.sections(reader, "play"))}
    if page == "fiche":
        return {
            "sections": SimpleLazyObject(lambda: layout.sections(reader, "sheet")),
            "whole_sheet": SimpleLazyObject(lambda: _whole_sheet(reader)),
        }
    if page == "progression" and reader.definition.purchases:
        shops = market.shops(reader)
        return {
            "items": market.currencies(reader),
            "shops": shops,
            "searchable": sum(len(shop.deals) for shop in shops) > market.FEW,
            "bought": reader.sheet.block_purchases[::-1],
        }
    return {}


def added(page: str, scene: Scene[Any, Any]) -> Context:
    """On a built-in game, whose steps are its own: a draft's additions are filled in last."""
    reader = Reader.of(scene)
    if page == "jeu":
        return context(page, scene) | {"alerts": reader.game.block_alerts(reader)}
    if page != "creation/relecture":
        return context(page, scene)
    names = [block.name for block in (*reader.definition.groups, *reader.definition.lists)]
    return {"items": layout.step(reader, names)}


def table_panel(scene: Scene[Any, Any]) -> list[Item]:
    return layout.table_panel(Reader.of(scene))


def _whole_sheet(reader: Reader) -> list[SectionView]:
    """For a reader who has no other tab. What the table shares is not the character's to show."""
    shared = {tracker.id for tracker in reader.definition.trackers if tracker.shared}
    return layout.without(layout.sections(reader), lambda item: item.id in shared)
