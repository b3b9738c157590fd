"""Damage that waits, on either side."""

import pytest

from rules.errors import Refusal
from rules.records import Npc
from tests.support.readings import gauges, new_npc, offers

FIGHT = {"aspect": "corps", "acquis": "combattre", "difficulte": 4}
FOUR, TWO = "2 2 2 2 1 1 1", "2 2 1 1 1 1 1"


@pytest.fixture
def warrior(sim):
    return sim.add(armes_libres=[{"id": "massue", "name": "Massue", "letalite": 2}])


def constitution(sim, id):
    return sim.world.get(Npc, id).stats["constitution"]


def test_a_hit_bought_by_sacrifice_waits_beside_the_next(sim, warrior):
    soldier = new_npc(sim, "pnj", "Soldat", constitution=9)
    bought = sim.act("test", warrior, **FIGHT, arme="massue", dice=TWO)
    sim.answer(warrior, "Sacrifier moins", points=1)
    assert offers(sim, "") == []
    sim.answer(warrior, "Sacrifier 1 Corps")
    sim.act("test", warrior, **FIGHT, arme="massue", dice="2 2 2 2 1")
    sim.answer("", "Soldat")
    sim.answer("", "Soldat")
    assert (constitution(sim, soldier), offers(sim, "")) == (5, [])
    assert sim.slip(bought).endings == ("Touché : Soldat subit 2 dégâts",)


def test_an_aimed_hit_only_waits_for_its_target(sim, warrior):
    new_npc(sim, "pnj", "Soldat")
    captain = new_npc(sim, "pnj", "Capitaine", constitution=2)
    aimed = sim.act("test", warrior, **FIGHT, arme="massue", cible=captain, dice=TWO)
    assert sim.slip(aimed).title == "Corps + Combattre contre Capitaine"
    sim.answer(warrior, "Sacrifier 2 Corps")
    assert offers(sim, "") == ["Capitaine"]
    sim.answer("", "Capitaine")
    assert constitution(sim, captain) == 0
    assert sim.slip(aimed).title == "Corps + Combattre"
    assert sim.slip(aimed).endings[0].startswith("Touché : Capitaine ")
    with pytest.raises(Refusal, match="n’est plus debout"):
        sim.act("test", warrior, **FIGHT, arme="massue", cible=captain)


def test_a_hit_on_a_sheet_waits_for_its_player(sim, hero, warrior):
    aimed = sim.act("test", warrior, **FIGHT, arme="massue", cible=hero, dice=FOUR)
    sim.answer(hero, "Subir 2 dégâts")
    assert gauges(sim, hero)["corps"] == 3
    assert sim.slip(aimed).title == "Corps + Combattre"


@pytest.mark.parametrize(("weapon", "warned"), [("aucune", True), ("massue", False)])
def test_the_card_says_that_bare_hands_deal_nothing(sim, hero, warrior, weapon, warned):
    parts = sim.form("test", warrior, **FIGHT, arme=weapon, cible=hero).parts
    assert any("aucun dégât" in getattr(part, "text", "") for part in parts) == warned


def test_a_grace_only_has_a_target_when_it_wounds(sim):
    hero = sim.add(oa=6, graces_libres=[{"id": "flamme", "name": "Flamme", "puissance": 3}])
    soldier = new_npc(sim, "pnj", "Soldat")
    rolls = [
        sim.act("test", hero, grace="flamme", cible=soldier, blesser=on) for on in (False, True)
    ]
    assert [sim.slip(one).title for one in rolls] == ["Flamme", "Flamme contre Soldat"]


def test_no_hit_waits_for_a_fallen_npc(sim, warrior):
    new_npc(sim, "pnj", "Soldat", constitution=2)
    for _ in range(2):
        sim.act("test", warrior, **FIGHT, arme="massue", dice=FOUR)
    sim.answer("", "Soldat")
    assert offers(sim, "") == []


@pytest.mark.parametrize(("letalite", "left"), [(3, 2), (0, 3)])
def test_an_npcs_blow_outlasts_the_next_roll(sim, hero, letalite, left):
    soldier = new_npc(sim, "pnj", "Soldat", pugnacite=4)
    sim.act("pnj_opposer", soldier, gm=True, cible=hero, letalite=letalite)
    sim.answer(hero, "difficulté 4", dice=TWO)
    sim.act("test", hero, **FIGHT, dice=FOUR)
    sim.answer(hero, "Subir")
    assert gauges(sim, hero)["corps"] == left


def test_an_opposition_names_its_target_and_goes_with_its_npc(sim, hero, warrior):
    soldier = new_npc(sim, "pnj", "Soldat")
    with pytest.raises(Refusal, match="Choisissez le personnage"):
        sim.act("pnj_opposer", soldier, gm=True)
    sim.act("pnj_opposer", soldier, gm=True, cible=hero)
    sim.act("pnj_supprimer", pnj=soldier)
    assert offers(sim, hero) == []


@pytest.mark.parametrize("action", ["apprendre", "recompenser", "evenement", "grace"])
def test_a_choice_that_changes_the_sheet_has_no_default(sim, hero, action):
    with pytest.raises(Refusal, match="Choisissez"):
        sim.act(action, hero, gm=True, **sim.form(action, hero, gm=True).start)


def test_nights_give_an_npc_back_what_damage_took_and_no_more(sim):
    soldier, seen = new_npc(sim, "pnj", "Soldat", constitution=4), []
    sim.act("pnj_degats", soldier, gm=True, points=9)
    for span in ({"unite": "scene"}, {"unite": "nuit"}, {"unite": "jours", "nombre": 30}):
        sim.act("temps", **span)
        seen.append(constitution(sim, soldier))
    assert seen == [0, 1, 4]


def test_a_secret_invocation_costs_and_offers_once_revealed(sim):
    hero = sim.add(oa=5, graces_libres=[{"id": "flamme", "name": "Flamme", "puissance": 3}])
    roll = sim.act("test", hero, gm=True, secret=True, grace="flamme", dice=TWO).roll
    assert (gauges(sim, hero)["oa"], offers(sim, hero)) == (5, [])
    sim.act("reveler_jet", jet=roll)
    sim.answer("", "Appliquer")
    assert (gauges(sim, hero)["oa"], offers(sim, hero)[0]) == (2, "Sacrifier 1 Âme")


def test_a_table_sets_what_a_night_gives_an_npc_back(sim):
    sim.act("regler", reglage="repos_pnj", valeur="3")
    soldier = new_npc(sim, "pnj", "Soldat", constitution=4)
    sim.act("pnj_degats", soldier, gm=True, points=9)
    sim.act("temps", unite="nuit")
    assert constitution(sim, soldier) == 3
