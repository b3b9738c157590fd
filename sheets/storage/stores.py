"""The one mapping between the rules' states and rows: a field is the column of the same name.

A field kept in related rows instead has `read_<field>()` and `write_<field>(value)` methods on the
model, which names what to load with it in `prefetch`.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django.db import models
from django.utils import timezone

from rules.memory import Recent
from rules.records import Record, Sheet
from rules.state import Json
from sheets.characters.models import Character
from sheets.storage.queries import prepared

if TYPE_CHECKING:
    from sheets.storage.world import StoredWorld

RECENT_ROLLS = 20
_validated: Recent[tuple[Json, Record]] = Recent(4_000_000)  # In characters of values.


class Store:
    """Keeps one kind of a table's records, in a model that extends `TableRecord`."""

    together = False
    """Whether to load the whole table's sheets as soon as one is asked for."""

    def __init__(self, state: type[Record], model: type[models.Model]) -> None:
        self.state, self.model = state, model
        self.links = {field.name for field in model._meta.concrete_fields if field.is_relation}
        self.related = {name for name in state.model_fields if hasattr(model, f"read_{name}")}

    @property
    def rows(self) -> models.QuerySet[Any]:
        return self.model._base_manager.prefetch_related(*getattr(self.model, "prefetch", ()))

    def in_scope(self, world: "StoredWorld") -> models.QuerySet[Any]:
        return self.rows.filter(table_id=world.table) if world.table else self.rows.none()

    def listed(self, rows: models.QuerySet[Any]) -> models.QuerySet[Any]:
        return rows.order_by("created", "pk")

    def get(self, world: "StoredWorld", id: str) -> Record | None:
        rows = _one(self, world.table, id) if world.table else self.in_scope(world).filter(pk=id)
        return next(map(self.load, rows), None)

    def rows_among(self, ids: list[str]) -> Iterable[Any]:
        """Whatever their table."""
        return _among(self, ids)

    def listed_rows(self, world: "StoredWorld") -> Iterable[Any]:
        return _listed(self, world.table) if world.table else self.listed(self.in_scope(world))

    def all(self, world: "StoredWorld") -> dict[str, Record]:
        return {row.pk: self.load(row) for row in self.listed_rows(world)}

    def load(self, row: models.Model) -> Record:
        return self.validate(row.pk, self.read(row, self.state.model_fields))

    def validate(self, id: str, values: Json) -> Record:
        """Last time's state, with whatever the row, just read, has changed since."""
        if (known := _validated.get((self, id))) is None:
            return self.expect(id, values, self.state.model_validate(values))
        old, state = known
        if old == values:
            return state
        changes = {name: value for name, value in values.items() if value != old[name]}
        return self.expect(id, values, state.but(**changes))

    def expect(self, id: str, values: Json, state: Record) -> Record:
        _validated.put((self, id), (values, state), len(repr(values)))
        return state

    def read(self, row: models.Model, names: Iterable[str]) -> Json:
        values = {}
        for name in names:
            if name in self.related:
                values[name] = getattr(row, f"read_{name}")()
            else:
                values[name] = (
                    getattr(row, f"{name}_id") or "" if name in self.links else getattr(row, name)
                )
        return values

    def create(self, world: "StoredWorld", id: str, values: Json) -> None:
        row = self.model._base_manager.create(
            pk=id, table_id=world.table or None, **self.columns(values)
        )
        self.write_related(row, values)

    def update(self, world: "StoredWorld", id: str, values: Json) -> None:
        columns = self.columns(values)
        if columns:
            self.model._base_manager.filter(pk=id).update(**columns)
        if self.related & values.keys():
            self.write_related(self.model._base_manager.get(pk=id), values)

    def delete(self, world: "StoredWorld", id: str) -> None:
        self.model._base_manager.filter(pk=id).delete()

    def columns(self, values: Json) -> Json:
        return {
            f"{name}_id" if name in self.links else name: value or None
            if name in self.links
            else value
            for name, value in values.items()
            if name not in self.related
        }

    def write_related(self, row: models.Model, values: Json) -> None:
        for name in sorted(self.related & values.keys()):
            getattr(row, f"write_{name}")(values[name])


