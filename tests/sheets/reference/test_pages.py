import re

import pytest

from sheets.common.games import installed
from tests.support.party import Party, client_of, send, text_of


def test_the_reference_sorts_in_french_and_explains_prerequisites(db, client):
    page = text_of(client.get("/jeux/orpheus/reference/"))
    assert page.index('"competences-erudition"') < page.index('"competences-informatique"')
    assert "Astuce 3 ou Dextérité 3" in page


@pytest.mark.parametrize("game", installed())
def test_each_link_from_a_sheet_reaches_its_entry(db, game):
    party = Party(game)
    client, url = client_of(party.player), party.hero.get_absolute_url()
    links = re.findall(r'class="term" href="([^"]+)"', text_of(client.get(f"{url}fiche/")))
    bubbles = "".join(text_of(client.get(link)) for link in set(links))
    anchors = re.findall(r'reference/#([\w-]+)"', bubbles)
    reference = text_of(client.get(f"{url}reference/"))
    assert anchors
    assert [anchor for anchor in anchors if f'id="{anchor}"' not in reference] == []


def test_players_read_the_rulings_that_the_gm_chose(party):
    send(client_of(party.gm), f"{party.url}actions/regler/", reglage="xp_horreur", valeur="77")
    page = text_of(client_of(party.player).get(f"{party.hero.get_absolute_url()}regles/"))
    assert "<b>77</b>" in page
    assert "D’ordinaire&nbsp;: 15." in page
    assert "data-autosave" not in page


def test_a_ruling_flags_the_sheets_that_it_touches_and_rewrites_none(party):
    party.act("blesser", party.hero, type="letal")
    before = party.sheet(party.hero)
    party.act("regler", reglage="abattu", valeur="corps")
    assert party.sheet(party.hero) == before
    pages = [
        text_of(client_of(c.owner).get(c.get_absolute_url())) for c in (party.hero, party.ally)
    ]
    assert ["Une règle a changé" in page for page in pages] == [True, False]


def test_an_impossible_ruling_is_refused(party):
    url = f"{party.url}actions/regler/"
    response = send(client_of(party.gm), url, reglage="points_atouts", valeur="-1")
    assert "Points d’atout : « -1 » est trop bas, le minimum est 0." in text_of(response)


def test_a_lone_character_keeps_its_own_rulings(party):
    lone = party.add(party.outsider, seated=False)
    party.act("lecture_seul", lone, lecture="corps_du_texte")
    assert party.scene(lone).rulings.gain_pari == 3
