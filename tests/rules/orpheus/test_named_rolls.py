"""The rolls that a Souillure or an atout names."""

import pytest

from rules.errors import Refusal
from tests.support.orpheus import atouts, bonus, shown
from tests.support.simulation import Simulation

ATTRIBUTS = {"force": 4, "dexterite": 2, "endurance": 3, "intelligence": 1, "astuce": 3}
ATTRIBUTS |= {"determination": 5, "presence": 1, "manipulation": 2, "calme": 4}
COMPETENCES = {"survie": 1, "intimidation": 4, "occulte": 2, "empathie": 3, "conduite": 3}
COMPETENCES |= {"larcin": 3, "persuasion": 1, "entregent": 2}


def character(table, **fields):
    return table.add(attributs=ATTRIBUTS, competences=COMPETENCES, **fields)


@pytest.mark.parametrize(
    ("souillure", "args", "total"),
    [
        ("groin", {}, 3 + 1),
        ("langue_extensible", {}, 5),
        ("bec_d_aigle", {}, 5),
        ("pseudopodes", {}, 5),
        ("enracine", {}, 4 - 1),
        ("enracine", {"minutes": 15}, 4 - 3),
        ("forme_squelettique", {}, 2 + 4 - 5),
        ("chevelure_d_asticots", {}, 3 + 2),
    ],
)
def test_a_souillures_roll_adds_the_traits_of_the_text(table, souillure, args, total):
    id = character(table, **shown(souillure))
    assert bonus(table, id, "jet_souillure", **args) == total
    result = table.act("jet_souillure", id, id=souillure, dice="5", **args)
    assert table.slip(result).sum.endswith(f"= {5 + total}")


@pytest.mark.parametrize(
    ("atout", "level", "args", "total"),
    [
        ("ecouter_les_ondes", 3, {}, 3 + 3),
        ("sens_du_danger", 2, {}, 3 + 4 + 2),
        ("sens_du_danger", 2, {"coches": []}, 3 + 4),
        ("memoire_eidetique", 2, {}, 1 + 4 + 2),
        ("savoir_encyclopedique", 2, {}, 1 + 3),
        ("zadiste", 1, {}, 3 + 1),
        ("observateur_attentif", 1, {}, 3 + 4),
        ("pilote_hors_pair", 2, {}, 2 + 3 + 4),
        ("tour_de_passe_passe", 2, {"trait": "astuce"}, 3 + 3),
        ("coriace", 2, {}, 3 + 2),
        ("contacts", 3, {"trait": "entregent"}, 2 + 2),
    ],
)
def test_an_atouts_roll_adds_the_traits_of_the_text(table, atout, level, args, total):
    id = character(table, atouts=atouts(**{atout: level}))
    assert table.form("jet_atout", id, id=atout, **args).throw.formula == f"d10 + {total}"
    result = table.act("jet_atout", id, id=atout, dice="5", **args)
    assert table.slip(result).sum.endswith(f"= {5 + total}")


def test_a_strong_signal_costs_one_volonte_and_the_table_says_what_perception_is():
    table = Simulation("orpheus", perception_ondes="astuce_calme")
    id = character(table, atouts=atouts(ecouter_les_ondes=3))
    result = table.act("jet_atout", id, id="ecouter_les_ondes", couvrir=True, dice="2")
    assert table.slip(result).sum == "2 + 3 + 4 + 3 = 12"
    assert table.sheet(id).volonte_depensee == 1


@pytest.mark.parametrize(
    ("action", "args", "cause"),
    [
        ("jet_souillure", {"id": "groin"}, "pas manifestée"),
        ("jet_atout", {"id": "zadiste"}, "pas sur la fiche"),
        ("jet_atout", {"id": "fixer"}, "aucun jet"),
        ("jet_atout", {"id": "contacts", "trait": "tir"}, "compétence sociale"),
    ],
)
def test_a_refused_roll_names_its_cause(table, action, args, cause):
    id = table.add(souillures=["groin"], atouts=atouts(contacts=2, fixer=2))
    with pytest.raises(Refusal, match=cause):
        table.act(action, id, dice="5", **args)
