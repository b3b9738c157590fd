"""Extended rolls. A total of 9 is one success, and each 3 more is another."""

import pytest

from rules.errors import Refusal
from tests.support.simulation import Simulation


def started(atouts=(), interval="1 heure", **rulings):
    """Intelligence 2 + Occulte 2, towards 3 successes."""
    table = Simulation("orpheus", **rulings)
    id = table.add(atouts=list(atouts), attributs={"intelligence": 2}, competences={"occulte": 2})
    table.act("etendu", id, nom="Le rituel", trait="occulte", objectif=3, intervalle=interval)
    return table, id, table.sheet(id).etendus[0].ref


def test_successes_add_up_until_the_target():
    table, id, ref = started()
    first = table.act("poursuivre", id, ref=ref, dice="8")
    assert table.slip(first).text == "2 succès sur 3 en 1 jet (1 heure par jet)."
    assert "achève" in table.answer(id, "Continuer", dice="5").sentence
    with pytest.raises(Refusal, match="déjà atteint"):
        table.act("poursuivre", id, ref=ref, dice="5")
    table.act("clore", id, ref=ref)
    assert table.sheet(id).etendus == ()


@pytest.mark.parametrize(
    ("atout", "bonus"),
    [
        ({"id": "patient"}, 2),
        ({"id": "bibliotheque", "niveau": 3, "label": "Occulte"}, 3),
        ({"id": "bibliotheque", "niveau": 3, "label": "Médecine"}, 0),
    ],
)
def test_atouts_for_extended_rolls_count_unless_unticked(atout, bonus):
    table, id, ref = started([atout])
    assert table.form("poursuivre", id, ref=ref).throw.formula == f"d10 + {4 + bonus}"
    assert table.form("poursuivre", id, ref=ref, coches="").throw.formula == "d10 + 4"
    assert table.slip(table.act("poursuivre", id, ref=ref, dice="2")).sum.endswith(f"= {6 + bonus}")


@pytest.mark.parametrize(
    ("interval", "half"),
    [("1 heure", "30 minutes"), ("10 minutes", "5 minutes"), ("une nuit", "une nuit ÷ 2")],
)
def test_organise_halves_the_time(interval, half):
    table, id, _ = started([{"id": "organise"}], interval)
    assert table.sheet(id).etendus[0].intervalle == half


@pytest.mark.parametrize(("loses", "left"), [(False, 2), (True, 0)])
def test_what_a_botch_costs_is_the_tables_ruling(loses, left):
    table, id, ref = started(etendu_echec_critique=loses)
    table.act("poursuivre", id, ref=ref, dice="8")
    table.act("poursuivre", id, ref=ref, dice="1 9")
    assert table.sheet(id).etendus[0].succes == left
