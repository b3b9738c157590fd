"""Computed values, with their breakdown."""

import math
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import TYPE_CHECKING

from rules.definitions.sheet import Value as Recipe
from rules.formulas import explaining
from rules.formulas.arithmetic import added, lifted
from rules.formulas.chance import Chance, Number, Result, Scalar
from rules.formulas.functions import nearest_whole
from rules.formulas.values import Scope, Thing, number, shown
from rules.modifiers import modified
from rules.text import figure
from rules.values import Term, Value

if TYPE_CHECKING:
    from rules.blocks.reader import Reader

_ROUND: dict[str, Callable[[Fraction], int]] = {
    "down": math.floor,
    "up": math.ceil,
    "nearest": nearest_whole,
}


def whole(reader: "Reader", formula: str, scope: Scope) -> int:
    return math.floor(reader.evaluator.number(formula, scope))


def written(result: Result, signed: bool = False) -> str:
    text = shown(result)
    if signed and not isinstance(result, str | bool) and not text.startswith("−"):
        return f"+{text}"
    return text


class Computed(Thing):
    """A value of the sheet, of a group's field, of a list's row or of a roll."""

    def __init__(self, reader: "Reader", recipe: Recipe, scope: Scope, key: Hashable) -> None:
        self.reader, self.recipe, self.scope, self.key = reader, recipe, scope, key
        self.label, self.block = recipe.name, recipe

    @property
    def _own(self) -> bool:
        """Only the sheet's own values take modifiers and the GM's adjustments."""
        return self.scope is self.reader

    def value(self) -> Result:
        return self.reader.recall(("value", self.key), self.label, self.work_out)

    def work_out(self) -> Result:
        reader = self.reader
        if self._own and self.recipe.id in reader.overrides:
            return reader.overrides[self.recipe.id]
        result = reader.evaluator.run(self.recipe.formula, self.scope)
        if isinstance(result, str | bool):
            return result
        if isinstance(result, Chance):
            if self._own:
                result = added([(1, result), (1, reader.bonuses.amount(self.recipe.id))])
            if not self.recipe.min and not self.recipe.max:
                return result
            return lifted("BORNE", lambda total: self._bounded(self._rounded(total)), [result])
        result = self._rounded(result)
        if self._own:
            result = reader.bonuses.applied(result, self.recipe.id)
        return self._bounded(result)

    def _rounded(self, value: Scalar) -> Number:
        if isinstance(value, Fraction) and self.recipe.rounding != "none":
            return int(_ROUND[self.recipe.rounding](value))
        return number(value)

    def _bounded(self, value: Number) -> Number:
        if self.recipe.max:
            value = min(value, whole(self.reader, self.recipe.max, self.scope))
        if self.recipe.min:
            value = max(value, whole(self.reader, self.recipe.min, self.scope))
        return value

    def breakdown(self) -> Value | None:
        """None for what is not a whole number."""
        reader, total = self.reader, self.value()
        raw = reader.evaluator.run(self.recipe.formula, self.scope)
        if type(total) is not int or isinstance(raw, str | bool | Chance):
            return None
        origin = reader.game.origin_of(self.recipe)
        terms = explaining.terms(reader.evaluator, self.recipe.formula, self.scope)
        if isinstance(raw, Fraction):
            amount = math.floor(self._rounded(raw))
            terms = [Term(terms[0].label, amount, text=f"{terms[0].text} (arrondi)".strip())]
        value = Value.of(self.label, terms, origin)
        if self._own:
            value = modified(value, reader.bonuses.aimed_at(self.recipe.id), self.recipe.id)
        bounded = math.floor(self._bounded(value.total))
        value = value.forced(bounded, f"(limite {figure(bounded)})")
        return value.forced(total, "Ajusté à la main", "house")
