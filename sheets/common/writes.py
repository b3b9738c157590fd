"""The writes that a tap makes, whose SQL is built once. They send no signal."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from django.db import connection
from django.db.models import Model


def update(model: type[Model], id: str, values: Mapping[str, Any]) -> None:
    sql, fields = _update(model, tuple(values))
    with connection.cursor() as cursor:
        pairs = zip(fields, values.values(), strict=True)
        cursor.execute(sql, [*(field.get_db_prep_save(one, cursor.db) for field, one in pairs), id])


def insert(rows: Sequence[Model]) -> None:
    """New rows of one model, in order. Each receives its sequential id."""
    with connection.cursor() as cursor:
        db = cursor.db  # `connection` is a proxy, and slow to go through for each column.
        for row in rows:
            sql, fields = _insert(type(row))
            cursor.execute(
                sql, [one.get_db_prep_save(vars(row)[one.attname], db) for one in fields]
            )
            row.pk = cursor.lastrowid if db.vendor == "sqlite" else cursor.fetchone()[0]
            row._state.adding, row._state.db = False, db.alias


@lru_cache(maxsize=512)
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    meta, quote = model._meta, connection.ops.quote_name
    fields: list[Any] = [meta.get_field(name) for name in names]
    columns = ", ".join(f"{quote(field.column)} = %s" for field in fields)
    key = quote(str(meta.pk.column))
    return f"UPDATE {quote(meta.db_table)} SET {columns} WHERE {key} = %s", fields


@lru_cache
def _insert(model: type[Model]) -> tuple[str, list[Any]]:
    meta, quote = model._meta, connection.ops.quote_name
    fields: list[Any] = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns, marks = ", ".join(quote(one.column) for one in fields), ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES ({marks})"
    key = quote(str(meta.pk.column))
    return sql if connection.vendor == "sqlite" else f"{sql} RETURNING {key}", fields
