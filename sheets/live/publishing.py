"""Telling open pages that a record changed, once the transaction commits.

A topic is `<scope>:all`, `<scope>:gm` or `<scope>:<user>`; a scope is a table or a lone character.
"""

import json
from collections.abc import Iterable

from django.db import connection, transaction

from sheets.access import audience
from sheets.characters.models import Character
from sheets.live.hub import END, KEY, hub

CHANNEL = "tablee"
_IDS_PER_TOPIC = 20
_TOPICS_PER_NOTIFY = 15  # A NOTIFY carries 8,000 bytes at most.


readers = audience.topics
"""Its name in release 1."""


def tell(topics: Iterable[str], record: str) -> None:
    tell_each({topic: [record] for topic in topics})


def tell_each(news: dict[str, list[str]], key: str = "") -> None:
    """With its intent's `key`, the page that sent it knows that it has nothing to fetch."""
    if key:
        news = {topic: [KEY + key, *records] for topic, records in news.items()}
    if connection.vendor != "postgresql":
        transaction.on_commit(lambda: hub.deliver_from_thread(news))
        return
    items = [(topic, records[:_IDS_PER_TOPIC]) for topic, records in news.items()]
    with connection.cursor() as cursor:
        for start in range(0, len(items), _TOPICS_PER_NOTIFY):
            payload = json.dumps(dict(items[start : start + _TOPICS_PER_NOTIFY]))
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, payload])


def end_streams_about(scope: str, character: Character) -> None:
    """A character comes or goes. Players hear nothing of an NPC, not even a reconnection."""
    tell([f"{scope}:gm" if character.npc else f"{scope}:all"], END)


def end_streams(*, scope: str = "", user: str = "") -> None:
    """After a change of who may see what: a whole scope's streams, or all of one user's."""
    tell([f"{scope}:all" if scope else f"user:{user}"], END)
