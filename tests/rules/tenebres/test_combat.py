import pytest

from rules.errors import Refusal
from rules.records import Npc
from rules.tenebres import figurants
from rules.tenebres.defence import defence
from rules.tenebres.game import GAME

FIGHTER = {
    "attributs": {"force": 3, "dexterite": 4, "astuce": 2, "vigueur": 2, "calme": 2},
    "competences": {"bagarre": 3, "armes_blanches": 3, "armes_a_feu": 2},
    "armes": [{"ref": "lame", "id": "couteau"}, {"ref": "fusil", "id": "fusil_de_chasse"}],
    "atouts": [],
}


def fighter(table, *atouts, **fields):
    picks = [dict(zip(("id", "niveau", "label"), one, strict=False)) for one in atouts]
    return table.add("Inès", **FIGHTER | {"atouts": picks} | fields)


def thug(table, revealed=True):
    return table.put("brute", Npc(name="La Brute", profile="figurant", revealed=revealed))


def guard(table, id, skill=""):
    return defence(table.sheet(id), table.scene(id).book, skill).total


def size(table, id, action="attaquer", **args):
    return int(table.form(action, id, gm=True, **args).throw.formula.split()[0])


def test_defense_falls_with_each_attacker_and_comes_back_next_turn(table):
    id, seen = fighter(table), []
    table.act("combat")
    for _ in range(4):
        seen.append(guard(table, id))
        table.act("defendre", id)
    table.act("combat_tour")
    assert (seen, guard(table, id)) == ([2, 1, 0, 0], 2)


def test_dodges(table):
    assert guard(table, fighter(table, posture="esquive")) == 4
    assert guard(table, fighter(table, ("esquive_de_bagarre", 1), posture="esquive")) == 5
    blades = {"posture": "esquive", "attaques_subies": 2}
    assert guard(table, fighter(table, ("deux_armes", 1), **blades)) == 4
    boxer = fighter(table, ("boxe", 2))
    assert (guard(table, boxer, "bagarre"), guard(table, boxer, "armes_blanches")) == (4, 2)


def test_volonte_raises_the_defense_against_one_attack(table):
    id = fighter(table)
    table.act("resister", id, trait="defense")
    assert (guard(table, id), table.sheet(id).volonte_depensee) == (4, 1)
    table.act("defendre", id)
    assert guard(table, id) == 1


@pytest.mark.parametrize(
    ("args", "dice"),
    [
        ({}, 6),
        ({"arme": "lame", "defense": 2}, 5),
        ({"manoeuvre": "attaque_totale"}, 8),
        ({"arme": "fusil", "manoeuvre": "attaque_totale"}, 10),
        ({"arme": "fusil", "ajuster": 3, "endroit": 5, "portee": 2}, 4),
        ({"arme": "lame", "main_faible": True}, 5),
        ({"arme": "lame", "manoeuvre": "viser_le_coeur"}, 4),
    ],
)
def test_attack_pools(table, args, dice):
    assert size(table, fighter(table), **args) == dice


def test_finesse_and_ambidexterity(table):
    id = fighter(table, ("finesse_de_combat", 2, "couteau"), ("ambidextre", 3))
    assert (size(table, id, arme="lame", main_faible=True), size(table, id)) == (8, 6)


def test_each_success_is_a_wound_that_the_target_accepts(table, noe):
    id = fighter(table)
    table.act("attaquer", id, arme="lame", cible=noe, defense=3, dice="8 9 1 1")
    assert (table.sheet(noe).letal, guard(table, noe)) == (0, 2)
    table.answer(noe, "Encaisser 2 létaux")
    assert table.sheet(noe).letal == 2


def test_a_shotgun_rerolls_nines_and_runs_dry(table):
    id, shot = fighter(table), {"arme": "fusil", "defense": 8}
    result = table.act("attaquer", id, couverture=1, dice="9 1 9 8", **shot)
    assert result.sentence.endswith("2 létaux")
    table.act("attaquer", id, **shot)
    with pytest.raises(Refusal, match="recharger"):
        table.act("attaquer", id, **shot)
    table.act("recharger", id, ref="fusil")
    assert table.sheet(id).armes[1].tirs == 0


def test_an_all_out_attack_gives_up_the_defense(table):
    id = fighter(table)
    table.act("attaquer", id, manoeuvre="attaque_totale")
    assert guard(table, id) == 0


def test_manoeuvres_need_their_dots_and_pay_their_price(table):
    with pytest.raises(Refusal, match="pas une manœuvre"):
        table.act("attaquer", fighter(table, ("boxe", 4)), manoeuvre="coup_brutal")
    id = fighter(table, ("boxe", 5))
    result = table.act("attaquer", id, manoeuvre="coup_brutal", defense=5, dice="8")
    assert (result.sentence[-7:], table.sheet(id).volonte_depensee) == ("1 létal", 1)


def test_a_whirlwind_gives_a_blow_per_dexterite_above_two(table):
    id = fighter(table, ("kung_fu", 4))
    table.act("attaquer", id, manoeuvre="tourbillon", defense=3, dice="1 1 1")
    table.answer(id, "(−1)", dice="1 1")
    table.answer(id, "(−2)", dice="2")
    assert table.prompts(id) == {}


def test_a_players_card_quotes_nothing_of_the_target(table):
    id, brute = fighter(table), thug(table)
    assert size(table, id, cible=brute) == 6
    table.act("attaquer", id, cible=brute, dice="8 8 8 1")
    table.answer("", "Infliger 3 contondants")
    npc = table.scene(brute).npc
    assert str(figurants.track(npc)) == "///...."
    assert [alert.title for alert in GAME.npc_alerts(npc)] == ["Défense 1 sur 2"]


def test_a_hidden_npc_is_no_target(table):
    id, brute = fighter(table), thug(table, revealed=False)
    assert "Brute" not in str(table.form("attaquer", id))
    with pytest.raises(Refusal, match="pas en jeu"):
        table.act("attaquer", id, cible=brute)


def test_an_npc_meets_the_targets_own_defense_and_armour(table):
    id, brute = fighter(table, armure="gilet_en_kevlar"), thug(table)
    assert size(table, brute, "pnj_attaquer", cible=id) == 5 - 2 - 1
    table.act("pnj_attaquer", brute, gm=True, cible=id, dice="1 1")
    assert size(table, brute, "pnj_attaquer", cible=id) == 5 - 1 - 1
    table.act("pnj_attaquer", brute, gm=True, cible=id, avec="armes_a_feu", dice="8 8 1")
    table.answer(id, "Encaisser")
    assert (table.sheet(id).contondant, table.sheet(id).letal) == (2, 0)


def test_a_hidden_attacker_is_never_named_to_players(table):
    id, brute = fighter(table), thug(table, revealed=False)
    assert table.act("pnj_attaquer", brute, gm=True, cible=id, dice="8 1 1").secret
    result = table.answer("", "Infliger 1 contondant")
    assert (result.sentence, guard(table, id)) == ("Inès subit 1 contondant", 1)


def test_an_npcs_wounds_overflow_and_weigh_on_its_rolls(table):
    brute = thug(table)
    table.act("pnj_blesser", brute, gm=True, nombre=9)
    assert str(figurants.track(table.scene(brute).npc)) == "XX/////"
    assert size(table, brute, "pnj_jet") == 1


def test_a_table_may_keep_the_defense_through_an_all_out_attack(table):
    table.act("regler", reglage="attaque_totale_expose", valeur="false")
    id = fighter(table)
    before = guard(table, id)
    table.act("attaquer", id, manoeuvre="attaque_totale")
    assert guard(table, id) == before > 0
