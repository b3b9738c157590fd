"""What every registered game does: create, act, undo, export, import, print."""

import io
import json
import re

import pypdf
import pytest

from rules import registry
from rules.files import character as character_file
from rules.records import Sheet
from sheets.characters.models import Character
from sheets.common.games import installed, shelf
from sheets.demo.seeding import Demo
from sheets.journal.arrivals import add_character
from sheets.journal.models import Entry
from sheets.storage.world import stores
from tests.support.party import Party, client_of, send, text_of

every_game = pytest.mark.parametrize("game", shelf())


def test_every_rules_package_has_its_app():
    assert set(installed()) == set(registry.game_ids())


@pytest.mark.parametrize("game", installed())
def test_every_field_of_every_record_has_a_column(game):
    app = installed()[game]
    assert stores(app).keys() == app.rules.record_types.keys()
    for store in app.own_stores():
        columns = {field.name for field in store.model._meta.concrete_fields} | store.related
        shared = Sheet.model_fields.keys() if issubclass(store.state, Sheet) else set()
        assert store.state.model_fields.keys() - shared - columns == set()


@every_game
def test_a_character_is_created_played_undone_exported_imported_and_printed(db, game):
    party = Party(game)
    client = client_of(party.player)
    url = client.post("/personnages/nouveau/", {"table": party.table.pk, "nom": "Zoé Œuf"})[
        "Location"
    ]
    made = Character.objects.get(name="Zoé Œuf")
    steps = [f"{url}creation/{step.id}/" for step in party.app.rules.steps] + [
        f"{url}creation/relecture/"
    ]
    assert {client.get(step).status_code for step in steps} == {200}
    assert send(client, f"{url}actions/completer/").status_code == 200
    assert {client.get(step).status_code for step in steps} == {200}
    assert send(client, f"{url}actions/terminer/").status_code == 200
    for tab in party.app.tabs:
        assert "Zoé Œuf" in text_of(client.get(f"{url}{tab.id}/"))

    if game == "autre_jeu":  # It has no tracker until its player adds one.
        party.act("bloc_ligne_compteurs", made, nom="Santé", col_maximum=5)
    fresh = party.sheet(made)
    page = client.get(url).content.decode()
    steppers = re.findall(r'formaction="([^"]*(?:de=-1|id=stress&amp;niveau=1)[^"]*)"', page)
    assert any(send(client, step.replace("&amp;", "&")).status_code == 200 for step in steppers)
    played, entry = party.sheet(made), Entry.objects.latest("pk")
    assert played != fresh

    exported = client.get(f"{url}fiche.json").content
    read = character_file.read(exported)
    imported = add_character(party.player, party.app, read.sheet)
    again = client.get(f"{imported.get_absolute_url()}fiche.json").content
    assert json.loads(again) == json.loads(exported)

    pdf = client.get(f"{url}fiche.pdf").content
    assert "Zoé Œuf" in pypdf.PdfReader(io.BytesIO(pdf)).pages[0].extract_text()

    party.undo(entry, party.player)
    assert party.sheet(made) == fresh


@every_game
def test_the_demo_has_four_finished_legal_characters(db, game):
    demo = Demo(shelf()[game])
    demo.app.seed(demo)
    players = Character.objects.filter(table=demo.table).exclude(owner=None)
    assert [one.stage for one in players] == ["play"] * 4
    page = text_of(client_of(demo.gm).get(f"/tables/{demo.table}/"))
    assert "Hors des règles" not in page
    assert all(one.name.replace("'", "&#x27;") in page for one in players)
