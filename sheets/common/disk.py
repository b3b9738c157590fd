"""Telling a full disk from other failures."""

import errno
import shutil
import sqlite3
from pathlib import Path

from django.db import connection

_POSTGRESQL_FULL = "53100"
_NEXT_TO_NOTHING = 256 * 1024


def is_full(error: BaseException | None) -> bool:
    """Django wraps the driver's error, and a failed rollback may hide the first one."""
    while error is not None:
        if _says_full(error):
            return True
        error = error.__cause__ or error.__context__
    return False


def _says_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    code = getattr(error, "sqlite_errorcode", None)
    if code is None:
        return getattr(error, "sqlstate", None) == _POSTGRESQL_FULL
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE):
        return True
    # SQLite has only these vague words for a file that it could not create.
    return code & 0xFF in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN) and _has_no_room()


def _has_no_room() -> bool:
    folder = Path(connection.settings_dict["NAME"]).parent
    return folder.is_dir() and shutil.disk_usage(folder).free < _NEXT_TO_NOTHING
