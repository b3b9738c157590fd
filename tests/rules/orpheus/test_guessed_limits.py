"""Limits that the text does not give are rulings, marked as guesses."""

import pytest

from tests.support.simulation import Simulation


def next_dot(**rulings):
    table = Simulation("orpheus", **rulings)
    scene = table.scene(table.add(competences={"medecine": 5}))
    offers = table.game.offers(scene.sheet, scene.book)
    return next(one for one in offers if one.step.cle == "competences.medecine")


def test_a_trait_stops_at_5_by_a_guess():
    assert next_dot().obstacle == "Déjà au maximum (5) (supposé)."
    assert next_dot(confirmees=["maximum_trait"]).obstacle == "Déjà au maximum (5)."
    # [812] A skill costs its new level times 3.
    assert (next_dot(maximum_trait=6).obstacle, next_dot(maximum_trait=6).price) == ("", 18)


@pytest.mark.parametrize(("allowed", "faults"), [(True, 0), (False, 1)])
def test_the_free_dot_reaches_4_by_a_guess(allowed, faults):
    # [118] gives 3 at most, and [183] a free dot, without saying which wins.
    table = Simulation("orpheus", point_offert_depasse=allowed)
    id = table.blank()
    table.act("competence", id, id="science", niveau=3)
    table.act("formation", id, id="science")
    scene = table.scene(id)
    messages = [one.message for one in table.game.problems(scene.sheet, scene.book)]
    assert messages.count("Science à 4 : 3 au plus à la création.") == faults
    assert table.game.book().rulings.origin("point_offert_depasse") == "assumed"


def test_chance_keeps_the_free_dot_under_the_tables_limit():
    for seed in range(10):
        table = Simulation("orpheus", seed=seed, point_offert_depasse=False)
        id = table.blank()
        table.act("competence", id, id="science", niveau=3)
        table.act("completer", id)
        assert max(table.sheet(id).competences.values()) == 3


@pytest.mark.parametrize("eased", [True, False])
def test_meditation_4_eases_a_projection_under_stress_by_a_guess(eased):
    table = Simulation("orpheus", meditation_sous_stress=eased)
    master = [{"id": "meditation_de_pleine_conscience", "niveau": 4}]
    id = table.add(lament="skimmer", attributs={"calme": 3}, atouts=master)
    # 2 + Calme 3 + Méditation 4 is 9: one success.
    table.act("projeter", id, methode="stress", dice="2")
    assert table.sheet(id).projete is eased
