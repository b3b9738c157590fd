"""The XP history: a full one, and one that an old undo left false."""

import contextlib
import random

import pytest

from rules.errors import Refusal
from rules.files import character
from tests.support.simulation import Simulation


@pytest.fixture(params=["orpheus", "tenebres"])
def table(request):
    return Simulation(request.param, accord_achats=False)


def gift(xp, ref="don"):
    return {"ref": ref, "motif": "Don", "xp": xp}


def bought(ref, key, xp, start=0):
    return {
        "ref": ref,
        "motif": "Achat",
        "xp": -xp,
        "achat": {"cle": key, "de": start, "a": start + 1},
    }


def refund(ref, of, xp):
    return {"ref": ref, "motif": "Remboursement", "xp": xp, "rembourse": of}


def anomalies(table, id):
    scene = table.scene(id)
    return table.game.anomalies(scene.sheet, scene.book)


def mended(table, id):
    """The sheet after each correction, which must leave nothing to flag and still import."""
    for anomaly in anomalies(table, id):
        table.put(id, table.sheet(id).but(**anomaly.mended))
    assert anomalies(table, id) == []
    file = character.CharacterFile(table.game, table.sheet(id))
    return character.read(character.write(file)).sheet


def test_a_full_history_folds_its_oldest_lines_and_keeps_what_can_be_refunded(table):
    old = [
        gift(20),
        bought("force", "attributs.force", 15, start=1),
        bought("a", "competences.occulte", 3),
    ]
    lines = [*old, *(gift(1, f"g{n}") for n in range(4996)), refund("b", "a", 3)]
    id = table.add(historique=lines)
    table.act("donner_xp", id, gm=True, xp=2)
    sheet = table.sheet(id)
    assert sheet.xp == 20 - 15 + 4996 + 2
    assert len(sheet.historique) < 5000
    assert sheet.historique[0].motif == "Report des lignes plus anciennes"
    assert anomalies(table, id) == []
    table.act("rembourser", id, ligne="force")
    assert (table.sheet(id).xp, table.sheet(id).attribut("force")) == (20 + 4996 + 2, 1)


def test_a_history_of_nothing_but_purchases_makes_room_too(table):
    lines = [gift(6000), *(bought(f"m{n}", "moralite", 1) for n in range(4999))]
    id = table.add(historique=lines)
    table.act("donner_xp", id, gm=True, xp=2)
    assert table.sheet(id).xp == 6000 - 4999 + 2


def test_a_refund_whose_purchase_is_gone_is_taken_back(table):
    id = table.add(historique=[gift(10), refund("r", "gone", 6)])
    assert "rend 6 XP qui n’ont pas été payés" in anomalies(table, id)[0].message
    assert mended(table, id).xp == 10


def test_xp_from_nothing_that_is_already_spent_leaves_a_balance_of_zero(table):
    id = table.add(
        historique=[refund("r", "gone", 10), bought("f", "attributs.force", 10, start=1)]
    )
    sheet = mended(table, id)
    assert (sheet.xp, sheet.attribut("force")) == (0, 2)


def test_a_purchase_whose_trait_is_gone_is_given_back(table):
    id = table.add(historique=[gift(20), bought("f", "attributs.force", 15, start=2)])
    assert "a coûté 15 XP" in anomalies(table, id)[0].message
    assert mended(table, id).xp == 20


def test_a_souillure_that_an_old_undo_took_away_with_its_first_purchase():
    table = Simulation("orpheus")
    lines = [gift(30), refund("r", "first", 10), bought("again", "souillures.brute", 8)]
    assert mended(table, table.add(historique=lines)).xp == 30


def test_a_trait_lowered_in_a_reopened_creation_is_no_anomaly(table):
    id = table.add(historique=[gift(50)])
    table.act("acheter", id, cle="attributs.force")
    balance = table.sheet(id).xp
    table.act("rouvrir", id, gm=True)
    table.act("attribut", id, id="force", niveau=2)
    assert anomalies(table, id) == []
    table.act("terminer", id)
    assert (anomalies(table, id), table.sheet(id).xp) == ([], balance)


def test_more_wounds_than_boxes_lose_the_lightest(table):
    id = table.add(contondant=14, letal=3)
    assert anomalies(table, id)[0].message.startswith("17 blessures pour 7 cases de Santé. Si ")
    table.act("guerir", id, type="contondant")
    sheet = mended(table, id)
    assert (sheet.contondant, sheet.letal) == (4, 3)


def test_more_volonte_spent_than_its_niveau_is_flagged_and_the_stepper_brings_it_back(table):
    id = table.add(volonte_depensee=12)
    assert "12 points de Volonté dépensés" in anomalies(table, id)[0].message
    table.act("volonte", id, de=1)
    assert anomalies(table, id) == []
    assert table.game.volonte(table.scene(id))[0] == 1


def test_volonte_down_then_up_gives_the_same_sheet(table):
    for spent in range(4):
        id = table.add(volonte_depensee=spent)
        before = table.sheet(id)
        table.act("volonte", id, de=-1)
        table.act("volonte", id, de=1)
        assert table.sheet(id) == before


@pytest.mark.parametrize("seed", range(3))
def test_buying_refunding_and_suffering_raise_no_alarm(table, seed):
    chance, id = random.Random(seed), table.add(historique=[gift(900)])
    stamina, wound = {"orpheus": ("endurance", "degats"), "tenebres": ("vigueur", "blesser")}[
        table.game.id
    ]
    keys = [f"attributs.{stamina}", "attributs.calme", "competences.occulte", "atouts.ressources"]
    for _ in range(150):
        line = chance.choice(table.sheet(id).historique[-6:])
        action, args = chance.choice(
            [
                ("acheter", {"cle": chance.choice(keys)}),
                ("rembourser", {"ligne": line.ref}),
                (wound, {"nombre": 1}),
                ("volonte", {"de": -1}),
            ]
        )
        with contextlib.suppress(Refusal):
            table.act(action, id, **args)
        assert anomalies(table, id) == [], (action, args)


def test_wounds_stay_without_alarm_when_a_refund_takes_a_box_away(table):
    stamina, wound = {"orpheus": ("endurance", "degats"), "tenebres": ("vigueur", "blesser")}[
        table.game.id
    ]
    id = table.add(historique=[gift(50)])
    table.act("acheter", id, cle=f"attributs.{stamina}")
    table.act(wound, id, nombre=8)
    table.act("rembourser", id, ligne=table.sheet(id).historique[-1].ref)
    assert (table.sheet(id).contondant, anomalies(table, id)) == (8, [])
