"""A house modifier counts on every target, and says where it comes from."""

import pytest

from rules.dots.entries import ATTRIBUTS, COMPETENCES
from rules.forms import Checks
from rules.orpheus import situation
from rules.orpheus.crucible.market import effect_line
from rules.orpheus.crucible.state import degree
from rules.orpheus.entries import CRUCIBLE
from rules.records import Fight
from tests.support.orpheus import atouts, bonus, grant, house, npc, offers, tick, track, values
from tests.support.simulation import Simulation

GAME = Simulation("orpheus").game
BOOK = GAME.book()
ATTRIBUTES = [one.id for one in BOOK.all(ATTRIBUTS)]
SKILLS = [one.id for one in BOOK.all(COMPETENCES)]
ROLLS = {
    "jets": {},
    "jets_physiques": {"trait": "sports"},
    "jets_mentaux": {"trait": "science"},
    "jets_sociaux": {"trait": "intimidation"},
    "jets_sociaux_hors_intimidation": {"trait": "empathie"},
    "perception": {"attribut": "astuce", "trait": "calme"},
    "attaques": {"action": "attaquer", "arme": "poings"},
    "attaques_a_distance": {"action": "attaquer", "arme": "lancer"},
    "competences_mentales": {"trait": "science"},
    "blessures": {},
}
for prefix in ("", "jets_"):
    ROLLS |= {prefix + id: {"attribut": id, "trait": "aucun"} for id in ATTRIBUTES}
    ROLLS |= {prefix + id: {"trait": id} for id in SKILLS}
VALUES = ("volonte", "taille", "sante", "defense", "initiative", "vitesse", "armure")
DEGREES = (
    *("ressources", "vitalite_commune", "volonte_commune", "don_volonte"),
    *("pret", "puits", "saignement", "schisme"),
)
HITS = {
    "armure": ({"amount": 2}, "contondant", "//....."),
    "degats_contondant": ({"divisor": 2}, "contondant", "//....."),
    "degats_letal": ({"amount": -1}, "letal", "XXX...."),
    "immunite_contondant": ({"amount": 1}, "contondant", "......."),
    "fragilite": ({"amount": 1}, "contondant", "/////.."),
}
OTHERS = ("vitesse_maximale", "recuperation", "faim", "usage_vitalite", "usage_volonte")
TRAINED = {"competences": dict.fromkeys(SKILLS, 1), "letal": 6}


def gifted(table, modifier, usage="", **fields):
    """A character with the house atout « Don »."""
    house(table, "atouts", "don", modifiers=[modifier], usage=usage)
    id = table.add(**fields)
    return table.put(id, table.sheet(id).but(atouts=atouts(don=1)))


def boxes(form, name):
    (part,) = [one for one in form.parts if isinstance(one, Checks) and one.name == name]
    return [option.value for option in part.options]


def test_every_target_is_tried():
    assert {*ROLLS, *VALUES, *DEGREES, *HITS, *OTHERS} == set(GAME.targets(BOOK))


@pytest.mark.parametrize("when", ["", "De nuit"])
def test_on_rolls(table, when, monkeypatch):
    id = table.add(atouts=[], **TRAINED)
    plain = table.sheet(id)
    bases = {target: bonus(table, id, **args) for target, args in ROLLS.items()}
    for target in ROLLS:
        modifier = {"target": target, "amount": 1, "when": when}
        house(table, "atouts", f"don_{target}", name=f"Don {target}", modifiers=[modifier])
    # A table in memory would otherwise read all these entries again for each value.
    book = table.world.book(GAME)
    monkeypatch.setattr(table.world, "book", lambda game: book)
    for target, args in ROLLS.items():
        table.put(id, plain.but(atouts=[{"id": f"don_{target}"}]))
        ticked = {}
        if when:
            assert bonus(table, id, **args) == bases[target], target
            ticked = {"coches": [tick(table, id, "Don", **args)]}
        assert bonus(table, id, **args, **ticked) == bases[target] + 1, target


@pytest.mark.parametrize("target", VALUES)
def test_on_derived_values(table, target):
    base = values(table, table.add(atouts=[])).get(target, 0)
    for when, total in (("", base + 2), ("De nuit", base)):
        id = gifted(table, {"target": target, "amount": 2, "when": when})
        value = GAME.derived(table.sheet(id), table.scene(id).book)[target]
        assert value.total == total
        assert "Don" in [term.label for term in value.terms + value.conditions]


@pytest.mark.parametrize("when", ["", "De dos"])
@pytest.mark.parametrize("target", HITS)
def test_on_damage(table, target, when):
    change, severity, after = HITS[target]
    id = gifted(table, {"target": target, "when": when} | change)
    ticked = boxes(table.form("degats", id, type=severity), "protections") if when else []
    table.act("degats", id, type=severity, nombre=4, protections=ticked)
    assert track(table, id) == after


