"""What Souillures do to other people, and Mauvais sang to its owner."""

import pytest

from rules.engine import asking
from rules.errors import Refusal
from rules.records import Fight, Npc
from tests.support.orpheus import alerts, bonus, npc, offers, shown, track, values
from tests.support.simulation import Simulation


def stat(table, id, name):
    return table.world.get(Npc, id).stats[name]


def owner(table, *souillures, **fields):
    return table.add(projete=True, **shown(*souillures), **fields)


def inflict(table, source, victim, **args):
    table.act("infliger_souillure", source, cibles=[victim], **args)
    if table.world.get(Npc, victim):
        return table.answer("", "Appliquer")
    return table.answer(victim, "Subir")


@pytest.mark.parametrize(
    ("souillure", "effet", "letaux"),
    [
        ("noir_parler", "parler", 1),
        ("noir_parler", "hausser", 2),
        ("noir_parler", "crier", 3),
        ("peau_de_herisson", "piquer", 1),
        ("pustules_corrosives", "bruler", 2),
        ("appetit_de_requin", "macher", 2),
    ],
)
def test_a_souillure_wounds_a_character_and_an_npc_alike(table, souillure, effet, letaux):
    source, victim = owner(table, souillure), table.add()
    guard = npc(table, "Vigile", "vivant", sante=7)
    inflict(table, source, victim, effet=effet)
    inflict(table, source, guard, effet=effet)
    assert (table.sheet(victim).letal, stat(table, guard, "sante")) == (letaux, 7 - letaux)


def test_a_letal_takes_two_vitalite_from_a_spirit_even_if_intangible(table):
    source, ghost = owner(table, "peau_de_herisson"), npc(table, vitalite=5)
    victim = table.add(projete=True, scene={"intangible": True})
    inflict(table, source, victim)
    inflict(table, source, ghost)
    assert (table.sheet(victim).vitalite_points, stat(table, ghost, "vitalite")) == (3, 3)


@pytest.mark.parametrize(
    ("souillure", "effet", "total"),
    [("noir_parler", "comprendre", 3 + 3), ("peau_de_herisson", "attirer", 3)],
)
def test_the_victim_makes_the_roll_that_a_souillure_asks_for(table, souillure, effet, total):
    source, victim, ghost = owner(table, souillure), table.add(), npc(table, jet=4)
    table.act("infliger_souillure", source, effet=effet, cibles=[victim, ghost])
    assert table.slip(table.answer(victim, "jet", dice="2")).sum.endswith(f"= {2 + total}")
    assert table.slip(table.answer("", "jet", dice="2")).sum == "2 + 4 = 6"


@pytest.mark.parametrize(("ruling", "after"), [("reste", [1, 1, 1]), ("decroit", [2, 1, 0])])
def test_baveux_takes_three_for_five_turns(ruling, after):
    table = Simulation("orpheus", suite_baveux=ruling)
    source, victim, ghost = owner(table, "baveux"), table.add(), npc(table, jet=4)
    usual = bonus(table, victim)
    table.act("combat")
    inflict(table, source, victim)
    inflict(table, source, ghost)
    for penalty in [3, 3, 3, 3, 3, *after]:
        assert bonus(table, victim) == usual - penalty
        assert bonus(table, ghost, "pnj_jet", gm=True) == 4 - penalty
        table.act("combat_tour")
    table.act("temps")
    assert (bonus(table, victim), bonus(table, ghost, "pnj_jet", gm=True)) == (usual, 4)


def test_the_stench_hinders_perception_and_attacks_only(table):
    source, victim = owner(table, "odeur_pestilentielle"), table.add()
    ghost = npc(table, attaque=5, jet=4)

    def bonuses():
        return [
            bonus(table, victim, attribut="astuce", trait="calme"),
            bonus(table, victim, "attaquer"),
            bonus(table, victim, attribut="presence", trait="persuasion"),
            bonus(table, ghost, "pnj_jet", gm=True, perception=True),
            bonus(table, ghost, "pnj_attaquer", gm=True, cible="personne"),
            bonus(table, ghost, "pnj_jet", gm=True),
        ]

    usual = bonuses()
    inflict(table, source, victim)
    inflict(table, source, ghost)
    assert [a - b for a, b in zip(bonuses(), usual, strict=True)] == [-2, -2, 0, -2, -2, 0]
    table.act("resorber", source)
    assert bonuses() == usual


def test_the_stench_lasts_for_as_long_as_its_source_wagers(table):
    source, victim = owner(table, "odeur_pestilentielle"), table.add()
    table.act("combat")
    inflict(table, source, victim)
    table.act("combat_tour")
    table.answer(source, "Parier à nouveau", dice="8")
    assert "Puanteur" in alerts(table, victim)
    table.act("combat_tour")
    table.answer(source, "La laisser")
    assert "Puanteur" not in alerts(table, victim)


def test_the_vermin_cost_five_places_of_initiative_once(table):
    source, victim, ghost = owner(table, "infestation"), table.add(), npc(table, initiative=9)
    usual = values(table, victim)["initiative"]
    table.act("combat")

    def scores():
        order = {place.ref: place.score for place in table.scene().shared(Fight).order}
        return order[victim], order[ghost]

    for one in (victim, ghost, ghost):
        inflict(table, source, one)
    assert scores() == (usual - 5, 9 - 5)
    assert "Initiative 9 − Vermine 5" in [one.detail for one in table.scene().shared(Fight).order]
    assert bonus(table, victim, attribut="astuce", trait="calme") == 3 + 3 - 2
    table.act("lever_atteinte", victim, atteintes=["infestation"])
    table.act("pnj_lever_atteinte", ghost, gm=True, atteintes=["infestation"])
    assert scores() == (usual, 9)


