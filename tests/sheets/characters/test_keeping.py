"""Sharing, copying, retiring and deleting."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from rules.errors import Refusal
from sheets.characters.models import Character, Note
from sheets.journal import perform
from sheets.journal.arrivals import add_character
from sheets.live import publishing
from sheets.play import bin
from tests.support.party import client_of, send, text_of


@pytest.fixture
def owner(party):
    client, url = client_of(party.player), party.hero.get_absolute_url()
    return lambda path, **data: send(client, url + path, **data)


def test_a_link_shows_the_sheet_alone_until_it_is_revoked(party, owner):
    owner("notes/fiche/", texte="Chambre douze")
    owner("gerer/lien/", ouvert=1)
    url = f"/partage/{Character.objects.get(pk=party.hero.pk).share_token}/"
    page = text_of(Client().get(url))
    assert "Urgentiste insomniaque" in page
    for absent in ("Chambre douze", party.table.name, party.table.pk, "/actions/", "/direct/"):
        assert absent not in page
    owner("gerer/lien/", ouvert=0)
    assert Client().get(url).status_code == 404


def test_a_shared_sheet_is_read_but_not_changed_by_the_table(party, owner):
    owner("gerer/lecture/", ouvert=1)
    fellow, url = client_of(party.fellow), party.hero.get_absolute_url()
    assert "Urgentiste insomniaque" in text_of(fellow.get(f"{url}fiche/"))
    assert send(fellow, f"{url}actions/vitalite/", de=-1).status_code == 403
    assert client_of(party.outsider).get(f"{url}fiche/").status_code == 404


def test_a_copy_has_the_sheet_the_rulings_and_the_notes(party, owner):
    party.act("regler", reglage="gain_pari", valeur="3")
    owner("notes/privees/", texte="Chambre douze")
    owner("copier/")
    copy = Character.objects.get(name="Maëlle Lecœur (copie)")
    assert (copy.table, copy.owner, copy.rulings) == (None, party.player, {"gain_pari": 3})
    assert party.sheet(copy).attributs == party.sheet(party.hero).attributs
    assert Note.objects.get(character=copy).text == "Chambre douze"


def test_the_gms_copy_is_a_ready_made_without_private_notes(party, owner):
    owner("notes/privees/", texte="Chambre douze")
    send(client_of(party.gm), f"{party.hero.get_absolute_url()}copier/")
    copy = Character.objects.get(name="Maëlle Lecœur (copie)")
    assert (copy.table, copy.owner, copy.notes.count()) == (party.table, None, 0)


def test_a_retired_character_does_not_play_until_it_returns(party):
    party.act("retraite", party.hero)
    with pytest.raises(Refusal, match="retraite"):
        party.act("vitalite", party.hero, de=-1)
    party.act("reprendre", party.hero)
    party.act("vitalite", party.hero, de=-1)
    assert party.sheet(party.hero).vitalite_points == 4


def test_a_deleted_character_comes_back_whole_to_its_table(party, owner):
    party.act("vitalite", party.hero, de=-2)
    owner("supprimer/")
    assert client_of(party.player).get(party.hero.get_absolute_url()).status_code == 404
    assert "Corbeille" in text_of(client_of(party.player).get("/"))
    owner("restaurer/")
    assert Character.objects.get(pk=party.hero.pk).table == party.table
    assert party.sheet(party.hero).vitalite_points == 3


def test_after_thirty_days_it_is_gone(party, owner):
    owner("supprimer/")
    deleted = Character.with_deleted.filter(pk=party.hero.pk)
    deleted.update(deleted=timezone.now() - timedelta(days=30, minutes=1))
    assert owner("restaurer/").status_code == 404
    bin.purge()
    assert not deleted.exists()


def test_deleting_and_restoring_an_npc_tells_only_the_gm(party, monkeypatch):
    sheet = party.sheet(party.ally).but(npc=True)
    npc = add_character(party.gm, party.app, sheet, table=party.table.pk, owned=False)
    topics = set()
    for module in (publishing, perform):
        monkeypatch.setattr(module, "tell_each", topics.update)
    for path in ("supprimer/", "restaurer/"):
        assert send(client_of(party.gm), npc.get_absolute_url() + path).status_code == 200
    assert topics == {f"{party.table.pk}:gm"}
