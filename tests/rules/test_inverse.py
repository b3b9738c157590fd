"""Taking recorded changes back, as `Scene.revert` and `engine.undo` do."""

import pytest

from rules.changes import Conflict
from rules.errors import Refusal
from tests.support.simulation import Simulation


@pytest.fixture
def sim():
    return Simulation("orpheus")


@pytest.fixture
def hero(sim):
    id = sim.blank()
    sim.put(id, sim.sheet(id).but(stage="play"))
    return id


def test_a_counter_moves_back_by_the_recorded_amount(sim, hero):
    first = sim.act("vitalite", hero, de=-2)
    sim.act("vitalite", hero, de=-1)
    sim.invert(first)
    assert sim.sheet(hero).vitalite_points == 4


def test_a_counter_is_not_moved_out_of_its_range(sim, hero):
    gain = sim.act("vitalite", hero, de=3)
    sim.act("vitalite", hero, de=-7)
    with pytest.raises(Conflict):
        sim.invert(gain)


def test_a_rollover_undoes_like_any_other_step(sim, hero):
    rollover = sim.act("rancoeur", hero, de=8)
    assert (sim.sheet(hero).rancoeur_niveau, sim.sheet(hero).rancoeur_points) == (4, 1)
    sim.act("rancoeur", hero, de=1)
    sim.invert(rollover)
    assert (sim.sheet(hero).rancoeur_niveau, sim.sheet(hero).rancoeur_points) == (3, 4)


def test_a_later_change_of_another_rating_is_not_in_the_way(sim):
    id = sim.blank()
    force = sim.act("attribut", id, id="force", niveau=3)
    sim.act("attribut", id, id="calme", niveau=2)
    sim.invert(force)
    assert sim.sheet(id).attributs == {"calme": 2}


def test_a_later_change_of_the_same_rating_is_in_the_way(sim):
    id = sim.blank()
    force = sim.act("attribut", id, id="force", niveau=3)
    sim.act("attribut", id, id="force", niveau=4)
    with pytest.raises(Conflict):
        sim.invert(force)


def test_undoing_a_purchase_returns_the_xp_and_takes_the_skill(sim, hero):
    sim.act("donner_xp", hero, gm=True, xp=10)
    purchase = sim.act("acheter", hero, cle="competences.tir")
    sim.act("acheter", hero, cle="competences.armes")
    sim.invert(purchase)
    sheet = sim.sheet(hero)
    assert (sheet.xp, sheet.competence("tir"), sheet.competence("armes")) == (7, 0, 1)


def test_an_award_that_was_spent_cannot_be_undone(sim, hero):
    award = sim.act("donner_xp", hero, gm=True, xp=3)
    sim.act("acheter", hero, cle="competences.tir")
    with pytest.raises(Refusal, match="négatif"):
        sim.invert(award)
