"""A preview that kills or retires says so in red, and offers the way out."""

import html
import re

import pytest

from rules.fates import RETIRES, new_fate
from rules.orpheus.afflictions import on_npc
from rules.records import Npc
from sheets.characters.models import Character
from sheets.tables import models
from tests.support.ambush import add_npc, start
from tests.support.party import Party, client_of, fetch, send, text_of
from tests.support.simulation import Simulation

pytestmark = pytest.mark.django_db


def drawn(user, base, action, **args):
    response = fetch(client_of(user), f"{base}actions/{action}/", **args)
    assert response.status_code == 200
    return html.unescape(response.content.decode()).replace("\xa0", " ").replace("\u202f", " ")


def warning(page):
    return page.partition('id="ask-fatal"')[2].partition('class="actions')[0]


def way_out(page):
    return re.search(r'href="([^"]+)" data-dialog>([^<]+)', page).groups()


def test_a_week_with_projected_skimmers_offers_to_bring_them_back():
    party = Party("orpheus")
    away = [
        party.add(party.player, name, lament="skimmer", projete=True) for name in ("Zoé", "Ugo")
    ]
    page = drawn(party.gm, party.url, "temps", unite="jours", nombre=7)
    assert re.findall("<b>(.*?)</b>", warning(page)) == ["Ugo meurt.", "Zoé meurt."]
    assert '<button class="btn danger big">Faire passer le temps' in page
    url, label = way_out(page)
    assert label == "Les ramener d’abord"

    assert send(client_of(party.gm), url, party.url).status_code == 200
    assert [party.sheet(one).projete for one in away] == [False, False]
    assert warning(drawn(party.gm, party.url, "temps", unite="jours", nombre=7)) == ""


def test_a_lone_skimmer_is_offered_their_body():
    party = Party("orpheus")
    alone = party.add(party.player, "Zoé", seated=False, lament="skimmer", projete=True)
    base = alone.get_absolute_url()
    assert warning(drawn(party.player, base, "temps_seul", unite="heures", nombre=1)) == ""
    page = drawn(party.player, base, "temps_seul", unite="jours", nombre=7)
    assert way_out(page)[0].startswith(f"{base}actions/revenir/")


def test_the_dead_do_not_die_again():
    party = Party("orpheus")
    party.add(party.player, "Zoé", lament="skimmer", projete=True)
    party.act("temps", unite="jours", nombre=7)
    assert warning(drawn(party.gm, party.url, "temps", unite="jours", nombre=7)) == ""


def test_only_the_buttons_that_kill_are_red():
    party = Party("tenebres")
    page = drawn(party.player, party.hero.get_absolute_url(), "blesser", nombre=7)
    assert re.findall(r'btn danger big"[^>]*>([^<]+)', page) == ["Aggravés"]
    assert f"{party.hero.name} meurt" in warning(page)
    assert "Renoncer" in page


def test_a_short_form_npc_dies_in_red_too():
    party = Party("tenebres")
    party.act("pnj_creer", nom="La Brute")
    (id,) = party.scene().all(Npc)
    assert "La Brute meurt" in warning(
        drawn(party.gm, f"{party.url}pnj/{id}/", "pnj_blesser", nombre=7)
    )


def test_destin_is_the_way_out_of_a_coup_de_maitre():
    party = Party("kane")
    base = party.hero.get_absolute_url()
    url, label = way_out(drawn(party.player, base, "encaisser", coup_de_maitre=1, destin=0))
    assert label == "Dépenser 1 Destin"
    saved = client_of(party.player).get(url).content.decode()
    assert "Le Destin en fait une blessure" in saved
    assert warning(saved) == ""


@pytest.mark.parametrize("game", ["orpheus", "sos", "tenebres", "kane", "teocali"])
def test_retiring_is_a_fate_in_every_game(game):
    table = Simulation(game)
    id = table.add()
    assert new_fate(table.draft(), id, table.sheet(id).but(stage="retired")) == RETIRES


def test_rancoeur_10_takes_the_character_away():
    table = Simulation("orpheus")
    id = table.add(rancoeur_total=99)
    assert "MJ" in new_fate(table.draft(), id, table.sheet(id).but(rancoeur_total=100))


def red_buttons(user, url):
    page = html.unescape(client_of(user).get(url).content.decode())
    return re.findall(r'<button class="btn danger"[^>]*>([^<]+)<small>([^<]+)', page)


@pytest.mark.parametrize(("aggraves", "red"), [(6, [("Encaisser", "Zoé meurt")]), (0, [])])
def test_a_prompts_button_that_kills_says_so(aggraves, red):
    """Santé 7, and a shot for one success with Dégâts 1."""
    party = Party("orpheus")
    zoe = party.add(party.player, "Zoé", aggrave=aggraves)
    party.act("pnj_creer", nom="Vigile", profil="vivant", visible=True)
    (guard,) = party.scene().all(Npc)
    party.act("pnj_attaquer", guard, cible=zoe.pk, arme_a_feu=True, type="aggrave", dice="4")
    assert red_buttons(party.player, zoe.get_absolute_url()) == red
    assert red_buttons(party.gm, party.url) == red
    assert red_buttons(party.fellow, party.url) == []
    assert party.sheet(zoe).aggrave == aggraves


