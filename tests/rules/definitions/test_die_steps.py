"""« Terres Farouches »: traits from d4 to d12 that explode, beside a wild d6."""

from fractions import Fraction

import pytest

from rules.definitions import files
from tests.support.defined import Defined, told
from tests.support.simulation import FIXTURES

JADE = {"agilite": "d8", "force": "d6", "intellect": "d6", "vigueur": "d6"}
JADE |= {"combat": "d12", "tir": "d8", "perception": "d8", "athletisme": "d6"}
GEAR = [("atouts", "Vigilant"), ("armures", "Cuir"), ("armes", "Épée")]


@pytest.fixture
def table():
    return Defined(files.read((FIXTURES / "definitions" / "terres_farouches.toml").read_bytes()))


@pytest.mark.parametrize(
    ("trait", "sides", "under_8"),
    [("ame", 4, Fraction(15, 16)), ("tir", 8, Fraction(7, 8)), ("combat", 12, Fraction(7, 12))],
)
def test_the_odds_of_a_trait(table, trait, sides, under_8):
    critical, raised, plain, _ = table.chances(table.hero(**JADE), "Jet de trait", trait=trait)
    assert critical == Fraction(1, sides * 6)
    assert raised + plain == 1 - Fraction(3, sides) * Fraction(3, 6)
    # The wild die reaches 8 with a 6, then anything but a 1.
    assert raised == 1 - under_8 * Fraction(31, 36)


def test_an_edge_and_a_wound_move_the_better_die(table):
    id = table.hero(rows=GEAR, **JADE)
    assert table.values(id, "Parade", "Résistance", "Perception.Bonus") == [8, 6, 2]
    table.act("bloc_compteur", id, id="blessures", niveau=1)
    _, raised, plain, _ = table.chances(id, "Jet de trait", trait="perception")
    assert raised + plain == 1 - Fraction(2, 8) * Fraction(2, 6)
    slip = table.slip(table.act("bloc_jet_jet_de_trait", id, q_trait="perception", dice="2 3"))
    assert (slip.headline, slip.sum, slip.lines) == ("Réussite", "4", ("1d8!", "1d6!"))


def test_a_token_buys_a_reroll_and_comes_back(table):
    id = table.hero(**JADE)
    table.act("bloc_jet_jet_de_trait", id, q_trait="tir", dice="2 3")
    assert table.slip(table.answer(id, "Relancer", dice="8 1 2")).headline == "Prouesse"
    assert table.value(id, "Jetons") == 2
    table.act("temps", unite="seance")
    assert table.value(id, "Jetons") == 3


def test_a_step_above_its_attribute_costs_double(table):
    assert table.problems(table.hero(stage="creation", rows=GEAR, **JADE)) == []
    (problem,) = table.problems(table.hero(stage="creation", rows=GEAR, **JADE, persuasion="d6"))
    assert "14 points" in problem


def test_an_npc_shares_the_roll_through_its_number_of_sides(table):
    done = table.act("pnj_jet_jet_de_trait", table.npc("Brigand"), gm=True, dice="6 2 3")
    assert table.slip(done).headline == "Prouesse"


def test_comparing_a_die_points_to_its_sides():
    (fault,) = told("""
        groups = [{ name = "Traits", fields = [{ name = "Force", kind = "die" }] }]
        alerts = [{ name = "Fort", when = "Force ≥ d8" }]
    """)
    assert "Force.Faces" in fault
