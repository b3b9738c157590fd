"""Two game nights on a real server. 127.0.0.2 and 127.0.0.3 stand for the Wi-Fi's addresses."""

import re
import shutil
import socket
from zipfile import ZipFile

import httpx
import pytest

from scripts.harness.system import wait_until
from sheets.operations import database
from sheets.operations.backups.archive import Manifest
from sheets.operations.backups.copies import as_backup
from sheets.regie import daily
from tests.support.party import Party
from tests.support.regie import field, press
from tests.support.visitor import Visitor

pytestmark = [pytest.mark.full, pytest.mark.sqlite]


def test_two_game_nights(shared, tmp_path):
    party, opened = Party("sos"), tmp_path / "opened"
    # Other tests' servers have made today's copy of this same file.
    shutil.rmtree(daily.folder(database.sqlite_file()), ignore_errors=True)
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> {opened}\n')
    browser.chmod(0o700)
    shared.environment |= {"BROWSER": str(browser), "PYTHONIOENCODING": "cp1252"}

    with shared.serve("--lan", "127.0.0.2", "--open") as first, Visitor(first.url, party.gm) as gm:
        wifi = f"http://127.0.0.2:{first.port}"
        printed = (shared.folder / f"{first.port}.log").read_text("cp1252")
        (link,) = re.findall(r"^Régie : (\S+)$", printed, re.MULTILINE)
        assert printed == f"Tablée : {wifi}/\nRégie : {link}\nCtrl-C pour arrêter.\n"
        wait_until(lambda: opened.exists() and opened.read_text() == f"{link}\n", "the browser")
        assert gm.get("/regie/").status_code == 403
        assert gm.get(link).headers["Location"] == "/regie/"
        _phones_come_and_go(party, gm, wifi)

        with Visitor(wifi) as phone:
            door = field(gm.get(f"{party.url}membres/"), "invitation-url")
            assert phone.submit(door, name="Paul").status_code == 302

        shared.environment["PYTHONIOENCODING"] = "utf-8"
        second = shared.run("serve", "--port", first.port)
        assert second.returncode == 2
        assert second.stderr.startswith(
            f"Tablée tourne déjà sur ce dossier de données : {first.url}/"
        )

        (tmp_path / "saved.zip").write_bytes(gm.get("/regie/sauvegarde/").content)
        with ZipFile(tmp_path / "saved.zip") as saved:
            assert Manifest.of(saved).summary() == "5 comptes, 1 table et 2 personnages"
        (copy,) = daily.copies(database.sqlite_file())
        assert copy.path.name in gm.get("/regie/").text
        # It was made at the start, before Paul came.
        with as_backup(copy.path) as converted, ZipFile(converted) as saved:
            assert Manifest.of(saved).summary() == "4 comptes, 1 table et 2 personnages"

    # That one was killed.
    with shared.serve("--lan", "127.0.0.3") as later, Visitor(later.url, party.gm) as gm:
        assert f"la dernière fois, c’était 127.0.0.2:{first.port}" in later.output
        assert gm.get(link.replace(first.url, later.url)).status_code == 403
        regie = gm.get(later.demo_link("Régie"), follow_redirects=True).text
        assert f"{party.url}places/" in regie
        assert "L’adresse de Tablée a changé" in gm.get(party.url).text

        with gm.follow(party.table) as stream:
            assert "Tablée s’arrête" in press(gm, "/regie/arreter/").text
            assert list(stream) == []
        assert later.process.wait(60) == 0
    assert later.output.endswith("Ctrl-C pour arrêter.\n")


def _phones_come_and_go(party, gm, wifi):
    members = f"{party.url}membres/"
    with Visitor(wifi, party.player) as phone, gm.follow(party.table) as seen:
        with phone.follow(party.table) as heard:
            press(gm, "/regie/telephones/fermer/")
            with pytest.raises(httpx.TransportError):
                list(heard)
        with pytest.raises(httpx.ConnectError):
            phone.get("/")
        assert party.table.pk in next(seen)
        assert "Code QR" not in gm.get(members).text

        with socket.create_server(("127.0.0.2", gm.base_url.port)):
            press(gm, "/regie/telephones/ouvrir/", adresse="127.0.0.2")
            assert "un autre programme y occupe le port" in gm.get("/regie/").text
        press(gm, "/regie/telephones/ouvrir/", adresse="127.0.0.2")
        assert party.table.pk in next(seen)
        assert phone.get(party.url).status_code == 200
        assert field(gm.get(members), "invitation-url").startswith(f"{wifi}/rejoindre/")
