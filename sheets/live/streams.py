"""A thin ASGI layer that holds the streams, so that an open one costs no thread or connection.

Django authorises the request in an ordinary view, which names the topics in a header.
"""

import asyncio
import signal
import threading
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager, closing, nullcontext, suppress
from types import FrameType
from typing import Any

from django.conf import settings
from django.db import OperationalError, connection

from rules.text import count
from sheets.live import places
from sheets.live.hub import Subscription, hub
from sheets.live.listener import listen

Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
App = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]
Background = Callable[[], AbstractAsyncContextManager[None]]

PREFIX = "/direct/"
TOPICS_HEADER = "X-Tablee-Topics"
_HEARTBEAT = 20
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


def with_streams(django: App, beside: Background = nullcontext) -> App:
    """`beside` is entered when the server starts, and left when it stops."""

    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await _lifespan(receive, send, beside)
        elif scope["path"].startswith(PREFIX):
            endings = hub.endings
            if topics := await _authorise(django, scope, receive, send):
                stale = hub.closing or hub.endings != endings
                await _admit(scope["path"], topics, receive, send, stale=stale)
        else:
            await django(scope, receive, send)

    return application


async def _authorise(django: App, scope: dict[str, Any], receive: Receive, send: Send) -> list[str]:
    """The topics that the view grants. Any other reply goes to the browser as it is."""
    topics: list[str] = []

    async def intercept(message: Mapping[str, Any]) -> None:
        for name, value in message.get("headers", ()):
            if name.decode().lower() == TOPICS_HEADER.lower():
                topics.extend(value.decode().split())
        if not topics:
            await send(message)

    await django(scope, receive, intercept)
    return topics


async def _admit(
    path: str, topics: list[str], receive: Receive, send: Send, *, stale: bool
) -> None:
    """A stream that is nobody's counts for its link, which its path holds."""
    user = next((topic for topic in topics if topic.startswith("user:")), "")
    if user:
        holder, most, whose = user, settings.LIMITS.streams, "par compte"
    else:
        holder, most, whose = path, settings.LIMITS.link_streams, "par lien"
    if not places.make_room(holder, most):
        await _refuse(send, f"{count(most, 'page')} en direct {whose}")
        return
    subscription = hub.subscribe(topics)
    subscription.ended = stale
    with places.taken(holder, subscription):
        await _stream(subscription, receive, send)


async def _refuse(send: Send, limit: str) -> None:
    text = f"Ce serveur permet au plus {limit}. Fermez-en une : celle-ci suit avec du retard."
    headers = [
        (b"content-type", b"text/plain; charset=utf-8"),
        (b"cache-control", b"no-store"),
        (b"retry-after", b"%d" % places.TENURE),
    ]
    await send({"type": "http.response.start", "status": 429, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode()})


async def _stream(subscription: Subscription, receive: Receive, send: Send) -> None:
    watcher = asyncio.create_task(_watch(receive, subscription))

    async def write(text: str, *, more: bool = True) -> None:
        await send({"type": "http.response.body", "body": text.encode(), "more_body": more})

    try:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        await write("retry: 1000\n\n")
        while not subscription.ended:
            try:
                async with asyncio.timeout(_HEARTBEAT):
                    await subscription.wake.wait()
            except TimeoutError:
                await write("event: ping\ndata:\n\n")
                continue
            subscription.wake.clear()
            if not subscription.ended:
                await write(subscription.event())
        await write("", more=False)
    finally:
        watcher.cancel()
        hub.unsubscribe(subscription)


async def _watch(receive: Receive, subscription: Subscription) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    subscription.end()


async def _lifespan(receive: Receive, send: Send, beside: Background) -> None:
    await receive()
    hub.loop, hub.closing = asyncio.get_running_loop(), False
    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGINT, signal.SIGTERM):
            _end_streams_on(number, hub.loop)
    listener = asyncio.create_task(listen()) if connection.vendor == "postgresql" else None
    async with beside():
        await send({"type": "lifespan.startup.complete"})
        await receive()
    if listener:
        listener.cancel()
    await asyncio.to_thread(_fold_log)
    await send({"type": "lifespan.shutdown.complete"})


def _fold_log() -> None:
    """Leave a stopped server's SQLite database whole in its one file, which people copy.

    SQLite does so when its last connection closes, but the threads keep theirs to the end.
    """
    if connection.vendor == "sqlite":
        # On a full disk the log stays beside it, and the next start reads both.
        with suppress(OperationalError), closing(connection), connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _end_streams_on(number: int, loop: asyncio.AbstractEventLoop) -> None:
    """The server waits for open responses before it stops, and a stream never ends by itself."""
    previous = signal.getsignal(number)

    def handler(received: int, frame: FrameType | None) -> None:
        hub.closing = True
        loop.call_soon_threadsafe(hub.end_all)
        if callable(previous):
            previous(received, frame)

    signal.signal(number, handler)
