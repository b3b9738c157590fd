"""What follows a secret roll stays as secret as the roll."""

import pytest

from rules.errors import Refusal
from rules.records import Npc
from tests.support.simulation import Simulation


def short_npc(sim, name, *, visible=False):
    sim.act("pnj_creer", nom=name, visible=visible)
    return next(id for id, npc in sim.world.all(Npc).items() if npc.name == name)


def full_npc(sim, name, *, revealed=False):
    id = sim.add(name)
    return sim.put(id, sim.sheet(id).but(npc=True, revealed=revealed))


def test_a_secret_attack_does_not_reveal_the_attacker():
    sim = Simulation("orpheus")
    sim.add()
    ghost = short_npc(sim, "Le Liftier")
    assert sim.act("pnj_attaquer", ghost, gm=True, secret=True, dice="7").secret
    assert not sim.world.get(Npc, ghost).revealed


@pytest.mark.parametrize("short", [True, False])
def test_a_known_npc_does_not_name_its_hidden_attacker(short):
    sim = Simulation("orpheus")
    ghost = short_npc(sim, "Le Liftier")
    known = short_npc(sim, "Ana", visible=True) if short else full_npc(sim, "Ana", revealed=True)
    sim.act("pnj_attaquer", ghost, gm=True, cible=known, reveler=False, dice="9")
    result = sim.answer("" if short else known, "Opposer sa Défense", gm=True)
    assert result.sentence == "Ana subit l’attaque d’un adversaire"


def test_the_follow_up_of_a_secret_roll_is_secret():
    sim = Simulation("teocali")
    priest = full_npc(sim, "Le Prêtre", revealed=True)
    test = {"aspect": "corps", "acquis": "combattre", "difficulte": 1}
    sim.act("test", priest, gm=True, secret=True, dice="1 1 1 1 1 1 1", **test)
    result = sim.answer(priest, "Sacrifier 1 Corps", gm=True)
    assert not result.public
    assert {row.audience for row in result.rows} == {"gm"}
    assert sim.sheet(priest).current("corps") == 4


def test_a_hidden_npc_cannot_put_its_name_on_a_players_roll():
    sim = Simulation("sos")
    hero, spy = sim.add(), full_npc(sim, "L’Espion")
    sim.act("lancer", hero, circonstances=-5, dice="1 1")
    with pytest.raises(Refusal, match="Révélez d’abord L’Espion"):
        sim.act("aider", spy, gm=True, dice="6 6")
