import pytest

from tests.support.orpheus import alerts, atouts, offers, track
from tests.support.simulation import Simulation

OUT = {"lament": "skimmer", "projete": True}


@pytest.mark.parametrize(
    ("fields", "hours", "points", "after"),
    [
        (OUT, 2, 3, "......."),
        (OUT, 7, 0, "//....."),
        (OUT | {"entretien": "contondant"}, 2, 5, "//....."),
        ({"vitalite_points": 1}, 2, 3, "......."),
        ({"vitalite_points": 0, "lament": "skimmer", "atouts": atouts(dynamo=4)}, 1, 4, "......."),
        ({"contondant": 6}, 1, 5, "//....."),
        ({"contondant": 6, "projete": True}, 1, 5, "//////."),
        ({"letal": 2, "contondant": 4}, 48, 5, "XX....."),
        ({"letal": 2, "contondant": 4}, 49, 5, "X......"),
        ({"aggrave": 1}, 335, 5, "*......"),
        ({"aggrave": 1}, 336, 5, "......."),
        ({"letal": 7}, 96, 5, "XXXXXXX"),
    ],
)
def test_hours_pass(table, fields, hours, points, after):
    id = table.add(**fields)
    table.act("temps", unite="heures", nombre=hours)
    assert (table.sheet(id).vitalite_points, track(table, id)) == (points, after)


def test_healing_carries_over(table):
    id = table.add(letal=1)
    table.act("temps", unite="jours")
    assert track(table, id) == "X......"
    table.act("temps", unite="jours")
    assert track(table, id) == "......."


@pytest.mark.parametrize(("hours", "points"), [(24, 2), (8, 4)])
def test_projected_rest_follows_the_ruling(hours, points):
    table = Simulation("orpheus", heures_repos=hours)
    id = table.add(projete=True, vitalite_points=1)
    for _ in range(2):
        table.act("temps", unite="heures", nombre=12)
    assert table.sheet(id).vitalite_points == points


def test_a_horreur_breaks_the_rest(table):
    id = table.add(projete=True, vitalite_points=1)
    table.act("temps", unite="heures", nombre=20)
    table.act("employer_horreur", id)
    table.act("temps", unite="heures", nombre=20)
    assert table.sheet(id).vitalite_points == 1


def test_a_forgotten_skimmer_is_not_retired_unasked(table):
    id = table.add(**OUT)
    before, year = table.sheet(id), table.act("temps", unite="jours", nombre=365)
    assert ("Mort" in alerts(table, id), "Confirmer la mort" in offers(table, id)) == (True, True)
    table.undo(year)
    assert table.sheet(id) == before


def test_volonte_beats_and_xp_come_with_nights_games_and_chapters(table):
    id = table.add(volonte_depensee=4, beats=3)
    table.act("temps", unite="nuit")
    table.act("temps", unite="seance")
    assert (table.sheet(id).volonte_depensee, table.sheet(id).beats) == (3, 4)
    table.act("temps", unite="chapitre", xp=6)
    assert (table.sheet(id).volonte_depensee, table.sheet(id).xp) == (0, 7)


def test_time_passes_for_a_lone_character():
    table = Simulation("orpheus", table=False)
    id = table.add(vitalite_points=1)
    table.act("temps_seul", id, unite="heures", nombre=3)
    assert table.sheet(id).vitalite_points == 4
