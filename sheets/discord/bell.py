"""How a request's thread wakes this process's sender."""

import asyncio
from contextlib import suppress


class Bell:
    def __init__(self) -> None:
        self._listener: tuple[asyncio.AbstractEventLoop, asyncio.Event] | None = None

    def listen(self) -> asyncio.Event:
        self._listener = asyncio.get_running_loop(), asyncio.Event()
        return self._listener[1]

    def ring(self) -> None:
        if self._listener is not None:
            loop, event = self._listener
            with suppress(RuntimeError):  # The server has stopped: the message waits for the next.
                loop.call_soon_threadsafe(event.set)


bell = Bell()
