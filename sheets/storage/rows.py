"""Turning a cursor's rows into what a queryset would yield, with the plan worked out once.

This reads the compiler's private description of its columns, so a test compares it with the ORM.
"""

from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import Model, QuerySet, prefetch_related_objects
from django.db.models.base import ModelState
from django.db.models.query import (
    FlatValuesListIterable,
    ModelIterable,
    ValuesIterable,
    ValuesListIterable,
)

_Row = Sequence[Any]


def reader(model: Any, compiler: Any) -> Callable[[list[_Row]], list[Any]]:
    """For a queryset whose SQL this compiler has just written."""
    columns = [one[0] for one in compiler.select[: compiler.col_count]]
    converters, shape = compiler.get_converters(columns), _shape(model, compiler)
    prefetch = model._prefetch_related_lookups

    def read(rows: list[_Row]) -> list[Any]:
        found = list(map(shape, compiler.apply_converters(rows, converters)))
        if prefetch:
            prefetch_related_objects(found, *prefetch)
        return found

    return read


def _shape(model: QuerySet[Any, Any], compiler: Any) -> Callable[[_Row], Any]:
    kind = model._iterable_class
    if kind is ModelIterable:
        return _instance(compiler, compiler.klass_info, compiler.annotation_col_map)
    if kind is ValuesIterable:
        names = [alias for _, _, alias in compiler.select]
        return lambda row: dict(zip(names, row, strict=True))
    if kind is ValuesListIterable:
        return tuple
    if kind is FlatValuesListIterable:
        return lambda row: row[0]
    raise TypeError(f"A prepared query cannot yield a {kind.__name__}.")


def _instance(
    compiler: Any, plan: dict[str, Any], annotations: dict[str, int]
) -> Callable[[_Row], Model | None]:
    """As unpickling does, it fills the instance directly: `__init__` costs more than the query."""
    model, database = plan["model"], compiler.using
    places = {compiler.select[n][0].target.attname: n for n in plan["select_fields"]} | annotations
    key = places[model._meta.pk.attname]
    related = [(one, _instance(compiler, one, {})) for one in plan.get("related_klass_infos", ())]

    def build(row: _Row) -> Model | None:
        if row[key] is None:
            return None
        instance: Model = model.__new__(model)
        instance.__dict__ = {name: row[place] for name, place in places.items()}
        instance._state = state = ModelState()
        state.adding, state.db = False, database
        for link, other in related:
            link["local_setter"](instance, found := other(row))
            if found is not None:
                link["remote_setter"](found, instance)
        return instance

    return build
