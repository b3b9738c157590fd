"""What nobody checked against the book is marked, and a table can correct it."""

import pytest

from rules.tenebres import defence
from rules.tenebres.entries import ARMES, ARMURES, DERANGEMENTS, MANOEUVRES
from tests.support.simulation import Simulation

GUN = [{"ref": "arme", "id": "revolver_leger"}]


@pytest.mark.parametrize(
    ("kind", "sourced"), [(ARMES, 7), (ARMURES, 0), (DERANGEMENTS, 1), (MANOEUVRES, 10)]
)
def test_figures_are_the_texts_or_marked_as_assumed(table, kind, sourced):
    origins = [entry.origin for entry in table.scene().book.all(kind)]
    assert set(origins) <= {"text", "assumed"}
    assert origins.count("text") == sourced


@pytest.mark.parametrize(
    ("rulings", "line"),
    [({}, "− Portée longue 4 (supposé)"), ({"portee_longue": 3}, "− Portée longue 3 (maison)")],
)
def test_the_range_penalty_is_a_marked_ruling(rulings, line):
    table = Simulation("tenebres", **rulings)
    result = table.act("attaquer", table.add(armes=GUN), arme="arme", portee=2)
    assert line in table.slip(result).lines[0]


def test_a_shot_says_that_ignoring_defense_is_assumed(table):
    parts = table.form("attaquer", table.add(armes=GUN), arme="arme").parts
    (guess,) = [part for part in parts if getattr(part, "origin", "") == "assumed"]
    assert "Défense" in guess.text


@pytest.mark.parametrize(("factor", "total", "origin"), [(2, 6, "assumed"), (3, 9, "house")])
def test_dodging_multiplies_defense(factor, total, origin):
    table = Simulation("tenebres", facteur_esquive=factor)
    id = table.add(posture="esquive")
    value = defence.defence(table.sheet(id), table.scene(id).book)
    assert (value.total, value.terms[-1].origin) == (total, origin)


def test_a_crisis_marks_its_penalty_unless_the_text_gives_it(table):
    crises = [{"id": id, "crise": True} for id in ("anxiete", "complexe_d_inferiorite")]
    alerts = table.game.alerts(table.scene(table.add(derangements=crises)))
    assert [alert.text.endswith("(supposé).") for alert in alerts] == [True, False]


def test_a_guard_and_a_further_attack_follow_the_rulings():
    table = Simulation("tenebres", bonus_garde=4, malus_attaque_suivante=2)
    id = table.add(posture="garde")
    assert defence.defence(table.sheet(id), table.scene(id).book).total == 3 + 4
    result = table.act("attaquer", id, rang=2)
    assert "− Attaque supplémentaire 4 (maison)" in table.slip(result).lines[0]
