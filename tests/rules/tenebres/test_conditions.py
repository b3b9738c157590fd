"""Holds, knock-outs, bleeding, Désarmer and Alliés, for characters and Figurants alike."""

import pytest

from rules.errors import Refusal
from rules.records import Npc
from rules.tenebres import conditions, defence, figurants
from tests.support.simulation import Simulation


def hits(number):
    """A chance die, so that the successes do not depend on anyone's pool."""
    return {"circonstances": -20, "dice": "10 " * number + "2"}


def state(table, id):
    return conditions.read(table.scene(id))


def labels(table, id):
    return [offer.label for prompt in table.prompts(id).values() for offer in prompt.offers]


@pytest.fixture
def brute(table):
    return table.put("brute", Npc(name="La Brute", profile="figurant", revealed=True))


@pytest.fixture(params=["character", "figurant"])
def foe(request, table, brute):
    return table.add("Idris") if request.param == "character" else brute


def attack(table, id, target, manoeuvre, successes):
    action = "pnj_attaquer" if id == "brute" else "attaquer"
    given = {"cible": target, "manoeuvre": manoeuvre, "defense": 2} | hits(successes)
    return table.act(action, id, gm=id == "brute", **given)


@pytest.fixture
def fencer(table):
    blade = [{"ref": "lame", "id": "couteau"}]
    return table.add("Inès", atouts=[{"id": "desarmer", "niveau": 2}], armes=blade)


def test_desarmer_is_not_declared_before_the_attack(table, fencer):
    assert "Désarmer" not in repr(table.form("attaquer", fencer, arme="lame"))


@pytest.mark.parametrize("declared", ["", "desarmer"])
def test_as_many_successes_as_dexterite_only_wound(table, fencer, noe, declared):
    table.act("attaquer", fencer, arme="lame", cible=noe, manoeuvre=declared, **hits(3))
    assert (labels(table, fencer), labels(table, noe)) == ([], ["Encaisser 3 létaux"])


def test_more_successes_than_dexterite_disarm_instead_of_wounding(table, fencer, noe):
    roll = table.act("attaquer", fencer, arme="lame", cible=noe, **hits(4))
    assert (labels(table, fencer), labels(table, noe)) == (["Blesser", "Désarmer"], [])
    table.answer(fencer, "Désarmer")
    assert "4 mètres" in table.slip(roll).text
    assert state(table, noe).desarme
    assert (table.sheet(noe).letal, table.sheet(noe).attaques_subies) == (0, 1)
    table.act("etats", noe, desarme=False)
    assert not state(table, noe).desarme


def test_the_journal_counts_no_wound_before_the_fencer_has_chosen(table, fencer, noe):
    table.act("attaquer", fencer, arme="lame", cible=noe, **hits(4))
    assert table.results[-1].sentence.endswith("4 succès, pour blesser ou désarmer")


def test_the_dying_do_not_attack(table, noe):
    with pytest.raises(Refusal, match="pas en état"):
        attack(table, table.add("Idris", letal=7), noe, "", 1)


def test_the_fencer_may_still_wound(table, fencer, noe):
    table.act("attaquer", fencer, arme="lame", cible=noe, **hits(4))
    table.answer(fencer, "Blesser")
    table.answer(noe, "Encaisser")
    assert (table.sheet(noe).letal, state(table, noe).desarme) == (4, False)


def test_fists_do_not_disarm(table, fencer, noe):
    table.act("attaquer", fencer, cible=noe, **hits(4))
    assert labels(table, fencer) == []


def test_a_figurants_dexterite_is_a_guess_unless_the_gm_gave_one(table, fencer, brute):
    table.act("attaquer", fencer, arme="lame", cible=brute, **hits(3))
    (prompt,) = table.prompts(fencer).values()
    assert "supposé" in prompt.text
    table.answer(fencer, "Blesser")
    table.act("pnj_valeur", brute, gm=True, nom="Dextérité", nombre=3)
    table.act("attaquer", fencer, arme="lame", cible=brute, **hits(3))
    assert labels(table, fencer) == []