@pytest.mark.sqlite
@pytest.mark.parametrize(("letal", "red"), [(6, [("Suivant", "Zoé meurt")]), (7, [])])
def test_the_turn_that_lets_the_venom_kill_says_so(letal, red):
    """Santé 7 is full, so the venom turns 3 létaux into aggravés in round 1, and 3 in round 2."""
    party = Party("orpheus")
    poisoned = {"atteintes": {"dard": 1}}
    zoe = party.add(party.player, "Zoé", letal=letal, aggrave=7 - letal, scene=poisoned)
    party.act("combat")

    def warned():
        page = html.unescape(client_of(party.gm).get(party.url).content.decode())
        return re.findall(r'btn danger big" id="next-turn"[^>]*>\s*(\w+)\s+<small>([^<]+)', page)

    sheet = client_of(party.player).get(zoe.get_absolute_url()).content.decode()
    assert ("Venin mortel" in sheet) == bool(red)
    while party.scene().table.round == 1:
        last = warned()
        party.act("combat_suivant")
        assert not last or party.scene().table.round == 2
    assert last == red
    assert party.sheet(zoe).aggrave == (7 if red else 6)


def poisoned_party(aggrave):
    """Zoé's Santé 7 is full. The venom turns 3 létaux into aggravés at each round, from round 1."""
    party = Party("orpheus")
    wounds = {"letal": 7 - aggrave, "aggrave": aggrave, "scene": {"atteintes": {"dard": 1}}}
    return party, party.add(party.player, "Zoé", **wounds)


def read(user, url):
    return text_of(client_of(user).get(url))


DOOM = "Finir lance le tour 2&nbsp;: <b>Zoé meurt"


@pytest.mark.sqlite
def test_a_players_last_turn_of_the_round_says_that_the_venom_will_kill():
    party, zoe = poisoned_party(0)
    start(party, [zoe.pk, add_npc(party, "Spectre", visible=False)])
    url = zoe.get_absolute_url()
    assert DOOM not in read(party.player, url)
    tap = send(client_of(party.player), f"{url}actions/blesser/", url, type="aggrave")
    assert DOOM in text_of(tap)
    assert DOOM in read(party.player, party.url)

    screen = read(party.gm, party.url)
    assert 'btn tint big" id="next-turn"' in screen  # It would only reach the Spectre.
    assert "À son «&nbsp;J’ai fini&nbsp;», <b>Zoé meurt" in screen
    assert re.search(r'Terminer le combat\s+<b class="bad">Zoé meurt', screen)
    party.act("tour_finir", zoe)
    assert party.sheet(zoe).aggrave == 7


@pytest.mark.sqlite
def test_another_player_is_only_warned_of_a_sheet_that_is_shared():
    party, zoe = poisoned_party(1)
    start(party, [zoe.pk, party.ally.pk])
    party.act("tour_finir", zoe)
    url = party.ally.get_absolute_url()
    assert "meurt" not in read(party.fellow, url)
    Character.objects.filter(pk=zoe.pk).update(shared=True)
    assert DOOM in read(party.fellow, url)


@pytest.mark.sqlite
def test_a_fight_whose_first_round_kills_says_so():
    party, _ = poisoned_party(4)
    assert "Zoé meurt" in warning(drawn(party.gm, party.url, "combat"))
    party.act("rencontre_preparer", nom="Le quai", qui=[add_npc(party, "Spectre")])
    for page in ("", "pnj/"):
        assert "Au premier tour, <b>Zoé meurt" in read(party.gm, party.url + page)


@pytest.mark.sqlite
def test_an_encounter_also_warns_for_a_poisoned_npc():
    party = Party("orpheus")
    party.act("pnj_creer", nom="Vigile", profil="vivant", camp="allie", visible=True)
    ((id, npc),) = party.scene().all(Npc).items()
    dying = npc.but(stats=npc.stats | {"sante": 0, "manque": 7, "letal": 1, "aggrave": 6})
    models.Npc.objects.filter(pk=id).update(stats=on_npc(dying, {"dard": 1}).stats)
    party.act("rencontre_preparer", nom="Le quai", qui=[add_npc(party, "Spectre")])
    assert "Au premier tour, <b>Vigile meurt" in read(party.gm, party.url + "pnj/")


def test_retiring_asks_first():
    party = Party("orpheus")
    base = party.hero.get_absolute_url()
    page = client_of(party.player).get(f"{base}gerer/").content.decode()
    assert f'href="{base}actions/retraite/" data-dialog' in page
    assert f"{party.hero.name} quitte le jeu" in warning(drawn(party.player, base, "retraite"))
