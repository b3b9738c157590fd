"""Blows between spirits. The example character has Défense 4, Vitalité 5 and Volonté 6."""

import pytest

from rules.records import Npc
from tests.support.orpheus import npc, offers, shown, track
from tests.support.simulation import Simulation


def spirit(table, **fields):
    return table.add(**{"projete": True, "competences": {"bagarre": 2, "sports": 2}} | fields)


def vitalite(table, id):
    found = table.world.get(Npc, id)
    return found.stats["vitalite"] if found else table.sheet(id).vitalite_points


def journal(result):
    return " ; ".join([result.sentence, *(row.summary for row in result.rows)])


@pytest.mark.parametrize("side", ["character", "npc"])
@pytest.mark.parametrize(
    ("reading", "souillures", "lost"),
    [
        ("bonus", (), 1),
        ("bonus", ("griffes",), 2 + 2),
        ("bonus", ("poings_marteaux",), 1 + 4),
        ("bonus", ("dard",), 2),
        ("base", ("poings_marteaux",), 1),
        ("succes", ("poings_marteaux",), 1 + 4 + 1),
        ("succes", ("dard",), 2),
    ],
)
def test_a_damage_bonus_counts_against_a_spirit(side, reading, souillures, lost):
    """12 + Force 2 + Bagarre 2 − Défense 4 is two successes. Dard deals one létal, no more."""
    table = Simulation("orpheus", degats_esprit=reading)
    if side == "npc":
        target, holder = npc(table, vitalite=9, defense=4), ""
    else:
        target = holder = spirit(table, vitalite_points=9)
    table.act("attaquer", spirit(table, **shown(*souillures)), cibles=[target], dice="10 2")
    table.answer(holder, "Opposer")
    assert vitalite(table, target) == 9 - lost


def test_a_spectres_degats_count_and_are_marked_as_a_guess(table):
    id, ghost = spirit(table, vitalite_points=9), npc(table, "Écho", vitalite=9, defense=4)
    spectre = npc(table, attaque=5, degats=3)
    for target, holder in ((id, id), (ghost, "")):
        table.act("pnj_attaquer", spectre, gm=True, cible=target, dice="8")
        assert "Bonus de dégâts 3 = 5 (supposé)" in journal(table.answer(holder, "Opposer"))
        assert vitalite(table, target) == 9 - (2 + 3)


def test_a_slip_with_no_target_gives_both_figures(table):
    result = table.act("attaquer", spirit(table, **shown("griffes")), dice="8")
    assert table.slip(result).text == "Dégâts : 4 létaux. Contre un esprit : 4 Vitalité (supposé)."


@pytest.mark.parametrize(("points", "after"), [(3, 2), (0, 0)])
def test_a_rifle_takes_one_point_and_none_from_a_spent_spirit(table, points, after):
    ghost, id = npc(table, vitalite=points), table.add(equipement=[{"arme": "fusil"}])
    table.act("attaquer", id, cibles=[ghost], dice="9")
    assert "coup de trop" not in journal(table.answer("", "Encaisser"))
    assert vitalite(table, ghost) == after


@pytest.mark.parametrize(
    ("points", "told"),
    [(4, "6 dégâts, dont 2 au-delà de sa Vitalité"), (0, "6 dégâts à 0 Vitalité")],
)
def test_a_skimmers_body_takes_the_whole_blow(table, points, told):
    id = spirit(table, lament="skimmer", vitalite_points=points)
    assert table.act("degats", id, type="aggrave", nombre=2).sentence.endswith(told)
    assert (vitalite(table, id), track(table, id)) == (0, "//////.")


@pytest.mark.parametrize(
    ("reading", "excess", "spent", "after"),
    [("deduit", 2, 1, 1), ("deduit", 3, 1, 0), ("deduit", 7, 3, 2), ("trois", 7, 3, 3)],
)
def test_volonte_covers_three_points_each(reading, excess, spent, after):
    table = Simulation("orpheus", coup_de_trop=reading)
    id = spirit(table, vitalite_points=0)
    table.act("degats", id, nombre=excess)
    table.answer(id, f"Dépenser {spent} Volonté")
    assert (table.sheet(id).volonte_depensee, vitalite(table, id)) == (spent, after)
    assert offers(table, id) == []


def test_what_volonte_cannot_cover_takes_the_permanent_wager(table):
    id = spirit(table, vitalite_points=0, volonte_depensee=5)
    table.act("degats", id, nombre=5)
    assert "il reste 2 dégâts" in table.answer(id, "Dépenser 1 Volonté").sentence
    assert vitalite(table, id) == 0
    table.answer(id, "Parier un niveau", dice="8")
    assert vitalite(table, id) == 10


def test_a_second_hit_adds_its_price_and_undoes_alone(table):
    id = spirit(table, vitalite_points=0)
    first = table.act("degats", id, nombre=4)
    table.act("degats", id, nombre=1)
    assert offers(table, id) == ["Dépenser 2 Volonté", "Dépenser 1 Volonté"]
    table.undo(first)
    assert offers(table, id) == ["Dépenser 1 Volonté"]


def test_the_sheets_button_pays_one_point_of_a_larger_debt(table):
    id = spirit(table, vitalite_points=0)
    table.act("degats", id, nombre=7)
    table.act("depenser_volonte", id, usage="vitalite")
    assert (vitalite(table, id), offers(table, id)) == (0, ["Dépenser 2 Volonté"])


@pytest.mark.parametrize(
    ("rounding", "souillure", "blow", "lost"),
    [
        ("superieur", "vessie_de_mer", {}, 1),
        ("superieur", "vessie_de_mer", {"bonus": 4}, 3),
        ("inferieur", "vessie_de_mer", {"bonus": 4}, 2),
        ("superieur", "armure_adipeuse", {"type": "letal"}, 1),
        ("superieur", "armure_adipeuse", {"nature": "materielle"}, 1),
        ("superieur", "armure_adipeuse", {"nature": "materielle", "choc": True}, 0),
        ("superieur", "armure_adipeuse", {"nature": "materielle", "nombre": 3, "feu": True}, 3),
        ("superieur", "vessie_de_mer", {"nature": "materielle", "nombre": 4}, 4),
    ],
)
def test_a_fraction_is_no_immunity_and_a_bullet_is_lethal(rounding, souillure, blow, lost):
    table = Simulation("orpheus", arrondi_degats=rounding)
    id = spirit(table, **shown(souillure))
    table.act("degats", id, **blow)
    assert vitalite(table, id) == 5 - lost


def test_an_npcs_bullet_is_lethal_whatever_type_was_left_ticked(table):
    id, guard = table.add(), npc(table, profile="vivant", attaque=5, degats=1)
    table.act("pnj_attaquer", guard, gm=True, arme_a_feu=True, type="contondant", dice="4")
    table.answer(id, "Encaisser")
    assert track(table, id) == "XX....."


def test_the_dialog_counts_frailty_in_its_figure(table):
    parts = table.form("degats", spirit(table, **shown("affaibli")), type="letal").parts
    assert [one.figure for one in parts if one.widget == "fixed"] == [str(2 + 2)]
