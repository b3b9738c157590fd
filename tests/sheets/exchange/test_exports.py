import json

import pytest

from rules.files import character, pack
from sheets.characters.models import Character
from tests.support.exchange import unzipped
from tests.support.files import pdf_text
from tests.support.party import client_of, send


@pytest.fixture
def noted(party):
    url = f"{party.hero.get_absolute_url()}notes/"
    send(client_of(party.player), f"{url}fiche/", texte="OUVERT")
    send(client_of(party.player), f"{url}privees/", texte="INTIME")
    send(client_of(party.gm), f"{url}mj/", texte="COULISSE")
    send(client_of(party.gm), f"{party.url}notes/mj/", texte="INTRIGUE")
    Character.objects.filter(pk=party.hero.pk).update(shared=True)
    return party


def markers(text):
    return {word for word in ("OUVERT", "INTIME", "COULISSE", "INTRIGUE") if word in text}


def everything(response):
    return b"".join(unzipped(response).values()).decode()


@pytest.mark.parametrize(
    ("role", "query", "seen"),
    [
        ("player", "", {"OUVERT"}),
        ("player", "?privees=oui", {"OUVERT", "INTIME"}),
        ("gm", "?privees=oui", {"OUVERT"}),
        ("fellow", "?privees=oui", {"OUVERT"}),
    ],
)
def test_private_notes_go_out_only_when_their_owner_asks(noted, role, query, seen):
    client, url = client_of(getattr(noted, role)), noted.hero.get_absolute_url()
    pdf = client.get(f"{url}fiche.pdf{query}").content
    assert markers(pdf_text(pdf)) == seen
    assert markers(character.write(character.read(pdf)).decode()) == seen
    assert markers(client.get(f"{url}fiche.json{query}").content.decode()) == seen


def test_each_archive_holds_what_its_reader_may_see(noted):
    def account(user):
        return markers(everything(client_of(user).get("/compte/donnees/")))

    table = client_of(noted.gm).get(f"{noted.url}fichiers/table.zip")
    assert markers(everything(table)) == account(noted.gm) == {"OUVERT", "COULISSE", "INTRIGUE"}
    assert account(noted.player) == {"OUVERT", "INTIME"}
    assert account(noted.fellow) == set()


def test_a_tables_archive_can_be_imported_piece_by_piece(party):
    party.act("regler", reglage="xp_attribut", valeur="4")
    party.add(party.player)
    files = unzipped(client_of(party.gm).get(f"{party.url}fichiers/table.zip"))
    assert pack.read(files["pack.json"], party.app.rules).rulings == {"xp_attribut": 4}
    for name in ("01-maelle-lecoeur", "03-maelle-lecoeur"):
        file = character.read(files[f"personnages/{name}/fiche.json"])
        assert (file.sheet.name, file.sheet.rulings) == ("Maëlle Lecœur", {"xp_attribut": 4})
    assert json.loads(files["table.json"])["members"][0] == {"name": "Camille", "gm": True}


def test_a_name_stays_text_in_the_journal_and_in_a_file_name(party):
    hero = party.add(party.player, '=1+1"/..')
    party.act("vitalite", hero, de=-1)
    client = client_of(party.player)
    files = unzipped(client.get("/compte/donnees/"))
    assert "\"'=1+1" in files["personnages/02-1-1/journal.csv"].decode()
    response = client.get(f"{hero.get_absolute_url()}fiche.json")
    assert response["Content-Disposition"] == 'attachment; filename="1-1.json"'
