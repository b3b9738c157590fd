"""The packs, the PDF and the archives that release 1 wrote are imported."""

import json
from zipfile import ZipFile

import pytest
from django.urls import reverse

from sheets.access.seats import load_character, load_table
from sheets.characters.models import Character
from sheets.common.games import installed
from sheets.journal.arrivals import open_table
from tests.support.exchange import confirm, upload
from tests.support.party import client_of, make_user, text_of
from tests.support.release1 import FOLDER, GAMES, MANIFEST, cut_to

pytestmark = pytest.mark.django_db


@pytest.fixture
def client():
    return client_of(make_user("Camille"))


def assert_pack_is_imported(client, game, content):
    table = open_table(client.user, installed()[game], "Reprise")
    preview = upload(client, reverse("import-content", args=[table.pk]), content)
    assert preview.status_code == 200, text_of(preview)
    confirm(client, preview)
    scene, then = load_table(client.user, table.pk).scene, MANIFEST["tables"][game]
    assert scene.table.rulings == then["state"]["rulings"]
    house = [one.dump() for one in scene.book.catalogue.house.values()]
    assert then["house"]
    assert cut_to(then["house"], house) == then["house"]


def imported(client, content):
    preview = upload(client, reverse("import"), content)
    assert preview.status_code == 200, text_of(preview)
    assert confirm(client, preview).status_code == 302
    return Character.objects.filter(owner=client.user).latest("created")


def assert_same_character(character, then):
    scene = load_character(character.owner, character.pk).scene
    gauges = {
        one.id: [one.value, one.maximum] for one in scene.game.gauges(scene.sheet, scene.book)
    }
    assert (character.name, character.stage) == (then["state"]["name"], then["state"]["stage"])
    assert cut_to(then["gauges"], gauges) == then["gauges"], character.name
    problems = scene.game.open_problems(scene.sheet, scene.book)
    assert len(problems) == len(then["open_problems"]), (character.name, problems)
    return scene.sheet


@pytest.mark.parametrize("game", GAMES)
def test_a_pack_is_imported(client, game):
    assert_pack_is_imported(client, game, (FOLDER / f"{game}-pack.json").read_bytes())


def test_a_pdf_is_imported_with_its_house_content_notes_and_portrait(client):
    character = imported(client, (FOLDER / "orpheus-fiche.pdf").read_bytes())
    then = MANIFEST["characters"][MANIFEST["tables"]["orpheus"]["hero"]]
    assert_same_character(character, then)
    page = text_of(client.get(f"{character.get_absolute_url()}fiche/"))
    assert "Flair du légiste" in page
    assert character.notes.get().text == "Le passeur connaît mon nom."
    assert character.portrait_tag


@pytest.mark.parametrize("game", GAMES)
def test_the_parts_of_a_table_s_archive_are_imported(client, game):
    table = MANIFEST["tables"][game]["id"]
    left = {
        then["state"]["name"]: then
        for then in MANIFEST["characters"].values()
        if then["table"] == table
    }
    with ZipFile(FOLDER / f"{game}-archive.zip") as archive:
        assert_pack_is_imported(client, game, archive.read("pack.json"))
        for name in archive.namelist():
            if name.endswith("/fiche.json"):
                file = json.loads(archive.read(name))
                character = imported(client, archive.read(name))
                sheet = assert_same_character(character, left.pop(file["name"]))
                assert cut_to(file["sheet"], sheet.dump()) == file["sheet"]
    assert not left
