import pytest

from rules.errors import Refusal
from rules.records import Npc
from tests.support.orpheus import bonus, offers, shown, track, values
from tests.support.simulation import Simulation


def armed(table, *weapons, **fields):
    gear = [{"ref": f"arme_{n}", "arme": weapon} for n, weapon in enumerate(weapons)]
    return table.add(
        equipement=gear, **{"competences": {"tir": 2, "armes": 2, "sports": 2}} | fields
    )


def spectre(table, **more):
    stats = {"vitalite": 6, "attaque": 6, "degats": 1, "defense": 3, "initiative": 5}
    return table.put("spectre", Npc(name="Le Liftier", profile="esprit", stats=stats, **more))


def test_a_drawn_weapon_changes_initiative_and_hands_are_limited(table):
    id = armed(table, "revolver_lourd", "petit_bouclier", "lance")
    seen = []
    for n in range(3):
        table.act("degainer", id, ref=f"arme_{n}")
        seen.append((values(table, id)["initiative"], values(table, id)["defense"]))
    assert seen == [(5, 4), (3, 6), (5, 5)]


@pytest.mark.parametrize(
    ("weapon", "args", "total"),
    [
        ("pistolet_leger", {"defense": 3}, 4),
        ("pistolet_lourd", {}, 3),
        ("pistolet_leger", {"portee": "longue"}, 2),
        ("pistolet_leger", {"coches": ["main"]}, 2),
        ("pistolet_leger", {"rafale": "longue"}, 4),
        ("petit_pistolet_mitrailleur", {"rafale": "courte"}, 5),
        ("petit_pistolet_mitrailleur", {"rafale": "longue", "autres": 4}, 3),
        ("machette", {"defense": 3}, 1),
        ("poing_americain", {}, 1),
    ],
)
def test_attack_bonus(table, weapon, args, total):
    assert bonus(table, armed(table, weapon), "attaquer", **args) == total


@pytest.mark.parametrize(
    ("weapon", "dice", "text"),
    [
        ("machette", "8", "4 létaux"),
        ("taser", "8", "1 létal"),
        ("fusil_de_chasse", "9 2", "6 létaux"),
    ],
)
def test_damage_is_successes_plus_the_weapon(table, weapon, dice, text):
    assert (
        table.slip(table.act("attaquer", armed(table, weapon), dice=dice)).text
        == f"Dégâts : {text}."
    )


def test_bursts_empty_the_magazine(table):
    id = armed(table, "petit_pistolet_mitrailleur")
    with pytest.raises(Refusal, match="3 cibles au plus"):
        table.act("attaquer", id, rafale="moyenne", autres=3)
    table.act("attaquer", id, rafale="longue")
    table.act("attaquer", id, rafale="courte")
    with pytest.raises(Refusal, match="il en reste 7"):
        table.act("attaquer", id, rafale="moyenne")
    table.act("recharger", id, ref="arme_0")
    assert table.sheet(id).equipement[0].tirees == 0


def test_a_crossbow_takes_three_turns(table):
    id = armed(table, "arbalete")
    table.act("combat")
    table.act("attaquer", id)
    table.act("recharger", id, ref="arme_0")
    for _ in range(3):
        with pytest.raises(Refusal, match="rechargement"):
            table.act("attaquer", id)
        table.act("combat_tour")
    table.act("attaquer", id)


def test_a_shield_hinders_shots_unless_it_strikes(table):
    id = armed(table, "petit_bouclier")
    table.act("degainer", id, ref="arme_0")
    table.act("subir_attaque", id, total=10, arme_a_feu=True)
    assert track(table, id) == "......."
    table.act("attaquer", id)
    table.act("subir_attaque", id, total=10, arme_a_feu=True)
    assert track(table, id) == "X......"


def test_defense_falls_with_each_attack_until_the_next_round(table):
    id, npc = table.add(projete=True), spectre(table)
    table.act("combat", qui=[id, npc])
    for points in (5, 5 - (2 + 1)):
        table.act("pnj_attaquer", npc, gm=True, dice="6")
        table.answer(id, "Opposer")
        assert table.sheet(id).vitalite_points == points
    assert values(table, id)["defense"] == 2
    table.act("combat_tour")
    assert values(table, id)["defense"] == 4


