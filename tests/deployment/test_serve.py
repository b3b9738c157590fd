import signal
import socket
import sqlite3
from contextlib import ExitStack, closing

import httpx
import pytest
from django.db import connection

from config.cli import main
from scripts.harness.instance import Instance
from sheets.common.games import shelf
from tests.support.party import Party
from tests.support.regie import press
from tests.support.visitor import Visitor

pytestmark = pytest.mark.full

TABLE = r"/tables/(?!nouvelle)\w+/"


def rows(path, query):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


@pytest.mark.sqlite
def test_it_needs_no_configuration_and_keeps_its_data_across_an_upgrade(tmp_path):
    home = tmp_path / "home"
    instance = Instance(tmp_path, HOME=str(home), XDG_DATA_HOME="", TABLEE_DATA_DIR="")
    with instance.serve() as server, Visitor(server.url) as visitor:
        visitor.sign_up("Léa")
        assert visitor.get("/static/css/base.css").status_code == 200
        assert visitor.get("/", headers={"Host": "tablee.test"}).status_code == 400
        assert server.output.startswith(f"Tablée : {server.url}/\n")
    (key,) = home.rglob("secret_key")
    assert key.stat().st_mode & 0o077 == 0
    assert not list(key.parent.glob("*-before-*"))

    instance.check("manage", "migrate", "operations", "zero")
    with instance.serve() as server, Visitor(server.url, cookies=visitor.cookies) as again:
        assert "Léa" in again.get("/").text
    (copy,) = key.parent.glob("tablee-before-*.sqlite3")
    assert str(copy) in server.output
    assert rows(copy, "SELECT name FROM accounts_user") == [("Léa",)]
    upgrade = "SELECT 1 FROM django_migrations WHERE app = 'operations'"
    assert not rows(copy, upgrade)
    assert rows(key.parent / "tablee.sqlite3", upgrade)


@pytest.mark.sqlite
def test_the_demo_is_added_once_and_its_links_last_one_run(instance):
    def enter(server, label):
        with Visitor(server.url) as visitor:
            home = visitor.get(server.demo_link(label), follow_redirects=True)
            return home.text, visitor.links("/", TABLE)

    with instance.serve("--demo") as first:
        (gm, tables), (player, _) = enter(first, "MJ"), enter(first, "Joueur")
    assert len(tables) == len(shelf())
    assert "Camille" in gm
    assert "Léa" in player

    with instance.serve("--demo") as second, Visitor(second.url) as visitor:
        assert enter(second, "MJ")[1] == tables
        assert visitor.get(first.demo_link("MJ").removeprefix(first.url)).status_code == 404
    assert "Copie" not in second.output


def test_ctrl_c_ends_open_streams_instead_of_waiting_for_them(shared):
    party = Party("orpheus")
    workers = 1 if connection.vendor == "sqlite" else 2
    with shared.serve("--workers", workers) as server, ExitStack() as stack:
        gm = stack.enter_context(Visitor(server.url, party.gm))
        # Each connection may reach another worker.
        for _ in range(4):
            with Visitor(server.url) as operator:
                regie = operator.get(server.demo_link("Régie"), follow_redirects=True).text
                assert ("Arrêter maintenant" in regie) == (workers == 1)
                assert ("Avec --workers" in regie) == (workers == 2)
        streams = [stack.enter_context(gm.follow(party.table)) for _ in range(4)]
        server.signal(signal.SIGINT)
        # Had the server waited, then cut them, reading would raise.
        assert [list(stream) for stream in streams] == [[]] * 4
        assert server.process.wait(60) == 0
    assert server.output.endswith("Ctrl-C pour arrêter.\n")


@pytest.mark.sqlite
def test_on_the_local_network_plain_http_works_under_any_name(shared):
    phone = {"Host": "tablee.test"}
    with (
        shared.serve("--lan") as server,
        Visitor(f"http://127.0.0.2:{server.port}", headers=phone) as visitor,
        Visitor(server.url) as operator,
    ):
        cookies = visitor.sign_up("Léa").headers.get_list("Set-Cookie")
        assert cookies
        assert not any("Secure" in cookie for cookie in cookies)
        assert "Léa" in visitor.get("/").text

        operator.get(server.demo_link("Régie"))
        assert press(operator, "/regie/telephones/fermer/").status_code == 302
        with pytest.raises(httpx.ConnectError):
            visitor.get("/")
        assert server.healthy()
    assert "█" in server.output


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        (["--workers", 2], {}, "SQLite se sert avec un seul processus"),
        (["--lan"], {"TABLEE_URL": "https://tablee.test"}, "TABLEE_URL impose HTTPS"),
        (["--lan", "wifi"], {}, "« wifi » n’est pas une adresse IP"),
        (["--lan", "127.0.0.1"], {}, "un téléphone ne peut pas joindre"),
        (["--lan", "127.0.0.2", "--reload"], {}, "par --host ADRESSE"),
        (["--port", 70000], {}, "--port va de 1 à 65535"),
        ([], {}, "n’est pas libre"),
    ],
)
def test_what_cannot_be_served_is_refused_by_name(monkeypatch, capsys, arguments, settings, cause):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1]), *map(str, arguments)]) == 2
    assert cause in capsys.readouterr().err


def test_an_unusable_database_is_named_without_a_traceback(instance):
    if connection.vendor == "sqlite":
        instance.data.mkdir()
        (instance.data / "tablee.sqlite3").write_text("Autre chose. " * 100)
    else:
        instance.environment["DATABASE_URL"] += "_absent"
    with instance.serve(wait=False) as server:
        assert server.process.wait(120) == 2
    assert server.output.startswith("La base de données est inutilisable")
    assert "not a database" in server.output or "does not exist" in server.output
