import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets.common.games import installed
from sheets.journal.models import Roll
from sheets.tables.models import Npc
from tests.support.party import Party, client_of, fetch, make_user, send, text_of


def queries(client, url):
    client.get(url)  # Fills the catalogue's cache.
    with CaptureQueriesContext(connection) as made:
        assert client.get(url).status_code == 200
    return len(made)


def grow(party, size):
    for number in range(party.table.characters.count(), size):
        party.add(make_user("Noé"), f"Figurant {number}")
    party.act("pnj_creer", combien=size // 6, visible=True)
    if party.app.rules.has_initiative:
        party.act("temps")
        party.act("combat")


@pytest.mark.parametrize("game", installed())
def test_the_screen_costs_the_same_queries_whatever_the_size_of_the_party(db, game):
    party = Party(game)
    gm = client_of(party.gm)
    grow(party, 6)
    few = queries(gm, party.url)
    grow(party, 60 if game == "orpheus" else 12)
    assert queries(gm, party.url) == few


@pytest.mark.parametrize("game", installed())
def test_every_dialog_of_the_screen_opens(db, game):
    party = Party(game)
    for profile in party.app.rules.npc_profiles:
        party.act("pnj_creer", profil=profile.id, visible=True)
    if party.app.rules.has_initiative:
        party.act("combat")
    gm = client_of(party.gm)
    links = re.findall(r'href="([^"]+)" data-dialog', text_of(gm.get(party.url)))
    assert {"temps", "pnj_creer", "murmurer"} <= {link.split("/")[-2] for link in links}
    for link in map(html.unescape, set(links)):
        response = gm.get(link)
        assert response.status_code == 200, link


def test_a_sheet_that_awaits_approval_comes_first(party):
    party.add(party.player, "Brouillon", stage="creation")
    party.act("soumettre", party.add(party.fellow, "Soumise", stage="creation"))
    page = text_of(client_of(party.gm).get(party.url))
    assert page.index("Soumise") < page.index("Attend votre accord") < page.index("Brouillon")


def test_a_player_sees_the_order_and_their_own_turn_on_their_sheet(party):
    party.act("combat")
    party.act("combat_rang", qui=party.hero.pk, score=50)
    mine = text_of(client_of(party.player).get(party.hero.get_absolute_url()))
    theirs = text_of(client_of(party.fellow).get(party.ally.get_absolute_url()))
    assert ("À vous" in mine, "À vous" in theirs) == (True, False)
    assert "Tour 1 : au tour de Maëlle Lecœur" in theirs


def test_revealing_an_npc_shows_players_its_name(party):
    party.act("pnj_creer", nom="Le Liftier")
    party.act("pnj_reveler", pnj=Npc.objects.get().pk)
    assert "<h3>Le Liftier</h3>" in text_of(client_of(party.player).get(party.url))


def test_the_journal_offers_to_reveal_a_secret_roll_once(party):
    party.act("jet", party.hero, by=party.gm, secret=True, dice="7")
    gm = client_of(party.gm)
    (link,) = re.findall(r'formaction="([^"]*reveler_jet[^"]*)"', text_of(gm.get(party.url)))
    assert "reveler_jet" not in text_of(send(gm, link, party.url))
    assert Roll.objects.get().slip["sum"] in text_of(client_of(party.fellow).get(party.url))


def test_time_shows_its_effects_before_it_applies_them(party):
    party.act("vitalite", party.hero, de=-3)
    form = fetch(client_of(party.gm), f"{party.url}actions/temps/", unite="heures", nombre=2)
    assert "Vitalité de 2 à 4" in text_of(form)
    assert party.sheet(party.hero).vitalite_points == 2


def test_one_trait_is_ranked_across_the_party(party):
    party.add(party.player, "Colosse", attributs={"force": 5})
    page = text_of(client_of(party.gm).get(f"{party.url}comparer/?trait=force"))
    assert re.search(r'Classement : Force">\s*<li[^>]*><span[^>]*>Colosse<', page)


def test_time_says_when_it_moves_nothing_and_whom_it_will_ask(db):
    party = Party("sos")
    gm, url = client_of(party.gm), f"{party.url}actions/temps/"
    assert "Aucun compteur ne change" in text_of(fetch(gm, url, unite="scene"))
    assert "Idris Valmont</b> — Proposition" in text_of(fetch(gm, url, unite="seance"))
