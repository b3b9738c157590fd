from fractions import Fraction

import icepool
import pytest

from rules.errors import Refusal
from rules.records import Npc
from rules.teocali.dice import HITS, odds
from tests.support.readings import gauges, new_npc, offers
from tests.support.simulation import Simulation

FIGHT = {"aspect": "corps", "acquis": "combattre", "difficulte": 4}
TWO_OF_SEVEN = "2 4 1 1 3 3 5"
FLAMME = {"id": "flamme", "name": "Flamme", "facette": "Feu", "puissance": 3}


@pytest.mark.parametrize("faces", HITS)
def test_odds_agree_with_icepool(faces):
    die = icepool.d6.map(lambda face: int(face in HITS[faces]))
    for dice in range(16):
        pool = dice @ die
        for difficulty in range(12):
            assert odds(dice, difficulty, faces).success == pool.probability(">=", difficulty)


def test_tired_sens_4_and_se_deplacer_2_against_3(sim):
    hero = sim.add(pertes={"sens": 2})
    throw = sim.form("test", hero, aspect="sens", acquis="se_deplacer", difficulte=3).throw
    assert (throw.formula, throw.odds.success) == ("6d6", Fraction(42, 64))


def test_corps_5_and_combattre_2_against_4(sim, hero):
    throw = sim.form("test", hero, **FIGHT).throw
    assert (throw.formula, throw.odds.success) == ("7d6", Fraction(64, 128))
    assert sim.game.odds(dice=7, difficulty=4).success == Fraction(1, 2)


def test_even_faces_are_successes_and_meeting_the_difficulty_is_enough(sim, hero):
    slip = sim.slip(sim.act("test", hero, **FIGHT, dice="2 4 6 2 5 5 5"))
    assert (slip.headline, slip.sum) == ("Réussite", "4 succès pour une difficulté de 4")
    assert offers(sim, hero) == []


def test_a_sacrifice_after_the_roll_buys_the_missing_successes(sim, hero):
    roll = sim.act("test", hero, **FIGHT, dice=TWO_OF_SEVEN)
    sacrifice = sim.answer(hero, "Sacrifier 2 Corps")
    assert (sim.slip(roll).headline, gauges(sim, hero)["corps"]) == ("Réussite", 3)
    assert offers(sim, hero) == []
    sim.undo(sacrifice)
    assert (sim.slip(roll).headline, gauges(sim, hero)["corps"]) == ("Échec", 5)
    assert "Sacrifier 2 Corps" in offers(sim, hero)


def test_a_smaller_sacrifice_narrows_the_margin_that_wounds(sim, hero):
    sim.act("test", hero, **FIGHT, dice="1 1 1 1 1 1 2")
    sim.answer(hero, "Sacrifier moins", points=1)
    sim.answer(hero, "Subir 2 dégâts")
    assert gauges(sim, hero)["corps"] == 2


def test_a_sacrifice_takes_the_rolled_aspect_and_stops_at_zero(sim):
    hero = sim.add(pertes={"corps": 4})
    sim.act("test", hero, **FIGHT, dice="2 2 1")
    assert offers(sim, hero) == ["Sacrifier moins", "Subir 2 dégâts"]
    with pytest.raises(Refusal, match="1 Corps au plus"):
        sim.answer(hero, "Sacrifier moins", points=2)
    with pytest.raises(Refusal, match="Aucun point de Sens"):
        sim.answer(hero, "Sacrifier moins", aspect="sens")


def test_a_table_may_widen_the_sacrifice():
    sim = Simulation("teocali", sacrifice="libre", sacrifice_sous_zero=True)
    sim.act("test", hero := sim.add(), **FIGHT, dice="1 1 1 1 1 1 1")
    sim.answer(hero, "Sacrifier 4 Respect")
    assert (gauges(sim, hero)["respect"], sim.sheet(hero).crises) == (0, ("respect",))


def test_the_next_roll_closes_the_sacrifice(sim, hero):
    sim.act("test", hero, **FIGHT, dice=TWO_OF_SEVEN)
    sim.act("test", hero, **FIGHT, dice="2 2 2 2 2 2 2")
    assert offers(sim, hero) == []


def test_a_grace_rolls_invoquer_and_burns_oa(sim):
    hero = sim.add(oa=5, graces_libres=[FLAMME])
    slip = sim.slip(sim.act("test", hero, grace="flamme", blesser=True, dice="2 2 2 1 1 1 1"))
    assert (slip.title, slip.text, gauges(sim, hero)["oa"]) == ("Flamme", "Inflige 3 dégâts.", 2)
    assert slip.lines == ("Âme 4 + Invoquer 3", "Coût : 3 Oa (supposé)")
    with pytest.raises(Refusal, match="demande 3 Oa, et il en reste 2"):
        sim.act("test", hero, grace="flamme")
    sim.act("regler", reglage="oa_par_nuit", valeur="2")
    sim.act("temps", unite="jours", nombre=2)
    assert gauges(sim, hero)["oa"] == 5


def test_a_house_weapon_adds_its_die_and_deals_its_letalite(sim, hero):
    cells = {"champ.name": "Massue", "champ.letalite": "3", "champ.modifiers": "combattre +1"}
    sim.act("maison_ecrire", type="armes", **cells)
    sim.act("arme", hero, id="Massue")
    soldier = new_npc(sim, "pnj", "Soldat", constitution=3)
    sim.act("test", hero, **FIGHT, arme=sim.sheet(hero).armes[0], dice="2 2 2 2 1 1 1 1")
    assert sim.answer("", "Soldat").sentence == "Soldat est hors de combat"
    assert sim.world.get(Npc, soldier).stats["constitution"] == 0


def test_an_npcs_capacite_is_the_players_difficulty(sim, hero):
    soldier = new_npc(sim, "pnj", "Soldat", pugnacite=4)
    assert not sim.act("pnj_opposer", soldier, gm=True, cible=hero, letalite=3).roll
    slip = sim.slip(sim.answer(hero, "difficulté 4", dice=TWO_OF_SEVEN))
    assert (slip.title, slip.headline) == ("Corps + Combattre", "Échec")
    sim.answer(hero, "Subir 3 dégâts")
    assert gauges(sim, hero)["corps"] == 2


def test_a_hidden_npc_opposes_nobody(sim, hero):
    soldier = new_npc(sim, "pnj", "Soldat", visible=False)
    with pytest.raises(Refusal, match="Révélez"):
        sim.act("pnj_opposer", soldier, gm=True, cible=hero)


def test_an_npc_has_its_initiative_and_flees_without_pugnacite(sim):
    soldier = new_npc(sim, "pnj", "Soldat", mobilite=2, pugnacite=4, ruse=5)
    assert sim.game.npc_initiative(sim.scene(soldier)).total == 11
    sim.act("pnj_degats", soldier, gm=True, capacite="pugnacite", points=6)
    assert [one.title for one in sim.game.npc_alerts(sim.scene(soldier).npc)] == ["En fuite"]


def test_invoquer_opens_on_the_aspect_that_the_table_chose_for_graces():
    sim = Simulation("teocali", aspect_grace="respect")
    assert sim.form("test", sim.add(), acquis="invoquer").title == "Respect + Invoquer"
