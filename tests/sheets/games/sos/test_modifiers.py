"""A house modifier counts on its move, and is named wherever that move's figure shows."""

import re

import pytest

from rules.sos.game import GAME
from tests.support.files import pdf_text
from tests.support.party import client_of, text_of
from tests.support.simulation import Simulation

TARGETS = GAME.targets(GAME.book())


def talent(targets, archetype="medecin_de_la_peste"):
    modifiers = [
        {"target": target, "amount": amount, "when": when}
        for target in targets
        for amount, when in ((1, ""), (2, "sous la lune"))
    ]
    data = {"id": "aura", "name": "Aura", "archetype": archetype, "modifiers": modifiers}
    return [{"kind": "actions", "data": data}]


@pytest.mark.parametrize("target", TARGETS)
def test_it_counts_on_the_roll_and_in_the_comparison(target):
    sim = Simulation("sos")
    id, friend = sim.add(caracteristiques={}, dettes=[]), sim.add("Ysolde")
    sim.act("maison_importer", entrees=talent([target]))
    sim.act("prendre_action", id, gm=True, id="aura")
    sim.act("lancer", friend, dice="1 1")
    action, args = ("aider", {}) if target == "aider_un_allie" else ("lancer", {"action": target})
    staked = target == "faire_courir_le_bruit"
    form = sim.form(action, id, **args)
    (box,) = next(part for part in form.parts if part.widget == "checks").options
    assert (form.throw.formula, box.hint) == (f"2d6 + {1 + staked}", "sous la lune")
    rolled = sim.act(action, id, conditions=[box.value], dice="1 1", **args)
    assert sim.slip(rolled).sum.endswith(f"= {5 + staked}")
    assert GAME.facts(sim.sheet(id), sim.scene(id).book)[target].value == 1


def test_it_shows_on_every_page_and_on_paper(party):
    hero = party.add(party.player, "Mahaut", caracteristiques={})
    party.act("maison_importer", entrees=talent(TARGETS))
    party.act("prendre_action", hero, by=party.gm, id="aura")
    gm, url = client_of(party.gm), hero.get_absolute_url()
    for address in (url, f"{url}fiche/", party.url):
        page = text_of(gm.get(address))
        assert page.count("Aura (maison) +1") == len(TARGETS)
        assert page.count("Aura (maison) +2 sous la lune") == len(TARGETS)
    assert text_of(gm.get(f"{party.url}comparer/")).count("Aura +2 (sous la lune)") >= len(TARGETS)
    assert len(re.findall(r'sos-die">\+1<', text_of(gm.get(url)))) == len(TARGETS)
    assert pdf_text(gm.get(f"{url}fiche.pdf").content).count("Aura(maison)+1") == len(TARGETS)


def test_a_basic_moves_modifier_counts_for_everybody_and_a_divisor_divides():
    sim = Simulation("sos")
    id = sim.add()
    (entry,) = talent([], archetype="")
    entry["data"]["modifiers"] = [{"target": "monter_la_garde", "divisor": 2}]
    sim.act("maison_importer", entrees=[entry])
    assert sim.form("lancer", id, action="monter_la_garde").throw.formula == "2d6 + 1"