def test_one_success_grips_and_one_breaks_free(table, noe, foe):
    attack(table, noe, foe, "agripper", 0)
    assert state(table, foe).prise == ""
    attack(table, noe, foe, "agripper", 1)
    assert (state(table, noe).prise, state(table, foe).prise) == ("tient", "subit")
    freed = attack(table, foe, noe, "se_degager", 1)
    assert state(table, noe) == state(table, foe) == conditions.SOUND
    table.undo(freed)
    assert state(table, noe).prise == "tient"


def test_the_immobilised_must_beat_the_successes_and_can_do_nothing_else(table, noe, foe):
    attack(table, noe, foe, "agripper", 1)
    attack(table, noe, foe, "maitriser", 2)
    table.answer(noe, "Immobiliser")
    with pytest.raises(Refusal, match="que se dégager"):
        attack(table, foe, noe, "maitriser", 1)
    attack(table, foe, noe, "se_degager", 2)
    assert state(table, foe).prise == "subit"
    attack(table, foe, noe, "se_degager", 3)
    assert state(table, noe) == state(table, foe) == conditions.SOUND


def test_a_figurant_takes_both_to_the_ground(table, noe, brute):
    attack(table, brute, noe, "agripper", 1)
    attack(table, brute, noe, "maitriser", 1)
    table.answer("", "Plaquer au sol")
    assert state(table, noe).au_sol
    assert state(table, brute).au_sol


def test_a_broken_hold_withdraws_the_choice_of_a_pin(table, noe, foe):
    attack(table, noe, foe, "agripper", 1)
    attack(table, noe, foe, "maitriser", 1)
    attack(table, foe, noe, "se_degager", 1)
    assert all(prompt.dismissed for prompt in table.prompts(noe).values())


def test_a_hidden_npcs_grip_changes_no_sheet(table, noe, brute):
    table.act("pnj_cacher", pnj=brute)
    before = table.sheet(noe)
    attack(table, brute, noe, "agripper", 1)
    table.act("pnj_blesser", brute, gm=True, type="aggrave", nombre=7)
    assert table.sheet(noe) == before


def test_the_dead_let_go(table, noe, brute):
    table.act("etats", noe, prise="subit", adversaire=brute)
    assert state(table, brute).prise == "tient"
    table.act("pnj_blesser", brute, gm=True, type="aggrave", nombre=7)
    assert state(table, noe).prise == ""


@pytest.fixture
def boxer(table):
    return table.add("Bastien", atouts=[{"id": "boxe", "niveau": 4}])


@pytest.mark.parametrize(("successes", "lost"), [(4, False), (5, True)])
def test_coup_au_corps_costs_an_action_from_taille_5(table, boxer, foe, successes, lost):
    attack(table, boxer, foe, "coup_au_corps", successes)
    assert bool(state(table, foe).sans_action) == lost


def test_pilon_knocks_out_one_turn_for_each_wound(table, boxer, foe):
    table.act("combat", qui=[boxer, foe])
    attack(table, boxer, foe, "pilon", 5)
    table.answer("" if foe == "brute" else foe, "Jet de Vigueur", dice="2 2")
    with pytest.raises(Refusal, match="sans connaissance"):
        attack(table, foe, boxer, "", 1)
    for _ in range(5):
        assert state(table, foe).unconscious
        table.act("combat_tour")
    assert state(table, foe) == conditions.SOUND


def test_a_success_against_pilon_only_costs_an_action(table, boxer, noe):
    attack(table, boxer, noe, "pilon", 5)
    table.answer(noe, "Jet de Vigueur", dice="8 2")
    assert (state(table, noe).sans_action, state(table, noe).unconscious) == (1, False)


