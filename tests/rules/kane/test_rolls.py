from fractions import Fraction

import icepool
import pytest

from rules.errors import Refusal
from rules.forms import Notice
from rules.kane.dice import odds
from tests.support.readings import gauges, offers
from tests.support.simulation import Simulation


@pytest.mark.parametrize(
    ("dice", "oracle"), [("2d6", 2 @ icepool.d6), ("1d12", icepool.d12), ("1d20", icepool.d20)]
)
def test_odds_agree_with_icepool(dice, oracle):
    for value in range(-2, 23):
        assert odds(value, dice).success == oracle.probability("<=", value)


def test_the_command_line_rolls_2d6(sim):
    assert sim.game.odds(value=8).success == Fraction(26, 36)


@pytest.mark.parametrize(("dice", "headline"), [("3 4", "Réussite"), ("4 4", "Échec")])
def test_a_test_passes_at_or_under_the_value(sim, hero, dice, headline):
    assert sim.slip(sim.act("test", hero, valeur="force", dice=dice)).headline == headline


def test_the_table_chooses_the_dice():
    sim = Simulation("kane", des="1d20")
    hero = sim.add()
    assert sim.form("test", hero, valeur="force").throw.odds.success == Fraction(7, 20)
    assert sim.slip(sim.act("test", hero, valeur="force", dice="18")).sum == "18 pour 7 ou moins"


def test_the_card_and_the_slip_say_that_the_dice_are_assumed(sim, hero):
    assert [p.origin for p in sim.form("test", hero).parts if isinstance(p, Notice)] == ["assumed"]
    assert "2d6 sous la valeur (supposé)" in sim.slip(sim.act("test", hero)).lines


@pytest.mark.parametrize(
    ("sheet", "args", "target"),
    [
        ({}, {"valeur": "adresse", "prouesse": True}, 8),
        ({}, {"valeur": "attaque"}, 9),
        ({}, {"valeur": "attaque", "mains_nues": True}, 11),
        ({}, {"valeur": "force", "mains_nues": True, "circonstances": -3}, 4),
        ({"tient_prise": True}, {"valeur": "attaque"}, 11),
        ({"subit_prise": True}, {"valeur": "attaque"}, 7),
        ({"subit_prise": True}, {"valeur": "defense"}, 8),
        ({"subit_prise": True}, {"valeur": "volonte"}, 8),
        ({"subit_prise": True}, {"degager": True}, 5),
        ({"blessures": 2}, {"valeur": "instinct"}, 7),
        ({"blessures_fraiches": 2}, {"valeur": "instinct"}, 9),
    ],
)
def test_the_card_and_the_roll_have_the_same_target(sim, sheet, args, target):
    hero = sim.add(**sheet)
    assert sim.form("test", hero, **args).throw.formula == f"2d6 ≤ {target}"
    assert sim.slip(sim.act("test", hero, **args)).sum.endswith(f"pour {target} ou moins")


def test_a_conditional_avantage_counts_when_ticked(sim):
    bonus = {"target": "instinct", "amount": 2, "when": "En mer"}
    hero = sim.add(avantages_libres=[{"name": "Marin", "modifiers": [bonus]}])
    card = sim.form("test", hero, valeur="instinct")
    (box,) = next(part for part in card.parts if part.widget == "checks").options
    assert card.throw.formula == "2d6 ≤ 9"
    assert (
        sim.form("test", hero, valeur="instinct", options=[box.value]).throw.formula == "2d6 ≤ 11"
    )


def test_a_prouesse_de_force_breaks_a_hold(sim, hero):
    sim.act("prise", hero, role="subit")
    sim.act("test", hero, degager=True, dice="3 3")
    assert sim.sheet(hero).subit_prise
    sim.act("test", hero, degager=True, dice="2 3")
    assert not sim.sheet(hero).subit_prise


def test_a_hit_offers_a_coup_de_maitre_declared_or_forced(sim, hero):
    sim.act("test", hero, valeur="attaque", dice="1 1")
    assert offers(sim, hero) == ["Déclarer un coup de maître", "Forcer un coup de maître"]
    sim.answer(hero, "Forcer")
    assert gauges(sim, hero)["destin"] == 2
    sim.act("test", hero, valeur="attaque", dice="1 1")
    sim.answer(hero, "Déclarer")
    assert gauges(sim, hero)["destin"] == 2


def test_a_table_may_read_the_coup_de_maitre_on_the_dice():
    sim = Simulation("kane", coup_de_maitre="marge", seuil_coup_de_maitre=5)
    hero = sim.add()
    slips = [sim.slip(sim.act("test", hero, valeur="attaque", dice=d)) for d in ("2 2", "2 3")]
    assert [slip.headline for slip in slips] == ["Coup de maître", "Réussite"]


def test_a_failed_defense_leads_to_the_endurance_test(sim, hero):
    sim.act("test", hero, valeur="defense", dice="6 6")
    sim.answer(hero, "Encaisser", dice="1 2")
    assert gauges(sim, hero)["endurance"] == 7


def test_destin_stays_within_its_reserve(sim, hero):
    with pytest.raises(Refusal, match="réserve de Destin est de 3"):
        sim.act("destin", hero, de=1)
    sim.act("destin", hero, de=-3)
    with pytest.raises(Refusal, match="aucun point de Destin"):
        sim.act("coup_de_maitre", hero)
