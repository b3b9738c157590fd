import pytest

from rules.errors import Refusal
from tests.support.readings import alerts, gauges, totals
from tests.support.simulation import Simulation

WORN = {"corps": 4, "sens": 2, "ame": 2, "respect": 2}
"""Leaves Corps 1, Sens 4, Âme 2, Respect 1."""


def current(sim, hero):
    return tuple(gauges(sim, hero).values())[:4]


def test_zero_is_no_crise_and_below_zero_is(sim, hero):
    sim.act("degats", hero, points=5)
    assert alerts(sim, hero) == ["Corps à 0"]
    sim.act("aspect", hero, id="corps", de=-1)
    assert (gauges(sim, hero)["corps"], alerts(sim, hero)) == (0, ["Crise : risque de mort"])


def test_each_aspect_has_its_crise(sim, hero):
    for id in WORN:
        sim.act("aspect", hero, id=id, de=-9)
    crises = [title.removeprefix("Crise : ") for title in alerts(sim, hero)]
    assert crises == ["risque de mort", "épuisement", "folie", "rejet"]


@pytest.mark.parametrize(("ruling", "left"), [("remontee", ()), ("mj", ("corps",))])
def test_a_crise_ends_as_the_table_says(ruling, left):
    sim = Simulation("teocali", fin_de_crise=ruling)
    sim.act("degats", hero := sim.add(), points=9)
    sim.act("evenement", hero, id="soins")
    assert (gauges(sim, hero)["corps"], sim.sheet(hero).crises) == (2, left)


def test_only_heroism_goes_past_the_starting_value(sim, hero):
    with pytest.raises(Refusal, match="valeur de départ, 5"):
        sim.act("aspect", hero, id="corps", de=1)
    sim.act("recompenser", hero, gm=True, id="corps")
    assert (gauges(sim, hero)["corps"], sim.sheet(hero).ceiling("corps")) == (6, 6)


@pytest.mark.parametrize(
    ("event", "points", "after"),
    [
        ("repos", None, (2, 5, 2, 1)),
        ("soins", 2, (3, 4, 2, 1)),
        ("soins", 3, (4, 4, 2, 1)),
        ("fatigue", 3, (1, 1, 2, 1)),
        ("principes", None, (1, 4, 3, 1)),
        ("retraite", None, (1, 4, 3, 1)),
        ("horreur", 5, (1, 4, 0, 1)),
        ("heroisme", None, (1, 4, 2, 2)),
    ],
)
def test_recovery_and_loss(sim, event, points, after):
    sim.act("evenement", hero := sim.add(pertes=WORN), id=event, points=points)
    assert current(sim, hero) == after


@pytest.mark.parametrize(("event", "points"), [("soins", 1), ("fatigue", 4), ("horreur", 6)])
def test_an_event_keeps_to_its_range(sim, hero, event, points):
    with pytest.raises(Refusal, match=f"pas {points}"):
        sim.act("evenement", hero, id=event, points=points)


@pytest.mark.parametrize(("rank", "cost"), [(1, 5), (2, 4), (3, 3), (4, 2), (5, 1)])
@pytest.mark.parametrize("witness", [False, True])
def test_a_tabou_costs_ame_by_rank_and_respect_before_a_witness(sim, rank, cost, witness):
    hero = sim.add(aspects={"ame": 8, "respect": 7})
    sim.act("tabou", hero, rang=rank, temoin=witness)
    assert current(sim, hero)[2:] == (8 - cost, 7 - cost * witness)


def test_the_table_names_the_other_tabous(sim, hero):
    sim.act("regler", reglage="tabou_2", valeur="Mentir aux anciens")
    labels = [option.label for option in sim.form("tabou", hero).parts[0].options]
    assert labels[:3] == ["Tuer un être humain", "Mentir aux anciens", "Troisième tabou"]


def test_each_night_is_a_rest_up_to_the_starting_values(sim):
    hero = sim.add(pertes=WORN)
    sim.act("temps", unite="scene")
    sim.act("temps", unite="nuit")
    assert current(sim, hero) == (2, 5, 2, 1)
    sim.act("temps", unite="jours", nombre=2)
    assert current(sim, hero) == (4, 6, 2, 1)


def test_initiative_follows_the_current_aspects(sim):
    assert totals(sim, sim.add(pertes=WORN))["initiative"] == 1 + 4 + 2


def test_undoing_a_loss_keeps_a_later_one_and_lifts_its_crise(sim, hero):
    tabou = sim.act("tabou", hero, rang=1, temoin=True)
    sim.act("degats", hero, points=2)
    sim.undo(tabou)
    assert (current(sim, hero), sim.sheet(hero).crises) == ((3, 6, 4, 3), ())


def test_undoing_care_that_was_since_lost_leaves_what_the_blow_alone_would(sim):
    care = sim.act("evenement", hero := sim.add(pertes=WORN), id="soins")
    sim.act("degats", hero, points=3)
    sim.act("degats", twin := sim.add(pertes=WORN), points=3)
    sim.undo(care)
    assert sim.sheet(hero) == sim.sheet(twin)


def test_the_end_of_a_crise_and_the_size_of_a_reward_are_marked_as_guesses(sim, hero):
    sim.act("degats", hero, points=6)
    assert sim.game.alerts(sim.scene(hero))[0].text.endswith("y met fin (supposé).")
    assert sim.form("recompenser", hero, gm=True).parts[1].origin == "assumed"


def test_an_unnamed_tabou_is_no_guess_since_its_cost_is_the_books(sim, hero):
    last = sim.form("tabou", hero).parts[0].options[-1]
    assert (last.figure, last.origin) == ("−1", "text")


def test_one_tap_picks_any_damage_up_to_the_crise_of_the_highest_corps(sim, hero):
    offered = [option.value for option in sim.form("degats", hero).parts[0].options]
    assert offered[:11] == [str(points) for points in range(1, 12)]