@pytest.mark.parametrize(("ruling", "left"), [(True, 0), (False, 3)])
def test_fainting_is_kept_and_its_defense_is_a_ruling(ruling, left):
    table = Simulation("tenebres", inerte_sans_defense=ruling)
    id = table.add(contondant=7)
    table.act("tenir", id, dice="2 2")
    assert defence.defence(table.sheet(id), table.scene(id).book).total == left
    table.act("temps", unite="heures")
    assert not state(table, id).unconscious


def test_both_kinds_bleed_until_one_success_of_first_aid(table, noe, foe):
    prefix = "pnj_" if foe == "brute" else ""
    table.act(f"{prefix}blesser", foe, gm=True, type="letal", nombre=7)
    table.act(f"{prefix}saigner", foe, gm=True)
    assert figurants.track_of(table.scene(foe)).aggrave == 1
    table.act("soigner", noe, patient=foe, **hits(1))
    with pytest.raises(Refusal, match="pas d’hémorragie"):
        table.act(f"{prefix}saigner", foe, gm=True)
    table.act(f"{prefix}blesser", foe, gm=True, type="letal", nombre=1)
    table.act(f"{prefix}saigner", foe, gm=True)
    assert figurants.track_of(table.scene(foe)).aggrave == 3


@pytest.fixture
def friend(table):
    """Manipulation 2 + Persuasion 3 + Alliés 2."""
    circles = [
        {"id": "allies", "niveau": n, "label": at} for n, at in ((1, "Presse"), (2, "Police"))
    ]
    return table.add(atouts=circles, competences={"persuasion": 3})


@pytest.mark.parametrize(("asked", "dice"), [("service", 7), ("suspension", 4), ("prison", 2)])
def test_allies_roll_less_what_they_risk(table, friend, asked, dice):
    form = table.form("appeler_allies", friend, milieu="Police", demande=asked)
    assert form.throw.formula == f"{dice} dés"


def test_one_ally_comes_for_each_success(table, friend, noe):
    result = table.act("appeler_allies", friend, milieu="Police", demande="renfort", **hits(3))
    assert table.slip(result).text == "3 personnes viennent."
    with pytest.raises(Refusal, match="ne figurent pas"):
        table.act("appeler_allies", friend, milieu="Pègre")


@pytest.mark.parametrize("severity", ["letal", "aggrave"])
def test_the_dying_and_the_dead_take_no_hold(table, noe, brute, severity):
    table.act("blesser", noe, type=severity, nombre=7)
    with pytest.raises(Refusal, match="pas en état de lutter"):
        attack(table, noe, brute, "agripper", 1)


def test_the_immobilised_lose_a_manoeuvre_that_they_had_yet_to_choose(table, noe, brute):
    """[14] The immobilised can only try to break free."""
    attack(table, noe, brute, "agripper", 1)
    attack(table, noe, brute, "maitriser", 3)
    attack(table, brute, noe, "maitriser", 2)
    assert labels(table, "") == ["Immobiliser", "Plaquer au sol"]
    table.answer(noe, "Immobiliser")
    assert labels(table, "") == []


def test_a_figurants_card_warns_of_a_lost_weapon_and_a_lost_action(table, brute):
    table.act("pnj_etats", brute, gm=True, desarme=True, sans_action=True)
    card = repr(table.form("pnj_attaquer", brute, gm=True, avec="armes_blanches"))
    assert "arrachée" in card
    assert "action est perdue" in card
    assert "arrachée" not in repr(table.form("pnj_attaquer", brute, gm=True, avec="bagarre"))


def test_the_card_of_a_holds_manoeuvre_says_when_there_is_no_hold(table, noe, brute):
    assert "Aucune prise" in repr(table.form("attaquer", noe, manoeuvre="maitriser"))
    attack(table, noe, brute, "agripper", 1)
    assert "Aucune prise" not in repr(table.form("attaquer", noe, manoeuvre="maitriser"))
