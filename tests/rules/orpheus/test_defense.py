"""The example character has Défense 4. An NPC's 5 + 9 makes 14."""

import pytest

from rules.errors import Refusal
from rules.orpheus.play import strikes
from rules.records import Npc
from tests.support.orpheus import npc, values
from tests.support.simulation import Simulation


@pytest.fixture
def fight(table):
    """A character and two opponents who share a name."""
    id = table.add()
    twin = Npc(name="Vigile", profile="vivant", stats={"attaque": 5}, revealed=True)
    first, second = table.put("premier", twin), table.put("second", twin)
    table.act("combat")
    return id, first, second


def met(table, attacker, id, label="Opposer", **args):
    table.act("pnj_attaquer", attacker, gm=True, cible=id, type="contondant", dice="9")
    result = table.answer(id, label, **args)
    return next(row.summary for row in result.rows if row.change.id == id)


def test_a_guard_meets_the_next_attacker_in_one_tap_and_nobody_else(table, fight):
    id, first, second = fight
    table.act("depenser_volonte", id, usage="defense")
    assert "Défense 4 − Volonté 2 = 8" in met(table, first, id)
    assert "Défense 3 = 11" in met(table, second, id)
    assert "Défense 2 − Volonté 2 = 10" in met(table, first, id)
    table.act("combat_tour")
    assert "Défense 4 = 10" in met(table, first, id)
    assert table.sheet(id).volonte_depensee == 1


def test_a_guard_may_name_its_opponent_once(table, fight):
    id, first, second = fight
    table.act("depenser_volonte", id, usage="defense", adversaire=second)
    with pytest.raises(Refusal, match="déjà renforcée contre cet adversaire"):
        table.act("depenser_volonte", id, usage="defense", adversaire=second)
    assert "Défense 4 = 10" in met(table, first, id)
    assert "Défense 3 − Volonté 2 = 9" in met(table, second, id)


def test_a_hidden_npc_cannot_be_named(table):
    id, hidden = table.add(), npc(table, revealed=False)
    with pytest.raises(Refusal, match="plus là"):
        table.act("depenser_volonte", id, usage="defense", adversaire=hidden)


def test_each_opponent_costs_its_own_point(table, fight):
    id, first, second = fight
    spent = []
    for attacker in (first, first, second):
        met(table, attacker, id, "Choisir sa réaction", parade="garde")
        spent.append(table.sheet(id).volonte_depensee)
    assert spent == [1, 1, 2]


def test_a_shot_does_not_use_up_a_guard(table, fight):
    id, first, second = fight
    table.act("depenser_volonte", id, usage="defense")
    table.act("pnj_attaquer", second, gm=True, cible=id, arme_a_feu=True, dice="4")
    table.answer(id, "Encaisser")
    assert "Défense 3 − Volonté 2" in met(table, first, id)


def test_attacks_entered_by_hand_do_not_share_a_guard(table):
    id = table.add()
    table.act("depenser_volonte", id, usage="defense")
    sentences = [table.act("subir_attaque", id, total=14).sentence for _ in range(2)]
    assert ["échappe" in one for one in sentences] == [True, False]


def test_an_esquive_doubles_the_guard_too(table):
    id = table.add()
    table.act("depenser_volonte", id, usage="defense")
    assert table.form("subir_attaque", id, parade="esquive").throw.formula == "d10 + 12"


@pytest.mark.parametrize(("fighting", "left"), [(True, 1), (False, 3)])
def test_an_npcs_defense_wears_only_within_a_fights_turn(table, fighting, left):
    id, ghost = table.add(), npc(table, defense=3)
    if fighting:
        table.act("combat")
    table.act("attaquer", id, cibles=[ghost], dice="2")
    table.act("attaquer", id, cibles=[ghost], dice="9")
    table.answer("", "Opposer")
    assert strikes.npc_defense(table.world.get(Npc, ghost)) == left


def test_outside_a_fight_the_gms_step_lasts_one_attack(table):
    id, ghost = table.add(), npc(table, defense=3)
    table.act("pnj_attaque_recue", ghost, gm=True)
    assert strikes.npc_defense(table.world.get(Npc, ghost)) == 2
    table.act("attaquer", id, cibles=[ghost], dice="2")
    assert strikes.npc_defense(table.world.get(Npc, ghost)) == 3


@pytest.mark.parametrize(("seated", "left"), [(True, 4), (False, 3)])
def test_outside_a_fight_only_a_lone_sheet_keeps_its_defense_worn(seated, left):
    table = Simulation("orpheus", table=seated)
    id = table.add()
    table.act("subir_attaque", id, total=5)
    assert values(table, id)["defense"] == left


def test_outside_a_fight_a_guard_and_a_step_last_one_attack(table):
    id, ghost = table.add(), npc(table, attaque=5)
    table.act("depenser_volonte", id, usage="defense")
    table.act("attaque_recue", id)
    assert "Défense 3 − Volonté 2 = 9" in met(table, ghost, id)
    assert "Défense 4 = 10" in met(table, ghost, id)
