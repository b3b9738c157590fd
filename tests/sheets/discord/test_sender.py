"""The sender, in real servers."""

import pytest
from django.db import connection

from scripts.harness.site import sibling
from scripts.harness.system import wait_until
from sheets.campaign.models import Dispatch, Webhook
from sheets.discord import calls, sender
from tests.support.discord import HANG, Reply, connect, reasons, roll
from tests.support.party import Party
from tests.support.server import Server

SLOW, LIMITED = "7" * 18, "8" * 18


def _connections_in_use():
    figures = connection.pool.get_stats()
    return figures["pool_size"] - figures["pool_available"]


def test_no_table_holds_another_and_a_restart_loses_nothing(transactional_db, discord, monkeypatch):
    slow, limited, party = Party("kane"), Party("kane"), Party("kane")
    connect(slow, SLOW)
    connect(limited, LIMITED)
    connect(party)
    discord.will(HANG, number=SLOW)
    discord.will(Reply(429, {"retry_after": 600}), number=LIMITED)
    discord.will(Reply(429, {"retry_after": 0.1}))
    monkeypatch.setattr(calls, "SECONDS", 600)
    monkeypatch.setattr(sender, "_FAREWELL", 0.1)
    server = Server()
    try:
        roll(slow, "A")
        roll(limited, "A")
        wait_until(lambda: len(discord.requests) == 2, "the first requests")
        roll(slow, "B")
        for reason in "ABC":
            roll(party, reason)
        wait_until(lambda: len(discord.texts()) == 3, "the third table")
        assert reasons(discord) == ["A", "B", "C"]
        assert discord.texts(SLOW) == []
        if connection.vendor == "postgresql":
            wait_until(lambda: _connections_in_use() == 1, "all but this test's connection", 10)
        server.stop()
        roll(slow, "C")
        server.start()
        wait_until(lambda: len(discord.texts(SLOW)) == 3, "the slow table")
    finally:
        server.stop()
    assert reasons(discord, SLOW) == ["A", "B", "C"]
    assert discord.texts(LIMITED) == []


@pytest.mark.full
def test_a_killed_server_s_messages_are_sent_once_each_by_the_next_ones(
    transactional_db, discord, tmp_path
):
    party = Party("kane")
    connect(party)
    expected = [f"n{number}" for number in range(12)]
    for reason in expected:
        roll(party, reason)
    discord.will(HANG)
    instance = sibling(tmp_path, TABLEE_DISCORD_STAND_IN=discord.url)
    with instance.serve() as killed:
        wait_until(lambda: discord.requests, "the first request")
    workers = 1
    if connection.vendor == "postgresql":
        workers = 2
        Webhook.objects.update(busy_until=party.table.created)  # Its minute has passed.
    with instance.serve("--workers", workers) as server:
        wait_until(lambda: not Dispatch.objects.filter(pending=True), "the outbox")
    assert reasons(discord) == expected
    assert "ZZJETON" not in killed.output + server.output
