import pytest

from rules.errors import Refusal
from tests.support.orpheus import earned, shown
from tests.support.simulation import Simulation


@pytest.mark.parametrize(
    ("key", "steps", "price"),
    [
        ("attributs.force", 2, 35),
        ("competences.tir", 2, 9),
        ("vitalite", 1, 12),
        ("souillures.brute", 1, 8),
        ("horreurs.bedlam", 1, 15),
        ("atouts.ambidextre", 1, 6),
        ("atouts.meditation_de_pleine_conscience", 3, 14),
    ],
)
def test_prices(table, key, steps, price):
    id = table.add(historique=earned(50))
    for _ in range(steps):
        table.act("acheter", id, cle=key)
    assert table.sheet(id).xp == 50 - price


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        ("attributs.calme", "il manque 4 XP"),
        ("horreurs.helter_skelter", "l’opposé"),
        ("atouts.souple", "Dextérité 3"),
        ("vitalite", "maximum"),
    ],
)
def test_what_is_out_of_reach_says_why(table, key, reason):
    with pytest.raises(Refusal, match=reason):
        table.act("acheter", table.add(historique=earned(16), vitalite=10), cle=key)


def test_a_refund_pays_back_the_old_price(table):
    id = table.add(historique=earned(20))
    table.act("acheter", id, cle="attributs.force")
    table.act("regler", reglage="xp_attribut", valeur="1")
    table.act("rembourser", id, ligne=table.sheet(id).historique[-1].ref)
    assert (table.sheet(id).xp, table.sheet(id).attribut("force")) == (20, 2)


def test_a_refunded_souillure_stops_acting(table):
    id = table.add(historique=earned(20), **shown("griffes"))
    table.act("acheter", id, cle="souillures.brute")
    table.act("manifester_souillure", id, gm=True, id="brute", sans_pari=True)
    table.act("rembourser", id, ligne=table.sheet(id).historique[-1].ref)
    assert [one.id for one in table.sheet(id).manifestees] == ["griffes"]


def test_the_gm_approves_a_purchase():
    table = Simulation("orpheus", accord_achats=True)
    id = table.add(historique=earned(5))
    table.act("acheter", id, cle="specialites.tir", label="Arcs")
    assert table.sheet(id).xp == 5
    with pytest.raises(Refusal):
        table.answer(id, "Accorder")
    table.answer(id, "Accorder", gm=True)
    assert (table.sheet(id).xp, table.sheet(id).specialites[-1].label) == (2, "Arcs")


def test_five_beats_make_an_xp_that_cannot_be_taken_back_once_spent(table):
    id = table.add(historique=earned(2), beats=4)
    fifth = table.act("beat", id)
    table.act("acheter", id, cle="competences.tir")
    with pytest.raises(Refusal, match="déjà dépensé"):
        table.act("beat", id, de=-1)
    with pytest.raises(Refusal, match="achète Tir 1"):
        table.undo(fifth)


def test_a_fulfilled_aspiration_gives_a_beat_and_makes_room(table):
    id = table.add()
    table.act("aspiration", id, rang=1, suivante="Voir la mer")
    assert (table.sheet(id).beats, table.sheet(id).aspirations[1]) == (1, "Voir la mer")
