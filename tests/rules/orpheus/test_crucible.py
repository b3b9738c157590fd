import pytest

from rules.errors import Refusal
from rules.orpheus.crucible.state import degree
from tests.support.orpheus import bonus, crucible, earned, grant, offers, tick, values
from tests.support.simulation import Simulation


@pytest.fixture
def pair(table):
    return [table.add(name, lament="skimmer", historique=earned(20)) for name in ("Maud", "Idris")]


def points(table, ids):
    return [table.sheet(id).vitalite_points for id in ids]


def test_every_member_stakes_and_the_rest_stays(table, pair):
    maud, idris = pair
    table.act("miser", maud, xp=7)
    with pytest.raises(Refusal, match="il manque la mise d’Idris"):
        table.act("crucible_prendre", maud, id="dette")
    table.act("miser", idris)
    table.act("crucible_prendre", maud, id="dette")
    assert crucible(table).parts == {maud: 4, idris: 1}
    assert [table.sheet(id).xp for id in pair] == [13, 16]


def test_a_faiblesse_pays_and_stands_in_for_the_stakes(table, pair):
    tutelle = table.act("crucible_prendre", pair[0], id="tutelle")
    with pytest.raises(Refusal, match="manque 3 XP"):
        table.act("crucible_prendre", pair[0], id="sanctuaire")
    table.act("miser", pair[0], xp=3)
    table.act("crucible_prendre", pair[0], id="sanctuaire")
    assert (crucible(table).cagnotte, crucible(table).credit) == (0, 0)
    with pytest.raises(Refusal):
        table.undo(tutelle)
    table.act("miser", pair[1], xp=6)
    table.act("crucible_rendre", pair[1], ref=crucible(table).holding("tutelle").ref)
    table.act("crucible_rendre", pair[1], ref=crucible(table).holding("sanctuaire").ref)
    assert (crucible(table).parts, crucible(table).credit) == ({pair[0]: 3, pair[1]: 6}, 0)


def test_one_member_pays_for_steps_by_their_difference(table, pair):
    with pytest.raises(Refusal, match="d’abord Mécène"):
        table.act("crucible_prendre", pair[0], id="mecene_genereux", seul=True)
    grant(table, "mecene", "culte", "culte_argent")
    table.act("crucible_prendre", pair[0], id="mecene_genereux", seul=True)
    table.act("crucible_prendre", pair[1], id="mecene_richissime", seul=True)
    assert [table.sheet(id).xp for id in pair] == [17, 14]
    assert degree(table.scene(pair[0]), "ressources") == 4
    with pytest.raises(Refusal, match="l’a déjà"):
        table.act("crucible_prendre", pair[0], id="mecene_fortune", seul=True)
    with pytest.raises(Refusal, match="Rendez d’abord"):
        table.act("crucible_rendre", pair[0], ref=crucible(table).holding("mecene_genereux").ref)


def test_the_gm_may_have_to_approve():
    table = Simulation("orpheus", accord_achats=True)
    id = table.add()
    table.act("crucible_prendre", id, id="tutelle", note="La petite Ana")
    assert crucible(table).acquis == ()
    table.answer(id, "Accorder", gm=True)
    assert crucible(table).holding("tutelle").note == "La petite Ana"


def test_a_leaving_member_keeps_their_share_and_points(table, pair):
    grant(table, "gestalt_de_vitalite")
    table.act("miser", pair[0], xp=5)
    table.act("retraite", pair[0])
    assert (table.sheet(pair[0]).xp, points(table, pair), crucible(table).parts) == (20, [5, 5], {})


def test_gestalt_pools_vitalite(table, pair):
    grant(table, "gestalt_de_vitalite")
    result = table.act("employer_horreur", pair[0], points=8)
    assert points(table, pair) == [0, 2]
    assert [row.summary for row in result.rows if row.audience == "table"] == [
        "Vitalité commune : 2"
    ]
    with pytest.raises(Refusal, match="que 2 points"):
        table.act("vitalite", pair[0], de=-3)
    table.act("temps", unite="nuit")
    assert points(table, pair) == [5, 5]


def test_volonte_is_given_then_pooled(table, pair):
    table.act("volonte", pair[1], de=-6)
    grant(table, "volonte_d_un_seul")
    table.act("donner_volonte", pair[0])
    grant(table, "volonte_don_allege")
    table.act("donner_volonte", pair[0])
    assert (points(table, pair), table.sheet(pair[1]).volonte_depensee) == ([2, 5], 4)
    grant(table, "volonte_reserve_commune")
    table.act("volonte", pair[1], de=-5)
    assert [table.sheet(id).volonte_depensee for id in pair] == [3, 6]


