import pytest

from rules.errors import Refusal
from rules.kane.derived import traits
from tests.support.readings import alerts, gauges, totals
from tests.support.simulation import Simulation

PASS, FAIL = "1 1", "6 6"


def levels(sim, hero):
    return [value.total for value in traits(sim.sheet(hero), sim.scene(hero).book).values()]


def test_a_wound_lowers_endurance_at_once_and_traits_after_the_fight(sim, hero):
    sim.act("combat")
    sim.act("encaisser", hero, dice="4 4")
    assert (totals(sim, hero)["endurance"], levels(sim, hero)) == (7, [7, 10, 9, 8])
    sim.act("combat_fin")
    assert levels(sim, hero) == [6, 9, 8, 7]
    assert totals(sim, hero) == {
        "rapidite": 9,
        "endurance": 7,
        "attaque": 8,
        "defense": 9,
        "destin": 3,
    }
    sim.act("blessures", hero, de=-1)
    assert (totals(sim, hero)["endurance"], levels(sim, hero)) == (8, [7, 10, 9, 8])


def test_the_second_wound_is_tested_against_what_is_left(sim, hero):
    sim.act("encaisser", hero, dice="4 4")
    sim.act("encaisser", hero, dice="4 4")
    assert sim.sheet(hero).hors_de_combat


@pytest.mark.parametrize("unarmed", [False, True])
def test_a_failed_test_puts_out_for_the_scene(sim, hero, unarmed):
    sim.act("encaisser", hero, mains_nues=unarmed, dice=FAIL)
    sim.act("fin_du_combat", hero)
    with pytest.raises(Refusal, match="hors de combat"):
        sim.act("test", hero)
    sim.act("temps", unite="scene")
    assert alerts(sim, hero) == []


def test_a_table_may_count_the_wound_that_fells():
    sim = Simulation("kane", blessure_si_echec=True)
    sim.act("encaisser", hero := sim.add(), dice=FAIL)
    assert gauges(sim, hero)["blessures"] == 1


def test_sonne_outlasts_the_fight_and_not_the_scene(sim, hero):
    sim.act("encaisser", hero, mains_nues=True, dice=PASS)
    sim.act("fin_du_combat", hero)
    assert (totals(sim, hero)["endurance"], levels(sim, hero)) == (7, [7, 10, 9, 8])
    sim.act("fin_de_scene", hero)
    assert totals(sim, hero)["endurance"] == 8


def test_a_coup_de_maitre_kills_and_death_outlasts_the_scene(sim, hero):
    blow = sim.act("encaisser", hero, coup_de_maitre=True, destin=False)
    sim.act("temps", unite="jours", nombre=3)
    assert sim.sheet(hero).mort
    sim.undo(blow)
    assert sim.sheet(hero).standing


def test_destin_turns_a_coup_de_maitre_into_a_wound_while_it_lasts(sim):
    hero = sim.add(destin_depense=2)
    sim.act("encaisser", hero, coup_de_maitre=True, dice=PASS)
    assert gauges(sim, hero) == {"endurance": 7, "destin": 0, "blessures": 1}
    assert sim.form("encaisser", hero, coup_de_maitre=True).throw is None
    sim.act("encaisser", hero, coup_de_maitre=True)
    assert sim.sheet(hero).mort


def test_an_unarmed_coup_de_maitre_only_wounds(sim, hero):
    sim.act("encaisser", hero, coup_de_maitre=True, mains_nues=True, dice=PASS)
    assert gauges(sim, hero) == {"endurance": 7, "destin": 3, "blessures": 1}


def test_destin_escapes_a_coup_de_grace_for_the_whole_scene(sim, hero):
    sim.act("encaisser", hero, dice=FAIL)
    sim.answer(hero, "coup de grâce")
    assert (gauges(sim, hero)["destin"], sim.sheet(hero).mort) == (2, False)
    with pytest.raises(Refusal, match="hors d’atteinte"):
        sim.act("mort_certaine", hero)
    sim.act("fin_de_scene", hero)
    sim.act("mort_certaine", hero, destin=False)
    assert sim.sheet(hero).mort


def test_fureur_rolls_nothing_and_stands_while_endurance_is_above_zero(sim, hero):
    sim.act("fureur", hero)
    for _ in range(7):
        assert not sim.act("encaisser", hero, dice="").roll
    assert (gauges(sim, hero)["endurance"], sim.sheet(hero).standing) == (1, True)
    sim.act("encaisser", hero)
    assert (sim.sheet(hero).hors_de_combat, sim.sheet(hero).fureur) == (True, False)


