"""Creation's budgets: points, a fixed array or a draw, as they stand for one sheet."""

from collections import Counter
from contextlib import suppress

from rules.blocks.constraints import out_of_bounds, written
from rules.blocks.fields import Filled
from rules.blocks.figures import whole
from rules.blocks.reader import Reader
from rules.blocks.rows import Row
from rules.budgets import Budget as Tally
from rules.definitions.growth import Budget
from rules.definitions.sheet import List
from rules.formulas.errors import FormulaError
from rules.formulas.values import Layers
from rules.text import listing
from rules.values import Problem


def field_of(budget: Budget) -> str:
    return f"budget_{budget.id}"


class Allotment:
    """One budget, on one sheet."""

    def __init__(self, reader: Reader, budget: Budget) -> None:
        self.reader, self.budget = reader, budget
        members = reader.members(budget.over)
        self.fields: list[Filled] = [
            one for one in members if isinstance(one, Filled) and one.steps
        ]
        self._ids = {one.id for one in self.fields}
        self.rows: list[Row] = [one for one in members if isinstance(one, Row)]
        self.lists = [one for one in reader.definition.named(budget.over) if isinstance(one, List)]
        self.key = f"{budget.id}.tirage"
        """Where the sheet keeps its draw."""

    def covers(self, field: Filled) -> bool:
        return field.row is None and field.id in self._ids

    # By points

    def bounds(self, field: Filled) -> tuple[int, int]:
        low, high, budget = field.low(), field.high(), self.budget
        if budget.kind == "points" and budget.min:
            low = max(low, whole(self.reader, budget.min, field.scope))
        elif budget.kind == "points" and not budget.cost and not field.field.min:
            low = max(low, min(field.first(), high))  # Or lowering one would pay for another.
        if budget.kind == "points" and budget.max:
            high = min(high, whole(self.reader, budget.max, field.scope))
        return low, high

    def cost(self, member: Filled | Row) -> int:
        if self.budget.cost:
            return whole(self.reader, self.budget.cost, Layers(member, self.reader))
        return 1 if isinstance(member, Row) else member.points() - member.first()

    def _cost_within_bounds(self, member: Filled | Row) -> int:
        """A cost table has no row for what is out of bounds, and that has a problem of its own."""
        try:
            return self.cost(member)
        except FormulaError:
            if isinstance(member, Filled) and self._stray(member):
                return 0
            raise

    def _stray(self, field: Filled) -> str:
        return out_of_bounds(field, field.points(), *self.bounds(field))

    # By an array or a draw

    def values(self) -> list[int] | None:
        """The points to hand out, one per field. None until they are drawn."""
        if self.budget.kind == "array":
            given = list(self.budget.values[: len(self.fields)])
            return given + [field.first() for field in self.fields[len(given) :]]
        drawn = self.reader.sheet.block_fields.get(self.key)
        with suppress(ValueError):
            values = [int(word) for word in str(drawn).split()]
            if len(values) == len(self.fields):
                return values
        return None

    def unplaced(self) -> list[int]:
        held = [field.points() for field in self.fields]
        values = self.values() or []
        if self.budget.kind == "dice" and self.budget.in_order:
            return [value for value, points in zip(values, held, strict=False) if value != points]
        return sorted((Counter(values) - Counter(held)).elements(), reverse=True)

    # For the core

    def tally(self) -> Tally:
        budget, id = self.budget, field_of(self.budget)
        origin = self.reader.game.origin_of(budget)
        if budget.kind != "points":
            size = len(self.fields)
            placed = size - len(self.unplaced()) if self.values() else 0
            return Tally(
                id, budget.name, placed, size, "valeur placée", "valeurs placées", True, origin
            )
        members: list[Filled | Row] = [*self.fields, *self.rows]
        spent = sum(map(self._cost_within_bounds, members))
        total = whole(self.reader, budget.total, self.reader)
        return Tally(id, budget.name, spent, total, exact=budget.exact, origin=origin)

    def problems(self) -> list[Problem]:
        id, name = field_of(self.budget), self.budget.name
        if self.budget.kind != "points":
            if self.values() is None:
                return [Problem(id, f"{name} : les dés restent à lancer.", "undrawn")]
            left = [written(self.fields[0], value) for value in self.unplaced()]
            message = f"{name} : il reste à placer {listing(left)}."
            return [Problem(id, message, f"unplaced:{' '.join(left)}")] if left else []
        found = [
            Problem(
                id,
                f"{self._stray(field).rstrip('.')} à la création.",
                f"range:{field.id}:{field.points()}",
            )
            for field in self.fields
            if self._stray(field) and field.low() <= field.points() <= field.high()
        ]
        return found + [
            Problem(id, f"{name} : {problem.message}", problem.code)
            for problem in self.tally().problems()
        ]


def in_force(reader: Reader) -> list[Allotment]:
    """A budget whose condition cannot be worked out counts, and its problem says why."""
    if reader.allotments is not None:
        return reader.allotments
    found = []
    for budget in reader.definition.budgets:
        with suppress(FormulaError):
            if not reader.evaluator.holds(budget.when, reader):
                continue
        found.append(Allotment(reader, budget))
    reader.allotments = found
    return found


def tallies(reader: Reader) -> list[Tally]:
    found = []
    for allotment in in_force(reader):
        with suppress(FormulaError):
            found.append(allotment.tally())
    return found


def problems(reader: Reader) -> list[Problem]:
    found = []
    for allotment in in_force(reader):
        try:
            found += allotment.problems()
        except FormulaError as error:
            message = f"{allotment.budget.name} ne se calcule pas. {error.cause}"
            found.append(Problem(field_of(allotment.budget), message, "error"))
    return found


def covering(reader: Reader, field: Filled) -> list[Allotment]:
    """The budgets that a draft's field is under."""
    if reader.sheet.stage != "creation":
        return []
    return [one for one in in_force(reader) if one.covers(field)]


def bounds(reader: Reader, field: Filled) -> tuple[int, int]:
    low, high = field.low(), field.high()
    for allotment in covering(reader, field):
        own_low, own_high = allotment.bounds(field)
        low, high = max(low, own_low), min(high, own_high)
    return low, high
