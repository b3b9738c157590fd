from fractions import Fraction

import icepool
import pytest

from rules.errors import Refusal
from rules.sos.booklets import basic_moves
from rules.sos.entries import MOVES
from rules.sos.game import GAME
from rules.sos.state import Presages
from rules.time import Span
from tests.support.simulation import Simulation


def roll(sim, who, move, dice, **args):
    return sim.act("lancer", who, action=move, dice=dice, **args)


def test_the_worked_odds():
    assert (GAME.odds(bonus=0).success, GAME.odds(bonus=0).critical) == (
        Fraction(21, 36),
        Fraction(6, 36),
    )
    assert (GAME.odds(bonus=2).success, GAME.odds(bonus=2).critical) == (
        Fraction(30, 36),
        Fraction(15, 36),
    )


@pytest.mark.parametrize("bonus", range(-7, 10))
def test_odds_agree_with_icepool(bonus):
    total, odds = 2 @ icepool.d6 + bonus, GAME.odds(bonus=bonus)
    assert odds.success == total.probability(">=", 7)
    assert odds.critical == total.probability(">=", 10)


def test_the_fifteen_moves_and_their_stats():
    stats = [move.caracteristique for move in basic_moves(GAME.book())]
    assert stats == [
        *["combativite"] * 2, *["entregent"] * 2, *["eveil"] * 4, *["sang_froid"] * 2,
        "foi", "", "entregent", "", "entregent",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("dice", "headline"), [("2 2", "6−"), ("2 3", "7-9"), ("3 4", "7-9"), ("4 4", "10+")]
)
def test_the_three_results(sim, aubin, dice, headline):
    assert sim.slip(roll(sim, aubin, "monter_la_garde", dice)).headline == headline
    assert sim.sheet(aubin).xp == (headline == "6−")


def test_the_card_and_the_slip_show_the_same_bonus(sim, aubin):
    args = {"action": "menacer", "circonstances": -2}
    assert sim.form("lancer", aubin, **args).throw.formula == "2d6 − 3"
    assert sim.slip(sim.act("lancer", aubin, dice="1 1", **args)).sum == "1 + 1 − 3 = −1"


@pytest.mark.parametrize("table", [True, False])
@pytest.mark.parametrize("dice", ["1 1", "4 4", "6 6"])
def test_every_move_rolls_and_undoes_whole(table, dice):
    sim = Simulation("sos", table=table, livrets_exemple=True)
    moves = GAME.book({"livrets_exemple": True}).all(MOVES)
    stock = [{"nom": "Stock", "nature": "stock", "usages": 1}]
    own = [move.id for move in moves if move.archetype]
    hero = sim.add(actions=own, caracteristiques={}, equipement=stock)
    before = sim.sheet(hero)
    for move in moves:
        if move.rolled and move.regle != "aide":
            assert sim.form("lancer", hero, action=move.id).throw.odds
            result = roll(sim, hero, move.id, dice)
            assert sim.slip(result).text
            assert sim.sheet(hero).xp == (dice == "1 1")
            sim.undo(result)
            assert sim.sheet(hero) == before


def test_a_fight_at_ten_takes_two_different_choices(sim, ysolde):
    roll(sim, ysolde, "monter_au_combat", "5 5")
    sim.answer(ysolde, "Je touche")
    (prompt,) = sim.prompts(ysolde).values()
    assert len(prompt.offers) == 2
    sim.answer(ysolde, "J’évite")
    assert not sim.prompts(ysolde)


def test_a_blow_not_dodged_is_offered(sim, ysolde):
    roll(sim, ysolde, "monter_au_combat", "4 4")
    sim.answer(ysolde, "Je touche")
    sim.answer(ysolde, "Encaisser")
    assert sim.sheet(ysolde).uses("armure") == 0


@pytest.mark.parametrize(
    ("weapon", "dice", "left"), [("arc", "2 3", 2), ("arc", "3 4", 3), ("dague", "2 3", 3)]
)
def test_only_a_ranged_miss_uses_a_munition(sim, ysolde, weapon, dice, left):
    roll(sim, ysolde, "monter_au_combat", dice, arme=weapon)
    assert sim.sheet(ysolde).uses("munitions") == left


