"""The GM's fight screen. In Orpheus, d10 + bonus − Défense must reach 9."""

import html
import re
from unittest.mock import patch

import pytest

from rules import aiming
from rules.dice import Dice
from rules.records import Fight, Npc
from rules.rolls import Roll
from sheets.characters.models import Character
from sheets.screen.acting import MOST_TARGETS
from sheets.tables import models
from tests.support.ambush import Ambush, add_npc, start
from tests.support.company import FIGHTING
from tests.support.defined_party import DefinedParty
from tests.support.party import Party, client_of, fetch, send, text_of


@pytest.fixture
def ambush(db):
    return Ambush()


def screen(party, **query):
    return client_of(party.gm).get(party.url, query)


def panel(party, **query):
    return screen(party, **query).context["acting"]


def chances(acting):
    return {aim.name: aim.chance.replace("\u00a0", " ") for aim in acting.aims}


def element(page, id):
    """From the element with this id to the end of its article, or of the panel."""
    return re.search(rf'id="{id}".*?</(article|main)>', text_of(page), re.S)[0]


def buttons(markup):
    return [html.unescape(url) for url in re.findall(r'formaction="([^"]+)"', markup)]


def test_each_target_has_the_odds_of_the_chosen_attack_after_its_defense(ambush):
    acting = panel(ambush)
    assert [choice.move.label for choice in acting.choices] == ["Gaffe rouillée", "Étreinte"]
    # +6 against Défense 4 takes a 7, and against Odile's 2 a 5.
    assert (chances(acting)["Maëlle"], chances(acting)["Odile Marchal"]) == ("40 %", "60 %")
    assert chances(panel(ambush, coup=acting.choices[1].key))["Maëlle"] == "50 %"


def test_a_chosen_attack_picks_nothing_for_the_next_fighter(ambush):
    for name in ("Griffes", "Étreinte"):
        ambush.act("pnj_attaque", ambush.drowned, nom=name)
    key = panel(ambush).choices[1].key
    ambush.act("combat_suivant")
    for wanted in (key, "", "<x>"):
        assert panel(ambush, coup=wanted, carte=wanted).chosen.move.label == "Griffes"


def test_the_fallen_are_marked_passed_over_and_no_target(ambush):
    for npc in (ambush.friend, ambush.drowned):
        ambush.act("pnj_compteur", npc, valeur="vitalite", de=-6)
    page = screen(ambush)
    assert "Odile Marchal" not in chances(page.context["acting"])
    assert page.context["acting"].more_targets
    statuses = [one.status for one in page.context["roster"].order()]
    assert statuses[:3] == ["À son tour", "À terre", "Ensuite"]
    assert "À terre" in element(page, f"fighter-{ambush.friend}")


def test_a_crowd_gets_odds_for_a_few_targets_only(ambush):
    ambush.act("pnj_creer", nom="Passant", combien=12, visible=True)
    crowd = [id for id, npc in ambush.scene().all(Npc).items() if npc.name.startswith("Passant")]
    ambush.act("combat_ajouter", qui=crowd)
    with patch.object(aiming, "throw", wraps=aiming.throw) as throw:
        acting = panel(ambush)
    assert (throw.call_count, len(acting.aims)) == (MOST_TARGETS, MOST_TARGETS)


@pytest.mark.parametrize("game", FIGHTING)
def test_every_button_of_an_npc_s_turn_works(db, game):
    party = Party(game)
    npc = add_npc(party, "Noyé")
    start(party, [npc, party.hero.pk, party.ally.pk])
    gm, page = client_of(party.gm), screen(party)
    strike = next(aim for aim in page.context["acting"].aims if party.ally.pk in aim.url)
    assert strike.url in buttons(element(page, "main"))
    with patch.object(Dice, "_next", return_value=2):  # It neither fells nor rolls again.
        assert send(gm, strike.url, party.url).status_code == 200
    assert "Idris Valmont" in screen(party).context["journal"].lines[0].sentence
    for id in (npc, party.hero.pk):
        cells = page.context["roster"].everyone[id].cells
        drawn = buttons(element(page, f"fighter-{id}"))
        for cell in filter(lambda cell: cell.step, cells):
            url = cell.step + ("-1" if cell.vital.value else "1")
            assert url in drawn
            assert send(gm, url).status_code == 200, url


