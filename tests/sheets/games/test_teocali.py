import pytest

from tests.support.party import Party, client_of, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def party():
    return Party("teocali")


def page(user, character, tab=""):
    return text_of(client_of(user).get(character.get_absolute_url() + tab))


def test_only_the_gm_is_offered_the_end_of_a_crise(party):
    party.act("degats", party.hero, points=6)
    own = page(party.player, party.hero)
    assert "Crise : risque de mort" in own
    assert "fin_de_crise" not in own
    assert "Lever la crise de Corps" in page(party.gm, party.hero)


def test_players_read_the_tables_lists_without_the_gms_buttons(party):
    party.act("acquis_de_table", noms="Pister")
    party.act("regler", reglage="tabou_2", valeur="Mentir aux anciens")
    shown = text_of(client_of(party.player).get(party.url))
    assert "Pister" in shown
    assert "Mentir aux anciens" in shown
    assert "acquis_de_table" not in shown


def test_a_grace_still_shows_and_rolls_when_the_table_hides_invoquer(party):
    hero = party.add(party.player, acquis={}, oa=2, graces_libres=[{"id": "feu", "name": "Feu"}])
    party.act("maison_masquer", type="acquis", id="invoquer")
    assert "grace=feu" in page(party.player, hero)
    party.act("test", hero, grace="feu")
    assert party.sheet(hero).oa_left == 1


@pytest.mark.parametrize("tab", ["", "fiche/", "progression/"])
def test_an_acquis_named_on_the_sheet_is_on_every_page(party, tab):
    hero = party.add(party.player, seated=False, acquis_libres={"Épier <b>": 2})
    assert "Épier &lt;b&gt;" in page(party.player, hero, tab)
