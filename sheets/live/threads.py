"""Runs Django's synchronous handler in a fixed pool of threads, which keep their connections.

Django's own ASGI handler starts a thread for each request and changes thread at each middleware,
which costs a third of a tap. A thread here never waits for the network: it is given a request that
has arrived whole, and its reply is sent after it has moved on.
"""

import io
import string
import time
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import quote_from_bytes

from a2wsgi.wsgi import WSGIResponder, build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest

from sheets.common import disk
from sheets.common.middleware import take_turns
from sheets.live.bodies import QUESTION, Question
from sheets.live.receiving import CLOSE, Body, Message, Refused
from sheets.live.streams import App, Receive, Send

_OVERLOADED = 0.2  # In seconds.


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


class _Reply(WSGIResponder):
    """Gathers the messages in its thread. a2wsgi would wait for the event loop after each one."""

    def __init__(self, django: WSGIHandler, pool: ThreadPoolExecutor) -> None:
        super().__init__(django, pool, 0)  # type: ignore[arg-type]
        self.messages: list[Message] = []

    def send(self, message: Any) -> None:
        self.messages.append(message)

    async def to(self, request: _Arrival) -> list[Message]:
        environ = build_environ(request.scope, request.spool)  # type: ignore[arg-type]
        run = copy_context().run
        await self.loop.run_in_executor(self.executor, run, self.wsgi, environ, self.start_response)
        return self.messages


def in_threads(django: WSGIHandler) -> App:
    pool = ThreadPoolExecutor(settings.REQUESTS_AT_ONCE, "WSGI")

    @take_turns
    async def answer(request: _Arrival) -> list[Message]:
        return await _Reply(django, pool).to(request)

    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        async def ask(question: Question) -> list[Message]:
            reply: list[Message] = await answer(
                _Arrival(scope | {QUESTION: question}, io.BytesIO())
            )
            return reply

        body = Body(scope, receive, ask)
        try:
            async with body:
                with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as spool:
                    if not await body.arrives(spool):
                        return
                    arrived = time.monotonic()
                    start, *parts = await answer(_Arrival(scope, spool))
        except Refused as refused:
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
            start = {**start, "headers": [*start["headers"], CLOSE]}
        await send(start)
        await send({"type": "http.response.body", "body": b"".join(one["body"] for one in parts)})

    return application
