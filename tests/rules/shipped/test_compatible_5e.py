"""Compatible 5E."""

from fractions import Fraction

import pytest

from rules.errors import Refusal
from rules.formulas.values import shown
from rules.records import Npc
from tests.support.defined import out_of, shipped

SCORES = {"force": 15, "dexterite": 14, "constitution": 13}
SCORES |= {"intelligence": 8, "sagesse": 10, "charisme": 12}
FIGHTER = SCORES | {"classe": "guerrier", "bonus_de_force": 2, "bonus_de_constitution": 1}
FIGHTER |= {"athletisme": 1, "survie": 1, "armure": "cotte_de_mailles", "bouclier": True}


@pytest.fixture
def table():
    return shipped("compatible_5e")


@pytest.fixture
def fighter(table):
    return table.hero(rows=[("armes", "Épée longue")], **FIGHTER)


def test_the_fighters_sheet(table, fighter):
    assert table.problems(table.hero(stage="creation", **FIGHTER)) == []
    mods = table.values(fighter, *(f"{name}.Mod" for name in SCORES))
    assert mods == [3, 2, 2, -1, 0, 1]
    assert table.values(fighter, "PV", "CA", "FOR.Sauvegarde", "DEX.Sauvegarde") == [12, 18, 5, 2]
    sword = table.values(fighter, "Armes.Épée longue.Toucher", "Armes.Épée longue.Dégâts")
    assert list(map(shown, sword)) == ["5", "1d8 + 3"]


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"sagesse": 11}, "28"),
        ({"force": 16, "dexterite": 8}, "le maximum est 15"),
        ({"bonus_de_sagesse": 1}, "Historique"),
        ({"arcanes": 1}, "Maîtrises"),
        ({"survie": 2}, "Survie"),
        ({"methode": "valeurs_fixes", "sagesse": 9}, "il reste à placer 10"),
        ({"methode": "aux_des"}, "les dés restent à lancer"),
    ],
)
def test_what_creation_refuses(table, changes, problem):
    assert problem in " ".join(table.problems(table.hero(stage="creation", **FIGHTER | changes)))


def test_an_attacks_odds(table, fighter):
    assert table.chances(fighter, "Attaque", ca_visee=15) == out_of(20, 1, 10, 9)
    with_advantage = table.chances(fighter, "Attaque", ca_visee=15, avantage=True)
    assert with_advantage == out_of(400, 39, 280, 81)
    both = table.chances(fighter, "Attaque", ca_visee=15, avantage=True, desavantage=True)
    assert both == out_of(20, 1, 10, 9)
    assert table.chances(fighter, "Attaque", ca_visee=26) == out_of(20, 1, 0, 19)
    assert table.chances(fighter, "Attaque", ca_visee=2) == out_of(20, 1, 18, 1)


def test_the_rogues_sheet_and_odds(table):
    fields = {"dexterite": 18, "constitution": 14, "armure": "cuir_cloute", "discretion": 2}
    id = table.hero(classe="roublard", niveau=5, **fields)
    assert table.values(id, "Maîtrise", "PV", "CA", "Discrétion", "XP") == [3, 38, 16, 10, 6500]
    table.act("bloc_compteur", id, id="epuisement", de=1)
    test = {"trait": "discretion", "difficulte": 20}
    assert table.chances(id, "Test", **test)[0] == Fraction(9, 20)
    assert table.chances(id, "Test", **test, desavantage=True)[0] == Fraction(81, 400)


def test_a_critical_hit_doubles_the_dice_and_not_the_modifier(table, fighter):
    ogre = table.npc("Ogre", creature_points_de_vie=30)
    table.act("bloc_jet_attaque", fighter, q_cible=ogre, dice="20")
    assert table.slip(table.answer(fighter, "dégâts", dice="4 6")).headline == "13"
    table.answer("", "Appliquer")
    assert table.world.get(Npc, ogre).stats["points_de_vie"] == 17


def test_a_creatures_blow_takes_temporary_points_first(table, fighter):
    ogre = table.npc("Ogre")
    table.act("pnj_attaque", ogre, gm=True, nom="Massue", score=6, degats=4, genre="2d8")
    table.act("bloc_compteur", fighter, id="pv_temporaires", de=3)
    table.act("pnj_jet_attaque_de_creature", ogre, gm=True, q_cible=fighter, dice="12")
    table.answer("", "dégâts", dice="1 2")
    assert table.values(fighter, "PV", "PV temporaires") == [8, 0]
    assert "pnj_jet_degats_de_creature" not in table.game.all_actions


def test_a_blow_at_zero_points_is_a_failure_against_death(table, fighter):
    ogre = table.npc("Ogre")
    table.act("pnj_attaque", ogre, gm=True, nom="Massue", score=6, degats=12, genre="1d4")
    for failures in (0, 1):
        table.act("pnj_jet_attaque_de_creature", ogre, gm=True, q_cible=fighter, dice="19")
        table.answer("", "dégâts", dice="1")
        assert table.values(fighter, "PV", "Échecs contre la mort") == [0, failures]


def test_death_saves(table, fighter):
    save, marks = "bloc_jet_jet_contre_la_mort", ("Succès contre la mort", "Échecs contre la mort")
    with pytest.raises(Refusal, match="n’est possible que si"):
        table.act(save, fighter)
    table.act("bloc_action_subir_des_degats", fighter, q_montant=20)
    assert table.chances(fighter, "Jet contre la mort") == out_of(20, 1, 1, 10, 8)
    table.act(save, fighter, dice="10")
    table.act(save, fighter, dice="1")
    assert table.values(fighter, *marks) == [1, 2]
    third = table.act(save, fighter, dice="9")
    assert table.alerts(fighter) == ["Mort"]
    table.undo(third)
    table.act(save, fighter, dice="20")
    assert table.values(fighter, "PV", *marks) == [1, 0, 0]


def test_rests(table, fighter):
    table.act("bloc_action_subir_des_degats", fighter, q_montant=10)
    table.act("bloc_compteur", fighter, id="epuisement", de=3)
    table.act("bloc_action_depenser_un_de_de_vie", fighter, dice="5")
    assert table.values(fighter, "PV", "Dés de vie") == [9, 0]
    table.act("bloc_action_repos_long", fighter)
    assert table.values(fighter, "PV", "Dés de vie", "Épuisement") == [12, 1, 2]
    table.act("temps", unite="nuit")
    assert table.value(fighter, "Épuisement") == 1


def test_a_level_needs_its_experience_and_keeps_it(table):
    id = table.hero(stage="creation", **FIGHTER)
    table.act("terminer", id)
    table.act("bloc_compteur", id, id="experience", niveau=299)
    with pytest.raises(Refusal, match="300"):
        table.act("bloc_achat", id, achat="passer_un_niveau", id="niveau")
    table.act("bloc_compteur", id, id="experience", de=1)
    table.act("bloc_achat", id, achat="passer_un_niveau", id="niveau")
    assert table.values(id, "PV", "PV.Max", "Dés de vie", "XP") == [20, 20, 2, 300]
    assert table.value(id, "Prochain niveau") == 900
