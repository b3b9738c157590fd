"""What lies between the socket and Django's threads."""

import errno
import shutil
import signal
import socket
import sqlite3
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from django.conf import settings
from django.urls import reverse

from sheets.campaign.models import ScreenLink
from sheets.journal.models import Entry
from sheets.live import places, receiving, threads
from tests.support.party import Party
from tests.support.server import Server
from tests.support.visitor import Visitor


@pytest.fixture
def server(transactional_db):
    running = Server()
    yield running
    running.stop()


@pytest.fixture
def table(transactional_db):
    return Party("orpheus")


@pytest.fixture
def player(server, table):
    with Visitor(server.url, table.player) as visitor:
        visitor.get(table.hero.get_absolute_url())
        yield visitor


def post_head(visitor, path, *more):
    cookies = "; ".join(f"{name}={value}" for name, value in visitor.cookies.items())
    lines = [
        f"POST {path} HTTP/1.1",
        "Host: 127.0.0.1",
        f"Cookie: {cookies}",
        f"X-CSRFToken: {visitor.cookies['csrftoken']}",
        "Content-Type: application/x-www-form-urlencoded",
        *more,
    ]
    return "\r\n".join([*lines, "", ""]).encode()


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=30)


def status(wire):
    return int(wire.recv(4096).split()[1])


def test_stalled_uploads_hold_no_thread_and_half_a_form_is_never_applied(server, table, player):
    tap = f"{table.hero.get_absolute_url()}actions/vitalite/"
    before, entries = table.sheet(table.hero).vitalite_points, Entry.objects.count()
    with ExitStack() as stalled:
        for _ in range(settings.REQUESTS_AT_ONCE + 1):
            wire = stalled.enter_context(connect(server))
            wire.sendall(post_head(player, tap, "Content-Length: 30") + b"de=-1")
        assert player.get("/").status_code == 200
    assert player.act(table.hero, "vitalite", de=-2).status_code == 200
    server.stop()
    assert table.sheet(table.hero).vitalite_points == before - 2
    assert Entry.objects.count() == entries + 1


def test_a_form_sent_in_chunks_is_read_whole(server, table, player):
    tap = f"{table.hero.get_absolute_url()}actions/vitalite/"
    before = table.sheet(table.hero).vitalite_points
    with connect(server) as wire:
        head = post_head(player, tap, "Transfer-Encoding: chunked")
        wire.sendall(head + b"3\r\nde=\r\n2\r\n-2\r\n0\r\n\r\n")
        assert status(wire) == 302
    assert table.sheet(table.hero).vitalite_points == before - 2


@pytest.mark.sqlite
def test_an_oversize_body_is_refused_before_it_is_read(server, table, player, monkeypatch):
    hero, megabyte = table.hero.get_absolute_url(), 1024 * 1024

    def announce(visitor, path, size, *more):
        lines = (f"Content-Length: {size}", "Expect: 100-continue", *more)
        with connect(server) as wire:
            wire.sendall(post_head(visitor, path, *lines))
            return status(wire)

    for path, most in ((f"{hero}notes/fiche/", 8), (f"{hero}portrait/", 21), ("/importer/", 301)):
        assert [announce(player, path, most * megabyte + more) for more in (0, 1)] == [100, 413]
    with Visitor(server.url, cookies={"sessionid": "x" * 32, "csrftoken": "x" * 32}) as stranger:
        assert [announce(stranger, "/importer/", 65536 + more) for more in (0, 1)] == [100, 413]
        waiting = f"X-Tablee-User: {table.player.pk}"
        assert announce(stranger, f"{hero}notes/fiche/", megabyte, waiting) == 401
        with connect(server) as wire:
            head = post_head(stranger, "/importer/", "Transfer-Encoding: chunked")
            wire.sendall(head + b"10001\r\n" + bytes(65537) + b"\r\n")
            assert status(wire) == 413

    headers = {"X-Tablee-User": table.player.pk, "X-CSRFToken": player.cookies["csrftoken"]}
    longest = {"texte": "🎲" * 100_000}
    assert player.post(f"{hero}notes/fiche/", data=longest, headers=headers).status_code == 200

    with monkeypatch.context() as tight, connect(server) as dead, connect(server) as second:
        tight.setattr(receiving, "AT_ONCE", 1)
        tight.setattr(receiving, "STALLED", 0.3)
        tight.setattr(receiving, "_turns", {})
        lines = (f"Content-Length: {megabyte}", "Expect: 100-continue")
        dead.sendall(post_head(player, f"{hero}portrait/", *lines))
        assert status(dead) == 100
        second.sendall(post_head(player, f"{hero}portrait/", *lines))
        assert status(second) == 100
        dead.setblocking(False)  # Its turn had ended before the second was read.
        assert status(dead) == 408

    def no_room(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(threads.SpooledTemporaryFile, "rollover", no_room)
    failed = player.post(f"{hero}portrait/", files={"fichier": bytes(3 * megabyte)})
    assert failed.status_code == 507
    assert "Le disque du serveur est plein" in failed.text


@pytest.mark.sqlite
def test_streams_are_limited_and_an_old_one_gives_way(table, player, limit, monkeypatch):
    limit(streams=2, link_streams=1)
    own = f"/direct/tables/{table.table.pk}/"
    token = ScreenLink.objects.create(table=table.table).token
    screen = reverse("screen-stream", args=[token])
    with (
        player.follow(table.table) as oldest,
        player.follow(table.table) as other,
        player.stream("GET", screen) as tv,
    ):
        assert (tv.status_code, player.get(screen).status_code) == (200, 429)
        refused = player.get(own)
        assert (refused.status_code, refused.headers["Retry-After"]) == (429, "30")
        assert "2 pages en direct par compte" in refused.text
        monkeypatch.setattr(places, "TENURE", 0)
        with player.follow(table.table) as newest:
            assert list(oldest) == []
            player.act(table.hero, "vitalite", de=-1)
            assert table.hero.pk in next(other)
            assert table.hero.pk in next(newest)


def test_a_header_spelt_with_underscores_is_not_taken_for_the_real_one(player):
    assert player.get("/", headers={"X-Tablee-User": "someone-else"}).status_code == 401
    assert player.get("/", headers={"X_Tablee_User": "someone-else"}).status_code == 200


def test_an_address_with_raw_accents_is_no_server_error(server):
    with connect(server) as wire:
        wire.sendall("GET /healthz?q=é HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        assert status(wire) in (200, 400)  # Which one depends on uvicorn's parser.


@pytest.mark.sqlite
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_server_s_database_is_whole_in_its_one_file(instance, tmp_path, stop):
    with instance.serve() as server, Visitor(server.url) as visitor:
        visitor.sign_up("Léa")
        server.signal(stop)
        server.process.wait(60)
    copy = shutil.copy(instance.data / "tablee.sqlite3", tmp_path / "copy.sqlite3")
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT name FROM accounts_user").fetchall() == [("Léa",)]


@pytest.mark.parametrize(("limit", "header"), [(3600, None), (-1, "close")])
def test_a_worker_that_is_behind_lets_the_connection_go(server, monkeypatch, limit, header):
    monkeypatch.setattr(threads, "_OVERLOADED", limit)
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as wire:
        wire.request("GET", "/healthz")
        reply = wire.getresponse()
    assert (reply.status, reply.getheader("Connection")) == (200, header)
