"""Force 2 + Armes 3 − 3 to knock out, against Taille 5, which a Matraque or a Taser halves."""

import pytest

from rules.errors import Refusal
from rules.orpheus.play import strikes
from rules.records import Npc
from tests.support.orpheus import alerts, bonus, npc, offers, values
from tests.support.simulation import Simulation

OUT = "Sans connaissance"


def armed(table, weapon):
    return table.add(equipement=[{"arme": weapon}], competences={"armes": 3})


def npc_is_out(table, id):
    return OUT in [one.title for one in table.game.npc_alerts(table.world.get(Npc, id))]


@pytest.mark.parametrize(
    ("reading", "weapon", "dice", "felled"),
    [
        ("atteint", "matraque", "10 3", True),
        ("atteint", "matraque", "10 2", False),
        ("atteint", "taser", "10 2", True),
        ("atteint", "taser", "7", False),
        ("atteint", "pied_de_biche", "10 2", False),
        ("atteint", "pied_de_biche", "10 3", True),
        ("depasse", "pied_de_biche", "10 3", False),
    ],
)
def test_damage_is_set_against_taille(reading, weapon, dice, felled):
    table = Simulation("orpheus", seuil_assommer=reading)
    id, guard, other = armed(table, weapon), npc(table, profile="vivant", defense=0), table.add()
    table.act("attaquer", id, cibles=[guard], assommer=True, dice=dice)
    assert ("perd connaissance" in table.answer("", "Opposer").sentence) == felled
    table.act("attaquer", id, cibles=[other], assommer=True, dice=dice)
    table.answer(other, "Choisir sa réaction", parade="aucune")
    assert (npc_is_out(table, guard), OUT in alerts(table, other)) == (felled, felled)


def test_it_is_declared_and_paid_for_before_the_roll(table):
    id, guard = armed(table, "matraque"), npc(table, profile="vivant", defense=0)
    assert bonus(table, id, "attaquer", assommer=True) == 2 + 3 - 3
    table.act("attaquer", id, cibles=[guard], dice="10 9")
    table.answer("", "Opposer")
    assert not npc_is_out(table, guard)


def test_a_spirit_is_never_knocked_out(table):
    id, ghost = armed(table, "matraque"), npc(table, defense=0)
    table.act("attaquer", id, cibles=[ghost], assommer=True, dice="10 9")
    table.answer("", "Opposer")
    assert not npc_is_out(table, ghost)


def test_an_npc_has_no_defense_until_its_turns_run_out(table):
    id, guard = armed(table, "matraque"), npc(table, profile="vivant", defense=3)
    table.act("combat")
    table.act("attaquer", id, cibles=[guard], assommer=True, dice="10 6")
    table.answer("", "Opposer")
    seen = []
    for _ in range(4):
        seen.append(strikes.npc_defense(table.world.get(Npc, guard)))
        table.act("combat_tour")
    assert seen == [0, 0, 0, 3]


@pytest.mark.parametrize("action", ["pnj_reveiller", "temps"])
def test_the_gm_or_time_wakes_an_npc(table, action):
    id, guard = armed(table, "matraque"), npc(table, profile="vivant", defense=0)
    table.act("attaquer", id, cibles=[guard], assommer=True, dice="10 3")
    table.answer("", "Opposer")
    table.act(action, guard if action == "pnj_reveiller" else "", gm=True)
    with pytest.raises(Refusal, match="n’a pas perdu connaissance"):
        table.act("pnj_reveiller", guard, gm=True)


def test_a_character_felled_by_an_npc_cannot_defend_until_woken(table):
    """9 + 8 − 3 − Défense 4 is one success, and 3 wounds with Dégâts 2."""
    id, guard = table.add(), npc(table, profile="vivant", attaque=8, degats=2)
    table.act("combat")
    table.act("pnj_attaquer", guard, gm=True, assommer=True, demi_taille=True, dice="9")
    table.answer(id, "Opposer")
    assert values(table, id)["defense"] == 0
    with pytest.raises(Refusal, match="Choisissez la cible"):
        table.act("pnj_attaquer", guard, gm=True, dice="2")
    table.act("pnj_attaquer", guard, gm=True, cible=id, dice="2")
    assert "Esquiver" not in offers(table, id)
    with pytest.raises(Refusal, match="Sans connaissance"):
        table.answer(id, "Choisir sa réaction", parade="esquive")
    table.act("reprendre_connaissance", id)
    assert values(table, id)["defense"] == 4 - 1


def test_with_no_target_the_slip_gives_the_taille_reached(table):
    result = table.act("attaquer", armed(table, "matraque"), assommer=True, dice="10 3")
    assert "Assomme jusqu’à Taille 6 (supposé)." in table.slip(result).text