def test_an_npc_left_hidden_reaches_no_sheet(table):
    id, npc = table.add(), spectre(table)
    result = table.act("pnj_attaquer", npc, gm=True, dice="9", reveler=False)
    assert (result.secret, offers(table, id)) == (True, [])
    with pytest.raises(Refusal, match="plus là"):
        table.act("attaquer", id, cibles=[npc])


def test_the_gm_resolves_an_attack_on_an_npc(table):
    id, npc = table.add(projete=True, **shown("griffes")), spectre(table, revealed=True)
    assert bonus(table, id, "attaquer", cibles=[npc]) == 1
    table.act("combat")
    for left in (6, 6 - (2 + 2)):
        table.act("attaquer", id, cibles=[npc], circonstances=1, dice="9")
        table.answer("", "Opposer")
        assert table.world.get(Npc, npc).stats["vitalite"] == left


@pytest.mark.parametrize(
    ("reading", "parade", "dice", "after"),
    [
        ("jet", "defense", None, "XXX...."),
        ("jet", "garde", None, "XX....."),
        ("jet", "aucune", None, "XXXX..."),
        ("jet", "esquive", "7", "X......"),
        ("automatique", "esquive", None, "......."),
    ],
)
def test_meeting_an_attack(reading, parade, dice, after):
    table = Simulation("orpheus", esquive=reading)
    id = table.add()
    table.act("subir_attaque", id, total=19, parade=parade, dice=dice)
    assert (track(table, id), table.sheet(id).volonte_depensee) == (after, int(parade == "garde"))


@pytest.mark.parametrize(("reading", "spent"), [("determination", 2), ("un_tour", 4)])
def test_fighting_while_abattu_costs_volonte(reading, spent):
    table = Simulation("orpheus", duree_abattu=reading)
    id = table.add(letal=3)
    table.act("combat")
    for _ in range(4):
        table.act("attaquer", id)
        table.act("combat_tour")
    assert table.sheet(id).volonte_depensee == spent


def test_fleeing_gives_volonte_and_a_beat(table):
    id = table.add(letal=3, volonte_depensee=2)
    table.act("fuir", id)
    table.answer(id, "Beat")
    assert (table.sheet(id).volonte_depensee, table.sheet(id).beats) == (1, 1)


def test_doses_run_out_and_come_back_daily(table):
    id = table.add(**shown("dard"))
    for _ in range(3):
        table.act("attaquer", id)
    assert bonus(table, id) == 5
    with pytest.raises(Refusal, match="aucune dose"):
        table.act("attaquer", id)
    table.act("temps", unite="jours")
    assert table.sheet(id).doses == {"dard": 2}


def test_acid_drains_endurance_and_bad_blood_wounds(table):
    id = table.add(**shown("bave_acide", "mauvais_sang"))
    assert bonus(table, id, "attaquer", arme="bave_acide") == 7
    table.act("attaquer", id, arme="mauvais_sang")
    table.act("attaquer", id, arme="bave_acide")
    assert track(table, id) == "X....."
    with pytest.raises(Refusal, match="tarie"):
        table.act("attaquer", id, arme="bave_acide")
    table.act("temps")
    assert track(table, id) == "X......"


def test_a_free_item_changes_only_where_asked(table):
    id = table.add()
    table.act("objet", id, nom="Piles", quantite=4, note="AA")
    table.act("objet", id, ref=table.sheet(id).equipement[0].ref, quantite=3)
    (item,) = table.sheet(id).equipement
    assert (item.nom, item.quantite, item.note) == ("Piles", 3, "AA")


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"usages": {"fuite": "scene"}}, "a fui"),
        ({"projete": True, "vitalite_points": 0}, "flotter"),
    ],
)
def test_the_card_warns_who_may_not_attack(table, fields, words):
    parts = table.form("attaquer", table.add(**fields)).parts
    (warning,) = [part.text for part in parts if getattr(part, "tone", "") == "warn"]
    assert words in warning
