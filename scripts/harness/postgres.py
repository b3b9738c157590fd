"""A throw-away PostgreSQL on loopback.

`python -m scripts.harness.postgres COMMAND…` runs a command with `DATABASE_URL` pointing at one.
"""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg

from scripts.harness.system import free_port, program


class Cluster:
    def __init__(self, folder: Path, *, durable: bool) -> None:
        self._data, self._log = folder / "data", folder / "log"
        versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self._bin = Path(program("initdb", *map(str, versions))).resolve().parent
        port, password = free_port(), secrets.token_hex(16)
        self.url = f"postgresql://tablee:{password}@127.0.0.1:{port}/postgres"
        (secret := folder / "password").write_text(password)
        self._as: dict[str, Any] = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            self._as |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (folder, secret):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        access = ("--username=tablee", f"--pwfile={secret}", "--auth=scram-sha-256")
        self._run("initdb", *access, "--encoding=UTF8", "--no-locale", "--no-sync")
        with (self._data / "postgresql.conf").open("a") as conf:
            conf.write(f"listen_addresses = '127.0.0.1'\nport = {port}\n")
            conf.write(f"unix_socket_directories = ''\nfsync = {'on' if durable else 'off'}\n")
            if not durable:
                conf.write("full_page_writes = off\nautovacuum = off\nsynchronous_commit = off\n")

    def start(self) -> None:
        self._run("pg_ctl", "start", "--wait", f"--log={self._log}")

    def stop(self) -> None:
        if (self._data / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def _run(self, name: str, *arguments: str) -> None:
        command = [str(self._bin / name), f"--pgdata={self._data}", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, **self._as)
        if done.returncode:
            log = self._log.read_text() if self._log.exists() else ""
            raise RuntimeError(f"{name} failed:\n{done.stdout}{done.stderr}{log}")


@contextmanager
def cluster(*, durable: bool = False) -> Iterator[Cluster]:
    """Only a `durable` one waits for the disk, as a real server does."""
    folder = Path(tempfile.mkdtemp(prefix="tablee-postgres-"))
    try:
        running = Cluster(folder, durable=durable)
        try:
            running.start()
            yield running
        finally:
            running.stop()
    finally:
        shutil.rmtree(folder)


@contextmanager
def database(server: str) -> Iterator[str]:
    """The URL of a new, empty database on the server that this URL names."""
    name = f"tablee_{secrets.token_hex(6)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    try:
        yield f"{server.rpartition('/')[0]}/{name}"
    finally:
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def main() -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the cluster is removed.
    with cluster() as running:
        environment = os.environ | {"DATABASE_URL": running.url}
        return subprocess.run(sys.argv[1:], env=environment).returncode


if __name__ == "__main__":
    sys.exit(main())
