"""What `serve` keeps in the data folder: a lock while it runs, and where it answers."""

import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel

from config import environment as env
from config import services
from rules.errors import Refusal

_log = logging.getLogger(__name__)
_TRIAL = 15 * 60
"""In seconds. An address given up sooner than this was only tried, and is nobody's bookmark."""
_NEWS = 24 * 3600


class AlreadyServed(Refusal):
    pass


class Addresses(BaseModel):
    """Of the running server, or else of the last one."""

    own: str = "http://127.0.0.1:8000"
    """For whoever runs it."""
    open: bool = False
    phones: str = ""
    """The last one that was opened to phones, in this run or an earlier one."""
    former: str = ""
    """The one before it, if it was replaced during this run."""
    replaced: float = 0

    @classmethod
    def read(cls) -> "Addresses":
        try:
            return cls.model_validate_json(_record().read_bytes())
        except (OSError, ValueError):
            return cls()

    def write(self) -> None:
        """A full disk must not keep the server from starting."""
        partial = _record().with_suffix(f".{os.getpid()}")
        try:
            partial.write_text(self.model_dump_json(), encoding="utf-8")
            partial.replace(_record())
        except OSError as error:
            _log.warning("The server's address could not be noted: %s", error)

    def open_at(self, url: str) -> None:
        if url != self.phones:
            if time.time() - self.replaced > _TRIAL:
                self.former = self.phones
            if self.former:
                self.replaced = time.time()
        self.open, self.phones = True, url

    @property
    def for_others(self) -> str:
        return self.phones if self.open else self.own

    @property
    def has_moved(self) -> bool:
        return self.former not in ("", self.phones) and time.time() - self.replaced < _NEWS


def _record() -> Path:
    return env.data_dir() / "addresses.json"


def note_start(own: str) -> None:
    Addresses(own=own, phones=Addresses.read().phones).write()


def note_closing() -> None:
    addresses = Addresses.read()
    if addresses.open:
        addresses.open = False
        addresses.write()


@contextmanager
def alone() -> Iterator[None]:
    """Two servers on one SQLite file would not hear of each other's changes. On PostgreSQL they do.

    The system holds the lock for the process, so that a killed server leaves none behind.
    """
    database = services.database()
    if not database["ENGINE"].endswith("sqlite3"):
        yield
        return
    path = Path(f"{Path(database['NAME']).resolve()}.lock")
    lock = FileLock(path, mode=0o600)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise AlreadyServed(
            f"Tablée tourne déjà sur ce dossier de données : {Addresses.read().own}/\n"
            "Ouvrez cette adresse, ou arrêtez d’abord l’autre serveur, par sa régie ou par Ctrl-C."
        ) from None
    except OSError as error:
        raise Refusal(f"Impossible d’écrire {path} : {env.system_cause(error)}.") from None
    try:
        yield
    finally:
        lock.release()
