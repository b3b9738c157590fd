"""Undoing any entry gives the same evening played without it, or is refused.

The oracle is the engine, run from the start on the remaining steps. It never undoes anything.
"""

import os
from contextlib import contextmanager

import pytest

from rules.changes import Conflict
from tests.support.company import GAMES
from tests.support.evening import Evening, outcome, state
from tests.support.seeds import evenings

SEEDS = range(int(os.environ.get("TABLEE_TEST_SEEDS", "3")))


@contextmanager
def trying(sim):
    kept = dict(sim.world.records), list(sim.events), list(sim.results)
    yield
    sim.world.records, sim.events, sim.results = kept


def without(evening, left_out):
    steps = [step for id, step in evening.steps.items() if id not in left_out]
    return outcome(evening.game, evening.start, steps)


def undo(sim, id):
    """Alone if that is allowed, or else with what is in its way. Returns all that it undid."""
    before = dict(sim.world.records)
    try:
        sim.undo(sim.results[id - 1])
    except Conflict:
        assert sim.world.records == before
        sim.undo(sim.results[id - 1], together=True)
    return {id, *(one.id for one in sim.events if one.undone_with == len(sim.events))}


@pytest.mark.parametrize("game", GAMES)
def test_undoing_one_entry_gives_the_evening_without_it(game):
    alone = tried = 0
    for seed in SEEDS:
        evening = Evening(game, seed)
        for _ in range(18):
            evening.play()
        for id in evening.steps:
            with trying(evening.sim):
                undone = undo(evening.sim, id)
                assert state(evening.sim.world) == without(evening, undone), (seed, id)
            tried += 1
            alone += undone == {id}
    assert alone > tried / 2, "Refusing everything would also pass."


@pytest.mark.parametrize(("game", "seed"), evenings(3, 3))
def test_undos_and_redos_in_the_midst_of_play_keep_that_promise(game, seed):
    evening = Evening(game, 100 + seed)
    sim = evening.sim
    # For each line of the journal that has a button: the steps that its undo puts in or out.
    buttons = {id: {id} for id in evening.steps}
    left_out = set()
    for _ in range(30):
        if evening.random.random() < 0.7 or not buttons:
            id = evening.play()
            buttons[id] = {id}
            continue
        toggled = set()
        for id in undo(sim, evening.random.choice(sorted(buttons)[-8:])):
            toggled ^= buttons.pop(id)
        buttons[len(sim.events)] = toggled
        left_out ^= toggled
        assert state(sim.world) == without(evening, left_out)
