"""However a definition is spoilt, it is refused in French or it plays. It never crashes."""

import copy
import random
from contextlib import suppress

import pytest

from rules import engine, registry
from rules.blocks import layout
from rules.blocks.reader import Reader
from rules.checks.checking import faults, game_of
from rules.definitions import files
from rules.errors import Refusal
from rules.records import Npc
from tests.support.defined import haute_combe
from tests.support.seeds import seeds
from tests.support.simulation import Simulation

STRAYS = (
    *("", "0", "−1", "999999999", "1 / 0", "2,5", '"mot"', "VRAI", "1d6", "100d100", "1d1!", "d("),
    *("Valeur", "Points", "Nom", "Max", "Issue", "Jet", "Cible", "Face", "{Nom}", "10 ^ 11"),
)
KINDS = (
    *("number", "dots", "die", "text", "tick", "choice", "formula", "counter", "clock", "boxes"),
    *("ticks", "slots", "member", "members", "target", "points", "array", "dice"),
)


def cells(data):
    """Every place of the data, as its holder and its key."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from cells(value)


def mutated(definition, source):
    """Mostly with the definition's own words, so that it still parses and goes deep."""
    data = files.dump(definition) | {"id": "essai"}
    for _ in range(source.randint(1, 4)):
        places = [(holder, key) for holder, key in cells(data) if holder is not data]
        holder, key = source.choice(places)
        namesakes = [other[name] for other, name in places if name == key]
        words = [other[name] for other, name in places if name == "name"]
        draw = source.random()
        if draw < 0.2:
            del holder[key]
        elif key == "kind":
            holder[key] = source.choice(KINDS)
        elif draw < 0.5 or not isinstance(holder[key], str | int):
            alike = [one for one in namesakes if type(one) is type(holder[key])]
            holder[key] = copy.deepcopy(source.choice(alike))
        else:
            holder[key] = source.choice(STRAYS if draw < 0.75 else words)
    return files.parse(data)


def play(game, source):
    """As the workshop's trial character does, faults or not."""
    table = Simulation("kane", seed=source.random())
    table.game = game
    id = table.blank()
    with suppress(Refusal):
        table.act("completer", id)
    game.budgets(table.sheet(id), table.scene(id).book)
    game.open_problems(table.sheet(id), table.scene(id).book)
    table.put(id, table.sheet(id).but(stage="play"))
    with suppress(Refusal):
        table.act("pnj_creer", nom="Loup", visible=True)
    subjects = {"sheet": id, "table": "", "npc": next(iter(table.world.all(Npc)), "")}
    for action in game.all_actions:
        if action.name.startswith(("bloc_", "pnj_jet", "pnj_action", "temps", "combat")):
            intent = engine.Intent(action.name, subjects[action.on], {})
            with suppress(Refusal):
                engine.ask(table.draft(gm=True), intent)
            with suppress(Refusal):
                table.perform(intent, gm=True)
    scene = table.scene(id)
    reader, sheet, book = Reader.of(scene), scene.sheet, scene.book
    for draw in (layout.sections, layout.card, layout.table_panel):
        draw(reader)
    for read in (game.derived, game.prices, game.gauges, game.facts, game.subtitle):
        read(sheet, book)
    for subject in filter(None, subjects.values()):
        for read in (game.tactics.moves, game.tactics.vitals, game.tactics.guard):
            read(table.scene(subject))
    game.alerts(scene)


@pytest.mark.parametrize("seed", seeds(1, 2))
@pytest.mark.parametrize("game", ["haute_combe", *registry.shipped_ids()])
def test_a_spoilt_definition_is_refused_or_plays(game, seed):
    original = haute_combe() if game == "haute_combe" else registry.game(game).definition
    source, played = random.Random(f"{game} {seed}"), 0
    while played < 2:
        try:
            definition = mutated(original, source)
        except Refusal as refusal:
            assert "should" not in str(refusal), "pydantic’s English"  # noqa: PT017
            continue
        spoilt = game_of(definition)
        assert all(fault.told(definition) for fault in faults(spoilt))
        play(spoilt, source)
        played += 1
