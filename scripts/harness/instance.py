"""The `tablee` command as an operator runs it, in processes of its own."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from scripts.harness.system import free_port, wait_until

ROOT = Path(__file__).resolve().parents[2]
_OURS = ("TABLEE_", "DATABASE_URL", "SECRET_KEY", "DJANGO_", "PYTHONPATH", "PYTHONDONTWRITE")


class Server:
    def __init__(self, process: subprocess.Popen[bytes], port: int, log: Path) -> None:
        self.process, self.port, self._log = process, port, log
        self.url = f"http://127.0.0.1:{port}"

    @property
    def output(self) -> str:
        return self._log.read_text()

    def demo_link(self, label: str) -> str:
        (link,) = re.findall(rf"^{label} : (\S+)$", self.output, re.MULTILINE)
        return str(link)

    def healthy(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError(f"The server stopped:\n{self.output}")
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except OSError:
            return False
        finally:
            connection.close()

    def signal(self, number: int) -> None:
        """To the server and its workers, as a terminal does."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def kill(self) -> None:
        if self.process.returncode is None:
            self.signal(signal.SIGKILL)
            self.process.wait()


class Instance:
    """Of the caller's own settings, it inherits none."""

    def __init__(self, folder: Path, command: Sequence[str] = (), **settings: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.data = folder, folder / "data"
        self.command = command or (sys.executable, "-m", "config")
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(_OURS)}
        source = {} if command else {"PYTHONPATH": str(ROOT)}
        self.environment = inherited | source | {"TABLEE_DATA_DIR": str(self.data)} | settings
        if not settings.get("TABLEE_DISCORD_STAND_IN"):
            self.environment["TABLEE_NO_DISCORD"] = "1"  # It must never reach the real one.

    def run(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [*self.command, *map(str, arguments)],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=300,
        )

    def check(self, *arguments: object) -> str:
        """The output of a command that must succeed."""
        if (done := self.run(*arguments)).returncode:
            raise RuntimeError(f"{arguments} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    @contextmanager
    def serve(self, *arguments: object, wait: bool = True) -> Iterator[Server]:
        port = free_port()
        command = [*self.command, "serve", "--port", str(port), *map(str, arguments)]
        with (log := self.folder / f"{port}.log").open("wb") as output:
            process = subprocess.Popen(
                command,
                cwd=self.folder,
                env=self.environment,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        server = Server(process, port, log)
        try:
            if wait:
                wait_until(server.healthy, "the server")
            yield server
        finally:
            server.kill()
