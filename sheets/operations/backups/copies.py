"""Restoring a copy of a SQLite database, such as a daily one, as if it were a backup."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.errors import Refusal
from sheets.operations.backups.apart import save_apart

_HEADER = b"SQLite format 3\0"


@contextmanager
def as_backup(path: Path) -> Iterator[Path]:
    """Any other file comes back as it is, for `restore` to judge."""
    if not _is_sqlite(path):
        yield path
        return
    with TemporaryDirectory(prefix="tablee-") as folder:
        made = Path(folder, "backup.zip")
        try:
            save_apart(made, _instance(path, Path(folder)))
        except (Refusal, OSError, sqlite3.Error) as error:
            raise Refusal(f"{path} n’est pas une copie utilisable de Tablée. {error}") from None
        yield made


def _is_sqlite(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(_HEADER)) == _HEADER
    except OSError:
        return False


def _instance(path: Path, folder: Path) -> dict[str, str]:
    """Make a data folder around the copy. Returns its settings."""
    with (
        closing(sqlite3.connect(path)) as source,
        closing(sqlite3.connect(folder / "tablee.sqlite3")) as target,
    ):
        source.backup(target)
    settings = {**os.environ, "TABLEE_DATA_DIR": str(folder), "DATABASE_URL": ""}
    settings["DJANGO_SETTINGS_MODULE"] = "config.settings"  # Others could name another database.
    # Guests keep their seats with the key, which is in the data folder that the copy belongs to.
    for home in path.absolute().parents[:2]:
        if (home / "secret_key").is_file():
            shutil.copy(home / "secret_key", folder)
            return settings | {"SECRET_KEY": ""}
    return settings
