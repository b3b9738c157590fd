"""Runs Django's synchronous handler in a fixed pool of threads, which keep their connections.

Django's own ASGI handler starts a thread for each request and changes thread at each middleware,
which costs a third of a tap. A thread here never waits for the network: it is given a request that
has arrived whole, and its reply is sent after it has moved on.
"""

import asyncio
import io
import string
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import quote_from_bytes

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest

from sheets.common import disk
from sheets.common.middleware import take_turns
from sheets.live.bodies import ALLOWED_HEADER, QUESTION, SMALL, Question
from sheets.live.streams import App, Receive, Send

Message = Mapping[str, Any]
_CHUNK = 64 * 1024
_OVERLOADED = 0.2  # In seconds.
_LINGERING = 30  # In seconds.
_CLOSE = (b"connection", b"close")


class _Arrival(HttpRequest):
    """A request that has arrived whole, with what `take_turns` needs to know of it."""

    def __init__(self, scope: dict[str, Any], spool: IO[bytes]) -> None:
        super().__init__()
        self.spool, self.method, self.path = spool, scope["method"], scope["path"]
        # WSGI spells `A_B` like `A-B`, so the first could pass for a header that a proxy has set.
        headers = [
            (name, value)
            for name, value in scope["headers"]
            if b"_" not in name and name != b"content-length"
        ]
        for name, value in headers:
            key = name.decode("latin-1").upper().replace("-", "_")
            self.META[f"HTTP_{key}"] = value.decode("latin-1")
        # Django reads this many bytes, and a body sent in chunks announces none.
        headers.append((b"content-length", b"%d" % spool.tell()))
        spool.seek(0)
        query = quote_from_bytes(scope["query_string"], safe=string.punctuation).encode()
        self.scope = scope | {"headers": headers, "query_string": query}

    async def receive(self) -> Message:
        chunk = self.spool.read(_CHUNK)
        return {"type": "http.request", "body": chunk, "more_body": bool(chunk)}


def in_threads(django: WSGIHandler) -> App:
    pool: Any = WSGIMiddleware(django, workers=settings.REQUESTS_AT_ONCE)  # type: ignore[arg-type]

    @take_turns
    async def answer(request: _Arrival) -> list[Message]:
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        await pool(request.scope, request.receive, collect)
        return messages

    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        async def ask(question: Question) -> list[Message]:
            reply: list[Message] = await answer(
                _Arrival(scope | {QUESTION: question}, io.BytesIO())
            )
            return reply

        body = _Body(scope, receive, ask)
        try:
            with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as spool:
                if not await body.arrives(spool):
                    return
                arrived = time.monotonic()
                start, *parts = await answer(_Arrival(scope, spool))
        except _Refused as refused:
            await body.refuse(refused.reply, send)
            return
        except OSError as error:
            if not disk.is_full(error):
                raise
            await body.refuse(await ask(Question(0, disk_full=True)), send)
            return
        if time.monotonic() - arrived > _OVERLOADED:
            # A worker that is behind never lets a connection go idle, and so would gather them all.
            # The browser's next one goes to whichever worker is free.
            start = {**start, "headers": [*start["headers"], _CLOSE]}
        await send(start)
        await send({"type": "http.response.body", "body": b"".join(one["body"] for one in parts)})

    return application


class _Refused(Exception):
    def __init__(self, reply: list[Message]) -> None:
        self.reply = reply


class _Body:
    """A body on its way. Django is asked about it as soon as it is known not to be small."""

    def __init__(
        self,
        scope: dict[str, Any],
        receive: Receive,
        ask: Callable[[Question], Awaitable[list[Message]]],
    ) -> None:
        self.receive, self.ask = receive, ask
        self.announced = int(dict(scope["headers"]).get(b"content-length", 0))
        self.allowed, self.coming = SMALL, True

    async def arrives(self, spool: IO[bytes]) -> bool:
        """False if the browser leaves midway: half a form must never be taken for a whole one."""
        await self._check(self.announced)
        while self.coming:
            message = await self._next()
            if message["type"] == "http.disconnect":
                return False
            chunk = message.get("body", b"")
            await self._check(spool.tell() + len(chunk))
            spool.write(chunk)
        return True

    async def _next(self) -> Message:
        message = await self.receive()
        self.coming = bool(message.get("more_body"))
        return message

    async def _check(self, size: int) -> None:
        if size <= self.allowed:
            return
        reply = await self.ask(Question(size))
        allowed = dict(reply[0]["headers"]).get(ALLOWED_HEADER.lower().encode())
        if allowed is None:
            raise _Refused(reply)
        self.allowed = int(allowed)

    async def refuse(self, reply: list[Message], send: Send) -> None:
        """The reply leaves at once, and what still comes is dropped for a while.

        Closed in the middle of its upload, a browser would show a network error instead.
        """
        start, *parts = reply
        text = b"".join(one["body"] for one in parts)
        headers = [one for one in start["headers"] if one[0] != b"content-length"]
        headers += [(b"content-length", b"%d" % len(text)), _CLOSE]
        await send({**start, "headers": headers})
        await send({"type": "http.response.body", "body": text, "more_body": True})
        with suppress(TimeoutError):
            async with asyncio.timeout(_LINGERING):
                while self.coming:
                    await self._next()
        await send({"type": "http.response.body", "body": b""})
