"""Nothing that waits is dropped, and nothing is chosen in a player's place."""

import pytest

from rules.changes import Conflict
from rules.engine import Intent, ask
from rules.errors import Refusal
from rules.forms import Choice
from rules.records import Npc
from rules.sos.game import GAME
from rules.sos.state import Gear, Presages
from tests.support.simulation import Simulation

TWO_ARMOURS = [
    {"ref": "cuir", "nom": "Cuir", "nature": "armure", "usages": 1, "maximum": 2},
    {"ref": "ecu", "nom": "Écu", "nature": "armure", "usages": 1, "maximum": 3},
    {"ref": "calice", "nom": "Calice", "valeur": 4},
]


def roll(sim, who, move, dice, **args):
    return sim.act("lancer", who, action=move, dice=dice, **args)


def waiting(sim, who):
    return [one.offers[0].action for one in sim.prompts(who).values() if not one.dismissed]


def uses(sim, who):
    return [one.usages for one in sim.sheet(who).equipement if one.nature == "armure"]


def test_a_second_riposte_waits_beside_the_first_until_the_scene_ends(sim, ysolde):
    for _ in range(2):
        roll(sim, ysolde, "monter_au_combat", "1 1")
    assert waiting(sim, ysolde) == ["encaisser", "encaisser"]
    sim.act("temps")
    assert waiting(sim, ysolde) == []


def test_a_blow_to_take_outlasts_the_scene(sim, aubin, ysolde):
    roll(sim, aubin, "menacer", "6 6", cible=ysolde)
    sim.answer(ysolde, "Tenir tête")
    sim.act("temps", unite="nuit")
    assert waiting(sim, ysolde) == ["encaisser"]


def test_a_choice_worth_a_point_outlasts_the_next_roll(sim, ysolde):
    roll(sim, ysolde, "prier_son_dieu", "6 6")
    roll(sim, ysolde, "monter_la_garde", "4 4")
    sim.answer(ysolde, "Maîtrise")
    assert sim.sheet(ysolde).maitrise == 2


def test_two_refusals_call_for_two_rolls(sim, aubin, ysolde):
    for _ in range(2):
        roll(sim, aubin, "convaincre", "6 6", cible=ysolde)
        sim.answer(ysolde, "Je refuse")
    roll(sim, ysolde, "agir_sous_la_pression", "4 4")
    assert waiting(sim, ysolde) == ["lancer"]


def test_a_slip_tells_the_targets_answer_and_the_gms_choice(sim, aubin, ysolde):
    plea = roll(sim, aubin, "convaincre", "6 6", cible=ysolde)
    assert [one.question for one in sim.prompts(ysolde).values()] == [True]
    sim.answer(ysolde, "Je refuse")
    search = roll(sim, aubin, "chercher_a_commercer", "3 3")
    sim.answer(aubin, "intermédiaires", gm=True)
    assert sim.slip(plea).endings == ("Ysolde choisit : « Je refuse »",)
    assert sim.slip(search).endings == (
        "Le MJ choisit : « Il faudra passer par des intermédiaires »",
    )


def test_care_is_not_sold_for_an_affliction_that_a_waiting_cure_covers(sim):
    id = sim.add(richesse=6, afflictions=[{"nom": "Fièvre"}, {"nom": "Entaille"}])
    for _ in range(2):
        sim.act("acheter", id, article="soins_d_un_apothicaire")
    with pytest.raises(Refusal, match="Aucune affliction physique"):
        sim.act("acheter", id, article="soins_d_un_apothicaire")
    sim.act("temps")
    sim.answer(id, "Fièvre")
    sim.answer(id, "Entaille")
    assert (sim.sheet(id).richesse, sim.sheet(id).afflictions) == (2, ())


def test_an_affliction_healed_meanwhile_needs_no_name(sim, ysolde):
    roll(sim, ysolde, "faire_face_a_l_horreur", "1 1")
    sim.act("soigner", ysolde, ref=sim.sheet(ysolde).afflictions[0].ref)
    assert waiting(sim, ysolde) == []


