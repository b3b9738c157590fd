"""The modifiers that a sheet has through its rows' catalogue entries."""

from functools import cached_property
from typing import TYPE_CHECKING

from rules.formulas.chance import Number
from rules.formulas.values import number
from rules.modifiers import Effect, divided
from rules.values import Term, Value

if TYPE_CHECKING:
    from rules.blocks.reader import Reader
    from rules.blocks.rows import Row


def roll_target(id: str) -> str:
    """A roll may share its id with a value."""
    return f"jet_{id}"


class Bonuses:
    def __init__(self, reader: "Reader") -> None:
        self.reader = reader

    @cached_property
    def _holders(self) -> list["Row"]:
        reader = self.reader
        if not any(row.entry for row in reader.sheet.block_rows):
            return []
        rows = (row for one in reader.definition.lists for row in reader.thing(one).members())
        return [row for row in rows if row.modifiers]

    def aimed_at(self, *targets: str) -> list[Effect]:
        """They all aim at the first target, and one that is ticked has lost its condition.

        A row is read only for its own targets, so that its « Porté » may depend on other values.
        """
        found = []
        for row in self._holders:
            for place, modifier in enumerate(row.modifiers):
                if modifier.target not in targets or not row.active():
                    continue
                level = int(number(row.value())) if modifier.per_level else 1
                key = f"{row.id}_{place}"
                when = "" if key in self.reader.ticked else modifier.when
                aimed = modifier.but(target=targets[0], when=when)
                found.append(Effect(key, row.label, aimed, level, row.origin))
        return found

    def all(self) -> list[Effect]:
        targets = dict.fromkeys(one.target for row in self._holders for one in row.modifiers)
        return [effect for target in targets for effect in self.aimed_at(target)]

    def amount(self, *targets: str) -> int:
        return sum(one.amount for one in self.aimed_at(*targets) if not one.modifier.when)

    def applied(self, total: Number, *targets: str) -> Number:
        if not self._holders:
            return total
        total += self.amount(*targets)
        if not isinstance(total, int):
            return total
        return divided(Value.of("", [Term("", total)]), self.aimed_at(*targets), targets).total
