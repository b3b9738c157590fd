"""Where the text is silent: each guess is marked, and a table can rule otherwise."""

import pytest

from rules.errors import Refusal
from rules.records import Npc
from tests.support.orpheus import atouts, offers, shown, track, values
from tests.support.simulation import Simulation


def marks(form):
    """The text of every part and option of a form that is not the book's, with its origin."""
    found = [one for part in form.parts for one in (part, *getattr(part, "options", ()))]
    return {
        getattr(one, "text", "") or one.label: one.origin
        for one in found
        if getattr(one, "origin", "text") in ("assumed", "house")
    }


@pytest.mark.parametrize(
    ("fields", "action", "args", "words"),
    [
        ({}, "attaquer", {"arme": "poings"}, "contondants"),
        ({}, "attaquer", {"arme": "lancer"}, "contondants"),
        (shown("poings_marteaux"), "attaquer", {}, "contondants"),
        (shown("bave_acide"), "attaquer", {}, "Défense"),
        ({"equipement": [{"arme": "taser"}]}, "attaquer", {}, "succès"),
        ({}, "subir_attaque", {}, "Esquive"),
        (shown("peau_de_herisson"), "degats", {}, "armure"),
        ({}, "degats", {"type": "aggrave"}, "aggravé"),
        ({}, "voler", {}, "dépasser"),
    ],
)
def test_a_guess_is_marked_where_the_player_meets_it(table, fields, action, args, words):
    ((text, origin),) = marks(table.form(action, table.add(**fields), **args)).items()
    assert words in text
    assert origin == "assumed"


def test_an_attack_that_the_text_settles_bears_no_mark(table):
    assert marks(table.form("attaquer", table.add(equipement=[{"arme": "machette"}]))) == {}


def test_a_table_may_make_bare_hands_lethal():
    table = Simulation("orpheus", degats_sans_arme="letal")
    id = table.add(competences={"bagarre": 2})
    assert marks(table.form("attaquer", id)) == {"Dégâts létaux.": "house"}
    assert table.slip(table.act("attaquer", id, dice="8")).text == "Dégâts : 2 létaux."


@pytest.mark.parametrize(("replaces", "after"), [(True, "XXX...."), (False, "XX.....")])
def test_defense_may_count_before_an_esquive(replaces, after):
    """19 is four successes, or three less Défense 4; 2 + 8 on the Esquive removes one."""
    table = Simulation("orpheus", esquive_remplace=replaces)
    id = table.add()
    table.act("subir_attaque", id, total=19, parade="esquive", dice="2")
    assert track(table, id) == after


def test_a_table_may_forbid_dodging_shots():
    table = Simulation("orpheus", esquive_tirs=False)
    id, npc = table.add(), table.put("tireur", Npc(name="Tireur", profile="vivant"))
    table.act("pnj_attaquer", npc, gm=True, arme_a_feu=True, dice="9")
    assert offers(table, id) == ["Encaisser", "Ajuster les dégâts…"]
    with pytest.raises(Refusal, match="ne s’esquive pas"):
        table.answer(id, "Ajuster les dégâts", parade="esquive")


@pytest.mark.parametrize(
    ("reading", "rafale", "lost"),
    [("succes", "aucune", 1), ("succes", "courte", 2), ("balles", "courte", 3)],
)
def test_the_bullets_of_a_burst_add_up_against_a_spirit(reading, rafale, lost):
    """8 + Dextérité 2 + Tir 2 is two successes, with or without the burst's +1."""
    table = Simulation("orpheus", sources_rafale=reading)
    gun = [{"arme": "petit_pistolet_mitrailleur"}]
    shooter, id = table.add(equipement=gun, competences={"tir": 2}), table.add(projete=True)
    ghost = Npc(name="Écho", profile="esprit", stats={"vitalite": 5}, revealed=True)
    for target, holder in ((id, id), (table.put("echo", ghost), "")):
        table.act("attaquer", shooter, cibles=[target], rafale=rafale, dice="8")
        table.answer(holder, "Encaisser")
    assert table.sheet(id).vitalite_points == 5 - lost
    assert table.world.get(Npc, "echo").stats["vitalite"] == 5 - lost


