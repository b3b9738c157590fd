import pytest

from rules.errors import Refusal
from tests.support.orpheus import alerts, offers, shown, track, values
from tests.support.simulation import Simulation


def test_a_one_rolls_over_into_a_niveau(table):
    id = table.add(lament="skimmer", rancoeur_total=39)
    table.act("parier", id, dice="1")
    assert (table.sheet(id).rancoeur_niveau, table.sheet(id).rancoeur_points) == (4, 1)


@pytest.mark.parametrize(("gain", "start", "end"), [(1, 1, 2), (3, 1, 4), (3, 4, 5), (1, 8, 8)])
def test_a_wager_refills_up_to_the_niveau(gain, start, end):
    table = Simulation("orpheus", gain_pari=gain)
    id = table.add(vitalite_points=start)
    table.act("parier", id, dice="7")
    assert (table.sheet(id).vitalite_points, table.sheet(id).rancoeur_total) == (end, 33)


def test_a_sleeper_splits_the_failures(table):
    id = table.add(vitalite_points=2)
    table.act("parier", id, points=3, dice="2, 8, 5")
    assert offers(table, id).count("Noter un Beat") == 1
    table.answer(id, "1 contondant et 1 Rancœur")
    sheet = table.sheet(id)
    assert (sheet.vitalite_points, sheet.rancoeur_total, sheet.contondant) == (5, 34, 1)


def test_a_sleeper_who_always_absorbs_heals_a_point_a_day():
    table = Simulation("orpheus", absorption_sleeper="toujours")
    id = table.add(contondant=1)
    table.act("parier", id, dice="1")
    assert (table.sheet(id).rancoeur_total, track(table, id)) == (33, "///....")
    table.act("temps", unite="heures", nombre=24)
    assert track(table, id) == "//....."
    table.act("temps", unite="heures", nombre=1)
    assert track(table, id) == "/......"


def test_a_round_allows_as_many_points_as_the_niveau(table):
    id = table.add()
    table.act("combat")
    table.act("parier", id, points=2, dice="7 7")
    with pytest.raises(Refusal, match="il reste 1 point"):
        table.act("parier", id, points=2, dice="7 7")
    table.act("combat_tour")
    table.act("parier", id, points=3, dice="7 7 7")


def test_each_step_above_vitalite_brings_one_souillure(table):
    id = table.add(rancoeur_total=49)
    table.act("rancoeur", id, de=1)
    assert (alerts(table, id), offers(table, id)) == (["La Rancœur égale la Vitalité"], [])
    for souillure in ("brute", "groin"):
        table.act("rancoeur", id, de=10)
        table.answer(id, "Choisir", id=souillure)
    table.act("rancoeur", id, de=10)
    assert (len(table.sheet(id).souillures), offers(table, id)) == (5, [])
    table.act("rancoeur", id, de=20)
    assert (offers(table, id), table.sheet(id).stage) == (["Retirer le personnage du jeu"], "play")


def test_brute_cascades_and_ending_it_keeps_the_wounds(table):
    id = table.add(souillures=["brute"])
    result = table.act("manifester_souillure", id, gm=True, sans_pari=True)
    assert (
        values(table, id).items() >= {"force": 5, "sante": 9, "initiative": 2, "vitesse": 6}.items()
    )
    assert "Force de 2 à 5 (Force 2 + Brute 3)" in result.rows[0].summary
    table.act("degats", id, nombre=8)
    table.act("resorber", id, id="brute")
    assert (values(table, id)["sante"], table.sheet(id).contondant) == (7, 8)


@pytest.mark.parametrize(
    ("souillure", "changed"),
    [
        (
            "degingande",
            {"dexterite": 5, "endurance": 1, "sante": 5, "initiative": 15, "defense": 5},
        ),
        ("poings_marteaux", {"dexterite": 1, "defense": 3, "initiative": 6}),
        ("ecailles_de_vipere", {"defense": 5}),
        ("pas_de_bras_pas_de_chocolat", {"sante": 10}),
        ("armure_adipeuse", {"vitesse": 3}),
        ("enracine", {"vitesse": 2}),
        ("peau_de_herisson", {"armure": 1}),
    ],
)
def test_souillures_change_statistics(table, souillure, changed):
    assert values(table, table.add(**shown(souillure))).items() >= changed.items()


def test_atrophie_moves_two_dots(table):
    id = table.add(souillures=["atrophie_compensatoire"])
    with pytest.raises(Refusal, match="différents"):
        table.act("manifester_souillure", id, plus="force", moins="force", dice="7")
    table.act("manifester_souillure", id, plus="endurance", moins="force", dice="7")
    assert values(table, id).items() >= {"endurance": 4, "force": 1, "sante": 9}.items()


def test_a_player_wagers_to_manifest_and_is_reminded_once(table):
    table.act("regler", reglage="duree_souillure", valeur="libre")
    id = table.add(lament="skimmer")
    assert "niveau 5" in table.form("manifester_souillure", id).parts[-1].text
    with pytest.raises(Refusal, match="Seul le MJ"):
        table.act("manifester_souillure", id, id="griffes", sans_pari=True)
    table.act("manifester_souillure", id, id="griffes", dice="4")
    table.act("temps")
    table.act("temps")
    assert (table.sheet(id).rancoeur_total, offers(table, id).count("La résorber")) == (34, 1)
    table.answer(id, "résorber")
    assert table.sheet(id).manifestees == ()


@pytest.mark.parametrize(
    ("args", "total"), [({"rancoeur": 2}, 41), ({"rancoeur": 5}, 40), ({"derniere": True}, 33)]
)
def test_breaking_chains_lowers_rancoeur(table, args, total):
    id = table.add(vitalite_points=10, rancoeur_total=43)
    table.act("capacite", id, id="briser_les_chaines", **args)
    assert (table.sheet(id).rancoeur_total, table.sheet(id).vitalite_points) == (total, 10)


def test_stolen_vitalite_tests_rancoeur(table):
    id = table.add(lament="skimmer")
    table.act("voler", id, opposition=1, dice="9")
    table.answer(id, "Lancer 2d10", dice="1 9")
    assert (table.sheet(id).vitalite_points, table.sheet(id).rancoeur_total) == (7, 35)