def test_a_sting_does_one_letal_then_three_contondants_for_five_turns(table):
    source, guard = owner(table, "dard"), npc(table, "Vigile", "vivant", sante=20, defense=0)
    table.act("combat")
    table.act("attaquer", source, cibles=[guard], dice="10 5")
    table.answer("", "Opposer")
    for taken in (1, 4, 7, 10, 13, 16, 16):
        assert stat(table, guard, "sante") == 20 - taken
        table.act("combat_tour")


def test_the_end_of_the_scene_does_not_cure_the_venom(table):
    source, victim = owner(table, "dard"), table.add()
    table.act("attaquer", source, cibles=[victim], dice="10 9")
    table.answer(victim, "Opposer")
    table.act("nouveau_tour", victim)
    assert track(table, victim) == "X///..."
    table.act("temps")
    assert "Subir 12 contondants" in offers(table, victim)


def test_a_table_may_count_the_venom_once():
    table = Simulation("orpheus", venin_dard="en_tout")
    source, victim = owner(table, "dard"), table.add()
    table.act("attaquer", source, cibles=[victim], dice="10 9")
    table.answer(victim, "Opposer")
    table.act("nouveau_tour", victim)
    assert track(table, victim) == "X///..."


def test_a_parried_sting_leaves_no_venom(table):
    source, victim = owner(table, "dard", competences={"bagarre": 1}), table.add()
    table.act("attaquer", source, cibles=[victim], dice="6")
    table.answer(victim, "Opposer")
    assert alerts(table, victim) == []


def test_martyr_gives_back_the_last_attack_once_a_turn(table):
    id = table.add(competences={"bagarre": 2}, **shown("martyr"))
    table.act("combat")
    table.act("subir_attaque", id, total=9, degats=1, type="aggrave", parade="aucune")
    assert "3 aggravés" in table.slip(table.act("attaquer", id, dice="8")).text
    with pytest.raises(Refusal, match="une fois par tour"):
        table.act("attaquer", id, dice="8")


def test_martyr_with_no_attack_in_memory_does_force_plus_successes(table):
    id = table.add(competences={"bagarre": 2}, **shown("martyr"))
    assert "4 contondants" in table.slip(table.act("attaquer", id, dice="8")).text


def test_a_botch_turns_martyr_on_its_owner(table):
    id = table.add(**shown("martyr"))
    table.act("subir_attaque", id, total=12, degats=0, type="contondant", parade="aucune")
    table.act("jet", id, dice="1 10")
    table.answer(id, "Subir à nouveau")
    assert track(table, id) == "////..."


@pytest.mark.parametrize(
    ("lament", "projete", "vitalite", "body"),
    [
        ("sleeper", False, 5, "X......"),
        ("sleeper", True, 3, "......."),
        ("skimmer", True, 3, "//....."),
    ],
)
def test_mauvais_sang_cuts_whatever_holds_the_blood(table, lament, projete, vitalite, body):
    """One létal is 2 Vitalité to a spirit, and a Skimmer's body feels them as contondants."""
    id = table.add(lament=lament, projete=projete, **shown("mauvais_sang"))
    table.act("attaquer", id, dice="5")
    assert (table.sheet(id).vitalite_points, track(table, id)) == (vitalite, body)


def test_a_missed_bleeding_spares_an_absent_body(table):
    """The first létal is 2 Vitalité, and the three others are its bonus."""
    id = owner(table, "mauvais_sang", lament="sleeper")
    table.act("temps", unite="jours")
    table.answer(id, "Subir 4 létaux")
    assert track(table, id) == "......."
    assert table.sheet(id).vitalite_points == 5 - (2 + 3)


def test_a_souillure_must_be_out_and_its_victim_in_sight(table):
    hidden = npc(table, revealed=False)
    with pytest.raises(Refusal, match="pas manifestée"):
        table.act("infliger_souillure", table.add(souillures=["baveux"]))
    source = owner(table, "baveux")
    assert "Liftier" not in str(table.form("infliger_souillure", source))
    with pytest.raises(Refusal, match="n’est plus là"):
        table.act("infliger_souillure", source, cibles=[hidden])


def test_an_npc_hidden_since_it_was_aimed_at_suffers_in_secret(table):
    source, ghost = owner(table, "pustules_corrosives"), npc(table)
    table.act("infliger_souillure", source, cibles=[ghost])
    table.act("pnj_cacher", pnj=ghost)
    assert table.answer("", "Appliquer").secret


def test_undoing_a_dose_takes_its_later_turns_with_it(table):
    source, ghost = owner(table, "dard"), npc(table, vitalite=9)
    table.act("combat")
    dose = inflict(table, source, ghost)
    table.act("combat_tour")
    assert stat(table, ghost, "vitalite") == 9 - 3
    table.undo(dose, together=True)
    assert stat(table, ghost, "vitalite") == 9


@pytest.mark.parametrize("souillure", ["odeur_pestilentielle", "infestation"])
def test_an_effect_that_nobody_accepted_in_time_goes_with_its_souillure(table, souillure):
    id, friend, ghost = table.add(projete=True, **shown(souillure)), table.add("Idris"), npc(table)
    table.act("infliger_souillure", id, id=souillure, cibles=[friend, ghost])
    sent = [*table.prompts(friend).values(), *table.prompts("").values()]
    assert [len(asking.open_offers(table.draft(gm=True), one)) for one in sent] == [1, 1]
    table.act("resorber", id, id=souillure)
    assert [len(asking.open_offers(table.draft(gm=True), one)) for one in sent] == [0, 0]