@pytest.mark.parametrize(("exceeds", "points"), [(True, 7), (False, 5)])
def test_drained_vitalite_may_stop_at_the_niveau(exceeds, points):
    table = Simulation("orpheus", vol_depasse=exceeds)
    id = table.add(atouts=atouts(sangsue=1), vitalite_points=4)
    table.act("sangsue", id, heures=3)
    assert table.sheet(id).vitalite_points == points


def test_a_table_sets_vitesse_and_the_price_of_a_slow_return():
    table = Simulation("orpheus", base_vitesse=3, retour_lent_gratuit=False)
    id = table.add(lament="skimmer", projete=True)
    table.act("revenir", id)
    assert (values(table, id)["vitesse"], track(table, id)) == (2 + 2 + 3, "/......")


def test_a_table_may_ask_for_stakes_unless_faiblesses_pay_everything():
    table = Simulation("orpheus", faiblesse_dispense=False)
    id = table.add()
    table.act("crucible_prendre", id, id="tutelle")
    with pytest.raises(Refusal, match="doit miser 4 XP"):
        table.act("crucible_prendre", id, id="sanctuaire")
    assert "prend Dette" in table.act("crucible_prendre", id, id="dette").sentence


@pytest.mark.parametrize(
    ("spent", "trait", "warned"),
    [(2, "persuasion", True), (3, "persuasion", False), (2, "tir", False)],
)
def test_an_inhuman_look_dooms_social_rolls(table, spent, trait, warned):
    id = table.add(projete=True)
    table.act("se_manifester", id, points=spent)
    texts = [getattr(part, "text", "") for part in table.form("jet", id, trait=trait).parts]
    assert any("échoue d’office" in text for text in texts) == warned


def test_hunger_asks_nothing_of_an_empty_reserve(table):
    id = table.add(vitalite_points=0, **shown("appetit_de_requin"))
    table.act("temps")
    assert offers(table, id) == []


def test_the_slip_marks_a_line_that_is_not_the_books(table):
    atout = {"id": "flair", "name": "Flair", "modifiers": [{"target": "jets", "amount": 1}]}
    copy = {"kind": "atouts", "data": atout | {"origin": "house"}}
    id = table.add()
    table.put(id, table.sheet(id).but(atouts=atouts(flair=1), house=[copy]))
    assert "+ Flair 1 (maison)" in table.slip(table.act("jet", id, dice="5")).lines[0]


@pytest.mark.parametrize(
    ("ruling", "fields", "text"),
    [
        ({"taser_fixe": False}, {"equipement": [{"arme": "taser"}]}, "Dégâts : 3 létaux."),
        ({"degats_sans_arme": "letal"}, shown("poings_marteaux"), "Dégâts : 6 létaux."),
    ],
)
def test_a_table_rules_on_the_taser_and_on_hammer_fists(ruling, fields, text):
    """8 + Force 2 + 2 is two successes."""
    table = Simulation("orpheus", **ruling)
    id = table.add(projete=True, competences={"armes": 2, "bagarre": 2}, **fields)
    assert "house" in marks(table.form("attaquer", id)).values()
    assert table.slip(table.act("attaquer", id, dice="8")).text.startswith(text)


def test_a_table_may_treat_acid_as_a_shot():
    table = Simulation("orpheus", defense_crachats=False)
    id, target = table.add(projete=True, **shown("bave_acide")), table.add()
    table.act("attaquer", id, cibles=[target], dice="2")
    table.answer(target, "Encaisser")
    assert track(table, target) == "X......"


@pytest.mark.parametrize(("covers", "after"), [(True, "*/....."), (False, "*//....")])
def test_an_aggrave_may_take_an_empty_box(covers, after):
    table = Simulation("orpheus", aggrave_recouvre=covers)
    id = table.add(contondant=2)
    table.act("degats", id, type="aggrave")
    assert track(table, id) == after


def test_a_table_sets_what_armour_stops_and_may_confirm_it():
    table = Simulation("orpheus", effet_armure=2, confirmees=["effet_armure"])
    id = table.add(**shown("peau_de_herisson"))
    assert marks(table.form("degats", id)) == {}
    table.act("degats", id, nombre=3)
    assert track(table, id) == "/......"