def test_ending_a_seance_twice_keeps_the_round_and_says_so(sim, aubin, ysolde):
    sim.act("temps", unite="seance")
    sim.answer(aubin, "Faire le point", reglees=[ysolde])
    sim.act("temps", unite="seance")
    assert (waiting(sim, aubin), waiting(sim, ysolde)) == (["confirmer_bilan"], ["bilan"])
    with pytest.raises(Refusal, match="La séance 2 est déjà terminée"):
        sim.act("temps", unite="seance", **sim.form("temps", unite="seance").start)
    sim.answer(aubin, "Confirmer", gm=True)
    assert sim.sheet(aubin).xp == 1


def test_a_real_second_seance_has_its_own_round(sim, aubin, ysolde):
    sim.act("temps", unite="seance")
    sim.answer(aubin, "Faire le point", reglees=[ysolde])
    roll(sim, aubin, "monter_la_garde", "3 3")
    sim.act("temps", unite="seance")
    assert waiting(sim, aubin) == ["confirmer_bilan", "bilan"]
    assert [one.text[:9] for one in sim.prompts(ysolde).values()] == ["Séance 1.", "Séance 2."]


def test_an_answer_is_confirmed_after_its_creditor_has_left(sim, aubin, ysolde):
    sim.act("dette", aubin, personnage=ysolde, niveau=2)
    sim.act("temps", unite="seance")
    sim.answer(aubin, "Faire le point", reglees=[ysolde])
    del sim.world.records["sheet", ysolde]
    sim.answer(aubin, "Confirmer", gm=True)
    assert (sim.sheet(aubin).xp, sim.sheet(aubin).dettes[0].score) == (1, 1)


@pytest.mark.parametrize("action", ["acheter", "marchander"])
def test_a_repair_asks_which_armour(sim, action):
    id, repair = sim.add(equipement=TWO_ARMOURS), {"article": "reparation_d_armure", "gm": True}
    assert sim.form(action, id, **repair).parts[-1].style == "list"
    with pytest.raises(Refusal, match="à réparer : Cuir ou Écu"):
        sim.act(action, id, **repair)
    sim.act(action, id, armure="ecu", **repair)
    assert uses(sim, id) == [1, 3]


def test_so_does_a_repair_got_by_barter(sim):
    id = sim.add(equipement=TWO_ARMOURS)
    roll(sim, id, "troquer", "6 6")
    with pytest.raises(Refusal, match="à réparer"):
        sim.answer(id, "Conclure", articles=["reparation_d_armure"])
    sim.answer(id, "Conclure", articles=["reparation_d_armure"], armure="ecu")
    assert uses(sim, id) == [1, 3]


def test_a_blow_asks_which_armour_even_when_dealt_to_the_group(sim, ysolde):
    id = sim.add(equipement=TWO_ARMOURS)
    with pytest.raises(Refusal, match="qui encaisse : Cuir ou Écu"):
        sim.act("encaisser", id)
    sim.act("groupe_encaisser")
    sim.answer(id, "Encaisser", piece="ecu")
    assert (uses(sim, id), uses(sim, ysolde)) == ([1, 0], [0])


def test_a_hired_apothicaire_heals_whom_the_player_names():
    sim = Simulation("sos", livrets_exemple=True)
    id = sim.add(
        afflictions=[{"nom": "Fièvre"}], specialistes=[{"ref": "a", "metier": "apothicaire"}]
    )
    (choice,) = (p for p in sim.form("lancer", id, specialiste="a").parts if isinstance(p, Choice))
    assert choice.style == "list"
    with pytest.raises(Refusal, match="qui est soigné"):
        sim.act("lancer", id, specialiste="a", dice="6 6")
    sim.act("lancer", id, specialiste="a", patient=id, dice="6 6")
    assert sim.sheet(id).afflictions == ()


def test_help_asks_which_roll(sim, aubin, ysolde):
    for who in (ysolde, sim.add("Perrine")):
        roll(sim, who, "monter_la_garde", "1 1")
    with pytest.raises(Refusal, match="Choisissez le jet"):
        sim.act("aider", aubin, dice="4 4")


