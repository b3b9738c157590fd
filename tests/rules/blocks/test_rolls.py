"""Rolls, their odds, their effects and the choices that follow them."""

from fractions import Fraction

import pytest

from rules import engine
from rules.errors import Refusal
from rules.records import Npc
from rules.rolls import Roll
from rules.scene import Scene
from tests.support.defined import Defined, definition


def offers(table, id):
    return [offer.label for prompt in table.prompts(id).values() for offer in prompt.offers]


def test_a_form_gives_the_dice_and_each_outcomes_chance(table, maelle):
    card = table.form("bloc_jet_test", maelle, q_trait="vigueur").throw
    assert card.formula == "2d6 + 3"
    assert card.odds.success == Fraction(21, 36)
    assert card.hint == "Désastre 2,8 % · Réussite 58,3 % · Échec 38,9 %"


def test_a_conditional_modifier_is_a_box_to_tick(table, maelle):
    table.act("bloc_ligne_talents", maelle, gm=True, entree="oeil_de_lynx")
    (box,) = table.form("bloc_jet_test", maelle, q_trait="pistage").parts[-1].options
    assert (box.label, box.hint, box.figure) == ("Œil de lynx", "de jour", "+2")
    ticked = table.form("bloc_jet_test", maelle, q_trait="pistage", situation=[box.value])
    assert ticked.throw.formula == "2d6 + 7"
    assert table.form("bloc_jet_test", maelle, q_trait="vigueur").parts[-1].name == "q_effort"


def test_the_first_outcome_that_holds_is_told_and_applied(table, maelle):
    result = table.act("bloc_jet_test", maelle, q_trait="vigueur", q_effort=True, dice="2 2")
    slip = table.slip(result)
    assert (slip.title, slip.headline) == ("Test : Vigueur", "Échec")
    assert (slip.sum, slip.text) == ("2 + 2 + 4 = 8", "À 2 près.")
    assert table.value(maelle, "XP & Fatigue") == "11"


def test_paying_for_a_bonus_reads_the_same_dice_again_and_takes_the_failure_back(table, maelle):
    table.act("bloc_jet_test", maelle, q_trait="vigueur", q_effort=True, dice="2 2")
    paid = table.answer(maelle, "+2", dice="")
    assert (table.slip(paid).headline, table.slip(paid).sum) == ("Réussite", "2 + 2 + 6 = 10")
    assert table.value(maelle, "XP & Fatigue & Chance") == "011"
    table.undo(paid)
    assert table.value(maelle, "XP & Fatigue & Chance") == "112"
    assert offers(table, maelle) == ["+2"]


def test_a_reroll_throws_only_the_dice_that_it_names_and_only_once(table, maelle):
    table.act("bloc_compteur", maelle, id="chance", niveau=0)
    table.act("bloc_jet_test", maelle, q_trait="vigueur", dice="1 5")
    assert offers(table, maelle) == ["Relancer les 1"]
    again = table.answer(maelle, "Relancer", dice="1")
    assert [die.face for die in table.slip(again).dice] == [1, 5]
    assert table.value(maelle, "XP") == 1
    assert offers(table, maelle) == []


def test_a_hidden_question_takes_no_answer_from_outside(table, maelle):
    with pytest.raises(Refusal, match="Clé inconnue"):
        table.act("bloc_jet_test", maelle, q_trait="vigueur", q_relance=9)


def test_a_blow_on_an_npc_waits_for_the_gm_even_from_the_last_shot(table, maelle):
    wolf, axe = table.npc("Loup"), table.row(maelle, "Piolet")
    table.act("bloc_champ", maelle, id="munitions", ligne=axe, niveau=1)
    table.act("bloc_jet_attaque", maelle, q_arme=axe, q_cible=wolf, dice="3 2")
    damage = table.answer(maelle, "Dégâts", dice="5")
    assert table.world.get(Npc, wolf).stats["points_de_vie"] == 8
    table.answer("", "Appliquer")
    assert table.world.get(Npc, wolf).stats["points_de_vie"] == 3
    assert table.world.get(Roll, damage.roll).slip.endings == ("Loup : Points de vie −5",)
    with pytest.raises(Refusal, match="pas, ou plus, sur la fiche"):
        table.act("bloc_jet_attaque", maelle, q_arme=axe, q_cible=wolf)


def test_the_blow_that_fells_says_so_and_the_next_does_not(table, maelle):
    aim = {"q_arme": table.row(maelle, "Piolet"), "q_cible": table.npc("Loup")}
    falls = []
    for _ in range(3):  # 8 points de vie, less 5 each time.
        table.act("bloc_jet_attaque", maelle, **aim, dice="3 2")
        table.answer(maelle, "Dégâts", dice="5")
        rows = table.answer("", "Appliquer").rows
        falls.append([row.title for row in rows if "Ne combat plus : à terre" in row.summary])
    assert falls == [[], ["Loup"], []]


