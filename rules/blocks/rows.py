"""A sheet's lists and their rows, as formulas see them."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from rules.blocks.catalogue import ListEntry
from rules.blocks.fields import Filled
from rules.blocks.figures import Computed
from rules.blocks.places import NOTHING, Alias, Place, Placed
from rules.blocks.state import Cell, ListRow
from rules.definitions.definition import find
from rules.definitions.sheet import Field, List
from rules.formulas.chance import Result
from rules.formulas.values import Known, Layers, Lazy, Scope, Thing
from rules.modifiers import Modifier
from rules.state import Origin
from rules.text import slug

if TYPE_CHECKING:
    from rules.blocks.reader import Reader


class Row(Thing):
    def __init__(self, listed: "Listed", stored: ListRow) -> None:
        self.reader, self.plan, self.stored = listed.reader, listed.plan, stored
        self.id = stored.ref
        self.entry = listed.entry(stored.entry) if stored.entry else None
        self.label = self.entry.name if self.entry else stored.name

    @property
    def scope(self) -> Scope:
        return Layers(self, self.reader)

    @property
    def origin(self) -> Origin:
        return self.entry.origin if self.entry else "text"

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.entry.modifiers if self.entry else ()

    def cell(self, column: Field) -> Cell | None:
        if column.id in self.stored.cells:
            return self.stored.cells[column.id]
        return self.entry.cell(column) if self.entry else None

    def columns(self) -> list[Filled]:
        return [Filled(self.reader, column, self) for column in self.plan.columns]

    def active(self) -> bool:
        def work() -> bool:
            return self.reader.evaluator.holds(self.plan.active, self.scope)

        return self.reader.recall(("active", self.id), self.label, work)

    def value(self) -> Result:
        if not self.plan.total:
            return 1

        def work() -> Result:
            return self.reader.evaluator.run(self.plan.total, self.scope)

        return self.reader.recall(("row", self.id), self.label, work)

    def find(self, key: str) -> Thing | None:
        for column in self.plan.columns:
            if key in (column.key, slug(column.short)):
                return Filled(self.reader, column, self)
        recipe = find(self.plan.values, key)
        if recipe is not None:
            return Computed(self.reader, recipe, self.scope, (self.id, recipe.id))
        if key == "valeur":
            return Lazy("Valeur", self.value)
        if key == "groupe":
            return Known("Groupe", self.plan.name)
        return Known("Nom", self.label) if key == "nom" else None

    def names(self) -> Iterable[str]:
        own = [one.name for one in (*self.plan.columns, *self.plan.values)]
        return [*own, "Nom", "Valeur", "Groupe"]


class Listed(Placed):
    """« Talents.Vigilance » is the value of that row, or 0 for an entry that the sheet lacks."""

    def __init__(self, reader: "Reader", plan: List) -> None:
        self.reader, self.plan = reader, plan
        self.label, self.block = plan.name, plan
        self._catalogue = reader.game.lists_catalogue(reader.book)
        self._kind = self._catalogue.kinds[plan.id]

    @property
    def place(self) -> Place:
        return Place(kind="list", id=self.plan.id, subject=self.reader.subject)

    def usage(self) -> str:
        return f" Comptez ses lignes avec NB({self.label}), ou SOMME({self.label}; une colonne)."

    def entry(self, id: str) -> ListEntry | None:
        found = self._catalogue.find(self._kind, id)
        return found if isinstance(found, ListEntry) else None

    def entries(self, *, hidden: bool = False) -> list[ListEntry]:
        found = self._catalogue.all(self._kind, hidden=hidden)
        return [entry for entry in found if isinstance(entry, ListEntry)]

    def trial(self, entry: ListEntry | None = None) -> Row:
        """A row that the sheet does not hold, to price it or to show what it would give."""
        id = entry.id if entry else ""
        ref = slug(f"essai {self.plan.id[:30]} {id[-40:]}")
        return Row(self, ListRow(ref=ref, list=self.plan.id, name="Essai", entry=id))

    @cached_property
    def _rows(self) -> list[Row]:
        if self.reader.sampling:
            return [self.trial()]
        return [Row(self, row) for row in self.reader.sheet.block_rows if row.list == self.plan.id]

    def members(self) -> list[Row]:
        return self._rows

    def find(self, key: str) -> Thing | None:
        item = find(self.plan.entries, key)
        for row in self._rows:
            if slug(row.label) == key:
                return Alias(row, item)
        for entry in self.entries(hidden=True):
            if slug(entry.name) == key:
                return Alias(self.trial(entry) if self.reader.sampling else _Lacked(), item)
        return None

    def names(self) -> Iterable[str]:
        return [entry.name for entry in self.entries()]


class _Lacked(Thing):
    label = "Absent"

    def value(self) -> Result:
        return 0

    def find(self, key: str) -> Thing:
        return NOTHING
