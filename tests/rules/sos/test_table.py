"""The market, harm, the journey and the GM's other levers."""

import pytest

from rules.errors import Refusal
from rules.records import House, Npc
from rules.sos.game import GAME
from rules.sos.state import Voyage
from rules.time import Span

JOURNEY = "entreprendre_un_voyage_perilleux"


def test_one_undo_returns_the_richesse_and_the_rations(sim, ysolde):
    bought = sim.act("acheter", ysolde, article="rations", prix=1)
    assert (sim.sheet(ysolde).richesse, sim.sheet(ysolde).uses("rations")) == (1, 6)
    assert bought.rows[0].summary == "Richesse de 2 à 1 ; Rations de 3 à 6"
    sim.undo(bought)
    assert (sim.sheet(ysolde).richesse, sim.sheet(ysolde).uses("rations")) == (2, 3)


def test_the_gms_price_is_charged_and_a_stale_one_refused(sim, ysolde):
    sim.act("fixer_prix", article="rations", prix=2)
    with pytest.raises(Refusal, match="Le prix a changé"):
        sim.act("acheter", ysolde, article="rations", prix=1)
    sim.act("acheter", ysolde, article="rations", prix=2)
    with pytest.raises(Refusal, match="il en manque 2"):
        sim.act("acheter", ysolde, article="rations")
    sim.act("fixer_prix", article="rations", prix=1)
    assert not sim.world.all(House)


def test_a_repair_restores_armour_and_is_not_sold_twice(sim, ysolde):
    sim.act("acheter", ysolde, article="reparation_d_armure")
    assert sim.sheet(ysolde).uses("armure") == 2
    with pytest.raises(Refusal, match="Aucune armure"):
        sim.act("acheter", ysolde, article="reparation_d_armure")


@pytest.mark.parametrize(
    ("dice", "fair", "greedy"),
    [("5 5", "cape_doublee", "charrette"), ("4 4", "pieges", "cape_doublee")],
)
def test_barter_loses_one_or_two(sim, ysolde, dice, fair, greedy):
    sim.act("lancer", ysolde, action="troquer", dice=dice)
    with pytest.raises(Refusal, match="s’échange pour"):
        sim.answer(ysolde, "Conclure", bien="arc", articles=[greedy])
    sim.answer(ysolde, "Conclure", bien="arc", articles=[fair])
    gear = sim.sheet(ysolde).equipement
    assert (len(gear), gear[0].nom, sim.sheet(ysolde).richesse) == (5, "Dague", 2)


def test_three_hits(sim, ysolde):
    seen = []
    for _ in range(3):
        sim.act("encaisser", ysolde)
        sheet, alerts = sim.sheet(ysolde), [a.title for a in GAME.alerts(sim.scene(ysolde))]
        seen.append((sheet.uses("armure"), len(sheet.afflictions), alerts))
    assert seen == [(0, 0, []), (0, 1, []), (0, 2, ["Hors combat"])]
    sim.call(GAME.pass_time, ysolde, Span("jours", 30))
    assert len(sim.sheet(ysolde).afflictions) == 2
    sim.act("acheter", ysolde, article="soins_d_un_apothicaire")
    sim.answer(ysolde, "Blessure")
    assert len(sim.sheet(ysolde).afflictions) == 1


@pytest.mark.parametrize("args", [{"armure": False}, {"nature": "mentale"}])
def test_armour_can_be_spared_and_never_stops_fear(sim, ysolde, args):
    sim.act("encaisser", ysolde, **args)
    assert (sim.sheet(ysolde).uses("armure"), len(sim.sheet(ysolde).afflictions)) == (1, 1)


def test_uses_stay_within_their_bounds(sim, ysolde):
    for step in (-2, 2):
        with pytest.raises(Refusal, match="Cuir"):
            sim.act("usages", ysolde, ref="cuir", de=step)


def test_editing_gear_keeps_what_was_used(sim, ysolde):
    sim.act("objet", ysolde, ref="cuir", nom="Maille", nature="armure", usages=4)
    sim.act("objet", ysolde, ref="vivres", nom="Biscuits", nature="rations")
    assert (sim.sheet(ysolde).uses("armure"), sim.sheet(ysolde).uses("rations")) == (3, 3)