@pytest.mark.sqlite
def test_a_defined_game_s_attack_reads_as_french_and_its_follow_up_names_the_target(db):
    party = DefinedParty("compatible_5e")
    start(party, [add_npc(party, "Loup"), party.hero.pk])
    gm = client_of(party.gm)
    page = text_of(gm.get(party.url))
    assert re.search(r">CA&nbsp;\d+<", page)
    url = re.search(r'formaction="([^"]+)">(?:(?!</button>).)*Lancer contre Maëlle<', page, re.S)[1]
    send(gm, html.unescape(url), _des="19")
    [prompt] = party.prompts().values()
    assert prompt.heading == "Loup, « Attaque de créature » contre Maëlle Arvan"


def test_an_npc_with_a_full_sheet_attacks_from_the_panel(party):
    boss = party.add(party.gm, "Le Régent")
    Character.objects.filter(pk=boss.pk).update(npc=True, revealed=True)
    start(party, [boss.pk, party.hero.pk])
    (aim,) = panel(party).aims
    assert (aim.name, aim.ready) == ("Maëlle", True)
    assert send(client_of(party.gm), aim.url, _des="9").status_code == 200
    assert [roll.roller for roll in party.scene().all(Roll).values()] == ["Le Régent"]
    assert party.prompts(party.hero)


def test_a_player_s_turn_says_who_plays_then_what_is_awaited(ambush):
    for _ in range(2):
        ambush.act("combat_suivant")
    assert "Léa joue Maëlle" in element(screen(ambush), "main")
    ambush.act("pnj_attaquer", ambush.diver, cible=ambush.hero.pk, dice="9")
    assert "Le Plongeur attaque Maëlle" in element(screen(ambush), "main")


def test_a_hidden_npc_s_owed_turn_says_so_and_offers_to_reveal_it(ambush):
    for _ in range(2):
        ambush.act("combat_suivant")
    ambush.act("tour_finir", ambush.hero)
    shown = element(screen(ambush), "main")
    assert "Au tour de la Baigneuse".lower() in shown.lower()
    assert "Les joueurs sont déjà passés à la suite" in shown
    (reveal,) = [url for url in buttons(shown) if "pnj_reveler" in url]
    send(client_of(ambush.gm), reveal)
    assert ambush.scene().get(Npc, ambush.lurker).revealed


def test_a_delayer_steps_in_from_its_row_and_a_stale_delay_is_refused(ambush):
    gm = client_of(ambush.gm)
    (delay,) = [url for url in buttons(element(screen(ambush), "main")) if "retarder" in url]
    assert [send(gm, delay).status_code for _ in range(2)] == [200, 422]
    assert ambush.scene().shared(Fight).delayed == (ambush.diver,)
    row = element(screen(ambush), f"fighter-{ambush.diver}")
    send(gm, next(url for url in buttons(row) if "intervenir" in url))
    acting = panel(ambush)
    assert (acting.fighter.id, acting.may_delay) == (ambush.diver, False)


def test_a_latecomer_waits_outside_the_fight_and_the_reserve_takes_no_room(ambush):
    late, away = add_npc(ambush, "Le Gardien"), add_npc(ambush, "Le Régent", visible=False)
    models.Npc.objects.filter(pk=away).update(casting={"away": True})
    page = screen(ambush)
    outside = page.context["roster"].camps()[-1]
    assert (outside.label, [one.id for one in outside.fighters]) == ("Hors du combat", [late])
    assert f"fighter-{away}" not in text_of(page)
    ambush.act("combat_fin")
    cards = re.findall(r'id="card-(\w+)"', text_of(screen(ambush)))
    assert (late in cards, away in cards) == (True, False)


def test_a_fighter_s_whole_card_opens_for_the_gm_alone(ambush):
    assert "Incarné" in element(screen(ambush, carte=ambush.hero.pk), f"card-{ambush.hero.pk}")
    card = element(screen(ambush, carte=ambush.diver), f"card-{ambush.diver}")
    assert re.findall(r"pnj_attaque/\?attaque=(\w+)", card) == ["gaffe_rouillee", "etreinte"]
    asked = fetch(client_of(ambush.player), ambush.url, carte=ambush.lurker)
    assert "Baigneuse" not in text_of(asked)


def test_a_card_s_back_has_what_the_gm_improvises_from(party):
    card = element(screen(party), f"flip-{party.hero.pk}")
    sheet = party.sheet(party.hero)
    assert all(text in card for text in (*sheet.vertus, *sheet.vices, *sheet.aspirations))
