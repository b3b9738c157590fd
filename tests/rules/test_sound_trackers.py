"""Kane, Teocali and Monde des Ténèbres: steppers, impossible states and limits."""

import contextlib
import random

import pytest

from rules.catalogue import HouseEntry
from rules.errors import Refusal
from rules.forms import Checks, Choice, Number, Toggle
from rules.npcs import stats_of
from rules.records import House, Npc
from tests.support.readings import new_npc
from tests.support.simulation import Simulation

GAMES = ("kane", "teocali", "tenebres")
WORN = {"pertes": {"corps": 2, "sens": 1, "ame": 3, "respect": 1}, "oa": 5, "oa_depense": 2}


@pytest.mark.parametrize(
    ("game", "fields", "action", "args"),
    [
        ("kane", {"blessures": 2, "convalescence": 3}, "blessures", {}),
        ("kane", {"blessures": 1, "blessures_fraiches": 2, "sonne": 1}, "blessures", {}),
        ("kane", {"fureur": True}, "blessures", {}),
        ("kane", {"destin_depense": 2}, "destin", {}),
        *(("teocali", WORN, "aspect", {"id": id}) for id in WORN["pertes"]),
        ("teocali", WORN, "oa", {}),
        ("tenebres", {"volonte_depensee": 3}, "volonte", {}),
        ("tenebres", {"derangements": [{"id": "phobie", "moralite": 7}]}, "moralite", {}),
    ],
)
def test_plus_then_minus_gives_the_same_sheet(game, fields, action, args):
    sim = Simulation(game)
    id = sim.add(**fields)
    before = sim.sheet(id)
    sim.act(action, id, gm=True, de=1, **args)
    assert sim.sheet(id) != before
    sim.act(action, id, gm=True, de=-1, **args)
    assert (sim.sheet(id), sim.prompts(id)) == (before, {})


@pytest.mark.parametrize("game", GAMES)
def test_plus_then_minus_gives_the_same_npc(game):
    sim = Simulation(game)
    for profile in sim.game.npc_profiles:
        worn = {stat.id: 2 for stat in profile.stats if stat.tracker}
        id = new_npc(sim, profile.id, profile.label, **worn)
        before = sim.world.get(Npc, id)
        for stat in stats_of(before, [profile]):
            for step in (1, -1):
                sim.act("pnj_compteur", id, gm=True, valeur=stat.id, de=step)
            assert sim.world.get(Npc, id) == before


@pytest.mark.parametrize(
    ("game", "fields", "mended"),
    [
        ("kane", {"destin_depense": 5}, {"destin_depense": 3}),
        ("kane", {"convalescence": 4}, {"convalescence": 0}),
        ("kane", {"mort": True, "hors_de_combat": True}, {"hors_de_combat": False}),
        ("teocali", {"crises": ["corps", "ame"], "pertes": {"ame": 4}}, {"crises": ("ame",)}),
        ("tenebres", {"contondant": 7, "letal": 4}, {"contondant": 3, "letal": 4}),
        ("tenebres", {"contondant": 1, "letal": 8}, {"contondant": 0, "letal": 7}),
        ("tenebres", {"volonte_depensee": 6}, {"volonte_depensee": 4}),
    ],
)
def test_an_impossible_sheet_imports_is_flagged_and_can_be_mended(game, fields, mended):
    sim = Simulation(game)
    scene = sim.scene(sim.add(**fields))
    (anomaly,) = sim.game.anomalies(scene.sheet, scene.book)
    sheet = scene.sheet.but(**anomaly.mended)
    assert {name: getattr(sheet, name) for name in mended} == mended
    assert sim.game.anomalies(sheet, scene.book) == []


def test_an_overflowing_figurant_is_flagged_and_steps_back():
    sim = Simulation("tenebres")
    id = sim.put("brute", Npc(name="Brute", profile="figurant", stats={"sante": 7, "letal": 9}))
    assert sim.game.npc_anomalies(sim.scene(id).npc)[0].mended["letal"] == 7
    for _ in range(2):
        sim.act("pnj_compteur", id, gm=True, valeur="letal", de=-1)
    assert sim.game.npc_anomalies(sim.scene(id).npc) == []


def test_wounds_that_outlast_a_refunded_box_are_no_anomaly():
    sim = Simulation("tenebres")
    id = sim.add()
    sim.act("donner_xp", id, gm=True, xp=15)
    sim.act("acheter", id, cle="attributs.vigueur")
    sim.act("blesser", id, nombre=8)
    sim.act("rembourser", id, gm=True, ligne=sim.sheet(id).historique[-1].ref)
    assert sim.game.anomalies(sim.sheet(id), sim.scene(id).book) == []