@pytest.mark.parametrize("nature", ["objet", "arme", "munitions", "armure"])
def test_what_has_run_out_keeps_its_stepper(sim, nature):
    id = sim.add(equipement=[{"ref": "a", "nom": "Fioles", "nature": nature, "usages": 1}])
    before = sim.sheet(id)
    sim.act("usages", id, ref="a", de=-1)
    assert [(one.counted, one.capacity) for one in sim.sheet(id).equipement] == [(True, 0)]
    sim.act("usages", id, ref="a", de=1)
    assert sim.sheet(id) == before


def test_an_object_stored_at_zero_is_refilled_from_its_form(sim):
    id = sim.add(equipement=[{"ref": "a", "nom": "Fioles"}])
    assert "usages" in [part.name for part in sim.form("objet", id, ref="a").parts]
    sim.act("objet", id, ref="a", nom="Fioles", usages=3)
    sim.act("objet", id, ref="a", nom="Fioles", usages=9)  # From a stale form.
    assert sim.sheet(id).equipement[0].usages == 3


def test_an_impossible_sheet_is_flagged_and_its_steppers_mend_it(sim):
    id = sim.add()
    plate = Gear(ref="a", nom="Plates", nature="armure", usages=5, maximum=3)
    sheet, book = sim.sheet(id).but(xp=5, progressions=1, equipement=[plate]), sim.scene(id).book
    sim.put(id, sheet)
    found = GAME.anomalies(sheet, book)
    assert [one.message for one in found] == [
        "1 progression prise pour 5 XP en tout.",
        "Plates : 5 usages sur 3.",
    ]
    for _ in range(2):
        sim.act("xp", id, de=1)
        sim.act("usages", id, ref="a", de=-1)
    assert sim.sheet(id) == sheet.but(**found[0].mended, **found[1].mended)
    assert GAME.anomalies(sim.sheet(id), book) == []


def test_blows_keep_an_npc_within_its_range(sim):
    id = sim.put("hydre", Npc(name="Hydre", profile="monstre", stats={"afflictions": 30}))
    with pytest.raises(Refusal, match="Afflictions va de 0 à 30"):
        sim.act("frapper_pnj", id, gm=True)


def test_a_target_who_ignores_convaincre_is_named_on_the_slip(sim, ysolde, aubin):
    roll = sim.act("lancer", ysolde, action="convaincre", cible=aubin, dice="6 6")
    sim.act("ignorer", aubin, proposition=next(iter(sim.prompts(aubin))))
    assert sim.slip(roll).endings == ("Aubin le Gris ne répond pas",)


def test_the_gm_can_untick_a_dette_that_has_fallen_to_0_since_the_answer(sim, ysolde, aubin):
    sim.act("temps", unite="seance")
    sim.answer(aubin, "Faire le point", reglees=[ysolde])
    sim.act("dette", aubin, personnage=ysolde, niveau=0)
    amending = Intent("bilan", aubin, {}, next(iter(sim.prompts(aubin))), 1)
    form, _ = ask(sim.draft(gm=True), amending)
    assert (form.parts[-1].name, form.parts[-1].options[0].value) == ("reglees", ysolde)
    sim.answer(aubin, "Modifier", gm=True, reglees="")
    assert (sim.prompts(aubin), sim.sheet(aubin).xp) == ({}, 0)


@pytest.mark.parametrize(("dice", "eaten"), [("6 6", 1), ("1 1", 3)])
def test_the_intendants_roll_is_not_undone_without_the_meal_it_set(sim, ysolde, dice, eaten):
    sim.act("partir", intendant=ysolde, rations=2)
    roll = sim.answer(ysolde, "Tenir mon rôle", dice=dice)
    sim.act("arriver", rations=eaten)
    with pytest.raises(Conflict, match="Le groupe arrive"):
        sim.undo(roll)
    sim.undo(roll, together=True)
    assert sim.sheet(ysolde).uses("rations") == 3


def test_a_full_count_of_presages_refuses_in_french(sim):
    sim.put("table", Presages(jetons=99_999))
    with pytest.raises(Refusal, match="Sombres présages"):
        sim.act("presages", de=1)