@prepared
def _one(store: Store, table: str, id: str) -> models.QuerySet[Any]:
    return store.rows.filter(table_id=table, pk=id)


@prepared
def _listed(store: Store, table: str) -> models.QuerySet[Any]:
    return store.listed(store.rows.filter(table_id=table))


@prepared
def _among(store: Store, ids: list[str]) -> models.QuerySet[Any]:
    return store.rows.filter(pk__in=ids)


class SheetStore(Store):
    """A sheet is its `Character` row and its row in the game's own model."""

    def get(self, world: "StoredWorld", id: str) -> Record | None:
        character = world.character(id)
        return self.load_sheets([character]).get(id) if character else None

    def all(self, world: "StoredWorld") -> dict[str, Record]:
        return self.load_sheets(world.characters().values())

    def load_sheets(self, characters: Iterable[Character]) -> dict[str, Record]:
        characters = list(characters)
        rows = {row.pk: row for row in _among(self, [one.pk for one in characters])}
        own = self.state.model_fields.keys() - Sheet.model_fields.keys()
        return {
            one.pk: self.validate(
                one.pk,
                {name: getattr(one, name) for name in Sheet.model_fields}
                | self.read(rows[one.pk], own),
            )
            for one in characters
            if one.pk in rows
        }

    def create(self, world: "StoredWorld", id: str, values: Json) -> None:
        own = self._write_shared(world, id, values)
        self.write_related(self.model._base_manager.create(pk=id, **self.columns(own)), own)

    def update(self, world: "StoredWorld", id: str, values: Json) -> None:
        super().update(world, id, self._write_shared(world, id, values))

    def _write_shared(self, world: "StoredWorld", id: str, values: Json) -> Json:
        if shared := {name: value for name, value in values.items() if name in Sheet.model_fields}:
            Character.objects.filter(pk=id).update(**shared)
            vars(world.character(id)).update(shared)
        return {name: value for name, value in values.items() if name not in shared}


class TableStore(Store):
    """The table's own row, which the seat has already loaded."""

    def get(self, world: "StoredWorld", id: str) -> Record | None:
        return self.load(world.row) if world.row and id == world.table else None

    def all(self, world: "StoredWorld") -> dict[str, Record]:
        return {world.table: self.load(world.row)} if world.row else {}

    def create(self, world: "StoredWorld", id: str, values: Json) -> None:
        self.update(world, id, values)


class HeldStore(Store):
    """Records that a lone character may have too. No migration rewrites what is inside them."""

    def read(self, row: models.Model, names: Iterable[str]) -> Json:
        return self.state.upgrade(super().read(row, names))

    def in_scope(self, world: "StoredWorld") -> models.QuerySet[Any]:
        if world.table:
            return self.rows.filter(table_id=world.table)
        return self.rows.filter(table=None, character__in=list(world.characters()))


class PromptStore(HeldStore):
    def listed(self, rows: models.QuerySet[Any]) -> models.QuerySet[Any]:
        return rows.filter(dismissed=False).order_by("created", "pk")


class RollStore(HeldStore):
    def create(self, world: "StoredWorld", id: str, values: Json) -> None:
        super().create(world, id, values | {"shown": timezone.now()})

    def update(self, world: "StoredWorld", id: str, values: Json) -> None:
        if "slip" in values or "secret" in values:
            values = values | {"shown": timezone.now(), "follows": True}
        super().update(world, id, values)

    def listed(self, rows: models.QuerySet[Any]) -> models.QuerySet[Any]:
        return rows.order_by("-created")[:RECENT_ROLLS]

    def all(self, world: "StoredWorld") -> dict[str, Record]:
        return dict(reversed(super().all(world).items()))
