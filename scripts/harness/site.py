"""Sharing this process's database with a real server, to prepare it and to check what it did."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote

from django.conf import settings
from django.db import connection

from scripts.harness import postgres
from scripts.harness.instance import Instance


def database_url() -> str:
    found = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{quote(str(found['NAME']))}"
    login = f"{quote(found['USER'], safe='')}:{quote(found['PASSWORD'], safe='')}"
    return f"postgresql://{login}@{found['HOST']}:{found['PORT'] or 5432}/{found['NAME']}"


def sibling(folder: Path, **more: str) -> Instance:
    """An instance with this process's database and key, and so its sessions."""
    shared = {"DATABASE_URL": database_url(), "SECRET_KEY": str(settings.SECRET_KEY)}
    return Instance(folder, (), **shared | more)


@contextmanager
def stranger(folder: Path, **more: str) -> Iterator[Instance]:
    """An instance with an empty database of its own, of the same kind as this process's."""
    with ExitStack() as stack:
        if connection.vendor == "postgresql":
            more["DATABASE_URL"] = stack.enter_context(postgres.database(database_url()))
        yield Instance(folder, (), **more)
