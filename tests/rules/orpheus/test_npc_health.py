"""Short-form NPCs overflow and heal as sheets do."""

import random

import pytest

from rules.orpheus import npc_health
from rules.records import Npc
from rules.rolls import Offer, Prompt
from tests.support.orpheus import npc, track


def stats(table, id):
    return table.world.get(Npc, id).stats


def marks(table, id):
    return str(npc_health.track(table.world.get(Npc, id)))


def hit(table, id, severity, amount):
    args = {"pnj": id, "type": severity, "degats": amount, "fixe": True, "defense": False}
    offer = Offer(label="Encaisser", action="pnj_subir", args=args)
    table.put("coup", Prompt(heading="Un coup", offers=[offer]))
    return table.answer("", "Encaisser")


@pytest.mark.parametrize(
    ("blows", "after", "alert"),
    [
        ([("contondant", 2), ("letal", 1)], "X/.....", "1 létal et 1 contondant"),
        ([("contondant", 8)], "X//////", "Hors de combat"),
        ([("letal", 7), ("letal", 1)], "*XXXXXX", "En danger de mort"),
        ([("letal", 14)], "*******", "Mort"),
    ],
)
def test_wounds_overwrite_and_overflow(table, blows, after, alert):
    id = npc(table, profile="vivant")
    for severity, amount in blows:
        hit(table, id, severity, amount)
    assert (marks(table, id), stats(table, id)["sante"]) == (after, after.count("."))
    assert table.game.npc_alerts(table.world.get(Npc, id))[0].title == alert


@pytest.mark.parametrize("seed", range(5))
def test_an_npc_fares_like_a_character_with_as_many_boxes(table, seed):
    chance, id, hero = random.Random(seed), npc(table, profile="vivant"), table.add()
    for _ in range(20):
        if chance.random() < 0.5:
            severity = chance.choice(["contondant", "contondant", "letal", "aggrave"])
            amount = chance.randint(1, 3)
            hit(table, id, severity, amount)
            table.act("degats", hero, type=severity, nombre=amount)
        else:
            table.act(
                "temps", unite=chance.choice(["heures", "jours"]), nombre=chance.randint(1, 9)
            )
        assert marks(table, id) == track(table, hero)


def test_what_a_stepper_took_heals_and_no_more(table):
    id = npc(table, profile="vivant", sante=9)
    before = stats(table, id)
    table.act("pnj_compteur", id, gm=True, valeur="sante", de=-6)
    table.act("temps", unite="heures")
    assert stats(table, id)["sante"] == 7
    table.act("temps", unite="jours")
    assert stats(table, id) == before


def test_a_spirit_regains_a_point_a_day(table):
    id, seen = npc(table, vitalite=2), []
    table.act("voler", table.add(), cible=id, dice="9")
    for _ in range(9):
        table.act("temps", unite="nuit")
        seen.append(stats(table, id)["vitalite"])
    assert seen == [0, 0, 1, 1, 1, 2, 2, 2, 2]


def test_the_gm_sets_how_far_it_heals(table):
    id = npc(table, profile="vivant")
    table.act("pnj_modifier", id, gm=True, vivant_sante=4)
    table.act("pnj_maximum", id, gm=True, maximum=5)
    table.act("temps", unite="jours")
    assert stats(table, id)["sante"] == 5


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("wounds", [0, 2])
@pytest.mark.parametrize(("profile", "life"), [("vivant", "sante"), ("esprit", "vitalite")])
def test_a_step_and_its_opposite_give_the_same_npc(table, profile, life, wounds, step):
    id = npc(table, profile=profile)
    hit(table, id, "letal", wounds)
    before = stats(table, id)
    for de in (step, -step):
        table.act("pnj_compteur", id, gm=True, valeur=life, de=de)
    assert stats(table, id) == before


@pytest.mark.parametrize(("vitalite", "warned"), [(0, True), (1, False)])
def test_a_spent_spirit_is_warned_before_it_attacks(table, vitalite, warned):
    form = table.form("pnj_attaquer", npc(table, vitalite=vitalite), gm=True)
    assert any("flotter" in getattr(part, "text", "") for part in form.parts) == warned
