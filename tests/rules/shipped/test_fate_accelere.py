"""Fate Accéléré. Odds are given as style, success, tie and failure."""

import pytest

from rules.errors import Refusal
from tests.support.defined import out_of, shipped

ASPECTS = {"concept": "Passeuse", "probleme": "Trop fière", "troisieme_aspect": "Têtue"}
APPROACHES = {"puissant": 3, "rapide": 2, "astucieux": 2, "soigneux": 1, "sournois": 1}
HIT = "bloc_action_encaisser_un_coup"


@pytest.fixture
def table():
    return shipped("fate_accelere")


def hero(table, stunts=3, stage="play"):
    rows = [("prouesses", f"Prouesse {n}") for n in range(stunts)]
    return table.hero(stage=stage, rows=rows, **ASPECTS, **APPROACHES)


def test_the_odds_against_a_number_and_against_a_roll(table):
    id = hero(table)
    stunt = [table.row(id, "Prouesse 0")]
    assert table.chances(id, "Agir", approche="puissant") == out_of(81, 15, 35, 16, 15)
    with_stunt = table.chances(id, "Agir", approche="puissant", prouesses_en_jeu=stunt)
    assert with_stunt == out_of(81, 50, 26, 4, 1)
    assert table.chances(id, "Agir", approche="puissant", aides=2) == with_stunt
    opposed = table.chances(id, "Agir", approche="rapide", difficulte=1, jet_oppose=True)
    assert opposed == out_of(6561, 1711, 2123, 1016, 1711)


def test_a_stunt_helps_only_its_own_approach(table):
    id = hero(table)
    stunt = table.row(id, "Prouesse 0")
    table.act("bloc_champ", id, id="avec", ligne=stunt, choix="rapide")
    with pytest.raises(Refusal, match="Prouesses en jeu"):
        table.act("bloc_jet_agir", id, q_approche="puissant", q_prouesses_en_jeu=[stunt])


def test_a_fate_point_buys_two_or_a_reroll(table):
    id = hero(table)
    first = table.act("bloc_jet_agir", id, q_approche="rapide", dice="1 2 2 2")
    assert table.slip(first).text == "Surmonter : Moyen, il manque 1."
    assert table.slip(table.answer(id, "+2", dice="")).headline == "Réussi"
    assert table.slip(table.answer(id, "Relancer", dice="3 2 2 2")).headline == "Réussi avec style"
    assert table.value(id, "Points Fate") == 1


def test_stunts_beyond_three_cost_refresh_and_a_sixth_is_refused(table):
    assert table.value(hero(table), "Restauration") == 3
    assert table.problems(hero(table, 5, "creation")) == []
    assert "Trop de prouesses" in table.problems(hero(table, 6, "creation"))[0]
    id = hero(table, 5)
    assert table.value(id, "Restauration") == 1
    table.act("bloc_action_accorder_un_jalon", id, gm=True)
    sixth = {"achat": "ajouter_une_prouesse", "nom": "Sixième"}
    with pytest.raises(Refusal, match="Trop de prouesses"):
        table.act("bloc_ligne_prouesses", id, **sixth)
    table.act("bloc_action_accorder_un_jalon", id, gm=True, q_jalon="majeur")
    table.act("bloc_ligne_prouesses", id, **sixth)
    assert table.values(id, "Restauration", "Ajustements", "Hausses") == [1, 1, 1]


@pytest.mark.parametrize(("held", "after"), [(5, 5), (1, 3)])
def test_a_session_brings_fate_points_up_to_the_refresh(table, held, after):
    id = hero(table)
    table.act("bloc_compteur", id, id="points_fate", niveau=held)
    table.act("temps", unite="seance")
    assert table.value(id, "Points Fate") == after


@pytest.mark.parametrize(
    ("answers", "out"),
    [
        ({"q_case_de_stress": "3", "q_consequence_legere": "Sonnée"}, False),
        ({"q_case_de_stress": "1", "q_consequence_moderee": "Bras cassé"}, False),
        ({"q_case_de_stress": "2", "q_consequence_legere": "Sonnée"}, True),
        ({"q_case_de_stress": "3"}, True),
    ],
)
def test_a_hit_of_five_takes_one_box_and_consequences(table, answers, out):
    id = hero(table)
    table.act(HIT, id, q_coup=5, **answers)
    assert table.values(id, "Stress", "Conséquences") == [1, len(answers) - 1]
    assert table.alerts(id) == ["Hors-jeu"] * out
    with pytest.raises(Refusal, match="n’est plus libre"):
        table.act(HIT, id, q_case_de_stress=answers["q_case_de_stress"])
    table.act("temps", unite="scene")
    assert table.values(id, "Stress", "Conséquences") == [0, len(answers) - 1]


def test_a_milestone_swaps_two_approaches_and_raises_one(table):
    id = hero(table)
    swap = {"q_premiere": "puissant", "q_seconde": "flamboyant"}
    with pytest.raises(Refusal, match="Ajustements"):
        table.act("bloc_action_echanger_deux_approches", id, **swap)
    table.act("bloc_action_accorder_un_jalon", id, gm=True, q_jalon="significatif")
    table.act("bloc_action_echanger_deux_approches", id, **swap)
    table.act("bloc_achat", id, achat="monter_une_approche", id="flamboyant")
    assert table.values(id, "Puissant", "Flamboyant", "Ajustements", "Hausses") == [0, 4, 0, 0]


def test_a_stunt_of_once_per_session_comes_back_with_the_next(table):
    id = hero(table)
    stunt = table.row(id, "Prouesse 0")
    table.act("bloc_champ", id, id="effet", ligne=stunt, choix="une_fois_par_seance")
    table.act("bloc_champ", id, id="utilisee", ligne=stunt, coche=True)
    table.act("temps", unite="seance")
    assert table.value(id, "NB.SI(Prouesses; Utilisée)") == 0