def test_the_end_of_a_fight_ends_fureur_and_holds(sim, hero):
    sim.act("fureur", hero)
    sim.act("prise", hero, role="tient")
    assert alerts(sim, hero) == ["Fureur guerrière", "Prise tenue"]
    sim.act("groupe_fin_du_combat")
    assert alerts(sim, hero) == []


def test_undoing_one_wound_keeps_the_next(sim, hero):
    first = sim.act("encaisser", hero, dice=PASS)
    sim.act("encaisser", hero, dice=PASS)
    sim.undo(first)
    assert gauges(sim, hero)["blessures"] == 1


def test_an_overridden_endurance_still_takes_wounds(sim, hero):
    sim.act("ajuster", hero, gm=True, valeur="endurance", total=11)
    sim.act("blessures", hero, de=1)
    assert gauges(sim, hero)["endurance"] == 10


def test_time_restores_nothing_unless_the_table_says_so(sim):
    hero = sim.add(blessures=2, destin_depense=2)
    sim.act("temps", unite="jours", nombre=30)
    sim.act("temps", unite="chapitre")
    assert gauges(sim, hero) == {"endurance": 6, "destin": 1, "blessures": 2}
    sim.act("regler", reglage="jours_guerison", valeur="7")
    sim.act("regler", reglage="retour_destin", valeur="chapitre")
    sim.act("temps", unite="jours", nombre=6)
    sim.act("temps", unite="nuit")
    sim.act("temps", unite="seance")
    assert gauges(sim, hero) == {"endurance": 7, "destin": 1, "blessures": 1}
    sim.act("temps", unite="chapitre")
    assert gauges(sim, hero)["destin"] == 3


def test_a_wound_marked_by_hand_also_ends_a_fureur_at_zero_endurance(sim, hero):
    sim.act("fureur", hero)
    sim.act("blessures", hero, de=7)
    assert sim.sheet(hero).standing
    sim.act("blessures", hero, de=1)
    assert (sim.sheet(hero).hors_de_combat, sim.sheet(hero).fureur) == (True, False)


@pytest.mark.parametrize(("unarmed", "origin"), [(False, "text"), (True, "assumed")])
def test_fureur_against_bare_hands_is_a_guess(sim, hero, unarmed, origin):
    sim.act("fureur", hero)
    assert sim.form("encaisser", hero, mains_nues=unarmed).parts[-1].origin == origin


def test_what_a_failed_test_leaves_is_a_guess(sim, hero):
    slip = sim.slip(sim.act("encaisser", hero, dice=FAIL))
    assert slip.text.endswith("Aucune blessure ne restera (supposé).")


@pytest.mark.parametrize("nature", ["fraiche", "ancienne"])
@pytest.mark.parametrize("first", [-1, 1])
def test_a_stepper_and_its_opposite_leave_the_sheet_as_it_was(sim, nature, first):
    hero = sim.add(blessures=1, blessures_fraiches=1)
    before = sim.sheet(hero)
    sim.act("compter_blessures", hero, nature=nature, de=first)
    assert gauges(sim, hero)["blessures"] == 2 + first
    sim.act("compter_blessures", hero, nature=nature, de=-first)
    assert sim.sheet(hero) == before


def test_the_stepper_of_fresh_wounds_leaves_old_ones_alone(sim):
    with pytest.raises(Refusal, match="0 blessure fraîche"):
        sim.act("compter_blessures", sim.add(blessures=2), nature="fraiche", de=-1)


def test_a_full_counter_is_named_and_does_not_stop_time(sim):
    hero = sim.add(blessures=5, blessures_fraiches=99_999)
    with pytest.raises(Refusal, match="Blessures fraîches"):
        sim.act("compter_blessures", hero, nature="fraiche", de=1)
    sim.act("temps", unite="seance")
    assert sim.sheet(hero).blessures == 99_999


@pytest.mark.parametrize("spared", [True, False])
def test_fureur_against_fists_follows_the_ruling(spared):
    sim = Simulation("kane", fureur_mains_nues=spared)
    hero = sim.add(fureur=True)
    assert (sim.form("encaisser", hero, mains_nues=True).throw is None) == spared
    assert sim.form("encaisser", hero).throw is None
