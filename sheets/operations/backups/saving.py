import json
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.db import connection, transaction
from django.db.models import Model

from config.environment import stored_key, system_cause
from rules.errors import Refusal
from sheets.common import disk
from sheets.operations import database
from sheets.operations.backups import archive
from sheets.operations.backups.archive import Contents, Manifest


def save(path: Path) -> Manifest:
    if (file := database.sqlite_file()) and not file.exists():
        raise Refusal(f"Rien à sauvegarder : {file} n’existe pas. Vérifiez TABLEE_DATA_DIR.")
    try:
        _check_replaceable(path)
        with database.maintenance(alone=False), _snapshot(), _whole_or_nothing(path) as target:
            return _write(target)
    except OSError as error:
        raise Refusal(f"Impossible d’écrire {path} : {system_cause(error)}.") from None


def _check_replaceable(path: Path) -> None:
    if path.exists() and not (path.is_file() and path.stat().st_size == 0):
        try:
            with ZipFile(path) as previous:
                Manifest.of(previous)
        except (BadZipFile, KeyError, ValueError):
            raise Refusal(f"{path} existe déjà, et n’est pas une sauvegarde à remplacer.") from None


def _lacks_room_to_share(file: Path) -> bool:
    """SQLite's connections share an index, in a file that the first of them has to write."""
    try:
        with closing(sqlite3.connect(file)) as probe:
            probe.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return disk.is_full(error)
    return False


def _connect() -> None:
    file = database.sqlite_file()
    if file and _lacks_room_to_share(file):
        # So no server has it open. A connection that is alone keeps that index in memory.
        options = connection.settings_dict["OPTIONS"]
        options["init_command"] = f"PRAGMA locking_mode=EXCLUSIVE; {options['init_command']}"
    connection.ensure_connection()


@contextmanager
def _snapshot() -> Iterator[None]:
    """The database as it stood at one instant, while players go on writing."""
    _connect()
    if connection.vendor == "sqlite":
        # The usual immediate transaction would hold up every writer. Reconnecting restores it.
        connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield


@contextmanager
def _whole_or_nothing(path: Path) -> Iterator[ZipFile]:
    """A failure leaves the previous backup as it was. Only its owner can read the new one."""
    handle, partial = tempfile.mkstemp(dir=path.parent, prefix=".tablee-", suffix=".partial")
    try:
        with open(handle, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED) as target:
                yield target
            file.flush()
            os.fsync(handle)
        os.replace(partial, path)
    finally:
        Path(partial).unlink(missing_ok=True)


def _write(target: ZipFile) -> Manifest:
    if not (version := database.version()):
        raise Refusal("Rien à sauvegarder : cette base est vide. Vérifiez DATABASE_URL.")
    if unknown := sorted(set(version) - set(database.known_migrations())):
        raise Refusal(f"Cette base vient d’une version plus récente ({'.'.join(unknown[0])}).")
    manifest = Manifest(
        format="tablee.backup",
        migrations=sorted(version),
        secret_key=stored_key(),
        key_print=archive.key_print(),
    )
    for label, model in archive.models_at(version).items():
        manifest.models[label] = _write_rows(target, label, model)
    target.writestr(archive.MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


def _write_rows(target: ZipFile, label: str, model: type[Model]) -> Contents:
    columns = [field.attname for field in model._meta.local_concrete_fields]
    rows = 0
    with target.open(archive.member(label), "w", force_zip64=True) as lines:
        for row in model._base_manager.order_by("pk").values_list(*columns).iterator(500):
            lines.write(f"{json.dumps(row, default=archive.as_text)}\n".encode())
            rows += 1
    return Contents(columns=columns, rows=rows)