def test_questions_are_held_across_rolls_until_the_scene_ends(sim, ysolde):
    roll(sim, ysolde, "cerner_quelqu_un", "5 5")
    assert "mensonge" in sim.answer(ysolde, "Poser", choix=0).sentence
    roll(sim, ysolde, "faire_face_a_l_horreur", "6 6")
    assert [p.heading for p in sim.prompts(ysolde).values()] == ["Cerner quelqu’un : 2 questions"]
    sim.call(GAME.pass_time, ysolde, Span("scene"))
    assert not sim.prompts(ysolde)


@pytest.mark.parametrize(("dice", "maitrise"), [("5 4", 2), ("3 3", 1)])
def test_a_convinced_character_gains_maitrise_only_at_ten(sim, aubin, ysolde, dice, maitrise):
    roll(sim, aubin, "convaincre", dice, cible=ysolde)
    assert not sim.prompts(aubin)
    roll(sim, ysolde, "monter_la_garde", "4 4")  # The question blocks nothing, and waits.
    sim.answer(ysolde, "J’accepte")
    assert (sim.sheet(ysolde).maitrise, sim.sheet(aubin).maitrise) == (maitrise, 1)


def test_refusing_calls_for_a_roll_and_the_gm_may_answer(sim, aubin, ysolde):
    roll(sim, aubin, "convaincre", "6 6", cible=ysolde)
    sim.answer(ysolde, "Je refuse", gm=True)
    assert sim.slip(sim.answer(ysolde, "Agir", dice="3 4")).title == "Agir sous la pression"


def test_failing_to_convince_lowers_the_targets_dette(sim, aubin, ysolde):
    roll(sim, ysolde, "convaincre", "1 1", cible=aubin)
    assert sim.sheet(aubin).dettes[0].score == 1


def test_the_victim_of_a_threat_chooses_and_bears_it(sim, aubin, ysolde):
    roll(sim, ysolde, "menacer", "5 5", cible=aubin)
    sim.answer(aubin, "Obéir")
    assert [one.nature for one in sim.sheet(aubin).afflictions] == ["mentale"]
    roll(sim, ysolde, "menacer", "5 5")
    with pytest.raises(Refusal):
        sim.answer(ysolde, "Obéir")
    sim.answer(ysolde, "Obéir", gm=True)
    assert not sim.sheet(ysolde).afflictions


def test_a_good_watch_gives_everyone_one_bonus(sim, aubin, ysolde):
    roll(sim, aubin, "monter_la_garde", "4 4")
    assert len(sim.sheet(aubin).bonus) == 1
    used = roll(sim, ysolde, "prier_son_dieu", "3 3")
    assert (sim.slip(used).sum, sim.sheet(ysolde).bonus) == ("3 + 3 + 1 = 7", ())
    sim.undo(used)
    assert [one.valeur for one in sim.sheet(ysolde).bonus] == [1]


def test_the_gm_may_grant_a_bonus_that_lasts_the_scene(sim, ysolde):
    roll(sim, ysolde, "percer_un_mystere", "4 4")
    sim.answer(ysolde, "Accorder", gm=True)
    roll(sim, ysolde, "menacer", "1 1")
    assert sim.form("lancer", ysolde).throw.formula == "2d6 + 1"
    sim.call(GAME.pass_time, ysolde, Span("scene"))
    assert sim.form("lancer", ysolde).throw.formula == "2d6"


def test_horror(sim, ysolde):
    roll(sim, ysolde, "faire_face_a_l_horreur", "3 4")
    assert sim.slip(roll(sim, ysolde, "faire_face_a_l_horreur", "3 4")).headline == "6−"
    sim.answer(ysolde, "nom", nom="Mutisme")
    assert [(a.nom, a.nature) for a in sim.sheet(ysolde).afflictions] == [("Mutisme", "mentale")]


