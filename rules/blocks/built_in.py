"""A built-in game's traits, values and trackers, under the names that its sheet shows."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rules.book import Book
from rules.formulas.chance import Result
from rules.formulas.values import Known, Thing
from rules.records import Sheet
from rules.text import slug
from rules.values import Gauge

if TYPE_CHECKING:
    from rules.game import AnyGame


class _Gauged(Thing):
    def __init__(self, gauge: Gauge) -> None:
        self.label, self.gauge = gauge.label, gauge

    def value(self) -> Result:
        return self.gauge.value

    def find(self, key: str) -> Thing | None:
        return Known("Max", self.gauge.maximum) if key == "max" else None

    def names(self) -> Iterable[str]:
        return ["Max"]


class BuiltIn:
    """Formulas read these, and never change them: the game's own actions know the side effects."""

    def __init__(self, game: "AnyGame", sheet: Sheet, book: Book[Any]) -> None:
        self.game, self.sheet, self.book = game, sheet, book

    @cached_property
    def _things(self) -> dict[str, Thing]:
        """Where two have one name, a tracker comes before a value, and a value before a trait."""
        game, sheet, book = self.game, self.sheet, self.book
        modified = game.ratings(sheet, book)
        things: list[Thing] = [
            Known(fact.label, modified[id].total if id in modified else fact.value)
            for id, fact in game.facts(sheet, book).items()
        ]
        things += [Known(one.label, one.total) for one in game.derived(sheet, book).values()]
        things += map(_Gauged, game.gauges(sheet, book))
        return {slug(thing.label): thing for thing in things}

    def find(self, key: str) -> Thing | None:
        return self._things.get(key)

    def names(self) -> Iterable[str]:
        return [thing.label for thing in self._things.values()]