def test_only_the_gm_sees_odds_that_depend_on_the_target(table, maelle):
    aim = {"q_arme": table.row(maelle, "Piolet"), "q_cible": table.npc("Loup")}
    assert table.form("bloc_jet_attaque", maelle, gm=True, **aim).throw.odds.success == Fraction(
        30, 36
    )
    card = table.form("bloc_jet_attaque", maelle, **aim).throw
    assert (card.odds, "%" in card.hint) == (None, False)


def test_a_hidden_npc_is_no_target(table, maelle):
    wolf = table.npc("Loup")
    table.act("pnj_cacher", pnj=wolf)
    with pytest.raises(Refusal, match="pas, ou plus, en scène"):
        table.act("bloc_jet_attaque", maelle, q_cible=wolf)


def test_an_npc_fights_with_the_attacks_that_the_gm_writes(table, maelle):
    wolf = table.npc("Loup")
    table.act("pnj_attaque", wolf, gm=True, nom="Crocs", score=2, degats=1, genre="1d8")
    (move,) = table.game.tactics.moves(Scene(table.draft(gm=True), wolf))
    assert (move.label, move.figure, move.hint, move.ready) == ("Crocs", "+2", "1d8 + 1", True)
    table.act(move.action, wolf, gm=True, dice="2 3 6", **move.args, **{move.aim: maelle})
    assert table.value(maelle, "PV") == 11 - 7


def test_dice_that_are_too_dear_for_odds_still_roll():
    body = """rolls = [{ name = "Nuée", dice = [{ name = "Jet", formula = "100d100" }], outcomes = [
      { name = "Haut", when = "Jet > 5000", success = true }, { name = "Bas" }] }]"""
    table = Defined(definition(body))
    hero = table.hero()
    card = table.form("bloc_jet_nuee", hero).throw
    assert card.odds is None
    assert "trop de combinaisons" in card.hint
    assert len(table.slip(table.act("bloc_jet_nuee", hero)).dice) == 100


def test_outcomes_of_one_name_are_counted_once_and_a_choice_may_mix_words_and_numbers():
    table = Defined(
        definition("""
        [[rolls]]
        name = "Test"
        questions = [{ name = "Cran", kind = "choice", options = ["Aucun", 2] }]
        outcomes = [
          { name = "Passe", when = "Jet = 6", success = true },
          { name = "Rate", when = "OU(Cran = 2; Jet > 1)" },
          { name = "Passe", success = true },
        ]
        """)
    )
    assert table.form("bloc_jet_test", table.hero()).throw.odds.success == Fraction(2, 6)


def test_an_npc_offers_none_of_its_stats_for_a_list_that_it_lacks():
    table = Defined(
        definition("""
        lists = [{ name = "Atouts" }]
        npcs = [{ name = "Bête", stats = [{ name = "Force" }], rolls = ["Test"] }]
        [[rolls]]
        name = "Test"
        questions = [{ name = "Aides", kind = "members", among = ["Atouts"] }]
        """)
    )
    with pytest.raises(Refusal, match="Aides"):
        table.act("pnj_jet_test", table.npc("Loup"), gm=True, q_aides=["force"])


DRAINING = """
trackers = [{ name = "PV", start = 20 }, { name = "Mana", start = 5 }]

[[rolls]]
name = "Drain"
questions = [{ name = "Cible", kind = "target" }]
dice = [{ name = "Jet", formula = "1d6!" }]
offers = [{ name = "Relancer", reroll = ["Jet"] }]
effects = [
  { target = "Mana", change = "spend" },
  { target = "PV", value = "Jet" },
  { target = "Cible.PV", change = "subtract", value = 3 },
]
"""


def test_a_reroll_makes_again_what_followed_the_dice_and_pays_once():
    table = Defined(definition(DRAINING))
    hero, victim = table.hero(), table.hero("Jory")
    table.act("bloc_jet_drain", hero, q_cible=victim, dice="6 2")
    table.answer(victim, "Appliquer")
    (id,) = table.prompts(hero)
    form, _ = engine.ask(table.draft(), engine.Intent("bloc_suite", hero, prompt=id))
    assert form.throw.formula == "1d6!"
    table.answer(hero, "Relancer", dice="4")
    table.answer(victim, "Appliquer")
    assert (table.value(hero, "PV"), table.value(hero, "Mana")) == (20 + 4, 5 - 1)
    assert table.value(victim, "PV") == 20 - 3
