"""The example character has Endurance 2, Détermination 3, seven boxes and 5 Vitalité."""

import pytest

from tests.support.orpheus import offers, track
from tests.support.simulation import Simulation

SOAK = "Tenter d’absorber"


@pytest.mark.parametrize(
    ("blow", "offered"),
    [
        ({"type": "letal"}, True),
        ({"nature": "materielle"}, True),
        ({"type": "contondant"}, False),
        ({"type": "aggrave"}, False),
        ({"nature": "chute", "type": "letal"}, False),
    ],
)
def test_a_projected_sleeper_may_soak_lethal_damage_only(table, blow, offered):
    id = table.add(projete=True)
    table.act("degats", id, **blow)
    assert (SOAK in offers(table, id)) == offered


def test_nobody_soaks_in_the_body_or_where_the_table_has_no_such_roll(table):
    id = table.add()
    table.act("degats", id, type="letal")
    assert offers(table, id) == []
    table = Simulation("orpheus", jet_absorption="aucun")
    id = table.add(projete=True)
    table.act("degats", id, type="letal")
    assert offers(table, id) == []


@pytest.mark.parametrize(
    ("reading", "dice", "left"),
    [
        ("endurance", "6", 3),
        ("endurance", "7", 4),
        ("endurance", "10 9", 5),
        ("determination", "7", 5),
    ],
)
def test_each_success_gives_a_sleeper_one_point_of_the_blow_back(reading, dice, left):
    table = Simulation("orpheus", jet_absorption=reading)
    id = table.add(projete=True)
    table.act("degats", id, type="letal")
    table.answer(id, SOAK, dice=dice)
    assert table.sheet(id).vitalite_points == left
    assert SOAK not in offers(table, id)


@pytest.mark.parametrize(
    ("dice", "owed", "left"),
    [("7", ["Dépenser 1 Volonté"], 0), ("10 6", [], 0), ("10 9", [], 1)],
)
def test_a_sleeper_soaks_what_went_beyond_zero_first(table, dice, owed, left):
    """Six points on 2 Vitalité leave four to cover; the rolls are 1, 4 and 5 successes."""
    id = table.add(projete=True, vitalite_points=2)
    table.act("degats", id, type="letal", bonus=4)
    table.answer(id, SOAK, dice=dice)
    assert (offers(table, id), table.sheet(id).vitalite_points) == (owed, left)


def test_a_skimmer_soaks_at_plus_one_for_the_body_alone(table):
    id = table.add(projete=True, lament="skimmer")
    table.act("degats", id, type="aggrave")
    result = table.answer(id, SOAK, dice="6")
    assert "6 + 2 + 1 = 9" in result.sentence
    assert (track(table, id), table.sheet(id).vitalite_points) == ("//.....", 2)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"contondant": 6}, "///////"),
        ({"letal": 1, "contondant": 6}, "XX/////"),
        ({"letal": 7}, "*XXXXXX"),
    ],
)
def test_soaking_takes_back_the_overflow(table, before, after):
    """Three contondants less two successes must leave what one contondant would."""
    id = table.add(projete=True, lament="skimmer", **before)
    table.act("degats", id, type="aggrave")
    table.answer(id, SOAK, dice="9")
    assert track(table, id) == after


def test_two_blows_are_soaked_apart_and_one_undoes(table):
    id = table.add(projete=True, lament="skimmer", vitalite_points=9, contondant=5)
    table.act("degats", id, type="aggrave")
    table.act("degats", id, type="letal")
    table.answer(id, SOAK, dice="9")
    last = table.answer(id, SOAK, dice="9")
    assert track(table, id) == "//////."
    table.undo(last)
    assert (track(table, id), offers(table, id).count(SOAK)) == ("X//////", 1)


def test_the_offer_ends_with_the_projection(table):
    id = table.add(projete=True, lament="skimmer")
    table.act("degats", id)
    table.act("revenir", id)
    assert offers(table, id) == []
