import json
import os
import zlib
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import Model

from config.environment import store_key, system_cause
from rules.errors import Refusal
from rules.text import one_line, shorten
from sheets.operations import database
from sheets.operations.backups import archive
from sheets.operations.backups.archive import Contents, Manifest

_BOOKKEEPING = ("auth.permission", "axes.", "contenttypes.", "operations.tally", "sessions.")
"""What a database holds from having merely been migrated and visited."""
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError)
_MISFIT = (FieldDoesNotExist, ValidationError, DataError, IntegrityError)


def restore(path: Path) -> Manifest:
    try:
        source = ZipFile(path)
        manifest = Manifest.of(source)
    except OSError as error:
        raise Refusal(f"Impossible de lire {path} : {system_cause(error)}.") from None
    except _DAMAGE:
        raise Refusal(f"{path} n’est pas une sauvegarde de Tablée, ou est incomplet.") from None
    unknown = sorted(set(manifest.migrations) - set(database.known_migrations()))
    if unknown or manifest.version != 1:
        cause = f"migration {'.'.join(unknown[0])}" if unknown else f"format {manifest.version}"
        raise Refusal(f"Cette sauvegarde demande une version plus récente de Tablée ({cause}).")
    with source, database.maintenance():
        _check_empty()
        database.migrate_to(manifest.migrations)
        try:
            fill(source, manifest)
        except (*_DAMAGE, *_MISFIT) as error:
            cause = shorten(one_line(str(error)), 200)
            raise Refusal(f"Cette sauvegarde est abîmée, rien n’est restauré : {cause}") from None
        finally:
            call_command("migrate", interactive=False, verbosity=0)
    return manifest


def restore_key(manifest: Manifest) -> str:
    """Sessions are signed with it, and a guest has no other way in. Returns what to tell."""
    if manifest.key_print == archive.key_print():
        return ""
    if manifest.secret_key and not os.environ.get("SECRET_KEY"):
        store_key(manifest.secret_key)
        return "La clé secrète est restaurée aussi : relancez le serveur s’il tourne."
    return (
        "SECRET_KEY n’est pas celle de la sauvegarde : chacun devra se reconnecter, "
        "et les MJ devront rouvrir les places de leurs invités."
    )


def _check_empty() -> None:
    version = set(database.version()) & set(database.known_migrations())
    for label, model in archive.models_at(version).items():
        if not label.startswith(_BOOKKEEPING) and model._base_manager.exists():
            raise Refusal(
                "Cette base contient déjà des données. Restaurez dans une instance vide, "
                "avec un autre TABLEE_DATA_DIR ou une autre DATABASE_URL."
            )


@transaction.atomic
def fill(source: ZipFile, manifest: Manifest) -> None:
    """In any order: foreign keys are checked at the commit."""
    models = archive.models_at(manifest.migrations)
    with connection.cursor() as cursor:
        _check_empty()  # Again, for someone may have signed up meanwhile.
        for label, model in models.items():
            if label.startswith(_BOOKKEEPING):
                cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
            _insert(source, label, model, manifest.models[label])
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _insert(source: ZipFile, label: str, model: type[Model], contents: Contents) -> None:
    """In SQL, since `save` and `bulk_create` would renew automatic dates."""
    quote = connection.ops.quote_name
    fields: list[Any] = [model._meta.get_field(name) for name in contents.columns]
    columns = ", ".join(quote(field.column) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    statement = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"
    with source.open(archive.member(label)) as lines, connection.cursor() as cursor:
        while batch := list(islice(lines, 500)):
            cursor.executemany(statement, [_values(fields, json.loads(line)) for line in batch])
    if model._base_manager.count() != contents.rows:
        raise ValueError(f"{label} n’a pas ses {contents.rows} lignes.")


def _values(fields: list[Any], row: list[Any]) -> list[Any]:
    return [
        None
        if value is None and field.null
        else field.get_db_prep_value(field.to_python(value), connection)
        for field, value in zip(fields, row, strict=True)
    ]
