import pytest

from sheets.characters.models import Character, Note
from sheets.common.games import installed
from sheets.journal.arrivals import add_character
from sheets.tables.models import Membership, Table
from tests.support.party import Party, client_of, send, text_of


def gms(party):
    return {one.user for one in Membership.objects.filter(table=party.table, is_gm=True)}


@pytest.mark.parametrize("game", installed())
def test_a_removed_member_leaves_with_their_characters(db, game):
    party = Party(game)
    second = party.add(party.player, "Nora")
    send(client_of(party.gm), f"{party.url}membres/{party.player.pk}/retirer/")
    player = client_of(party.player)
    assert player.get(party.url).status_code == 404
    for character in (party.hero, second):
        assert player.get(character.get_absolute_url()).status_code == 200
        assert client_of(party.gm).get(character.get_absolute_url()).status_code == 404
    assert "Nora quitte" in text_of(client_of(party.gm).get(party.url))


def test_a_character_keeps_its_tables_rulings_when_it_leaves(party):
    party.act("lecture", lecture="corps_du_texte")
    send(client_of(party.player), f"{party.url}quitter/")
    assert party.scene(party.hero).rulings.gain_pari == 3


def test_a_character_that_leaves_is_out_of_the_initiative(party):
    party.act("combat", qui=[party.hero.pk, party.ally.pk])
    send(client_of(party.player), f"{party.url}quitter/")
    assert [turn.ref for turn in party.scene().table.order] == [party.ally.pk]


def test_a_table_always_keeps_a_gm(party):
    gm = client_of(party.gm)
    assert "Une table garde un MJ" in text_of(send(gm, f"{party.url}quitter/"))
    assert "Une table garde un MJ" in text_of(send(gm, f"{party.url}membres/{party.gm.pk}/joueur/"))
    assert gms(party) == {party.gm}


def test_a_co_gm_and_a_handover(party):
    gm = client_of(party.gm)
    send(gm, f"{party.url}membres/{party.player.pk}/mj/")
    assert gms(party) == {party.gm, party.player}
    send(gm, f"{party.url}membres/{party.fellow.pk}/relais/")
    assert gms(party) == {party.player, party.fellow}
    assert gm.get(party.hero.get_absolute_url()).status_code == 404


def test_a_ready_made_is_handed_out(party):
    sheet = party.sheet(party.hero).but(name="Nora")
    ready = add_character(party.gm, party.app, sheet, table=party.table.pk, owned=False)
    fellow = client_of(party.fellow)
    assert fellow.get(ready.get_absolute_url()).status_code == 404
    send(client_of(party.gm), f"{party.url}pretires/{ready.pk}/", membre=party.fellow.pk)
    assert send(fellow, f"{ready.get_absolute_url()}actions/vitalite/", de=-1).status_code == 200


def test_a_players_character_cannot_be_handed_to_another(party):
    url = f"{party.url}pretires/{party.hero.pk}/"
    assert send(client_of(party.gm), url, membre=party.gm.pk).status_code == 422
    assert Character.objects.get(pk=party.hero.pk).owner == party.player


@pytest.mark.parametrize("game", installed())
def test_closing_a_table_releases_the_characters(db, game):
    party = Party(game)
    gm = client_of(party.gm)
    send(gm, f"{party.hero.get_absolute_url()}notes/mj/", texte="Traître")
    gm.post(f"{party.url}fermer/", {"certain": "on"})
    assert not Table.objects.exists()
    assert not Note.objects.exists()
    for page in ("", "journal/"):
        assert client_of(party.player).get(party.hero.get_absolute_url() + page).status_code == 200
