"""Look-up tables, and the choices that are made among options or among a table's rows."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from rules.blocks.places import NOTHING
from rules.definitions.definition import find
from rules.definitions.marks import Option
from rules.definitions.sheet import Column, Table
from rules.formulas.chance import Result, Scalar
from rules.formulas.errors import FormulaError
from rules.formulas.values import Known, Lazy, Thing, closest, number, shown
from rules.text import shorten, slug

if TYPE_CHECKING:
    from rules.blocks.reader import Reader

_WHOLE = re.compile(r"[-+−]?[0-9]{1,9}")


def worth(name: str) -> Scalar:
    """An option or a text that is written as a whole number is that number."""
    return int(name.replace("−", "-")) if _WHOLE.fullmatch(name) else name


class Lookup(Thing):
    def __init__(self, reader: "Reader", table: Table) -> None:
        self.reader, self.table = reader, table
        self.label, self.block = table.name, table

    def usage(self) -> str:
        return f" Une table se lit avec sa clé : {self.label}(clé)."

    def look_up(self, key: Scalar) -> Thing:
        rows = self.table.rows
        if self.table.by_range:
            places = [n for n, row in enumerate(rows) if _within(number(key), row.range)]
        elif key == "" and not self.reader.sampling:
            return NOTHING
        else:
            places = [n for n, row in enumerate(rows) if row.key == slug(shown(key))]
        if places or (self.reader.sampling and rows):
            return LookedUp(self, places[0] if places else 0)
        cause = f"La table « {self.label} » n’a pas de ligne pour « {shorten(shown(key))} »."
        if not self.table.by_range and rows:
            cause += f" La plus proche : « {closest(shown(key), (row.name for row in rows))} »."
        raise FormulaError(cause, "value")

    def find(self, key: str) -> Thing | None:
        """Only so that a table that is read with dice knows its columns."""
        column = find(self.table.columns, key)
        if column is None:
            return None
        return Lazy(column.name, self.value, column)

    def names(self) -> Iterable[str]:
        return [column.name for column in self.table.columns]


def _within(key: object, bounds: tuple[float, float] | None) -> bool:
    return bounds is not None and bounds[0] <= key <= bounds[1]  # type: ignore[operator]


class LookedUp(Thing):
    """A table's row. By itself, it is its first cell."""

    def __init__(self, lookup: Lookup, place: int) -> None:
        self.lookup, self.index, self.row = lookup, place, lookup.table.rows[place]
        self.label = lookup.label

    def value(self) -> Result:
        return self._cell(self.lookup.table.columns[0])

    def find(self, key: str) -> Thing | None:
        column = find(self.lookup.table.columns, key)
        if column is None:
            return None
        return Lazy(column.name, lambda: self._cell(column), column)

    def names(self) -> Iterable[str]:
        return self.lookup.names()

    def _cell(self, column: Column) -> Result:
        table, reader = self.lookup.table, self.lookup.reader
        place = table.columns.index(column)
        text = self.row.cells[place] if place < len(self.row.cells) else ""
        if column.kind == "text" or not text:
            return text
        key = ("table", table.id, self.index, place)
        return reader.recall(key, table.name, lambda: reader.evaluator.run(text, reader))


class Chosen(Thing):
    """The option that a field or a question holds. `Rang` is its place, from 1."""

    def __init__(
        self, reader: "Reader", label: str, table: str, own: tuple[Option, ...], id: str
    ) -> None:
        self.reader, self.label = reader, label
        self.table = reader.definition.table(table) if table else None
        self.options = reader.definition.options(table, own)
        ids = [option.id for option in self.options]
        self.index = ids.index(id) if id in ids else -1
        if reader.sampling and ids:
            self.index = max(0, self.index)

    @property
    def option(self) -> Option | None:
        return self.options[self.index] if self.index >= 0 else None

    def value(self) -> Result:
        return worth(self.option.name) if self.option else ""

    def choices(self) -> list[str]:
        return [option.name for option in self.options]

    def find(self, key: str) -> Thing | None:
        if self.table and find(self.table.columns, key):
            if self.option is None:
                return NOTHING
            return LookedUp(self.reader.thing(self.table), self.index).find(key)
        return Known("Rang", self.index + 1) if key == "rang" else None

    def names(self) -> Iterable[str]:
        return ["Rang", *(column.name for column in (self.table.columns if self.table else ()))]


def option_named(options: Iterable[Option], name: str) -> Option | None:
    """By its exact name first, since « +1 » and « −1 » have one key."""
    options = list(options)
    same = (option for option in options if worth(option.name) == worth(name))
    return next(same, None) or (find(options, name) if isinstance(worth(name), str) else None)
