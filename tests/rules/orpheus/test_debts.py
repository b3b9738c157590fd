"""What is owed waits until it is paid; what points out a state lasts as long as that state."""

import pytest

from rules.rolls import Offer, Prompt
from tests.support.orpheus import atouts, grant, offers, shown, track

PAY, WAGER = "Dépenser 1 Volonté", "Parier un niveau de Rancœur"


def drained(table, hits, **fields):
    id = table.add(projete=True, vitalite_points=0, **fields)
    for _ in range(hits):
        table.act("degats", id)
    return id


def test_each_hit_at_zero_costs_its_own_volonte(table):
    id = drained(table, 3)
    table.act("jet", id, dice="9")
    table.act("temps")
    seen = []
    for _ in range(3):
        table.answer(id, PAY)
        seen.append((table.sheet(id).volonte_depensee, table.sheet(id).vitalite_points))
    assert (seen, offers(table, id)) == ([(1, 2), (2, 4), (3, 5)], [])


def test_the_price_of_a_waiting_hit_follows_the_volonte_left(table):
    id = drained(table, 2, volonte_depensee=5)
    table.answer(id, PAY)
    assert offers(table, id) == [WAGER]
    table.act("volonte", id, de=1)
    assert offers(table, id) == [PAY]


def test_an_ally_who_empties_the_shared_volonte_changes_the_price(table):
    grant(table, "volonte_d_un_seul", "volonte_reserve_commune")
    ally, id = table.add(volonte_depensee=5), drained(table, 1, volonte_depensee=6)
    table.act("volonte", ally, de=-1)
    assert offers(table, id) == [WAGER]


def test_paying_from_the_sheet_settles_one_hit_and_a_gift_settles_none(table):
    id = drained(table, 2)
    table.act("donner", table.add(), cible=id, points=1)
    assert offers(table, id) == [PAY, PAY]
    table.act("depenser_volonte", id, usage="vitalite")
    assert offers(table, id) == [PAY]


def test_each_scene_of_hunger_is_owed_and_takes_what_is_left(table):
    table.act("regler", reglage="duree_souillure", valeur="libre")
    id = table.add(projete=True, vitalite_points=4, **shown("appetit_de_requin"))
    table.act("temps", unite="jours")
    table.act("temps", unite="jours")
    assert offers(table, id) == ["La résorber", "Perdre 3 Vitalité", "Perdre 3 Vitalité"]
    table.answer(id, "Perdre")
    assert "coûte 2 Vitalité" in table.answer(id, "Perdre").sentence


def test_each_day_of_bad_blood_is_owed(table):
    table.act("regler", reglage="duree_souillure", valeur="libre")
    id = table.add(**shown("mauvais_sang"))
    table.act("temps", unite="jours")
    table.act("temps", unite="jours")
    table.act("resorber", id, id="mauvais_sang")
    assert offers(table, id) == ["Subir 4 létaux", "Subir 4 létaux"]


def test_what_is_earned_outlives_the_next_roll_but_not_a_full_reserve(table):
    id = table.add(vitalite_points=4, atouts=atouts(bon_sens=3))
    table.act("utiliser_atout", id, id="bon_sens")
    for _ in range(2):
        table.act("jet", id, trait="empathie", dice="10 9")
    assert offers(table, id).count("Regagner 1 Vitalité") == 2
    table.answer(id, "Regagner")
    assert offers(table, id) == ["Astuce + Calme"]


@pytest.mark.parametrize(
    ("severity", "label"),
    [("contondant", "Jet d’Endurance"), ("letal", "Une minute passe"), ("aggrave", "Confirmer")],
)
def test_a_healed_box_ends_the_prompt_of_a_full_track(table, severity, label):
    id = table.add(**{severity: 6})
    table.act("blesser", id, type=severity)
    assert any(label in one for one in offers(table, id))
    table.act("guerir", id, type=severity)
    assert not any(label in one for one in offers(table, id))


def test_a_death_that_release_1_proposed_is_not_lost_to_other_changes(table):
    id = table.add(aggrave=7)
    offer = Offer(label="Confirmer la mort", action="retraite")
    table.put("ancien", Prompt(character=id, heading="Mort", offers=[offer], fleeting=False))
    table.act("vitalite", id, de=-1)
    assert offers(table, id) == ["Confirmer la mort"]
    table.act("guerir", id, type="aggrave")
    assert (offers(table, id), track(table, id)) == ([], "******.")


def test_a_request_goes_once_the_crucible_has_the_entry(table):
    table.act("regler", reglage="accord_achats", valeur="1")
    ids = [table.add(), table.add()]
    for id in ids:
        table.act("crucible_prendre", id, id="tutelle")
    table.answer(ids[0], "Accorder", gm=True)
    assert offers(table, ids[1]) == []