def test_dots_are_lent_for_a_scene(table, pair):
    grant(table, "vies_partagees")
    table.act("preter", pair[0], trait="sports", points=2)
    assert (values(table, pair[1])["defense"], points(table, pair)) == (6, [3, 5])
    with pytest.raises(Refusal, match="0 point"):
        table.act("preter", pair[0], trait="force")
    grant(table, "vies_attributs_partages")
    table.act("preter", pair[0], trait="force")
    table.act("preter", pair[0], trait="medecine", points=2)
    assert ([values(table, id)["force"] for id in pair], points(table, pair)) == ([1, 3], [1, 5])
    table.act("temps")
    assert [values(table, id)["force"] for id in pair] == [2, 2]


@pytest.mark.parametrize(
    ("options", "dice", "total"),
    [
        ([], "7 8", 34),
        (["saignement_plaie_ouverte"], "5 6", 34),
        (["saignement_hemorragie"], "6 6 1 10 9", 37),
    ],
)
def test_saignement_taints_gifts(table, pair, options, dice, total):
    grant(table, "saignement", *options)
    table.act("donner", pair[0], points=5)
    table.answer(pair[1], "Lancer", dice=dice)
    assert (table.sheet(pair[1]).rancoeur_total, offers(table, pair[1])) == (
        total,
        ["Noter un Beat"],
    )


def test_schisme_hinders_then_forbids_gifts(table, pair):
    grant(table, "schisme")
    table.act("camp", pair[0], camp="a")
    table.act("camp", pair[1], camp="b")
    table.act("donner", pair[0], points=2, dice="2")
    assert points(table, pair) == [5, 5]
    table.act("donner", pair[0], points=2, dice="3")
    assert points(table, pair) == [3, 7]
    with pytest.raises(Refusal, match="que 2 points"):
        table.act("donner", pair[0], points=3, dice="9")
    grant(table, "schisme_rupture")
    with pytest.raises(Refusal, match="interdit"):
        table.act("donner", pair[0])


def test_effects_on_rolls(table, pair):
    grant(table, "hantise_involontaire", "esprit_de_ruche", "esprit_machine_bien_huilee")
    args = {"attribut": "dexterite", "trait": "discretion"}
    for label, total in (("Hantise", 1), ("Machine", 5)):
        assert bonus(table, pair[0], coches=[tick(table, pair[0], label, **args)], **args) == total


def test_a_lone_character_has_no_crucible():
    table = Simulation("orpheus", table=False)
    with pytest.raises(Refusal, match="rejoignez"):
        table.act("miser", table.add(historique=earned(9)))


def test_undo_leaves_no_option_without_its_atout(table, pair):
    for id in pair:
        table.act("miser", id, xp=10)
    atout = table.act("crucible_prendre", pair[0], id="mecene")
    table.act("crucible_prendre", pair[0], id="mecene_genereux", seul=True)
    with pytest.raises(Refusal, match="prend Généreux"):
        table.undo(atout)


def test_restoring_a_purchase_never_gives_it_twice(table, pair):
    undone = table.undo(table.act("crucible_prendre", pair[0], id="tutelle"))
    table.act("crucible_prendre", pair[1], id="tutelle")
    with pytest.raises(Refusal, match="prend Tutelle"):
        table.undo(undone)


@pytest.mark.parametrize("buying_off", [False, True])
def test_undoing_a_stake_never_passes_its_cost_to_another_member(table, pair, buying_off):
    maud, idris = pair
    table.act("miser", maud, xp=8)
    if buying_off:
        table.act("crucible_prendre", maud, id="tutelle")
        table.act("crucible_prendre", maud, id="dette")
        stake = table.act("miser", idris, xp=6)
        paid = table.act("crucible_rendre", maud, ref=crucible(table).holding("tutelle").ref)
        assert paid.sentence.endswith("se défait de Tutelle, avec 3 XP de Maud et 3 XP d’Idris")
    else:
        table.act("miser", idris, xp=4)
        stake = table.act("miser", idris, xp=6)
        paid = table.act("crucible_prendre", maud, id="sanctuaire")
        assert paid.sentence.endswith("prend Sanctuaire, avec 4 XP de Maud et 5 XP d’Idris")
    with pytest.raises(Refusal, match=paid.sentence):
        table.undo(stake)


def test_a_table_may_charge_each_step_in_full(table, pair):
    table.act("regler", reglage="option_deduite", valeur="false")
    grant(table, "mecene", "mecene_genereux")
    before = table.sheet(pair[1]).xp
    table.act("crucible_prendre", pair[1], id="mecene_richissime", seul=True)
    assert before - table.sheet(pair[1]).xp == 9
