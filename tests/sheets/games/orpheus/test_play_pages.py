import html
import re

import pytest

from sheets.characters.models import Character
from tests.support.orpheus import atouts, earned, shown
from tests.support.party import client_of, fetch, send, text_of

TABS = ("", "fiche/", "progression/", "crucible/")
BUSY = shown("dard", "brute") | {
    "lament": "skimmer",
    "projete": True,
    "letal": 3,
    "rancoeur_total": 61,
    "historique": earned(30),
    "equipement": [{"arme": "fusil_d_assaut", "tirees": 3}, {"nom": "Corde"}],
    "atouts": atouts(ancre=1, sangsue=1, dephase=3, allies=2),
    "usages": {"atout_allies": "chapitre"},
}


@pytest.fixture
def hero(party):
    party.act("crucible_prendre_mj", id="schisme")
    party.act("crucible_prendre_mj", id="vies_partagees")
    return party.add(party.player, "Maud", **BUSY)


def test_every_dialog_on_the_sheet_opens(party, hero):
    client, opened = client_of(party.player), set()
    for tab in TABS:
        page = text_of(client.get(hero.get_absolute_url() + tab))
        for link in re.findall(r'href="([^"]+)" data-dialog', page):
            action = link.split("/")[4]
            if tab == "" or action not in opened:
                opened.add(action)
                assert 'id="ask"' in text_of(fetch(client, html.unescape(link))), link
    assert opened >= {
        "jet",
        "attaquer",
        "degats",
        "parier",
        "faveur",
        "preter",
        "souillure_due",
        "camp",
    }


def test_a_shared_sheet_has_no_controls(party, hero):
    Character.objects.filter(pk=hero.pk).update(shared=True)
    client = client_of(party.fellow)
    for tab in TABS:
        page = text_of(client.get(hero.get_absolute_url() + tab))
        assert "Maud" in page
        assert "/actions/" not in re.sub("<fieldset disabled>.*?</fieldset>", "", page)


@pytest.mark.parametrize("tab", TABS)
def test_a_tab_takes_few_queries(party, hero, tab, django_assert_max_num_queries):
    client, url = client_of(party.player), hero.get_absolute_url() + tab
    client.get(url)
    with django_assert_max_num_queries(8):
        assert client.get(url).status_code == 200


def test_a_lone_character_lets_time_pass_and_has_no_crucible(party):
    client = client_of(party.player)
    url = party.add(party.player, seated=False).get_absolute_url()
    assert "Faire passer le temps" in text_of(client.get(url))
    assert "Rejoignez une table" in text_of(client.get(f"{url}crucible/"))


def test_the_slip_of_an_attack_on_someone_who_leaves_stops_waiting(party):
    party.act("attaquer", party.hero, cibles=[party.ally.pk], dice="10 6")
    send(client_of(party.fellow), f"{party.ally.get_absolute_url()}gerer/table/")
    page = text_of(client_of(party.player).get(party.hero.get_absolute_url()))
    assert "Sans suite : Idris Valmont" in page
    assert "À résoudre" not in page
