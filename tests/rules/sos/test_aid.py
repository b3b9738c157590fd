import pytest

from rules.errors import Refusal
from rules.sos.state import Presages


def miss(sim, who, move="monter_au_combat", **args):
    return sim.act("lancer", who, action=move, dice="2 3", **args)


def dette(sim, who):
    return sim.sheet(who).dettes[0].score


def presages(sim):
    return sim.scene().shared(Presages).jetons


def test_the_worked_case(sim, aubin, ysolde):
    sim.act("xp", ysolde, de=6)
    shot = miss(sim, ysolde)
    sheet = sim.sheet(ysolde)
    assert (sheet.xp_track, sheet.advances, sheet.uses("munitions")) == (0, 1, 2)
    helped = sim.act("aider", aubin, jet=shot.roll, dice="3 3")
    sheet = sim.sheet(ysolde)
    assert (sim.slip(helped).sum, sim.slip(shot).headline) == ("3 + 3 + 2 = 8", "7-9")
    assert (sheet.xp_track, sheet.advances, sheet.uses("munitions")) == (6, 0, 3)
    assert dette(sim, aubin) == 1
    assert [p.heading for p in sim.prompts(ysolde).values()] == ["Monter au combat : 1 choix"]


def test_undoing_the_help_restores_the_miss(sim, aubin, ysolde):
    miss(sim, ysolde)
    before = dict(sim.world.records)
    sim.undo(sim.act("aider", aubin, dice="3 3"))
    assert sim.world.records == before


@pytest.mark.parametrize(("label", "headline", "left"), [("Un cran", "7-9", 2), ("Deux", "10+", 1)])
def test_at_ten_the_helper_chooses(sim, aubin, ysolde, label, headline, left):
    shot = miss(sim, ysolde)
    sim.act("aider", aubin, dice="4 4")
    sim.answer(aubin, label)
    assert (sim.slip(shot).headline, dette(sim, aubin)) == (headline, left)


def test_at_ten_a_partial_result_rises_for_free_and_its_malus_goes(sim, aubin, ysolde):
    fright = sim.act("lancer", ysolde, action="faire_face_a_l_horreur", dice="4 4")
    sim.act("aider", aubin, dice="4 4")
    assert (sim.slip(fright).headline, dette(sim, aubin), sim.sheet(ysolde).bonus) == ("10+", 2, ())


def test_failed_help_costs_a_dette_and_a_presage_and_gives_xp(sim, aubin, ysolde):
    shot = miss(sim, ysolde)
    sim.act("aider", aubin, dice="1 1")
    assert (sim.slip(shot).headline, dette(sim, aubin), presages(sim)) == ("6−", 1, 1)
    assert (sim.sheet(aubin).xp, sim.sheet(ysolde).xp) == (1, 1)
    with pytest.raises(Refusal, match="ne peut plus"):
        sim.act("aider", aubin, jet=shot.roll, dice="6 6")


def test_a_dette_stays_at_zero(sim, aubin, ysolde):
    shot = miss(sim, aubin)
    sim.act("aider", ysolde, dice="4 4")
    assert (sim.slip(shot).headline, sim.sheet(ysolde).dettes) == ("7-9", ())


def test_a_lifted_miss_gives_back_its_affliction_even_renamed(sim, aubin, ysolde):
    miss(sim, ysolde, "faire_face_a_l_horreur")
    sim.answer(ysolde, "nom", nom="Mutisme")
    sim.act("aider", aubin, dice="3 3")
    sheet = sim.sheet(ysolde)
    assert (sheet.afflictions, [one.valeur for one in sheet.bonus]) == ((), [-1])


def test_a_lifted_miss_gives_back_its_presage(sim, aubin, ysolde):
    miss(sim, ysolde, "prier_son_dieu")
    sim.act("aider", aubin, dice="3 3")
    assert presages(sim) == 0


def test_a_choice_already_made_is_taken_back_and_reopened(sim, aubin, ysolde):
    sim.act("lancer", ysolde, action="prier_son_dieu", dice="4 4")
    sim.answer(ysolde, "Maîtrise")
    sim.act("aider", aubin, dice="3 3")
    assert sim.sheet(ysolde).maitrise == 1
    sim.answer(ysolde, "Maîtrise")
    assert sim.sheet(ysolde).maitrise == 2


def test_two_allies_lift_one_roll_twice(sim, aubin, ysolde):
    other, shot = sim.add("Perrine"), miss(sim, ysolde)
    sim.act("aider", aubin, dice="3 3")
    sim.act("aider", other, dice="3 3")
    assert sim.slip(shot).headline == "10+"


@pytest.mark.parametrize(
    ("label", "after"), [("Relever", ("7-9", 0, 1)), ("Laisser", ("6−", 1, 2))]
)
def test_the_gm_decides_when_an_effect_is_spent(sim, aubin, ysolde, label, after):
    prayer = miss(sim, ysolde, "prier_son_dieu")
    sim.act("depenser_presage")
    assert "le MJ tranche" in sim.act("aider", aubin, dice="3 3").sentence
    assert (sim.slip(prayer).headline, dette(sim, aubin)) == ("6−", 2)
    sim.answer("", label)
    assert (sim.slip(prayer).headline, sim.sheet(ysolde).xp, dette(sim, aubin)) == after
    assert presages(sim) == 0


def test_an_advance_already_taken_goes_to_the_gm(sim, aubin, ysolde):
    sim.act("xp", ysolde, de=6)
    miss(sim, ysolde)
    sim.act("apprendre", ysolde, action="grand_voyageur")
    sim.act("aider", aubin, dice="3 3")
    sim.answer("", "Relever")
    assert (sim.sheet(ysolde).xp, sim.sheet(ysolde).uses("munitions")) == (7, 3)


def test_only_an_allys_latest_roll_below_ten_can_be_helped(sim, aubin, ysolde):
    old, own = miss(sim, ysolde), miss(sim, aubin)
    best = sim.act("lancer", ysolde, dice="6 6")
    for roll in (old, own, best):
        with pytest.raises(Refusal, match="ne peut plus"):
            sim.act("aider", aubin, jet=roll.roll, dice="3 3")


def test_a_table_may_let_a_lifted_miss_keep_its_xp(sim, aubin, ysolde):
    sim.act("regler", reglage="aide_reprend_xp", valeur="false")
    miss(sim, ysolde)
    sim.act("aider", aubin, dice="3 3")
    assert sim.sheet(ysolde).xp == 1


def test_taking_effects_back_and_the_floor_of_a_dette_are_marked_as_guesses(sim, aubin, ysolde):
    miss(sim, aubin)
    notice = sim.form("aider", ysolde).parts[-1]
    assert ("XP compris" in notice.text, notice.origin) == (True, "assumed")
    helped = sim.act("aider", ysolde, dice="4 4")
    assert any("reste à 0 (supposé)" in row.summary for row in helped.rows)