def filled(form, chance):
    args = {}
    for part in form.parts:
        if isinstance(part, Choice) and part.options:
            args[part.name] = chance.choice(part.options).value
        elif isinstance(part, Checks):
            args[part.name] = [one.value for one in part.options if chance.random() < 0.5]
        elif isinstance(part, Toggle):
            args[part.name] = chance.random() < 0.3
        elif isinstance(part, Number):
            args[part.name] = chance.randint(max(part.low, -2), max(part.low, min(part.high, 3)))
    return args


def play(sim, chance, rounds):
    """Yield the name of each random action that goes through. Anything but a refusal is a bug."""
    subjects = {"sheet": [sim.add(), sim.add("Idris")], "table": [""]}
    subjects["npc"] = [new_npc(sim, one.id, one.label) for one in sim.game.npc_profiles]
    actions = [one for one in sim.game.actions if one.who != "offer" and one.stage != "creation"]
    actions += [sim.game.all_actions[name] for name in ("temps", "pnj_modifier")]
    for action in chance.sample(actions * rounds, len(actions) * rounds):
        id = chance.choice(subjects[action.on])
        with contextlib.suppress(Refusal):
            args = filled(sim.form(action.name, id, gm=True), chance) if action.form else {}
            if "de" in action.args.model_fields:
                args["de"] = chance.choice((-2, -1, 1))
            sim.act(action.name, id, gm=True, **args)
            yield action.name
        for subject in ("", *subjects["sheet"]):
            labels = [
                one.label for prompt in sim.prompts(subject).values() for one in prompt.offers
            ]
            if labels and chance.random() < 0.5:
                with contextlib.suppress(Refusal):
                    sim.answer(subject, chance.choice(labels), gm=True)
                    yield "answer"


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
def test_legal_play_raises_no_alarm(game, seed):
    sim, done = Simulation(game, seed=seed), set()
    for name in play(sim, random.Random(seed), rounds=3):
        done.add(name)
        for one in sim.scene().everyone():
            assert sim.game.anomalies(one.sheet, one.book) == [], name
        for npc in sim.world.all(Npc).values():
            assert sim.game.npc_anomalies(npc) == [], name
    assert len(done) >= 8


@pytest.mark.parametrize("game", GAMES)
def test_dialogs_survive_a_kind_that_is_wholly_hidden(game):
    for kind in Simulation(game).game.kinds:
        if not kind.house:
            continue
        sim = Simulation(game)
        for entry in sim.game.catalogue.all(kind):
            hidden = HouseEntry(kind=kind.id, data=entry.dump() | {"hidden": True})
            sim.put(entry.id, House(entry=hidden))
        assert not sim.scene().book.all(kind)
        id, opened = sim.add(), []
        for action in sim.game.actions:
            if action.form and action.on == "sheet" and action.who != "offer":
                with contextlib.suppress(Refusal):
                    opened.append(sim.form(action.name, id, gm=True))
        assert opened


@pytest.mark.parametrize("game", ["kane", "teocali"])
def test_a_full_history_says_so_and_lets_time_pass(game):
    sim = Simulation(game)
    id = sim.add(historique=[{"changement": "Une progression"}] * 500)
    action, what = {"kane": ("progresser", "force"), "teocali": ("apprendre", "combattre")}[game]
    with pytest.raises(Refusal, match="est plein"):
        sim.act(action, id, id=what)
    assert sim.act("temps", unite="chapitre").public


@pytest.mark.parametrize(
    ("game", "fields"),
    [
        (
            "kane",
            {"traits": {"force": 14}, "destin_accorde": 1, "avantages_libres": [{"name": "X"}]},
        ),
        ("teocali", {"aspects": {"corps": 12}, "acquis": {"combattre": 7}}),
        ("tenebres", {"vertu": "", "vice": "", "moralite": 3}),
    ],
)
def test_every_problem_has_a_code(game, fields):
    sim = Simulation(game, **({"avantages_libres": False} if game == "kane" else {}))
    scene = sim.scene(sim.add(stage="creation", **fields))
    problems = sim.game.problems(scene.sheet, scene.book)
    assert len({one.key for one in problems}) == len(problems) >= 2
    assert all(one.code and one.code.isascii() for one in problems)
