"""Atouts that change a tracker or an alert, and the guesses around them."""

import pytest

from rules.errors import Refusal
from tests.support.orpheus import alerts, atouts, earned, grant, shown
from tests.support.simulation import Simulation


def origins(form):
    return {getattr(part, "origin", "text") for part in form.parts}


@pytest.mark.parametrize(("level", "gain"), [(1, 3), (2, 6), (3, 9), (4, 12), (5, 15)])
def test_each_level_of_ancre_gives_three_more(table, level, gain):
    id = table.add(atouts=atouts(ancre=level), vitalite_points=0)
    result = table.act("utiliser_atout", id, id="ancre")
    assert table.sheet(id).vitalite_points == gain
    assert ("supposé" in result.rows[0].summary) == (gain > 5)


def test_a_table_may_stop_ancre_at_the_niveau():
    table = Simulation("orpheus", ancre_depasse=False)
    id = table.add(atouts=atouts(ancre=3), vitalite_points=1)
    table.act("utiliser_atout", id, id="ancre")
    assert table.sheet(id).vitalite_points == 5


@pytest.mark.parametrize("points", [3, 5, 8])
def test_a_dephase_is_invisible_even_to_the_dead(table, points):
    id = table.add(projete=True, atouts=atouts(dephase=3), vitalite_points=points)
    assert alerts(table, id) == ["Invisible"]


@pytest.mark.parametrize(("action", "args"), [("se_montrer", {}), ("se_manifester", {"points": 1})])
def test_a_dephase_who_shows_up_is_seen_like_anyone(table, action, args):
    id = table.add(projete=True, atouts=atouts(dephase=3))
    table.act(action, id, **args)
    assert "Visible des Spectres" in alerts(table, id)
    assert "Invisible" not in alerts(table, id)


@pytest.mark.parametrize("points", [6, 8, 12])
def test_affaibli_always_seems_a_very_weak_ghost(table, points):
    id = table.add(projete=True, vitalite_points=points, tour={"depense": 5}, **shown("affaibli"))
    assert alerts(table, id) == ["Visible des Spectres", "Affaibli"]


@pytest.mark.parametrize(("shift", "alert"), [(2, "Camouflage"), (-1, "Visible des Spectres")])
def test_voile_moves_the_vitalite_that_others_sense(table, shift, alert):
    id = table.add(projete=True, atouts=atouts(voile=2))
    table.act("voiler", id, points=shift)
    assert alert in alerts(table, id)
    with pytest.raises(Refusal, match="de 2 au plus"):
        table.act("voiler", id, points=-3)


@pytest.mark.parametrize(("lament", "gain"), [("skimmer", 4), ("sleeper", 1)])
def test_dynamo_is_for_skimmers_only(table, lament, gain):
    id = table.add(lament=lament, atouts=atouts(dynamo=4), vitalite_points=0)
    table.act("temps", unite="heures", nombre=1)
    assert table.sheet(id).vitalite_points == gain


def test_the_permanent_wager_takes_a_shared_pool_to_ten(table):
    ids = [table.add(vitalite_points=0), table.add(vitalite_points=5)]
    grant(table, "gestalt_de_vitalite")
    assert table.form("pari_permanent", ids[0]).parts[0].figure == "+5"
    table.act("pari_permanent", ids[0], dice="8")
    assert sum(table.sheet(id).vitalite_points for id in ids) == 10


@pytest.mark.parametrize(
    ("ruling", "face", "gain", "origin"),
    [("niveau", "6", 10, "assumed"), ("point", "6", 1, "house"), ("point", "1", 2, "house")],
)
def test_the_table_sets_the_cost_of_a_lost_permanent_wager(ruling, face, gain, origin):
    table = Simulation("orpheus", echec_pari_permanent=ruling)
    id = table.add(lament="skimmer")
    assert origin in origins(table.form("pari_permanent", id))
    table.act("pari_permanent", id, dice=face)
    assert table.sheet(id).rancoeur_total == 33 + gain


@pytest.mark.parametrize(
    ("ruling", "giver", "taker", "origin"),
    [
        ("vitalite_volonte", (3, 0), (1, 2), "assumed"),
        ("volonte_volonte", (5, 2), (1, 2), "house"),
        ("vitalite_vitalite", (3, 0), (2, 3), "house"),
    ],
)
def test_the_table_says_what_volonte_d_un_seul_exchanges(ruling, giver, taker, origin):
    """Two points buy one. Each pair is the Vitalité left and the Volonté spent."""
    table = Simulation("orpheus", volonte_d_un_seul=ruling)
    ids = table.add(), table.add(vitalite_points=1, volonte_depensee=3)
    grant(table, "volonte_d_un_seul")
    assert origin in origins(table.form("donner_volonte", ids[0]))
    table.act("donner_volonte", ids[0])
    after = [(table.sheet(id).vitalite_points, table.sheet(id).volonte_depensee) for id in ids]
    assert after == [giver, taker]


@pytest.mark.parametrize(
    ("ruling", "price", "origin"),
    [("nombre", 4 * 2, "assumed"), ("un", 1 * 2, "house"), ("rancoeur", 3 * 2, "house")],
)
def test_the_table_says_what_the_level_of_a_souillure_is(ruling, price, origin):
    table = Simulation("orpheus", prix_souillure=ruling)
    id = table.add(souillures=["brute", "griffes", "groin"], historique=earned(10))
    assert origin in origins(table.form("acheter", id, cle="souillures.dard"))
    table.act("acheter", id, cle="souillures.dard")
    assert table.sheet(id).xp == 10 - price
