"""A wager brings one Souillure out for one turn, and it belongs to the projected spirit."""

import pytest

from rules.errors import Refusal
from tests.support.orpheus import npc, offers, shown, values
from tests.support.simulation import Simulation


def out(table, id):
    return [one.id for one in table.sheet(id).manifestees]


def fighting(table, *souillures):
    id = table.add(projete=True, lament="skimmer", souillures=souillures)
    table.act("combat")
    for one in souillures:
        table.act("manifester_souillure", id, id=one, plus="endurance", moins="force", dice="8")
    return id


def test_a_wager_buys_one_turn(table):
    id = fighting(table, "brute")
    assert values(table, id)["force"] == 2 + 3
    table.act("combat_tour")
    assert values(table, id)["force"] == 2
    table.answer(id, "Parier à nouveau", dice="4")
    assert (values(table, id)["force"], table.sheet(id).rancoeur_total) == (2 + 3, 33 + 1)
    table.act("combat_tour")
    table.answer(id, "La laisser")
    assert out(table, id) == []


def test_each_souillure_has_its_own_wager_and_keeps_its_choices(table):
    id = fighting(table, "griffes", "atrophie_compensatoire")
    table.act("combat_tour")
    table.answer(id, "Parier à nouveau", dice="8")
    assert (out(table, id), values(table, id)["endurance"]) == (["atrophie_compensatoire"], 2 + 2)
    table.answer(id, "Parier à nouveau", dice="8")
    assert len(out(table, id)) == 2


@pytest.mark.parametrize("then", ["combat_tour", "combat_fin", "temps"])
def test_an_offer_to_wager_again_lasts_its_turn(table, then):
    id = fighting(table, "griffes")
    table.act("combat_tour")
    table.act(then)
    assert "Parier à nouveau" not in offers(table, id)


def test_wagering_from_the_sheet_settles_the_offer(table):
    id = fighting(table, "griffes")
    table.act("combat_tour")
    table.act("manifester_souillure", id, dice="8")
    assert "Parier à nouveau" not in offers(table, id)


def test_the_end_of_the_fight_ends_it_and_asks_nothing(table):
    id = fighting(table, "griffes")
    ending = table.act("combat_fin")
    assert (out(table, id), offers(table, id)) == ([], ["Noter un Beat"])
    table.undo(ending)
    assert out(table, id) == ["griffes"]


def test_one_that_is_out_before_the_fight_gets_the_first_turn(table):
    id = table.add(projete=True, **shown("griffes"))
    table.act("combat")
    assert out(table, id) == ["griffes"]
    table.act("combat_tour")
    assert out(table, id) == []


def test_a_souillure_that_the_gm_imposes_needs_no_wager_to_stay(table):
    id = table.add(projete=True, souillures=["griffes"])
    table.act("combat")
    table.act("manifester_souillure", id, gm=True, sans_pari=True)
    table.act("combat_tour")
    assert out(table, id) == ["griffes"]


def test_renewals_count_against_the_wagers_of_the_turn(table):
    id = fighting(table, "griffes")
    table.act("combat_tour")
    table.act("parier", id, points=3, dice="8 8 8")
    with pytest.raises(Refusal, match="niveau de Rancœur par tour"):
        table.answer(id, "Parier à nouveau", dice="8")


def test_it_does_not_follow_the_spirit_into_the_body(table):
    id = fighting(table, "brute", "griffes")
    table.act("combat_tour")
    table.answer(id, "Parier à nouveau", dice="8")
    table.act("revenir", id)
    assert (out(table, id), values(table, id)["force"]) == ([], 2)
    assert "Parier à nouveau" not in offers(table, id)


@pytest.mark.parametrize(("projete", "warned"), [(False, True), (True, False)])
def test_manifesting_in_the_body_is_flagged(table, projete, warned):
    form = table.form("manifester_souillure", table.add(projete=projete))
    assert any("pas la chair" in getattr(part, "text", "") for part in form.parts) == warned


@pytest.mark.parametrize(("ruling", "left"), [("scene", []), ("libre", ["griffes"])])
def test_outside_a_fight_the_table_says_how_long_it_lasts(ruling, left):
    table = Simulation("orpheus", duree_souillure=ruling)
    id = table.add(projete=True, **shown("griffes"))
    table.act("temps")
    assert out(table, id) == left


def ranks(table):
    return [(turn.name, turn.score) for turn in table.scene().table.order]


def test_brute_costs_5_initiative_for_as_long_as_it_is_out(table):
    """The example character has Initiative 7."""
    id = table.add("Maud", projete=True, souillures=["brute"])
    npc(table, "Le Noyé", initiative=5)
    table.act("combat")
    wager = table.act("manifester_souillure", id, id="brute", dice="8")
    assert ranks(table) == [("Le Noyé", 5), ("Maud", 2)]
    table.undo(wager)
    assert ranks(table) == [("Maud", 7), ("Le Noyé", 5)]
    table.act("manifester_souillure", id, id="brute", dice="8")
    assert "au tour de Maud" in table.act("combat_tour").sentence
    assert ranks(table) == [("Maud", 7), ("Le Noyé", 5)]


def test_a_souillure_moves_no_rank_that_the_gm_set_nor_in_secret(table):
    id = table.add("Maud", projete=True, souillures=["brute"])
    table.act("combat")
    table.act("manifester_souillure", id, id="brute", dice="8", gm=True, secret=True)
    assert ranks(table) == [("Maud", 7)]
    table.act("combat_rang", qui=id, score=12)
    table.act("manifester_souillure", id, id="brute", dice="8")
    assert ranks(table) == [("Maud", 12)]


@pytest.mark.parametrize(
    ("wound", "offer"),
    [
        ("contondant", "Jet d’Endurance"),
        ("letal", "Une minute passe"),
        ("aggrave", "Confirmer la mort"),
    ],
)
def test_wounds_that_fill_the_track_once_brute_sinks_have_their_prompt(table, wound, offer):
    """Santé 7, and 9 with Brute."""
    id = table.add(projete=True, **shown("brute"), **{wound: 7})
    table.act("combat")
    assert offer not in offers(table, id)
    table.act("combat_tour")
    assert offer in offers(table, id)
