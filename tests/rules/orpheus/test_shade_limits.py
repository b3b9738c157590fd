"""What the weaker manifestations of a Poltergeist and of a Phantasm cannot do."""

import pytest

from rules.errors import Refusal
from tests.support.orpheus import bonus, npc, tick

STRONG = {"attributs": {"force": 4, "dexterite": 3, "astuce": 3}, "competences": {"sports": 2}}


def manifested(table, shade, points):
    id = table.add(shade=shade, projete=True, **STRONG)
    table.act("se_manifester", id, points=points)
    return id


@pytest.mark.parametrize(
    ("shade", "points", "totals"),
    [("poltergeist", 0, [3, 3, 5]), ("poltergeist", 2, [6, 5, 5]), ("banshee", 0, [6, 5, 5])],
)
def test_a_poltergeists_free_manifestation_has_force_and_dexterite_1(table, shade, points, totals):
    id = manifested(table, shade, points)
    rolls = ("force", "dexterite", "astuce")
    assert [bonus(table, id, attribut=one, trait="sports") for one in rolls] == totals


def test_the_limit_is_lifted_between_spirits(table):
    id, roll = manifested(table, "poltergeist", 0), {"attribut": "force", "trait": "sports"}
    assert bonus(table, id, coches=[tick(table, id, "Entre esprits", **roll)], **roll) == 6


@pytest.mark.parametrize("points", [0, 1])
def test_a_phantasm_touches_nothing_below_two_points(table, points):
    id = manifested(table, "phantasm", points)
    form = str(table.form("jet", id, attribut="force", trait="sports"))
    assert "aucune prise sur le monde physique" in form
    assert "Agir sur la matière" not in form
    for living in (npc(table, profile="vivant"), table.add()):
        with pytest.raises(Refusal, match="aucune prise"):
            table.act("attaquer", id, cibles=[living], dice="9")
    table.act("attaquer", id, cibles=[npc(table, "Le Noyé", "spectre")], dice="9")
    assert len(table.prompts("")) == 1


@pytest.mark.parametrize(("shade", "points"), [("phantasm", 2), ("banshee", 1)])
def test_others_reach_the_living(table, shade, points):
    id = manifested(table, shade, points)
    table.act("attaquer", id, cibles=[npc(table, profile="vivant")], dice="9")
    assert len(table.prompts("")) == 1
