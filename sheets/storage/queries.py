"""Queries that every page makes. The ORM takes longer to build one than the database to run it.

This leans on Django's internals, so it is kept to the queries that the speed targets need.
`tests/sheets/test_prepared.py` lists them, and compares each with the ORM.
"""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import connections
from django.db.models import QuerySet

from sheets.storage.rows import reader

P = ParamSpec("P")
Row = TypeVar("Row")
_FIRST_NUMBER = 2_000_000_000


class _Values(NamedTuple):
    """What the SQL depends on, of an argument that becomes parameters."""

    kind: type
    length: int | None


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Run the queryset that `build` returns, whose SQL is compiled once. No row is ever kept.

    A string, or a list of strings or of integers, becomes parameters: `build` must hand it to a
    filter untouched. Any other argument is a constant, and each of its values has its own SQL. So
    is an empty string, on which `build` may branch. A query that reads the clock is built anew.
    """

    @wraps(build)
    def run(*args: P.args, **kwargs: P.kwargs) -> list[Row]:
        assert not kwargs, "A prepared query takes its arguments by position."
        shape, values = [], []
        for arg in args:
            if isinstance(arg, str) and arg:
                shape.append(_Values(str, None))
                values.append(arg)
            elif isinstance(arg, list):
                shape.append(_Values(type(arg[0]) if arg else str, len(arg)))
                values += arg
            else:
                shape.append(arg)  # type: ignore[arg-type]
        compiled = _compiled(build, *shape)
        if compiled is None:
            return list(build(*args, **kwargs))
        return compiled(values)

    return run


@lru_cache(maxsize=512, typed=True)
def _compiled(
    build: Callable[..., QuerySet[Any, Any]], *shape: object
) -> Callable[[list[Any]], list[Any]] | None:
    places: dict[object, int] = {}

    def stand_in(kind: type) -> object:
        mark = _FIRST_NUMBER + len(places) if kind is int else f"\x01{len(places)}"
        places[mark] = len(places)
        return mark

    def argument(arg: object) -> object:
        if not isinstance(arg, _Values):
            return arg
        if arg.length is None:
            return stand_in(arg.kind)
        return [stand_in(arg.kind) for _ in range(arg.length)]

    arguments = [argument(one) for one in shape]
    model = build(*arguments)
    database, compiler = model.db, model.query.get_compiler(model.db)
    try:
        sql, params = compiler.as_sql()
    except EmptyResultSet:
        return lambda values: []
    if places.keys() - set(params):
        raise TypeError(f"{build.__name__} must hand each of its strings to a filter, untouched.")
    if build(*arguments).query.get_compiler(database).as_sql() != (sql, params):
        return None  # It depends on something besides its arguments, such as `now()`.
    read = reader(model, compiler)

    def run(values: list[Any]) -> list[Any]:
        with connections[database].cursor() as cursor:
            cursor.execute(sql, [values[places[one]] if one in places else one for one in params])
            return read(cursor.fetchall())

    return run
