import pytest

from rules.errors import Refusal
from rules.records import Npc
from tests.support.readings import new_npc, offers

FAIL = "6 6"


def stats(sim, id):
    return sim.world.get(Npc, id).stats


def values(sim, id):
    return {value.label: value.total for value in sim.game.npc_derived(sim.scene(id))}


def test_the_serpent_has_the_values_of_its_stat_block(sim):
    serpent = new_npc(sim, "animal", "Serpent", force=12, adresse=8, instinct=9, volonte=7)
    assert values(sim, serpent) == {"Rapidité": 9, "Attaque": 10, "Endurance": 10, "Défense": 9}
    assert sim.game.npc_initiative(sim.scene(serpent)).total == 9


def test_a_second_couteau_has_one_value_and_falls_for_good_at_the_first_wound(sim):
    guard = new_npc(sim, "second_couteau", "Garde", valeur=7)
    assert sim.form("pnj_test", guard, gm=True).throw.formula == "2d6 ≤ 7"
    assert sim.game.npc_initiative(sim.scene(guard)).total == 7
    with pytest.raises(Refusal, match="Attaque ou Rapidité"):
        sim.act("pnj_test", guard, gm=True, valeur="defense")
    assert not sim.act("pnj_encaisser", guard, gm=True).roll
    sim.act("temps", unite="scene")
    assert [one.title for one in sim.game.npc_alerts(sim.scene(guard).npc)] == ["Hors de combat"]


def test_an_ennemi_majeur_ignores_failed_tests_until_destin_runs_out(sim):
    villain = new_npc(sim, "ennemi_majeur", "Le Loup", destin=1)
    sim.act("pnj_encaisser", villain, gm=True, dice=FAIL)
    assert (stats(sim, villain)["destin"], stats(sim, villain)["hors_de_combat"]) == (0, 0)
    assert values(sim, villain)["Endurance"] == 7
    sim.act("pnj_encaisser", villain, gm=True, dice=FAIL)
    assert stats(sim, villain)["hors_de_combat"] == 1


def test_players_never_read_how_much_destin_is_left(sim):
    villain = new_npc(sim, "ennemi_majeur", "Le Loup", destin=18)
    result = sim.act("pnj_encaisser", villain, gm=True, dice=FAIL)
    seen = [result.sentence, *(repr(row.state.slip) for row in result.rows if row.audience != "gm")]
    assert len(seen) == 2
    assert not any(amount in text for text in seen for amount in ("17", "18"))


def test_an_npcs_wounds_reach_its_traits_when_the_fight_ends(sim):
    villain = new_npc(sim, "ennemi_majeur", "Le Loup")
    sim.act("combat")
    sim.act("pnj_encaisser", villain, gm=True, dice="1 1")
    assert values(sim, villain)["Attaque"] == 8
    sim.act("combat_fin")
    assert (values(sim, villain)["Attaque"], values(sim, villain)["Endurance"]) == (7, 7)


def test_a_forced_coup_de_maitre_costs_both_sides_a_point(sim, hero):
    villain = new_npc(sim, "ennemi_majeur", "Le Loup", destin=2)
    sim.act("test", hero, valeur="attaque", dice="2 2")
    sim.answer(hero, "Forcer")
    assert offers(sim, "") == ["Le Loup"]
    sim.answer("", "Le Loup", dice="1 1")
    assert (stats(sim, villain)["destin"], sim.sheet(hero).destin_depense) == (1, 1)


def test_a_blow_on_a_hidden_npc_tells_the_players_nothing(sim, hero):
    new_npc(sim, "ennemi_majeur", "Le Loup", visible=False)
    attack = sim.act("test", hero, valeur="attaque", dice="2 2")
    assert all(row.audience == "gm" for row in attack.rows if "Loup" in repr(row))
    landed = sim.answer("", "Le Loup", dice="1 1")
    assert landed.secret
    assert {row.audience for row in landed.rows} == {"gm"}
