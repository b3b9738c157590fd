import pytest

from rules.errors import Refusal
from rules.tenebres.morality import sin_dice


def test_dice_by_level_of_sin():
    assert [sin_dice(level) for level in range(10, 0, -1)] == [5, 5, 4, 4, 3, 3, 3, 2, 2, 2]


def test_a_petty_theft_at_seven_rolls_four_dice_even_wounded(table):
    id = table.add(letal=6)
    assert table.form("pecher", id, peche="petit_vol").throw.formula == "4 dés"
    table.act("pecher", id, peche="petit_vol", dice="8 1 1 1")
    assert (table.sheet(id).moralite, table.prompts(id)) == (7, {})


def test_a_sin_above_the_moralite_needs_no_roll(table, noe):
    with pytest.raises(Refusal, match="ne demande plus de jet"):
        table.act("pecher", noe, peche="blesser_quelqu_un")


def test_five_successes_give_back_one_volonte(table):
    id = table.add(volonte_depensee=3)
    table.act("pecher", id, peche="petit_vol", dice="8 8 8 10 9")
    assert table.sheet(id).volonte_depensee == 2


def test_from_the_sin_to_the_derangement_and_its_cure(table, noe):
    table.act("pecher", noe, peche="crime_passionnel", dice="1 2 3")
    assert table.sheet(noe).moralite == 6
    table.answer(noe, "Moralité", dice="1 2 3 4 5 6")
    table.answer(noe, "Choisir", id="phobie", label="le sang")
    (trouble,) = table.sheet(noe).derangements
    assert (trouble.id, trouble.moralite) == ("phobie", 6)
    assert table.form("derangement", noe).parts[1].options[0].label == "Hystérie (grave)"
    table.act("donner_xp", noe, gm=True, xp=21)
    table.act("acheter", noe, cle="moralite")
    table.answer(noe, "Guérir")
    assert table.sheet(noe).derangements == ()


def test_a_success_on_the_new_moralite_avoids_the_derangement(table, noe):
    table.act("pecher", noe, dice="1 1 1 1")
    table.answer(noe, "Moralité", dice="8 1 1 1 1 1")
    assert (table.sheet(noe).moralite, table.prompts(noe)) == (6, {})


def test_a_crisis_weighs_on_rolls_until_the_scene_ends(table):
    id = table.add(derangements=[{"ref": "a", "id": "complexe_d_inferiorite"}])
    table.act("se_maitriser", id, ref="a", dice="1 2 3 4")
    assert table.form("jet", id).throw.formula == "5 dés"
    table.act("temps", unite="scene")
    assert table.form("jet", id).throw.formula == "6 dés"


def test_some_crises_forbid_volonte(table):
    id = table.add(derangements=[{"id": "anxiete", "crise": True}])
    with pytest.raises(Refusal, match="Anxiété empêche"):
        table.act("jet", id, volonte=True)


def test_meditation_adds_a_die_until_sleep(table):
    id = table.add(aggrave=6, atouts=[{"id": "esprit_meditatif"}])
    table.act("mediter", id, circonstances=-2, dice="8 8 8 1 1 1")
    assert table.form("pecher", id).throw.formula == "4 dés"
    table.answer(id, "Continuer", dice="8 1 1 1 1 1")
    assert table.form("pecher", id).throw.formula == "5 dés"
    table.act("temps", unite="nuit")
    assert table.form("pecher", id).throw.formula == "4 dés"


def test_only_the_gm_gives_moralite_for_nothing(table, noe):
    with pytest.raises(Refusal, match="XP"):
        table.act("moralite", noe, de=1)
    table.act("moralite", noe, gm=True, de=1)
    assert table.sheet(noe).moralite == 8


def test_a_table_may_rule_that_moralite_cures_nothing(table):
    table.act("regler", reglage="moralite_guerit", valeur="false")
    id = table.add(moralite=6, derangements=[{"id": "phobie", "moralite": 6}])
    table.act("donner_xp", id, gm=True, xp=21)
    table.act("acheter", id, cle="moralite")
    assert (table.sheet(id).moralite, table.prompts(id)) == (7, {})
