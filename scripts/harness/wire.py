"""A browser's requests, to loopback only. A full HTTP client would weigh on the figures."""

import asyncio
import gzip
import time
from dataclasses import dataclass
from urllib.parse import urlencode

from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from rules.draft import new_id
from sheets.accounts.models import User

_TOKEN = "x" * 32
_PATIENCE = 60
_KEEP_ALIVE = 3  # Under the server's 5 s, so that no request crosses its closing.
LOST = (OSError, EOFError)
"""What a request raises when the server is gone, or too late."""


@dataclass(frozen=True)
class Person:
    id: str
    session: str

    @classmethod
    def signed_in(cls, user: User) -> "Person":
        client = Client()
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return cls(user.pk, client.cookies["sessionid"].value)


@dataclass(frozen=True)
class Reply:
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def content(self) -> bytes:
        if self.headers.get("content-encoding") == "gzip":
            return gzip.decompress(self.body)
        return self.body

    @property
    def text(self) -> str:
        return self.content.decode()


class Wire:
    """One connection, for one request at a time.

    `htmx` says whether the page updates itself through htmx. In release 1, it used `fetch`.
    """

    def __init__(self, port: int, person: Person, *, htmx: bool = True) -> None:
        self.port, self.person, self.htmx = port, person, htmx
        self.patience = _PATIENCE
        self._origin = f"http://127.0.0.1:{port}"
        self._writer: asyncio.StreamWriter | None = None
        self._used = 0.0

    async def get(self, path: str) -> Reply:
        return await self._exchange("GET", path, {})

    async def fragment(self, path: str) -> Reply:
        """A live page fetches itself, as `static/js/live.js` has it do."""
        headers = {"X-Tablee-User": self.person.id, "Referer": self._origin + path}
        if self.htmx:
            headers["HX-Request"] = "true"
            headers["HX-Current-URL"] = self._origin + path
            headers["HX-Target"] = "live"
            headers["HX-Trigger"] = "refresh"
        else:
            headers["X-CSRFToken"] = _TOKEN
        return await self._exchange("GET", path, headers)

    async def download(self, path: str) -> Reply:
        """As `static/js/files.js` asks for a file."""
        return await self._exchange("GET", path, {"X-Tablee-User": self.person.id})

    async def intent(self, path: str, page: str, key: str = "", **data: object) -> Reply:
        """As `static/js/queue.js` sends one, which is never through htmx."""
        headers = self._from_queue(page) | {"Content-Type": "application/x-www-form-urlencoded"}
        body = urlencode({"_key": key or new_id(), **data}, doseq=True)
        return await self._exchange("POST", path, headers, body.encode())

    async def form(self, path: str, page: str = "", **fields: object) -> Reply:
        """A form that may hold files. With a `page`, it is answered as an intent from there."""
        headers = {"X-CSRFToken": _TOKEN, "Content-Type": MULTIPART_CONTENT}
        if page:
            headers |= self._from_queue(page)
        return await self._exchange("POST", path, headers, encode_multipart(BOUNDARY, fields))

    async def follow(self, path: str) -> None:
        """Opens a stream, whose events `news` then waits for."""
        async with asyncio.timeout(self.patience):
            status, _ = await self._send("GET", path, {}, b"")
            if status != 200 or not (await self._chunk()).startswith(b"retry"):
                raise ConnectionError(f"{path} answered {status}.")

    async def news(self) -> str:
        """Returns the key of the intent behind the next event, if it has one."""
        while not (event := await self._chunk()).startswith(b"data"):
            if not event:
                raise EOFError("The stream ended.")
        return event.decode().partition("\nid:")[2].strip()

    def close(self) -> None:
        if self._writer:
            self._writer.close()
        self._writer = None

    def _from_queue(self, page: str) -> dict[str, str]:
        return {
            "Origin": self._origin,
            "Referer": self._origin + page,
            "X-CSRFToken": _TOKEN,
            "X-Tablee-User": self.person.id,
            "X-Tablee-Page": page,
        }

    def _headers(self, extra: dict[str, str], body: bytes) -> dict[str, str]:
        return extra | {
            "Host": f"127.0.0.1:{self.port}",
            "Cookie": f"sessionid={self.person.session}; csrftoken={_TOKEN}",
            "Accept-Encoding": "gzip",
            "Content-Length": str(len(body)),
        }

    async def _exchange(
        self, method: str, path: str, extra: dict[str, str], body: bytes = b""
    ) -> Reply:
        try:
            async with asyncio.timeout(self.patience):
                status, headers = await self._send(method, path, extra, body)
                content = await self._reader.readexactly(int(headers.get("content-length", 0)))
                while "transfer-encoding" in headers and (chunk := await self._chunk()):
                    content += chunk
        except BaseException:
            self.close()
            raise
        self._used = time.monotonic()
        if headers.get("connection") == "close":
            self.close()
        return Reply(status, headers, content)

    async def _send(
        self, method: str, path: str, extra: dict[str, str], body: bytes
    ) -> tuple[int, dict[str, str]]:
        if self._writer is None or time.monotonic() - self._used > _KEEP_ALIVE:
            self.close()
            self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
        headers = self._headers(extra, body)
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self._writer.write(f"{method} {path} HTTP/1.1\r\n{head}\r\n".encode() + body)
        status, *lines = (await self._reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        pairs = (line.partition(": ") for line in lines)
        return int(status.split()[1]), {name.lower(): value for name, _, value in pairs}

    async def _chunk(self) -> bytes:
        size = int(await self._reader.readuntil(b"\r\n"), 16)
        return (await self._reader.readexactly(size + 2))[:-2]
