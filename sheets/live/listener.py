"""On PostgreSQL, every worker hears of every commit through LISTEN."""

import asyncio
import json
import logging

import psycopg
from django.db import connection

from sheets.live.hub import hub
from sheets.live.publishing import CHANNEL

_log = logging.getLogger(__name__)


async def listen() -> None:
    """Runs until cancelled, on a connection of its own, which it reopens when lost."""
    params = connection.get_connection_params()
    for django_only in ("cursor_factory", "context"):
        params.pop(django_only, None)
    params |= {"autocommit": True, "keepalives_idle": 30, "keepalives_interval": 10}
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(**params) as listening:
                await listening.execute(f"LISTEN {CHANNEL}")
                hub.end_all()  # News may have been missed; pages fetch again as they reconnect.
                async for notice in listening.notifies():
                    hub.deliver(json.loads(notice.payload))
        except (psycopg.Error, OSError) as error:
            _log.warning("Live updates lost the database: %s", error)
        await asyncio.sleep(1)
