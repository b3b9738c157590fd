"""Horreurs that act. The text gives no figures, so most tests write a Horreur as a GM would."""

import contextlib
import random

import pytest

from rules.errors import Refusal
from rules.orpheus.appearance import appearance
from rules.orpheus.entries import HORREURS
from rules.records import Npc
from tests.support.orpheus import atouts, bonus, filled, house, npc, offers, track, values
from tests.support.simulation import Simulation

USE = "employer_horreur"
SCREAM = {"attribute": "astuce", "aim": "une", "severity": "letal", "damage_per_point": 1}
ALL = [one.id for one in Simulation("orpheus").game.book().all(HORREURS)]


@pytest.fixture
def examples():
    return Simulation("orpheus", horreurs_exemple=True)


def agent(table, horreur="wail", name=None, **fields):
    return table.add(name, **{"projete": True, "lament": "sleeper", "horreurs": [horreur]} | fields)


def vitalite(table, id):
    return table.world.get(Npc, id).stats["vitalite"]


def test_a_horreur_rolls_aims_and_wounds_by_the_point(table):
    house(table, "horreurs", "wail", **SCREAM)
    maud, spectre = agent(table), npc(table, profile="spectre", vitalite=8, defense=2)
    table.act(USE, maud, points=3, cibles=[spectre], dice="8")  # 8 + 3 − 2 is one success.
    table.answer("", "Opposer")
    assert (table.sheet(maud).vitalite_points, vitalite(table, spectre)) == (2, 8 - (2 + 3))


def test_against_the_living_successes_add_to_the_damage(table):
    house(table, "horreurs", "wail", **SCREAM)
    slip = table.slip(table.act(USE, agent(table), points=2, defense=1, dice="10 3"))
    assert slip.text.startswith("Dégâts : 5 létaux")  # 15 is three successes.


@pytest.mark.parametrize(("fuel", "left"), [({"points": 1}, 2), ({"rancoeur": 1}, 2), ({}, 5)])
def test_only_an_infused_horreur_wounds_an_ethereal_spirit(table, fuel, left):
    house(table, "horreurs", "wail", **SCREAM)
    maud, idris = agent(table), agent(table, scene={"intangible": True})
    table.act(USE, maud, cibles=[idris], dice="10 2", **fuel)
    if fuel:
        table.answer(idris, "Opposer")
    soak = ["Tenter d’absorber"] if fuel else []
    assert (table.sheet(idris).vitalite_points, offers(table, idris)) == (left, soak)


def test_a_horreur_with_no_roll_hits_for_its_damage(table):
    house(table, "horreurs", "wail", severity="letal", damage_per_point=1)
    maud, idris = agent(table), table.add()
    table.act(USE, maud, points=2, cibles=[idris])
    table.answer(idris, "Encaisser")
    assert track(table, idris) == "XX....."


@pytest.mark.parametrize(("points", "effect"), [(0, "Mineur"), (1, "Moyen"), (4, "Fort")])
def test_the_effect_follows_the_points(table, points, effect):
    house(table, "horreurs", "wail", attribute="astuce", steps=["Mineur", "Moyen", "Fort"])
    maud = agent(table)
    assert table.slip(table.act(USE, maud, points=points, dice="6")).text.startswith(effect)
    assert table.slip(table.act(USE, maud, dice="5")).text == ""


def test_each_target_opposes_its_own_resistance(table):
    lull = {"attribute": "astuce", "aim": "plusieurs", "resistance": "calme", "steps": ["Il dort"]}
    house(table, "horreurs", "wail", **lull)
    maud, idris, guard = agent(table), table.add("Idris"), npc(table, "Vigile", resistance=1)
    slip = table.slip(table.act(USE, maud, points=2, cibles=[idris, guard], dice="8"))
    assert slip.endings == ("Idris : échec", "Vigile : 1 succès")  # 11 − Calme 3, and 11 − 1.
    assert (slip.sum, "Il dort" in slip.text) == ("8 + 3 = 11", True)
    assert "Il dort" not in table.slip(table.act(USE, maud, cibles=[idris], dice="8")).text


