"""Looking after the database itself: reaching it, and moving it between versions."""

import os
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psycopg
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from rules.errors import Refusal
from rules.text import one_line
from sheets.common import disk

Version = Collection[tuple[str, str]]
"""The migrations that a database has had, as (app, name)."""
_LOCK = int.from_bytes(b"tablee")


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


@contextmanager
def maintenance(*, alone: bool = True) -> Iterator[None]:
    """For a command's work on the database. Servers that start together take turns here."""
    try:
        with ExitStack() as stack:
            stack.callback(disconnect)
            if connection.vendor == "postgresql":
                # Outside the pool, which would wait, then hide the cause of a failure.
                own = stack.enter_context(psycopg.connect(**connection.get_connection_params()))
                own.autocommit = True
                own.execute(f"SELECT pg_advisory_lock{'' if alone else '_shared'}({_LOCK})")
            yield
    except (DatabaseError, psycopg.Error, sqlite3.Error) as error:
        if disk.is_full(error):
            place = sqlite_file() or "la base PostgreSQL"
            raise Refusal(
                f"Le disque qui porte {place} est plein. Faites de la place, puis recommencez."
            ) from None
        raise Refusal(f"La base de données est inutilisable : {one_line(str(error))}") from None


def disconnect() -> None:
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]


def version() -> Version:
    return set(MigrationRecorder(connection).applied_migrations())


def known_migrations() -> Version:
    return set(MigrationLoader(None).graph.nodes)


def migrate_to(wanted: Version) -> None:
    for backwards in (True, False):
        executor, applied = MigrationExecutor(connection), version()
        order = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
        due = set(applied) - set(wanted) if backwards else set(wanted) - set(applied)
        plan = [(one, backwards) for one, _ in order if (one.app_label, one.name) in due]
        if plan:
            executor.migrate(None, plan[::-1] if backwards else plan)


def copy_before_migrating() -> Path | None:
    """Of a SQLite database that is about to change version."""
    path, applied = sqlite_file(), set(version())
    if path is None or not applied or applied.issuperset(known_migrations()):
        return None
    copy = path.with_name(f"{path.stem}-before-{timezone.localtime():%Y%m%d-%H%M%S}{path.suffix}")
    os.close(os.open(copy, os.O_CREAT, 0o600))
    # Copying the file would miss whatever is still in the write-ahead log.
    try:
        with closing(sqlite3.connect(copy)) as target:
            connection.connection.backup(target)
    except sqlite3.Error:
        copy.unlink()  # Half a copy would pass for a way back.
        raise
    return copy
