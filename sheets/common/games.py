"""What the site asks of a game's Django app."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from typing import Any, Self

from django.apps import AppConfig, apps
from django.http import Http404

from config.environment import TEMPLATES
from rules import registry
from rules.game import AnyGame
from rules.scene import Scene


@dataclass(frozen=True)
class Tab:
    """A page of a sheet, drawn by `games/<game>/<id>.html`."""

    id: str
    label: str
    icon: str


PLAY = Tab("jeu", "Jeu", "d10")
SHEET = Tab("fiche", "Fiche", "sheet")
ADVANCEMENT = Tab("progression", "Progression", "stairs")
JOURNAL = Tab("journal", "Journal", "book")


class GameConfig(AppConfig):
    """A game's app, labelled with its id. It has `models.STORES`, `views.context`, `demo.seed`."""

    default = False
    tabs: tuple[Tab, ...] = (PLAY, SHEET, ADVANCEMENT)
    table_pages: tuple[Tab, ...] = ()
    """Pages that the game's `urls` add under a table's address, for its navigation."""
    tap_fields: frozenset[str] = frozenset()
    """The sheet's fields that steppers and boxes change, and that a `{% part %}` may follow.

    The masthead and `_slip.html` read none of them.
    """

    definition = ""
    """For an app that `playing` has made: a shipped definition's id, or a stored one's digest."""

    @cached_property
    def rules(self) -> AnyGame:
        return registry.of_package(self.label)

    @property
    def key(self) -> str:
        """What a form names it by."""
        return self.definition or self.label

    def playing(self, definition: str, rules: AnyGame) -> Self:
        """The same app, for the game that a definition makes or extends."""
        app = copy(self)
        app.definition, app.rules = definition, rules
        # No part of a built-in game's page reads the trackers that a table adds.
        app.tap_fields = self.tap_fields | {"block_trackers"}
        return app

    def plays_like(self, other: "GameConfig") -> bool:
        """Whether a character of one may sit at a table of the other, whatever their versions."""
        return self.rules.is_like(other.rules)

    def own_stores(self) -> list[Any]:
        """The `Store` of the game's sheet, and of each of its other records."""
        stores: list[Any] = import_module(f"{self.name}.models").STORES
        return stores

    def context(self, page: str, scene: Scene[Any, Any]) -> dict[str, Any]:
        """More context for a tab, a step of creation, `carte` or `table`."""
        found: dict[str, Any] = import_module(f"{self.name}.views").context(page, scene)
        return found

    def card_actions(self, scene: Scene[Any, Any]) -> Sequence[tuple[str, str]]:
        """Each button of a sheet's card. `views.card_actions` spares a fight the card's context."""
        views = import_module(f"{self.name}.views")
        if hasattr(views, "card_actions"):
            return tuple(views.card_actions(scene))
        return tuple(self.context("carte", scene).get("card_actions", ()))

    def seed(self, demo: Any) -> None:
        """Fill the `Demo` with this game's table."""
        import_module(f"{self.name}.demo").seed(demo)

    def optional_template(self, name: str) -> str:
        """The template's name if the game has it, else nothing."""
        return self.template(name) if _exists(self.template(name)) else ""

    def template(self, name: str) -> str:
        return f"games/{self.label}/{name}.html"


@cache
def _exists(template: str) -> bool:
    return (TEMPLATES / template).is_file()


@cache
def installed() -> dict[str, GameConfig]:
    """The built-in games."""
    return {label: app for label, app in packages().items() if label != registry.DEFINED}


@cache
def packages() -> dict[str, GameConfig]:
    """Those, and the app that plays every definition."""
    return {app.label: app for app in apps.get_app_configs() if isinstance(app, GameConfig)}


@cache
def shipped(id: str) -> GameConfig:
    return packages()[registry.DEFINED].playing(id, registry.game(id))


def shelf() -> dict[str, GameConfig]:
    """Every game that comes with Tablée."""
    return installed() | {id: shipped(id) for id in registry.shipped_ids()}


def game_or_404(id: str) -> GameConfig:
    if id in registry.shipped_ids():
        return shipped(id)
    if id not in installed():
        raise Http404
    return installed()[id]
