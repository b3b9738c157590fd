from fractions import Fraction

import icepool
import pytest

from rules.errors import Refusal
from rules.orpheus import rolls
from tests.support.orpheus import atouts, bonus, offers, shown, tick

READ = {"attribut": "astuce", "trait": "empathie"}
FIVE = {"attribut": "astuce", "trait": "science"}


@pytest.mark.parametrize(
    ("added", "success", "botch"), [(0, 20, 10), (2, 40, 8), (4, 60, 6), (5, 70, 5), (7, 90, 3)]
)
def test_known_odds(added, success, botch):
    odds = rolls.odds(added)
    assert (odds.success, odds.botch) == (Fraction(success, 100), Fraction(botch, 100))


@pytest.mark.parametrize("again", [8, 9, 10])
def test_odds_match_icepool(again):
    exploding = icepool.d10.explode(range(again, 11), depth=6)
    die = icepool.d10.map(
        lambda face: 1 - icepool.d10 if face == 1 else face + exploding if face >= again else face
    )
    for added in range(-12, 22):
        odds, total = rolls.odds(added, again), die + added
        assert odds.success == total.probability(">=", 9)
        assert odds.critical == total.probability(">=", 18)
        assert odds.botch == total.probability("<=", 0)


@pytest.mark.parametrize(
    ("dice", "result"),
    [
        ("3", "= 8 : échec"),
        ("4", "= 9 : 1 succès"),
        ("10 3", "= 18 : 4 succès, critique"),
        ("1 6", "= 0 : échec critique"),
        ("1 5", "= 1 : échec"),
        ("1 10", "= −4 : échec critique"),
        ("10 10 1", "= 26 : 6 succès, critique"),
    ],
)
def test_results_at_bonus_five(table, dice, result):
    assert table.act("jet", table.add(), dice=dice, **FIVE).sentence.endswith(result)


def test_a_speciality_is_a_tick(table):
    id = table.add(competences={"empathie": 2})
    result = table.act("jet", id, dice="7", coches=[tick(table, id, "Calmer", **READ)], **READ)
    assert result.sentence.endswith("7 + 3 + 2 + 1 = 13 : 2 succès")
    assert table.slip(result).lines == ("Astuce 3 + Empathie 2 + Calmer 1",)


@pytest.mark.parametrize(
    ("fields", "attribut", "trait", "total"),
    [
        ({}, "force", "bagarre", 1),
        ({}, "intelligence", "politique", 0),
        ({"contondant": 5}, "astuce", "calme", 5),
        ({"contondant": 7}, "astuce", "calme", 3),
        ({"contondant": 7}, "endurance", "aucun", 2),
        ({"contondant": 7, "atouts": atouts(bete_de_somme=1)}, "astuce", "calme", 4),
        ({"contondant": 5, "atouts": atouts(bete_de_somme=3)}, "astuce", "calme", 6),
        ({"atouts": atouts(petite_carrure=2)}, "dexterite", "discretion", 5),
        ({"rancoeur_total": 50}, "astuce", "calme", 5),
        (shown("brute"), "intelligence", "medecine", 4),
        (shown("brute"), "presence", "persuasion", 3),
        (shown("brute"), "presence", "intimidation", 1),
        (shown("groin"), "determination", "calme", 6),
        (shown("sabots"), "dexterite", "discretion", 0),
        (shown("infestation", "pustules_corrosives"), "calme", "astuce", 3),
        ({"souillures": ["sabots"]}, "dexterite", "discretion", 3),
    ],
)
def test_automatic_modifiers(table, fields, attribut, trait, total):
    assert bonus(table, table.add(**fields), attribut=attribut, trait=trait) == total


