"""Empties the outboxes while the server runs: one task for each table that has something to send.

The tasks wait for Discord in the server's event loop. Their queries go through one thread of their
own, so they never take a request's.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import httpx
from django.conf import settings
from django.db import DatabaseError, close_old_connections, connections
from django.utils import timezone

from sheets.discord import calls, delivery, pruning
from sheets.discord.bell import bell

T = TypeVar("T")
_POLL = 30.0
"""In seconds. A commit rings the bell, so polling only finds what another worker has left."""
_PRUNE, _AFTER_AN_ERROR, _FAREWELL = 3600, 5, 2
_log = logging.getLogger(__name__)


@asynccontextmanager
async def sending() -> AsyncIterator[None]:
    if not settings.DISCORD_ORIGIN:
        yield
        return
    sender = Sender(settings.DISCORD_ORIGIN)
    watch = asyncio.create_task(sender.watch())
    try:
        yield
    finally:
        watch.cancel()
        await sender.close()


class Sender:
    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._client: httpx.AsyncClient | None = None
        self._thread = ThreadPoolExecutor(1, "discord")
        self._wake = bell.listen()
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._claims: dict[str, str] = {}
        """By table."""
        self._closing = False
        self._pruned: float | None = None

    async def watch(self) -> None:
        while True:
            self._wake.clear()
            try:
                seconds = await self._start_what_is_due()
            except Exception:
                _log.exception("Discord's outbox could not be read")
                seconds = _POLL
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._wake.wait()

    async def _start_what_is_due(self) -> float:
        """Returns the seconds until it is worth looking again."""
        if self._pruned is None:
            await self._query(delivery.recover)
        if self._pruned is None or time.monotonic() > self._pruned + _PRUNE:
            self._pruned = time.monotonic()
            await self._query(pruning.prune)
        waiting, seconds = await self._query(delivery.waiting), _POLL
        if waiting and self._client is None:
            # Loading the certificates takes a while, and most servers never need them.
            self._client = await asyncio.to_thread(calls.new_client, self._origin)
        for table in waiting.keys() - self._tasks.keys():
            left = (waiting[table] - timezone.now()).total_seconds()
            if left > 0:
                seconds = min(seconds, left)
            else:
                self._tasks[table] = asyncio.create_task(self._drain(table))
        return seconds

    async def _drain(self, table: str) -> None:
        assert self._client is not None
        try:
            while not self._closing and (errand := await self._query(delivery.take, table)):
                self._claims[table] = errand.claim
                answer = await calls.make(self._client, errand.call)
                await self._query(delivery.settle, errand, answer)
                del self._claims[table]
        except Exception:
            _log.exception("Discord's outbox failed for table %s", table)
            await asyncio.sleep(_AFTER_AN_ERROR)
        finally:
            del self._tasks[table]
            self._wake.set()

    async def close(self) -> None:
        """A request on its way has a moment to end, since cutting it may send its message twice."""
        self._closing = True
        tasks = list(self._tasks.values())
        if tasks:
            await asyncio.wait(tasks, timeout=_FAREWELL)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        if self._client is not None:
            await self._client.aclose()
        with suppress(DatabaseError):  # They lapse anyway.
            await self._query(delivery.release, list(self._claims.values()))
        await self._query(connections.close_all)
        self._thread.shutdown()

    async def _query(self, function: Callable[..., T], *args: Any) -> T:
        def run() -> T:
            try:
                return function(*args)
            finally:
                close_old_connections()  # As after a request: PostgreSQL's goes back to the pool.

        return await asyncio.get_running_loop().run_in_executor(self._thread, run)
