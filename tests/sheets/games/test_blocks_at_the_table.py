"""A definition's buttons, marks and blows, as the pages show them."""

import pytest

from rules.errors import Refusal
from rules.records import Npc
from tests.support.defined_party import DefinedParty
from tests.support.party import Party, client_of, fetch, send, text_of

pytestmark = pytest.mark.django_db


def test_a_hidden_attackers_blow_lands_without_naming_it():
    party = DefinedParty("compatible_5e")
    party.act("bloc_compteur", party.hero, id="points_de_vie", niveau=5)
    party.act("pnj_creer", nom="Spectre", visible=False)
    (spectre,) = party.scene().all(Npc)
    party.act("pnj_jet_attaque_de_creature", spectre, q_cible=party.hero.pk, dice="20")
    party.answer(None, "dégâts", dice="1 2")
    landed = party.answer(None, "Appliquer")
    assert party.sheet(party.hero).block_trackers["points_de_vie"] == 2
    client, url = client_of(party.player), party.hero.get_absolute_url()
    for page in (url, f"{url}journal/", party.url):
        text = text_of(client.get(page, follow=True))
        assert "Spectre" not in text
        assert "de créature" not in text
    party.undo(landed)
    assert party.sheet(party.hero).block_trackers["points_de_vie"] == 5


def test_a_plain_action_takes_one_tap_and_what_is_assumed_says_so():
    party = DefinedParty("compatible_5e")
    party.act("bloc_compteur", party.hero, id="points_de_vie", de=-1)
    party.act("bloc_compteur", party.hero, id="epuisement", de=1)
    client, url = client_of(party.player), party.hero.get_absolute_url()
    page = text_of(client.get(url))
    assert f'formaction="{url}actions/bloc_action_repos_long/"' in page
    assert f'href="{url}actions/bloc_action_depenser_un_de_de_vie/"' in page
    assert '<b>Repos long</b> <span class="origin"' in page
    assert '<b>Épuisé</b> <span class="origin"' in page
    assert 'class="origin"' in text_of(fetch(client, f"{url}actions/bloc_action_subir_des_degats/"))


def test_an_update_carries_the_games_look():
    party = DefinedParty("fate_accelere")
    url = party.hero.get_absolute_url()
    tap = f"{url}actions/bloc_compteur/"
    reply = send(client_of(party.player), tap, url, id="points_fate", de=1)
    assert 'data-look="lagune signes"' in text_of(reply)


def test_a_button_of_another_version_is_refused_with_its_cause():
    party = Party("tenebres")
    with pytest.raises(Refusal, match="dans cette version du jeu"):
        party.act("bloc_jet_discipline", party.hero)


def test_an_added_tracker_follows_the_games_own_in_a_fight():
    party = DefinedParty("vampires")
    vitals = party.app.rules.tactics.all_vitals(party.scene(party.hero))
    assert (vitals[0].label, vitals[-1].label, vitals[-1].value) == ("Santé", "Vitae", 4)
    party.act("combat")
    assert "Vitae plus 1" in text_of(client_of(party.gm).get(party.url))