@pytest.mark.parametrize(
    ("fields", "label", "traits", "total"),
    [
        ({}, "Indomptable", ("determination", "calme"), 8),
        (
            {"atouts": [{"id": "domaine_d_expertise", "label": "calmer"}]},
            "Calmer",
            ("astuce", "empathie"),
            8,
        ),
        (
            {"atouts": [{"id": "specialite_interdisciplinaire", "label": "Calmer"}]},
            "Calmer",
            ("presence", "persuasion"),
            5,
        ),
        ({"atouts": atouts(pilote_hors_pair=2)}, "Pilote", ("dexterite", "conduite"), 7),
        ({"atouts": atouts(zelig=3)}, "Zelig", ("astuce", "empathie"), 9),
        (shown("peau_de_cameleon"), "caméléon", ("astuce", "empathie"), 3),
        ({"rancoeur_total": 50}, "réflexe", ("astuce", "calme"), 6),
        ({"rancoeur_total": 70}, "PLE", ("astuce", "empathie"), 3),
        ({"scene": {"manifestation": 1}}, "matière", ("force", "sports"), 2),
        ({"scene": {"manifestation": 4}}, "vivant", ("presence", "persuasion"), 2),
    ],
)
def test_modifiers_that_depend_on_the_fiction(table, fields, label, traits, total):
    id, args = table.add(**fields), {"attribut": traits[0], "trait": traits[1]}
    assert bonus(table, id, coches=[tick(table, id, label, **args)], **args) == total


def test_volonte_adds_three_and_is_spent_with_the_roll(table):
    id = table.add(volonte_depensee=5)
    assert "= 10 :" in table.act("jet", id, dice="2", volonte=True, **FIVE).sentence
    with pytest.raises(Refusal, match="aucun point de Volonté"):
        table.act("jet", id, dice="2", volonte=True, **FIVE)


@pytest.mark.parametrize(("level", "dice"), [(1, "9 8"), (3, "8 8 1")])
def test_a_watchful_eye_rolls_again_sooner(table, level, dice):
    id = table.add(atouts=atouts(observateur_attentif=level))
    assert "= 23 :" in table.act("jet", id, dice=dice).sentence
    assert "= 14 :" in table.act("jet", id, dice="9", **FIVE).sentence


def test_limier_makes_three_successes_critical(table):
    id = table.add(atouts=atouts(limier=1))
    result = table.act(
        "jet", id, dice="9", attribut="force", trait="sports", circonstances=2, coches=["limier"]
    )
    assert table.slip(result).headline == "3 succès, critique"


def test_meditation_helps_once_a_day(table):
    id = table.add(atouts=atouts(meditation=2))
    args = {"attribut": "determination", "trait": "calme", "coches": ["meditation"]}
    table.act("jet", id, dice="5", **args)
    assert bonus(table, id, **args) == 6
    table.act("temps", unite="nuit")
    assert bonus(table, id, **args) == 9


def test_a_critical_with_the_approche_offers_vitalite(table):
    id = table.add(vitalite_points=3)
    table.act("jet", id, dice="10 9", **FIVE)
    assert offers(table, id) == []
    table.act("jet", id, dice="10 2", **READ)
    table.answer(id, "Regagner")
    assert table.sheet(id).vitalite_points == 4


def test_a_failure_can_become_a_botch_for_a_beat(table):
    id = table.add()
    table.act("jet", id, dice="2", **FIVE)
    table.answer(id, "échec critique")
    assert table.sheet(id).beats == 1


def test_a_secret_roll_leaves_the_player_nothing(table):
    id = table.add()
    result = table.act("jet", id, gm=True, secret=True, dice="2", volonte=True, circonstances=-9)
    assert (table.sheet(id).volonte_depensee, offers(table, id)) == (0, [])
    assert {row.audience for row in result.rows} == {"gm"}


def test_a_favourite_names_its_roll(table):
    id = table.add()
    table.act("favori", id, nom="Recoudre", attribut="dexterite", trait="medecine")
    assert table.form("jet", id, attribut="dexterite", trait="medecine").title == "Recoudre"
    table.act("retirer_favori", id, ref=table.sheet(id).favoris[-1].ref)
    assert (
        table.form("jet", id, attribut="dexterite", trait="medecine").title
        == "Dextérité + Médecine"
    )


def test_an_unknown_trait_is_named(table):
    with pytest.raises(Refusal, match="empathie"):
        table.act("jet", table.add(), trait="empatie")


def test_a_hopeless_roll_still_has_its_odds():
    assert 0 < rolls.odds(-20_000, again=8).success < 0.001