@pytest.mark.parametrize(("dice", "left"), [("5 5", 2), ("4 4", 1), ("1 1", 0)])
def test_the_steward_sets_everyones_rations(sim, aubin, ysolde, dice, left):
    sim.act("partir", rations=2, intendant=ysolde, guide=aubin)
    sim.answer(ysolde, "rôle", dice=dice)
    arrival = sim.act("arriver")
    assert sim.sheet(ysolde).uses("rations") == left
    assert [p.heading[:16] for p in sim.prompts(aubin).values()] == ["Il vous a manqué"]
    sim.undo(arrival)
    assert sim.sheet(ysolde).uses("rations") == 3


def test_an_empty_role_is_a_miss_without_xp(sim, ysolde):
    sim.act("partir", rations=1, guide=ysolde)
    sim.act("arriver")
    assert (sim.sheet(ysolde).uses("rations"), sim.sheet(ysolde).xp) == (1, 0)


def test_help_revises_a_role(sim, aubin, ysolde):
    sim.act("partir", intendant=ysolde)
    sim.act("lancer", ysolde, action=JOURNEY, dice="4 4")
    assert not sim.prompts(ysolde)
    sim.act("aider", aubin, dice="3 3")
    assert sim.scene().shared(Voyage).resultats == {"intendant": 2}


def test_one_role_each(sim, ysolde):
    with pytest.raises(Refusal, match="qu’un rôle"):
        sim.act("partir", guide=ysolde, intendant=ysolde)


@pytest.mark.parametrize(("label", "maitrise"), [("Céder", 2), ("Résister", 1)])
def test_a_temptation_stays_private(sim, aubin, label, maitrise):
    for result in (sim.act("tenter", aubin, gm=True, texte="L’or"), sim.answer(aubin, label)):
        assert ({row.audience for row in result.rows}, result.public) == ({"owner"}, False)
    assert sim.sheet(aubin).maitrise == maitrise


def test_the_gm_judges_a_penchant_that_the_player_plays(sim, aubin):
    sim.act("jouer_penchant", aubin)
    assert sim.sheet(aubin).maitrise == 1
    sim.answer(aubin, "Accorder", gm=True)
    assert sim.sheet(aubin).maitrise == 2


def test_the_action_de_maitrise_costs_its_points(sim, aubin):
    sim.act("saisir_maitrise", aubin, nom="Miracle", cout=1)
    sim.act("maitriser", aubin)
    with pytest.raises(Refusal, match="Miracle coûte 1 point"):
        sim.act("maitriser", aubin)


def test_a_humanoid_loses_its_armour_then_flees_then_dies(sim):
    id = sim.put("garde", Npc(name="Garde", profile="humanoide", stats={"armure": 1, "seuil": 2}))
    seen = []
    for _ in range(3):
        sim.act("frapper_pnj", id, gm=True)
        seen.append([alert.title for alert in GAME.npc_alerts(sim.scene(id).npc)])
    assert seen == [[], ["Cherche à fuir"], ["Succombe"]]


@pytest.mark.parametrize(("article", "name"), [("munitions", "Munitions"), ("arc", "Arc")])
def test_a_first_lot_of_supplies_is_not_named_after_its_size(sim, article, name):
    sim.act("acheter", buyer := sim.add(equipement=[]), article=article)
    assert [one.nom for one in sim.sheet(buyer).equipement] == [name]


def test_the_rations_that_a_bad_steward_loses_are_a_guess(sim, ysolde):
    sim.act("partir", rations=2, guide=ysolde)
    *_, lost, due = sim.form("arriver").parts
    assert (lost.figure, lost.origin, due.start) == ("+1", "assumed", 3)


def test_a_specialist_rolls_at_two_and_their_xp_is_a_guess(sim, ysolde):
    sim.act("engager", ysolde, metier="roublard")
    form = sim.form("lancer", ysolde, specialiste=sim.sheet(ysolde).specialistes[0].ref)
    guesses = [part.text for part in form.parts if getattr(part, "origin", "") == "assumed"]
    assert (form.throw.formula, guesses) == ("2d6 + 2", ["Son 6− ne vous rapporte pas d’XP."])
