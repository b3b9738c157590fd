"""A house modifier counts on each target of Kane, Teocali and Monde des Ténèbres, or is offered."""

import pytest

from rules.dots.entries import ATTRIBUTS, COMPETENCES
from rules.tenebres import defence, derived, health
from tests.rules.tenebres.test_house import house
from tests.support.readings import totals
from tests.support.simulation import Simulation

ABILITIES = {
    *("defense_haute", "esquive_bagarre", "esquive_armes_blanches", "esquive_tenace", "finesse"),
    *("holistique", "inspiration", "rang_libre", "serenite"),
}


def targets(game):
    sim = Simulation(game)
    return list(sim.game.targets(sim.scene().book))


def holder(sim, modifiers, letal=8):
    if sim.game.id != "tenebres":
        field = {"kane": "avantages_libres", "teocali": "graces_libres"}[sim.game.id]
        return sim.add(**{field: [{"name": "Don", "modifiers": modifiers}]})
    house(sim, "atouts", "don", modifiers=modifiers)
    id = sim.add(attributs={one.id: 5 for one in sim.game.catalogue.all(ATTRIBUTS)}, letal=letal)
    return sim.put(id, sim.sheet(id).but(atouts=[{"id": "don"}]))


def card_of(sim, target):
    """The action and the arguments of a roll card on which the target counts, if there is one."""
    if sim.game.id == "kane":
        cards = {"mains_nues": {"valeur": "attaque", "mains_nues": True}, "tests": {}}
        cards["prouesse"] = {"prouesse": True}
        return None if target == "destin" else ("test", cards.get(target, {"valeur": target}))
    if sim.game.id == "teocali":
        field = "aspect" if target in ("corps", "sens", "ame", "respect") else "acquis"
        cards = {"tests": ("test", {}), "initiative": None}
        return cards.get(target, ("test", {field: target}))
    cards = {
        one.id: ("jet", {"attribut": one.id, "second": "aucun"})
        for one in sim.game.catalogue.all(ATTRIBUTS)
    }
    for one in sim.game.catalogue.all(COMPETENCES):
        cards[one.id] = cards[f"jets_{one.group}"] = ("jet", {"second": one.id})
    cards |= {"jets": ("jet", {}), "blessures": ("jet", {}), "attaque": ("attaquer", {})}
    cards |= {"main_faible": ("attaquer", {"main_faible": True, "circonstances": 5})}
    cards |= {"degenerescence": ("pecher", {}), "initiative": ("jet_initiative", {})}
    cards["perception"] = ("jet", {"attribut": "astuce", "second": "calme"})
    return cards.get(target)


def size(form):
    """« 2d6 ≤ 9 », « d10 + 9 », « 9d6 » and « 9 dés » all give 9."""
    words = form.throw.formula.split()
    return int(words[-1] if len(words) == 3 else words[0].removesuffix("d6"))


def reading(sim, id, target, ticked=False):
    card = card_of(sim, target)
    if card:
        form = sim.form(card[0], id, **card[1])
        for part in form.parts if ticked else ():
            if part.widget == "checks":
                keys = [one.value for one in part.options if one.label == "Don"]
                form = sim.form(card[0], id, **card[1], **{part.name: keys})
        return size(form)
    sheet, book = sim.sheet(id), sim.scene(id).book
    if target.startswith("armure"):
        met = derived.effects(sheet, book) if ticked else ()
        return defence.armour(sheet, book, damage="contondant", met=met).total
    return totals(sim, id)[target]


@pytest.mark.parametrize("game", ["kane", "teocali", "tenebres"])
def test_a_modifier_adds_to_its_target_and_a_conditional_one_is_offered_or_named(game):
    sim = Simulation(game, **({"acquis_suggeres": True} if game == "teocali" else {}))
    for target in sorted({*targets(game)} - ABILITIES - {"apnee", "guerison"}):
        # More Santé would also ease the penalty that `blessures` needs.
        letal = 8 if target == "blessures" else 0
        bare = reading(sim, holder(sim, [], letal), target)
        bonus = {"target": target, "amount": 1}
        assert reading(sim, holder(sim, [bonus], letal), target) == bare + 1, target
        id = holder(sim, [bonus | {"when": "de nuit"}], letal)
        assert reading(sim, id, target) == bare, target
        if card_of(sim, target) or target.startswith("armure"):
            assert reading(sim, id, target, ticked=True) == bare + 1, target
        else:
            value = sim.game.derived(sim.sheet(id), sim.scene(id).book)[target]
            assert "Don +1 (de nuit)" in value.sources, target


@pytest.mark.parametrize(
    ("game", "target", "halved"),
    [("kane", "tests", 3), ("teocali", "tests", 3), ("tenebres", "jets", 4)],
)
@pytest.mark.parametrize("when", ["", "de nuit"])
def test_a_divisor_halves_a_roll(game, target, halved, when):
    # Force 7; Corps 5 + Combattre 2; two attributes at 5, less 1 for wounds.
    sim = Simulation(game)
    id = holder(sim, [{"target": target, "divisor": 2, "when": when}])
    assert reading(sim, id, target, ticked=True) == halved


def test_the_other_targets_of_tenebres():
    sim = Simulation("tenebres")
    modifiers = [{"target": one, "amount": 1} for one in (*ABILITIES, "apnee")]
    modifiers += [
        {"target": "guerison", "divisor": n, "when": w} for n, w in ((2, ""), (3, "au lit"))
    ]
    scene = sim.scene(holder(sim, modifiers))
    sheet, book = scene.sheet, scene.book
    assert all(derived.able(sheet, book, one) for one in ABILITIES)
    assert derived.breath(sheet, book).startswith("15 min")
    assert (
        health.next_healing(sheet, book) == "1 létal guérit dans 1 jour · Don ÷2 · Don ÷3 (au lit)"
    )
