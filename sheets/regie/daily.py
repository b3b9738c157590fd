"""A copy of the SQLite database for each day on which the server runs.

SQLite makes it by itself, from one snapshot: neither writers nor Python's other threads wait.
"""

import logging
import os
import shutil
import sqlite3
import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from django.utils import timezone

from config.environment import system_cause
from rules.errors import Refusal
from sheets.operations import database

KEPT = 7
_PAUSE = 300  # In seconds. A laptop sleeps, so it is no use waiting for midnight.
_log = logging.getLogger(__name__)

failure = ""
"""Why today's copy is missing, for the régie."""


@dataclass(frozen=True)
class Copy:
    path: Path
    day: date
    size: int


def folder(source: Path) -> Path:
    return source.parent / "sauvegardes"


def copies(source: Path) -> list[Copy]:
    """The newest first. Any other file in their folder is somebody's, and is left alone."""
    found = []
    for path in folder(source).glob("*.sqlite3"):
        with suppress(ValueError, OSError):
            day = date.fromisoformat(path.stem[-10:])
            if path == _path(source, day):
                found.append(Copy(path, day, path.stat().st_size))
    return sorted(found, key=lambda copy: copy.day, reverse=True)


def _path(source: Path, day: date) -> Path:
    return folder(source) / f"{source.stem}-{day}.sqlite3"


def keep_in_background() -> None:
    source = database.sqlite_file()
    if source is not None:
        threading.Thread(target=_keep, args=(source,), daemon=True).start()


def _keep(source: Path) -> None:
    while True:
        make_if_due(source, timezone.localdate())
        time.sleep(_PAUSE)


def make_if_due(source: Path, today: date) -> None:
    global failure
    target, cause = _path(source, today), ""
    try:
        if not target.exists() and _copy(source, target):
            # By number, not by age: the last game night may be months ago.
            older = [copy for copy in copies(source) if copy.path != target]
            for copy in older[KEPT - 1 :]:
                copy.path.unlink()
    except OSError as error:
        cause = system_cause(error)
    except sqlite3.Error as error:
        cause = f"SQLite répond « {error} »"
    except Refusal as refusal:
        cause = str(refusal)
    if cause and cause != failure:
        _log.warning("La sauvegarde automatique a échoué : %s.", cause)
    failure = cause


def _copy(source: Path, target: Path) -> bool:
    """False for a database that nobody uses yet, whose copies would push out the good ones."""
    with closing(sqlite3.connect(source, timeout=30)) as reader:
        if not reader.execute("SELECT 1 FROM accounts_user LIMIT 1").fetchall():
            return False
        target.parent.mkdir(mode=0o700, exist_ok=True)
        partial = target.with_name(f".{source.stem}.partial")
        partial.unlink(missing_ok=True)
        # The copy must not take the room that the evening needs.
        if shutil.disk_usage(target.parent).free < 2 * source.stat().st_size:
            raise Refusal("le disque est presque plein")
        try:
            partial.touch(mode=0o600)
            reader.execute("VACUUM INTO ?", [str(partial)])
            with partial.open("rb+") as file:
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    return True