def test_rancoeur_fuels_a_horreur_as_a_wager(table):
    maud = agent(table, lament="skimmer")
    table.act("combat")
    table.act(USE, maud, rancoeur=2, dice="6 7")
    assert (table.sheet(maud).vitalite_points, table.sheet(maud).rancoeur_total) == (5, 34)
    with pytest.raises(Refusal, match="niveau de Rancœur par tour"):
        table.act(USE, maud, rancoeur=2, dice="7 7")


def test_the_wager_of_a_rolled_horreur_stays_owed(table):
    house(table, "horreurs", "wail", attribute="astuce", roll_bonus=1)
    maud = agent(table, lament="skimmer")
    assert bonus(table, maud, USE, points=1, rancoeur=2) == 3 + 3
    table.act(USE, maud, rancoeur=2, dice="9")
    table.act("jet", maud, dice="9")
    table.answer(maud, "Lancer 2d10", dice="1 9")
    assert table.sheet(maud).rancoeur_total == 35


def test_one_helper_at_most_and_for_one_horreur(table):
    house(table, "horreurs", "wail", attribute="astuce", roll_bonus=1)
    maud, idris, odile = agent(table), agent(table), agent(table)
    table.act(USE, idris, aide=True, allie=maud, points=2)
    with pytest.raises(Refusal, match="Une seule personne"):
        table.act(USE, odile, aide=True, allie=maud, points=1)
    assert [table.sheet(id).vitalite_points for id in (idris, odile)] == [3, 5]
    assert bonus(table, maud, USE, points=1) == 3 + (1 + 2) + 1
    table.act(USE, maud, points=1, dice="5")
    assert bonus(table, maud, USE, points=1) == 3 + 1


def test_what_help_and_rancoeur_bring_are_rulings():
    table = Simulation("orpheus", aide_ajoute_points=False, bonus_aide=3, points_par_rancoeur=3)
    house(table, "horreurs", "wail", attribute="astuce", roll_bonus=1)
    maud = agent(table)
    table.act(USE, agent(table), aide=True, allie=maud, points=2)
    assert bonus(table, maud, USE, rancoeur=2) == 3 + 6 + 3


@pytest.mark.parametrize(("level", "helpers"), [(3, 2), (4, 3), (5, 4)])
def test_a_nexus_gathers_more_helpers_and_does_nothing_else(table, level, helpers):
    maud, nexus = agent(table), agent(table, atouts=atouts(nexus=level))
    table.act("servir_de_nexus", nexus, cible=maud)
    with pytest.raises(Refusal, match="rien d’autre"):
        table.act(USE, nexus, aide=True, allie=maud)
    for _ in range(helpers):
        table.act(USE, agent(table), aide=True, allie=maud)
    with pytest.raises(Refusal, match=f"que {helpers} aides"):
        table.act(USE, agent(table), aide=True, allie=maud)


def test_targets_are_counted_and_a_hidden_one_is_out_of_reach(table):
    house(table, "horreurs", "wail", **SCREAM | {"aim": "plusieurs"})
    maud, two = agent(table), [npc(table, name) for name in ("Un", "Deux")]
    hidden = npc(table, "La Baigneuse", revealed=False)
    assert "Baigneuse" not in str(table.form(USE, maud, points=1))
    with pytest.raises(Refusal, match="plus là"):
        table.act(USE, maud, points=1, cibles=[hidden], dice="9")
    with pytest.raises(Refusal, match="1 cible au plus"):
        table.act(USE, maud, points=1, cibles=two, dice="9")
    table.act(USE, maud, points=2, cibles=two, dice="9")
    assert len(table.prompts("")) == 2


def test_an_abattu_character_pays_volonte_to_wound_with_one(table):
    house(table, "horreurs", "wail", **SCREAM)
    maud = agent(table, letal=3)
    table.act(USE, maud, points=1, blesser=False, dice="9")
    assert table.sheet(maud).volonte_depensee == 0
    table.act(USE, maud, points=1, dice="9")
    assert table.sheet(maud).volonte_depensee == 1


@pytest.mark.parametrize("ending", ["temps", "revenir", "cesser"])
def test_modifiers_grow_by_the_point_and_end(table, ending):
    growth = {"target": "force", "amount": 1, "per_level": True}
    house(table, "horreurs", "wail", modifiers=[growth], most=3)
    maud = agent(table)
    table.act(USE, maud, points=4)
    table.act(USE, maud)
    assert values(table, maud)["force"] == 2 + 3
    if ending == "cesser":
        table.act(USE, maud, cesser=True)
    else:
        table.act(ending, maud if ending == "revenir" else "")
    assert values(table, maud)["force"] == 2


