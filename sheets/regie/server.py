"""The server, when it is one process: it can then listen in a second place, or stop, on request."""

import asyncio
import sys
from contextlib import suppress
from socket import socket

import uvicorn

from config.hosts import EVERYWHERE, LOOPBACK
from config.listening import Plan
from sheets.live.hub import hub


class Server(uvicorn.Server):
    """Its own listener comes first in `servers`, and the phones' second."""

    def __init__(self, config: uvicorn.Config, plan: Plan) -> None:
        super().__init__(config)
        self.plan = plan
        self._everywhere = plan.host == EVERYWHERE
        self._phones = ""

    async def startup(self, sockets: list[socket] | None = None) -> None:
        self._loop = asyncio.get_running_loop()
        await super().startup(sockets)
        if self.plan.phones:
            await self._open(self.plan.phones)

    def open_to_phones(self, address: str) -> None:
        """Like what follows, from a request's thread. On an `OSError`, nothing has changed."""
        asyncio.run_coroutine_threadsafe(self._open(address), self._loop).result()

    def close_to_phones(self) -> None:
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()

    def stop(self) -> None:
        """As Ctrl-C does. The replies that are under way still leave."""
        hub.closing = True
        self._loop.call_soon_threadsafe(hub.end_all)
        self.should_exit = True

    async def _open(self, address: str) -> None:
        if self._everywhere or address == self._phones:
            return
        listener = await self._listen(address)
        await self._close()
        self.servers.append(listener)
        self._phones = address

    async def _close(self) -> None:
        if self._everywhere:
            # One port cannot have both listeners. Open connections outlive the one that closes.
            self.servers.pop().close()
            self.servers.append(await self._listen(LOOPBACK))
        elif self._phones:
            self.servers.pop().close()
        else:
            return
        self._everywhere, self._phones = False, ""
        await asyncio.sleep(0.05)  # For a connection that was accepted, and is not yet listed.
        for connection in list(self.server_state.connections):
            reached = connection.transport.get_extra_info("sockname")
            if not reached or reached[0] != LOOPBACK:
                connection.transport.abort()

    async def _listen(self, address: str) -> asyncio.Server:
        return await self._loop.create_server(
            self._protocol, address, self.plan.port, backlog=self.config.backlog
        )

    def _protocol(self) -> asyncio.Protocol:
        """As uvicorn makes its own, so that it also closes these connections when it stops."""
        return self.config.http_protocol_class(  # type: ignore[call-arg]
            config=self.config, server_state=self.server_state, app_state=self.lifespan.state
        )


current: Server | None = None
"""None with several workers, or under the reloader."""


def run(config: uvicorn.Config, plan: Plan) -> None:
    global current
    config.load()
    current = Server(config, plan)
    with suppress(KeyboardInterrupt):
        current.run()
    if not current.started:
        sys.exit(3)
