"""Receiving a request's body, within what `bodies.py` allows its sender."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, suppress
from typing import IO, Any
from weakref import WeakValueDictionary

from sheets.live.bodies import ALLOWED_HEADER, SENDER_HEADER, SMALL, Question
from sheets.live.streams import Receive, Send

Message = Mapping[str, Any]
CLOSE = (b"connection", b"close")
AT_ONCE = 4
"""Large bodies of one account. The others wait unread, so nothing is refused or lost."""
STALLED = 60
"""In seconds. A phone that has left the Wi-Fi never says so, and would keep its turn."""
_LINGERING = 30  # In seconds.
_TIMED_OUT: list[Message] = [{"type": "http.response.start", "status": 408, "headers": []}]
_turns: WeakValueDictionary[bytes, asyncio.Semaphore] = WeakValueDictionary()


class Refused(Exception):
    def __init__(self, reply: list[Message]) -> None:
        self.reply = reply


class Body(AsyncExitStack):
    """Django is asked about it as soon as it is known not to be small.

    It then holds one of its sender's turns, until its `async with` ends.
    """

    def __init__(
        self,
        scope: dict[str, Any],
        receive: Receive,
        ask: Callable[[Question], Awaitable[list[Message]]],
    ) -> None:
        super().__init__()
        self.receive, self.ask = receive, ask
        self.announced = int(dict(scope["headers"]).get(b"content-length", 0))
        self.allowed, self.coming = SMALL, True

    async def arrives(self, spool: IO[bytes]) -> bool:
        """False if the browser leaves midway: half a form must never be taken for a whole one."""
        await self._check(self.announced)
        while self.coming:
            try:
                async with asyncio.timeout(STALLED):
                    message = await self._next()
            except TimeoutError:
                self.coming = False
                raise Refused(_TIMED_OUT) from None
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
        headers = dict(reply[0]["headers"])
        allowed = headers.get(ALLOWED_HEADER.lower().encode())
        if allowed is None:
            raise Refused(reply)
        if self.allowed == SMALL:
            sender = headers[SENDER_HEADER.lower().encode()]
            await self.enter_async_context(_turns.setdefault(sender, asyncio.Semaphore(AT_ONCE)))
        self.allowed = int(allowed)

    async def refuse(self, reply: list[Message], send: Send) -> None:
        """The reply leaves at once, and what still comes is dropped for a while.

        Closed in the middle of its upload, a browser would show a network error instead.
        """
        start, *parts = reply
        text = b"".join(one["body"] for one in parts)
        headers = [one for one in start["headers"] if one[0] != b"content-length"]
        headers += [(b"content-length", b"%d" % len(text)), CLOSE]
        await send({**start, "headers": headers})
        await send({"type": "http.response.body", "body": text, "more_body": True})
        with suppress(TimeoutError):
            async with asyncio.timeout(_LINGERING):
                while self.coming:
                    await self._next()
        await send({"type": "http.response.body", "body": b""})
