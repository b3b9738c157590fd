"""OpenQuest. Odds are given as critical, success, fumble and failure."""

from fractions import Fraction

import pytest

from rules.errors import Refusal
from rules.formulas.distributions import Allowance, distribution
from rules.formulas.values import shown
from tests.support.defined import out_of, shipped
from tests.support.simulation import example

NAMES = ("force", "constitution", "dexterite", "taille", "intelligence", "pouvoir", "charisme")
GUARD = dict(zip(NAMES, (14, 12, 13, 13, 12, 11, 11), strict=True))
SCRIBE = dict(zip(NAMES, (6, 10, 12, 9, 18, 16, 15), strict=True))


@pytest.fixture
def table():
    return shipped("openquest")


@pytest.fixture
def guard(table):
    return table.hero(rows=[("armes", "Épée longue")], melee=30, **GUARD)


def odds(table, id, skill, adjustment="0"):
    (question,) = [q for q in table.game.definition.rolls[0].questions if q.id == "ajustement"]
    option = next(one.id for one in question.options if one.name == adjustment)
    return table.chances(id, "Test", competence=skill, ajustement=option)


def test_the_guard(table, guard):
    assert table.values(guard, "PV", "PM", "Mêlée", "Fortune") == [13, 11, 57, 2]
    assert shown(table.value(guard, "Modificateur de dégâts")) == "1d4"
    assert odds(table, guard, "melee") == out_of(100, 5, 52, 5, 38)
    assert odds(table, guard, "melee", "−20") == out_of(100, 3, 34, 7, 56)
    assert odds(table, guard, "melee", "+50") == out_of(100, 9, 90, 1, 0)
    assert table.chances(guard, "Attaque") == out_of(100, 5, 52, 5, 38)
    assert table.price(guard, "melee") == 3
    damage = distribution(table.value(guard, "Armes.Épée longue.Dégâts"), Allowance())
    assert sum(chance for total, chance in damage.items() if total >= 10) == Fraction(3, 16)


def test_the_scribe(table):
    id = table.hero(influence=20, **SCRIBE)
    assert table.values(id, "PV", "PM", "Magie personnelle", "Influence") == [10, 16, 48, 45]
    assert shown(table.value(id, "Modificateur de dégâts")) == "−1d4"
    assert odds(table, id, "influence") == out_of(100, 4, 41, 6, 49)
    assert odds(table, id, "influence", "−50") == out_of(100, 0, 0, 10, 90)
    assert table.price(id, "influence") == 2


def test_a_master_needs_no_luck_unless_hindered(table):
    id = table.hero(melee=73, **GUARD)
    assert odds(table, id, "melee") == [1, 0, 0, 0]
    assert odds(table, id, "melee", "−20") == out_of(100, 7, 73, 3, 17)


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        (SCRIBE, ""),
        ({"force": 19, "dexterite": 8}, "le maximum est 18"),
        ({"taille": 7, "pouvoir": 17}, "le minimum est 8"),
        ({"melee": 35, "tir": 5}, "le maximum est 30"),
        ({"sorcellerie": 5}, "magie"),
    ],
)
def test_what_creation_refuses(table, changes, problem):
    id = table.add(stage="creation")
    fields = example("openquest")["blocks"]["fields"] | changes
    table.put(id, table.sheet(id).but(block_fields=fields))
    found = table.problems(id)
    assert problem in found[0] if problem else found == []


def test_silver_is_rolled_on_entering_play(table):
    id = table.add(stage="creation")
    table.act("terminer", id, dice="1 2 3 4")
    assert table.value(id, "Pièces d’argent") == 100


def test_fortune_swaps_the_digits_or_rerolls_and_a_double_earns_growth(table, guard):
    table.act("bloc_jet_test", guard, q_competence="melee", dice="73")
    swapped = table.slip(table.answer(guard, "Inverser", dice=""))
    assert (swapped.headline, swapped.sum) == ("Réussite", "37 pour 57 %")
    table.act("bloc_jet_test", guard, q_competence="melee", dice="0")
    assert table.value(guard, "Progrès") == 1
    assert table.slip(table.answer(guard, "Relancer", dice="22")).headline == "Critique"
    assert table.values(guard, "Progrès", "Fortune") == [1, 0]


def test_a_skill_grows_once_per_downtime_and_reaching_100_costs_ten(table):
    id = table.hero(melee=65, rows=[("autres_savoirs", "Langue du fleuve")], **GUARD)
    table.act("bloc_compteur", id, id="progres", niveau=30)
    buy = {"achat": "competence", "id": "melee"}
    table.act("bloc_achat", id, **buy)
    with pytest.raises(Refusal, match="Déjà acheté"):
        table.act("bloc_achat", id, **buy)
    table.act("temps", unite="chapitre")
    table.act("bloc_achat", id, **buy)
    assert table.values(id, "Mêlée", "Progrès") == [100, 15]
    table.act("bloc_achat", id, achat="competence", id=table.row(id, "Langue du fleuve"))
    table.act("bloc_achat", id, achat="caracteristique", id="intelligence")
    assert table.values(id, "Autres savoirs.Langue du fleuve", "Progrès") == [18, 9]
    with pytest.raises(Refusal):
        table.act("bloc_achat", id, achat="caracteristique", id="taille")


def test_an_npc_attacks_with_a_percentage_and_armour_counts(table):
    id = table.add()
    lion = table.npc("Lion")
    table.act("pnj_attaque", lion, gm=True, nom="Griffes", score=60, genre="2d6")
    table.act("pnj_jet_attaque_du_pnj", lion, gm=True, q_cible=id, dice="60")
    table.answer("", "dégâts", dice="3 4")
    assert table.value(id, "PV") == 13 - (7 - 2)
