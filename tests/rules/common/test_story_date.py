import pytest

from rules.errors import Refusal
from tests.support.simulation import Simulation


@pytest.fixture
def sim():
    return Simulation("tenebres")


def set_date(sim, **args):
    return sim.act("recit_dater", gm=True, **args)


def wait(sim, unit, amount=1):
    return sim.act("temps", gm=True, unite=unit, nombre=amount)


def now(sim):
    return str(sim.scene().table.date)


@pytest.mark.parametrize(
    ("start", "unit", "amount", "end"),
    [
        ((31, 12, 1590, "22h30"), "heures", 3, "1er janvier 1591, 1 h 30"),
        ((28, 2, 2004, "midi"), "jours", 1, "29 février 2004, 12 h"),
        ((28, 2, 1590, "9:05"), "jours", 1, "1er mars 1590, 9 h 05"),
        ((3, 5, 2004, "23 h"), "nuit", 1, "4 mai 2004, 7 h"),
        ((3, 5, 2004, "14"), "nuit", 1, "4 mai 2004, 6 h"),
        ((3, 5, 2004, "2 H"), "nuit", 1, "3 mai 2004, 10 h"),
        ((3, 5, 2004, "14"), "scene", 1, "3 mai 2004, 14 h"),
        ((3, 5, 2004, "14"), "seance", 1, "3 mai 2004, 14 h"),
        ((30, 12, 9999, "14"), "jours", 9, "31 décembre 9999, 14 h"),
    ],
)
def test_time_moves_the_date(sim, start, unit, amount, end):
    set_date(sim, **dict(zip(("jour", "mois", "annee", "heure"), start, strict=True)))
    wait(sim, unit, amount)
    assert now(sim) == end


def test_days_can_simply_be_counted(sim):
    set_date(sim, calendrier="jours", numero=12, ere="du siège", heure="20 h")
    wait(sim, "jours", 30)
    assert now(sim) == "Jour 42 du siège, 20 h"
    set_date(sim, retirer=True)
    wait(sim, "nuit")
    assert sim.scene().table.date is None


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ({"jour": 31, "mois": 4, "annee": 1590}, "d’avril 1590 n’a pas 31 jours"),
        ({"heure": "24 h"}, "Écrivez l’heure"),
        ({"heure": "9 h 75"}, "Écrivez l’heure"),
        ({"heure": "tard"}, "Écrivez l’heure"),
        ({"annee": 0}, "Année"),
    ],
)
def test_an_impossible_date_is_refused(sim, args, cause):
    with pytest.raises(Refusal, match=cause):
        set_date(sim, **args)


def test_undo_takes_back_only_its_own_time(sim):
    sim.add()
    dating = set_date(sim, calendrier="jours", numero=12, heure="8 h")
    mistake = wait(sim, "jours", 3)
    wait(sim, "heures", 2)
    undoing = sim.undo(mistake)
    assert now(sim) == "Jour 12, 10 h"
    sim.undo(undoing)
    assert now(sim) == "Jour 15, 10 h"
    sim.undo(dating)
    assert sim.scene().table.date is None


def test_a_date_set_since_stands_when_earlier_time_is_undone(sim):
    set_date(sim, calendrier="jours", numero=12)
    mistake = wait(sim, "jours", 3)
    set_date(sim, calendrier="jours", numero=12)
    wait(sim, "heures")
    sim.undo(mistake)
    assert now(sim) == "Jour 12, 9 h"


def test_time_that_picked_at_random_is_not_in_the_way_for_the_date_alone(sim, monkeypatch):
    monkeypatch.setattr(sim.game, "pass_table_time", lambda scene, span: scene.dice.pick("abc"))
    set_date(sim, calendrier="jours", numero=12)
    mistake = wait(sim, "jours", 3)
    wait(sim, "heures", 2)
    sim.undo(mistake)
    assert now(sim) == "Jour 12, 10 h"