@pytest.mark.parametrize("target", DEGREES)
def test_on_the_crucibles_own_effects(table, target):
    house(table, "crucible", "vigie", modifiers=[{"target": target, "amount": 1}])
    grant(table, "vigie")
    assert degree(table.scene(table.add()), target) == 1


def test_on_speed_time_and_uses(table):
    def one(target, **more):
        fields = {"vitalite_points": 1, "volonte_depensee": 3}
        return gifted(table, {"target": target, "amount": 2}, **more, **fields)

    assert values(table, one("vitesse_maximale"))["vitesse"] == 2
    for target, after in (("usage_vitalite", (3, 3)), ("usage_volonte", (1, 1))):
        id = one(target, usage="scene")
        table.act("utiliser_atout", id, id="don")
        assert (table.sheet(id).vitalite_points, table.sheet(id).volonte_depensee) == after
    id = one("recuperation")
    table.act("temps", unite="heures")
    assert table.sheet(id).vitalite_points == 4
    id = gifted(table, {"target": "faim", "amount": 2})
    table.act("temps")
    assert offers(table, id) == ["Perdre 2 Vitalité"]


@pytest.mark.parametrize(
    ("target", "after"),
    [("defense", "XX....."), ("sports", "XX....."), ("dexterite", "XXX....")],
)
def test_a_conditional_defense_is_offered_against_an_attack(table, target, after):
    """Défense 4 makes 17 two successes; 6 or 7 make it one. Dextérité adds 1, up to Astuce."""
    id = gifted(table, {"target": target, "amount": 3, "when": "De nuit"})
    table.act("pnj_attaquer", npc(table, profile="vivant"), gm=True, cible=id, dice="10 2")
    (prompt,) = table.prompts(id).values()
    assert all(offer.ask for offer in prompt.offers)
    ticked = boxes(table.form("subir_attaque", id), "situations")
    result = table.answer(id, "Opposer", situations=ticked)
    assert track(table, id) == after
    assert any("Don +3 (De nuit)" in row.summary for row in result.rows)


def test_a_conditional_defense_doubles_in_an_esquive(table):
    id = gifted(table, {"target": "defense", "amount": 1, "when": "De nuit"})
    args = {"parade": "esquive", "arme_a_feu": True}
    ticked = boxes(table.form("subir_attaque", id, **args), "situations")
    assert bonus(table, id, "subir_attaque", situations=ticked, **args) == 10


@pytest.mark.parametrize("target", ["initiative", "calme"])
def test_a_conditional_initiative_is_offered_as_the_fight_starts(table, target):
    gifted(table, {"target": target, "amount": 2, "when": "De nuit"})
    table.act("combat", options=boxes(table.form("combat"), "options"))
    assert [place.score for place in table.scene().shared(Fight).order] == [7]


def test_the_crucibles_modifiers_count_in_play_or_say_that_they_do_not(table):
    targets = ("defense", "initiative", "presence", "armure", "sante")
    house(table, "crucible", "vigie", modifiers=[{"target": id, "amount": 1} for id in targets])
    id = table.add(atouts=[])
    before = bonus(table, id, attribut="presence")
    grant(table, "vigie")
    table.act("combat")
    assert table.scene().shared(Fight).order[0].score == 6
    assert bonus(table, id, attribut="presence") == before + 1
    assert situation.values(table.scene(id))["defense"].formula.endswith("+ Vigie 1")
    table.act("subir_attaque", id, total=19)
    assert track(table, id) == "X......"
    line = effect_line(table.scene(), table.scene().book.get(CRUCIBLE, "vigie"))
    assert line.endswith("À reporter à la main sur chaque fiche : Santé.")


@pytest.mark.parametrize(
    ("target", "value", "left_out"),
    [
        ("endurance", "sante", "l’effet d’Endurance sur la Santé. Le seuil d’Abattu"),
        ("determination", "volonte", "l’effet de Détermination sur la Volonté."),
        ("calme", "volonte", "l’effet de Calme sur la Volonté."),
    ],
)
def test_the_crucible_names_the_value_that_does_not_follow_an_attribute(
    table, target, value, left_out
):
    house(table, "crucible", "vigie", modifiers=[{"target": target, "amount": 1}])
    id = table.add(atouts=[])
    before = situation.shown_values(table.scene(id))[value].total
    grant(table, "vigie")
    assert situation.shown_values(table.scene(id))[value].total == before
    line = effect_line(table.scene(id), table.scene().book.get(CRUCIBLE, "vigie"))
    assert f"À reporter à la main sur chaque fiche : {left_out}" in line
