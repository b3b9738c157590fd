"""A hold gives +2 and −2, until it is broken by a prouesse de Force or one side falls."""

import pytest

from rules.errors import Refusal
from rules.kane.fighter import Fighter
from rules.kane.rolls import Attempt, card
from rules.records import Npc


@pytest.fixture
def thug(sim):
    npc = Npc(name="Le Loup", profile="second_couteau", stats={"valeur": 6}, revealed=True)
    return sim.put("loup", npc)


def roles(sim, *ids):
    states = [Fighter(sim.scene(id)).state for id in ids]
    return ["tient" * one.tient_prise + "subit" * one.subit_prise for one in states]


def test_a_hold_marks_both_sides(sim, hero, thug):
    sim.act("prise", hero, role="tient", adversaire=thug)
    attacks = [card(Fighter(sim.scene(id)), Attempt(valeur="attaque")) for id in (hero, thug)]
    assert [one.target.total for one in attacks] == [9 + 2, 6 - 2]
    assert sim.game.alerts(sim.scene(hero))[0].title == "Prise tenue : Le Loup"


@pytest.mark.parametrize(("dice", "after"), [("2 3", ["", ""]), ("3 3", ["subit", "tient"])])
def test_a_prouesse_de_force_frees_both(sim, hero, thug, dice, after):
    sim.act("pnj_prise", thug, gm=True, role="tient", adversaire=hero)
    sim.act("test", hero, degager=True, dice=dice)
    assert roles(sim, hero, thug) == after


@pytest.mark.parametrize("ending", ["fall", "hide", "delete", "let go", "end"])
def test_it_ends_for_both_and_comes_back_with_an_undo(sim, hero, thug, ending):
    sim.act("prise", hero, role="tient", adversaire=thug)
    result = {
        "fall": lambda: sim.act("pnj_encaisser", thug, gm=True),
        "hide": lambda: sim.act("pnj_cacher", pnj=thug),
        "delete": lambda: sim.act("pnj_supprimer", pnj=thug),
        "let go": lambda: sim.act("prise", hero, role="aucun"),
        "end": lambda: sim.act("fin_du_combat", hero),
    }[ending]()
    assert set(roles(sim, hero, *sim.world.all(Npc))) == {""}
    sim.undo(result)
    assert roles(sim, hero, thug) == ["tient", "subit"]


def test_retiring_or_taking_another_hold_frees_the_first_victim(sim, hero, thug):
    other = sim.add("Silent")
    sim.act("prise", hero, role="tient", adversaire=thug)
    with pytest.raises(Refusal, match="déjà aux prises"):
        sim.act("prise", other, role="tient", adversaire=thug)
    sim.act("prise", hero, role="tient", adversaire=other)
    assert roles(sim, thug, hero, other) == ["", "tient", "subit"]
    sim.act("retraite", hero)
    assert roles(sim, other) == [""]


def test_a_hidden_npc_is_neither_listed_nor_held(sim, hero, thug):
    sim.act("pnj_cacher", pnj=thug)
    assert "Loup" not in repr(sim.form("prise", hero))
    with pytest.raises(Refusal, match="pas en jeu"):
        sim.act("prise", hero, adversaire=thug)
    with pytest.raises(Refusal, match="révélez"):
        sim.act("pnj_prise", thug, gm=True, adversaire=hero)
