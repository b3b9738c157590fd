import json

import pytest

from rules.cast import presence
from rules.files import character, portrait
from sheets.accounts.models import User
from sheets.characters.models import Character, Note
from sheets.common.games import installed
from sheets.tables.models import Membership
from tests.support.exchange import confirm, upload
from tests.support.files import as_bytes, orpheus, picture
from tests.support.party import Party, client_of, make_user, text_of
from tests.support.simulation import example

URL = "/importer/"
BLOCK = """Noé Varenne
Attributs : Intelligence 2, Astuce 4, Résolution 2, Force 2, Dextérité 3, Vigueur 2,
Présence 2, Manipulation 2, Calme 2
Compétences : Investigation 3 (Scènes de crime), Macramé 2
Santé : 9
"""


def imported(client, content, **fields):
    done = confirm(client, upload(client, URL, content, **fields))
    return Character.objects.get(pk=done.url.split("/")[2])


@pytest.mark.parametrize("extension", ["json", "pdf"])
@pytest.mark.parametrize("game", installed())
def test_nothing_is_lost_on_the_way_round(db, game, extension):
    client = client_of(make_user("Léa"))
    data = example(game) | {"stage": "play", "notes": "Œil\n\nvif", "private_notes": "À moi"}
    data["portrait"] = portrait.to_text(picture())
    first = imported(client, as_bytes(data))
    saved = client.get(f"{first.get_absolute_url()}fiche.{extension}?privees=oui")
    second = imported(client, saved.content)
    again = client.get(f"{second.get_absolute_url()}fiche.json?privees=oui")
    assert second != first
    assert character.read(again.content) == character.parse(data)


def test_a_preview_creates_nothing_and_a_double_tap_creates_one(party):
    client = client_of(party.outsider)
    preview = upload(client, URL, as_bytes(orpheus({"attributs": {"force": 4}}, notes="Note")))
    assert "Maëlle Lecœur" in text_of(preview)
    assert "Hors des règles" in text_of(preview)
    assert not party.outsider.characters.exists()
    assert confirm(client, preview).url == confirm(client, preview).url
    assert party.outsider.characters.get().notes.get().text == "Note"


@pytest.mark.parametrize(
    ("content", "cause"),
    [(picture(), "une image"), (b"{", "JSON lisible"), (b" " * 21_000_000, "5 Mo")],
    ids=["image", "cut", "large"],
)
def test_a_bad_file_is_refused_with_its_cause(party, content, cause):
    response = upload(client_of(party.player), URL, content)
    assert (response.status_code, cause in text_of(response)) == (422, True)


def test_an_altered_preview_is_refused(party):
    response = client_of(party.outsider).post(URL, {"_key": "a" * 14, "fiche": "x:y"})
    assert "plus valable" in text_of(response)


def test_a_table_refuses_another_games_character(party):
    file = as_bytes(example("kane"))
    response = upload(client_of(party.player), URL, file, pour=f"{party.table.pk}:")
    assert "pour Solomon Kane, pas pour Orpheus" in text_of(response)


def test_a_guest_imports_at_their_table_and_hears_that_private_notes_stay_out(party):
    guest = User.objects.create_passwordless("Sam", party.table.pk)
    Membership.objects.create(table=party.table, user=guest)
    client = client_of(guest)
    preview = upload(client, URL, as_bytes(orpheus(private_notes="À moi")))
    assert "ne seront pas reprises" in text_of(preview)
    confirm(client, preview)
    assert guest.characters.get().table == party.table
    assert not Note.objects.exists()


def test_a_booklet_restores_the_whole_party(party):
    booklet = client_of(party.gm).get(f"{party.url}fichiers/livret.pdf")
    client = client_of(party.outsider)
    confirm(client, upload(client, URL, booklet.content))
    assert {one.name for one in party.outsider.characters.all()} == {
        party.hero.name,
        party.ally.name,
    }


def test_a_pasted_stat_block_becomes_a_hidden_npc_after_its_doubts_are_shown(db):
    party = Party("tenebres")
    client = client_of(party.gm)
    preview = client.post(URL, {"texte": BLOCK, "pour": f"{party.table.pk}:pnj"})
    for words in ("Passages laissés de côté", "Macramé", "Écarts avec le texte"):
        assert words in text_of(preview)
    confirm(client, preview)
    npc = Character.objects.get(npc=True)
    assert (npc.name, npc.owner, npc.revealed) == ("Noé Varenne", None, False)
    assert party.sheet(npc).attribut("astuce") == 4


def test_an_npc_imported_from_the_cast_waits_in_the_reserve(party):
    client = client_of(party.gm)
    assert f"{URL}?table={party.table.pk}&amp;role=reserve" in text_of(
        client.get(f"{party.url}pnj/")
    )
    confirm(client, upload(client, URL, as_bytes(orpheus()), pour=f"{party.table.pk}:reserve"))
    npc = Character.objects.get(npc=True)
    assert (npc.owner, presence(party.sheet(npc))) == (None, "reserve")


def test_a_stat_block_needs_no_table_and_a_refused_one_stays_in_its_field(party):
    client = client_of(party.outsider)
    assert "Une recette de soupe</textarea>" in text_of(
        client.post(URL, {"texte": "Une recette de soupe"})
    )
    url = confirm(client, client.post(URL, {"texte": BLOCK})).url
    assert json.loads(client.get(f"{url}fiche.json").content)["game"] == "tenebres"