def test_each_earlier_search_of_a_place_costs_one(sim, ysolde):
    for place in ("La crypte", "la Crypte", ""):
        roll(sim, ysolde, "fouiller_alentour", "4 4", lieu=place)

    def formula(place):
        return sim.form("lancer", ysolde, action="fouiller_alentour", lieu=place).throw.formula

    assert [formula(one) for one in ("La crypte", "", "Nef")] == ["2d6 − 2", "2d6 − 1", "2d6"]
    sim.call(GAME.pass_time, ysolde, Span("scene"))
    assert [formula(one) for one in ("La crypte", "")] == ["2d6 − 2", "2d6"]


def test_prayer(sim, ysolde):
    roll(sim, ysolde, "prier_son_dieu", "5 5")
    sim.answer(ysolde, "Maîtrise")
    failed = roll(sim, ysolde, "prier_son_dieu", "1 2")
    assert (sim.sheet(ysolde).maitrise, sim.scene().shared(Presages).jetons) == (2, 1)
    assert [row.audience for row in failed.rows if row.change.kind == "presages"] == ["gm"]
    assert sim.act("depenser_presage").public
    with pytest.raises(Refusal, match="pas assez"):
        sim.act("depenser_presage")


def test_a_rumour_costs_its_richesse_whatever_the_result(sim, ysolde):
    with pytest.raises(Refusal, match="2 Richesses"):
        roll(sim, ysolde, "faire_courir_le_bruit", "1 1", mise=3)
    result = roll(sim, ysolde, "faire_courir_le_bruit", "1 1", mise=2)
    assert (sim.slip(result).sum, sim.sheet(ysolde).richesse) == ("1 + 1 + 2 = 4", 0)


def test_a_blank_action_rolls_the_stat_that_the_player_names(sim, aubin):
    result = roll(sim, aubin, "soigneur", "3 3", caracteristique="eveil")
    assert sim.slip(result).sum == "3 + 3 + 2 = 8"
    sim.act(
        "saisir_action", aubin, ref="soigneur", nom="Soigneur", caracteristique="foi", echec="Aïe"
    )
    assert sim.slip(roll(sim, aubin, "soigneur", "3 3")).text == "Aïe"


def test_a_specialist_rolls_at_two_without_the_characters_bonus_or_xp(sim, ysolde):
    sim.act("richesse", ysolde, de=1)
    sim.act("acheter", ysolde, article="roublard")
    sim.act("bonus", ysolde)
    result = sim.act(
        "lancer", ysolde, specialiste=sim.sheet(ysolde).specialistes[0].ref, dice="1 1"
    )
    sheet = sim.sheet(ysolde)
    assert (sim.slip(result).title, sim.slip(result).sum) == (
        "Expertise des pièges (Roublard)",
        "1 + 1 + 2 = 4",
    )
    assert (sheet.richesse, sheet.xp, len(sheet.bonus)) == (0, 0, 1)


def test_the_example_healer_spends_stock_and_heals_the_target():
    sim = Simulation("sos", livrets_exemple=True)
    doctor, patient = sim.add(), sim.add("Ysolde", afflictions=[{"nom": "Fièvre"}])
    roll(sim, doctor, "soigneur", "5 5", cible=patient)
    assert (sim.sheet(doctor).uses("stock"), sim.sheet(patient).afflictions) == (3, ())


def test_a_secret_roll_changes_no_sheet(sim, aubin, ysolde):
    before = sim.sheet(ysolde)
    sim.act("lancer", ysolde, gm=True, secret=True, action="monter_au_combat", dice="1 1")
    assert (sim.sheet(ysolde), sim.prompts(ysolde)) == (before, {})
    with pytest.raises(Refusal, match="Aucun allié"):
        sim.act("aider", aubin, dice="6 6")


def test_an_action_that_the_sheet_lacks_is_refused(sim, ysolde):
    with pytest.raises(Refusal, match="n’est pas un jet de cette fiche"):
        roll(sim, ysolde, "soigneur", "3 3")
