"""Random play: no crash, no impossible sheet, and no Richesse or XP from nothing."""

import random
from contextlib import suppress

import pytest

from rules import engine
from rules.errors import Refusal
from rules.forms import Checks, Choice, Number, Text, Toggle
from rules.records import Npc
from rules.rolls import Prompt, Roll
from rules.sos.entries import ARTICLES, KINDS
from rules.sos.game import GAME
from rules.sos.rolls import MISS, Attempt
from tests.support.simulation import Simulation

GEAR = [
    {"nom": "Arc", "nature": "arme", "portee": "distance", "valeur": 5},
    {"nom": "Fioles", "usages": 1, "valeur": 4},
    {"nom": "Cuir", "nature": "armure", "usages": 1, "maximum": 2, "valeur": 2},
    {"nom": "Écu", "nature": "armure", "usages": 1, "maximum": 2},
    {"nom": "Stock", "nature": "stock", "usages": 5},
]


def filled(form, chance):
    args = {}
    for part in form.parts:
        if isinstance(part, Choice) and part.options:
            args[part.name] = chance.choice(part.options).value
        elif isinstance(part, Checks) and part.options:
            args[part.name] = [chance.choice(part.options).value]
        elif isinstance(part, Toggle):
            args[part.name] = chance.random() < 0.7
        elif isinstance(part, Number):
            args[part.name] = chance.randint(max(part.low, -1), min(part.high, 2))
        elif isinstance(part, Text):
            args[part.name] = "Un mot"
    return args


def attempt(sim, chance, action, subject, prompt="", offer=0, **args):
    """Fill in the form twice over, as one choice may bring up another, and send it as the GM."""
    with suppress(Refusal):
        for _ in range(2 if GAME.all_actions[action].form else 0):
            intent = engine.Intent(action, subject, args, prompt, offer)
            args = filled(engine.ask(sim.draft(gm=True), intent)[0], chance) | args
        intent = engine.Intent(action, subject, args, prompt, offer)
        return sim._keep(engine.run(sim.draft(gm=True), intent))
    return None


def evening(seed):
    sim = Simulation("sos", seed=seed, livrets_exemple=True)
    fields = {"equipement": GEAR, "actions": ["soigneur", "rempart"], "richesse": 6}
    return sim, [sim.add(name, **fields) for name in ("Aubin", "Ysolde", "Perrine")]


def worth(sheet):
    return sheet.richesse + sum(one.valeur for one in sheet.equipement)


@pytest.mark.parametrize("seed", range(3))
def test_trading_and_helping_create_nothing(seed):
    (sim, ids), chance, lifts = evening(seed), random.Random(seed), 0
    articles = [one.id for one in GAME.book().all(ARTICLES)]
    start = {id: worth(sim.sheet(id)) for id in ids}
    for _ in range(120):
        id, prompts = chance.choice(ids), sim.world.all(Prompt)
        waiting = [(key, one) for key, one in prompts.items() if one.offers and not one.dismissed]
        step = chance.choice(["acheter", "lancer", "troquer", "aider", "aider", "answer", "answer"])
        if step == "answer" and waiting:
            key, prompt = chance.choice(waiting)
            index = chance.randrange(len(prompt.offers))
            attempt(sim, chance, prompt.offers[index].action, prompt.character, key, index)
        elif step == "acheter":
            attempt(sim, chance, step, id, article=chance.choice(articles))
        elif step == "troquer":
            with suppress(Refusal):
                sim.act("lancer", id, action="troquer")
        elif step != "answer":
            attempt(sim, chance, step, id)
        made = [(one.character, Attempt.parse(one.data)) for one in sim.world.all(Roll).values()]
        lifts = sum(len(one.aids) for _, one in made)
        for id in ids:
            sheet = sim.sheet(id)
            misses = [who for who, one in made if one.tier == MISS and not one.hired]
            assert sheet.xp == misses.count(id)
            assert worth(sheet) <= start[id]
            assert GAME.anomalies(sheet, sim.scene(id).book) == []
    assert lifts >= 3


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind.house], ids=lambda kind: kind.id)
def test_every_dialog_draws_or_refuses_with_a_whole_kind_hidden(kind):
    (sim, ids), chance = evening(0), random.Random(0)
    draft = sim.blank()
    entries = [
        {"kind": kind.id, "data": one.but(hidden=True).dump()} for one in sim.scene().book.all(kind)
    ]
    sim.act("maison_importer", entrees=entries)
    assert sim.scene().book.all(kind) == []
    done = [
        attempt(sim, chance, action.name, subject)
        for action in GAME.actions
        for subject in {"sheet": [ids[0], draft], "table": [""], "npc": []}[action.on]
    ]
    assert sum(one is not None for one in done) >= 12


def test_plus_then_minus_gives_back_the_same_sheet():
    sim, (id, *_) = evening(0)
    sim.act("xp", id, de=6)
    npc = sim.put(
        "garde", Npc(name="Garde", profile="humanoide", stats={"afflictions": 1, "armure": 0})
    )
    sim.act("presages", de=1)
    taps = [(name, id, {}) for name in ("richesse", "maitrise", "xp")] + [("presages", "", {})]
    taps += [("usages", id, {"ref": one.ref}) for one in sim.sheet(id).equipement if one.counted]
    taps += [("pnj_compteur", npc, {"valeur": stat}) for stat in ("afflictions", "armure")]
    for action, subject, args in taps:
        before = dict(sim.world.records)
        for step in (1, -1):
            sim.act(action, subject, gm=True, de=step, **args)
        assert sim.world.records == before


def test_full_lists_block_neither_a_search_nor_the_end_of_a_seance():
    sim = Simulation("sos")
    id = sim.add(
        fouilles=[{"lieu": f"Cave {rank}"} for rank in range(500)],
        dettes=[{"envers": f"Créancier {rank}"} for rank in range(500)],
    )
    sim.act("lancer", id, action="fouiller_alentour", lieu="Nef", dice="4 4")
    sim.act("temps", unite="seance")
    assert (sim.sheet(id).fouilles[-1].lieu, sim.scene().table.seance) == ("Nef", 2)
