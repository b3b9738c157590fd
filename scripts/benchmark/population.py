"""Many tables, or a large one, made quickly by copying rows."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.models import AutoField, Field, JSONField, Max, Model, Q

from rules.draft import new_id
from scripts.benchmark import seeding
from scripts.benchmark.players import Group
from sheets.accounts.models import User
from sheets.characters.models import Character
from sheets.games.orpheus.models import Sheet
from sheets.journal.models import Entry
from sheets.tables.models import Membership, Table


@transaction.atomic
def club(models: Sequence[Group], tables: int) -> list[Group]:
    """Copies of these tables in turns, each with its own people, sheets, NPCs and journal."""
    molds = [_Mold(model.table) for model in models]
    ids = [mold.cast() for mold in islice(cycle(molds), tables)]
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(apps.get_models())):
            cursor.execute(statement)
    return [Group.described(seeding.describe(id)) for id in ids]


class _Mold:
    """All the rows of one table. Playing its demo again would take much longer."""

    def __init__(self, table: str) -> None:
        self.table = table
        self.rows: dict[type[Model], list[dict[str, Any]]] = {}
        for model in apps.get_models():
            belongs = Q(*((path, table) for path in _paths(model)), _connector=Q.OR)
            if belongs and model._default_manager.filter(belongs).exists():
                self.rows[model] = list(model._default_manager.filter(belongs).values())
        # Ids also appear inside JSON, and inside a note's slot.
        self.names = {
            row[name]
            for rows in self.rows.values()
            for row in rows
            for name in ("id", "ref", "token", "username", "revision")
            if isinstance(row.get(name), str)
        }
        self.pattern = re.compile("|".join(map(re.escape, self.names)))

    def cast(self) -> str:
        """Returns the new table's id."""
        names = {name: new_id() for name in self.names}
        shifts = {model: _shift(model, rows) for model, rows in self.rows.items()}

        def renamed(text: str) -> str:
            return self.pattern.sub(lambda found: names[found[0]], text)

        def copied(field: "Field[Any, Any]", value: Any) -> Any:
            if value is None:
                return None
            if isinstance(field, JSONField):
                return json.loads(renamed(json.dumps(value)))
            if isinstance(value, str):
                return renamed(value)
            if field.primary_key or field.is_relation:
                return value + shifts[field.related_model or field.model]  # type: ignore[index]
            return value

        for model, rows in self.rows.items():
            fields = list(model._meta.concrete_fields)
            copies = (_stored(fields, [copied(f, row[f.attname]) for f in fields]) for row in rows)
            _insert(model, fields, copies)
        return names[self.table]


def _paths(model: type[Model]) -> list[str]:
    """The look-ups that lead from a model's rows to their table."""
    if model is Table:
        return ["pk"]
    if model is User:
        return ["memberships__table"]
    paths = []
    for field in model._meta.concrete_fields:
        parent = field.related_model
        if isinstance(parent, type) and parent not in (model, User):
            paths += [f"{field.name}__{path}" for path in _paths(parent)]
    return paths


def _shift(model: type[Model], rows: list[dict[str, Any]]) -> int:
    """What to add to these rows' numbers for them to follow the last one in use."""
    if not isinstance(model._meta.pk, AutoField):
        return 0
    last: int = model._default_manager.aggregate(last=Max("pk"))["last"]
    return last + 1 - min(int(row["id"]) for row in rows)


@transaction.atomic
def enlarge(group: Group, *, characters: int, entries: int) -> None:
    """Adds characters at other tables of five, and copies of the last tap to an Orpheus table."""
    hero = Character.objects.get(pk=group.players[0].character)
    ids, tables = [new_id() for _ in range(characters)], [new_id() for _ in range(characters // 5)]
    seats = list(zip(ids, cycle(tables)))  # Each owner has the id of their character.
    copy(Table.objects.get(pk=group.table), ({"id": id} for id in tables))
    copy(User.objects.get(pk=group.gm.id), ({"id": id, "username": f"#{id}"} for id in ids))
    copy(hero, ({"id": id, "owner_id": id, "table_id": table} for id, table in seats))
    copy(Sheet.objects.get(pk=hero.pk), ({"character_id": id} for id in ids))
    Membership.objects.bulk_create(Membership(user_id=id, table_id=table) for id, table in seats)

    tap = Entry.objects.filter(table=group.table, action="vitalite").latest("pk")
    last = Entry.objects.aggregate(last=Max("pk"))["last"]
    copy(tap, ({"ref": f"copy{n:010}", "key": f"copy{n}"} for n in range(entries)))
    copies = Entry.objects.filter(pk__gt=last).order_by("pk").values_list("pk", flat=True)
    holders = zip(copies, cycle(player.character for player in group.players))
    changes = ({"entry_id": entry, "record": id, "character_id": id} for entry, id in holders)
    copy(tap.changes.earliest("pk"), changes)


def analyse() -> None:
    """As autovacuum would have, over the months that it takes to write so many rows."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")


def copy(row: Model, variants: Iterable[dict[str, Any]]) -> None:
    fields = [one for one in row._meta.concrete_fields if one is not row._meta.auto_field]
    names = [one.attname for one in fields]
    stored = _stored(fields, [getattr(row, name) for name in names])
    values = dict(zip(names, stored, strict=True))
    _insert(type(row), fields, (list((values | one).values()) for one in variants))


def _stored(fields: Sequence["Field[Any, Any]"], values: list[Any]) -> list[Any]:
    database = connections["default"]
    return [f.get_db_prep_save(value, database) for f, value in zip(fields, values, strict=True)]


def _insert(
    model: type[Model], fields: Sequence["Field[Any, Any]"], rows: Iterable[list[Any]]
) -> None:
    """In SQL: the ORM would take longer to build these rows than the bench takes to run."""
    quote = connection.ops.quote_name
    statement = "INSERT INTO {} ({}) VALUES ({})".format(
        quote(model._meta.db_table),
        ", ".join(quote(str(one.column)) for one in fields),
        ", ".join(["%s"] * len(fields)),
    )
    with connection.cursor() as cursor:
        cursor.executemany(statement, list(rows))