def test_a_congealed_weapon_wounds_an_ethereal_spirit(examples):
    maud, idris = agent(examples, "congeal"), agent(examples, scene={"intangible": True})
    examples.act(USE, maud, points=2)
    examples.act("attaquer", maud, arme="congeal", cibles=[idris], dice="10 5")
    examples.answer(idris, "Opposer")
    assert examples.sheet(idris).vitalite_points == 5 - (2 + 2)


@pytest.mark.parametrize(("id", "dice"), [("flesh_flux", None), ("unearthly_repose", "10 5")])
def test_two_horreurs_cheat_on_looking_human(examples, id, dice):
    maud = agent(examples, id)
    examples.act("se_manifester", maud, points=2)
    assert appearance(examples.scene(maud)).label == "Aspect inhumain"
    examples.act(USE, maud, points=1, dice=dice)
    assert appearance(examples.scene(maud)).label == "Aspect décharné"


@pytest.mark.parametrize("id", ALL)
def test_each_example_is_usable_and_says_that_it_is_unofficial(examples, id):
    maud = agent(examples, id)
    entry = examples.scene(maud).book.get(HORREURS, id)
    assert (len(ALL), entry.origin) == (14, "assumed")
    assert "non officiels" in entry.text
    assert len(set(entry.steps)) == entry.most + 1
    dice = "10 9" if examples.form(USE, maud, points=2).throw else None
    result = examples.act(USE, maud, points=2, blesser=False, dice=dice)
    told = examples.slip(result).text if dice else result.rows[0].summary
    assert f"{entry.steps[2].removesuffix('.')} (supposé)." in told


def test_the_pack_is_off_until_asked_for_and_leaves_with_its_ruling(table):
    maud = agent(table)
    for switch, rolls in (("", False), ("true", True), ("false", False)):
        if switch:
            table.act("regler", reglage="horreurs_exemple", valeur=switch)
        assert (table.form(USE, maud).throw is not None) is rolls


def test_the_gm_edits_an_example_and_keeps_it_without_the_pack(examples):
    maud = agent(examples)
    cells = {"champ.attribute": "Astuce", "champ.skill": "", "champ.roll_bonus": "2"}
    examples.act("maison_ecrire", type="horreurs", id="wail", **cells)
    examples.act("regler", reglage="horreurs_exemple", valeur="false")
    assert bonus(examples, maud, USE, points=2) == 3 + 4


def test_damage_without_a_type_is_refused(table):
    with pytest.raises(Refusal, match="type de dégâts"):
        table.act("maison_ecrire", type="horreurs", id="wail", **{"champ.damage": "2"})


def test_an_undone_horreur_gives_the_help_back(examples):
    maud, idris = agent(examples, "juggernaut"), agent(examples)
    examples.act(USE, idris, aide=True, allie=maud, points=1)
    examples.undo(examples.act(USE, maud, points=1))
    examples.act(USE, maud, points=2)
    assert values(examples, maud)["force"] == 2 + 3


@pytest.mark.parametrize("id", ALL)
def test_whatever_the_dialog_holds_the_entry_undoes_whole(examples, id):
    chance, done = random.Random(id), 0
    maud, _ = agent(examples, id, vitalite_points=99), agent(examples)
    npc(examples, profile="spectre")
    for _ in range(12):
        before = dict(examples.world.records)
        args = filled(examples.form(USE, maud), chance)
        args |= filled(examples.form(USE, maud, **args), chance)
        result = None
        with contextlib.suppress(Refusal):
            result = examples.act(USE, maud, **args)
        if result:
            done += 1
            examples.undo(result)
        assert examples.world.records == before
    assert done


@pytest.mark.parametrize("order", [1, -1])
def test_a_miss_on_several_targets_is_no_botch_unless_it_is_one_for_each(order):
    table = Simulation("orpheus", horreurs_exemple=True)
    id = table.add(projete=True, horreurs=["wail"])
    targets = [npc(table, "Le Noyé", defense=9), npc(table, defense=0)][::order]
    result = table.act("employer_horreur", id, id="wail", points=2, cibles=targets, dice="2")
    assert table.slip(result).headline == "Échec"
