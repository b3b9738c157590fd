"""Checking only the prompts that an action bears on gives the same evening as checking them all."""

import os

import pytest

from rules import waiting
from tests.support.company import GAMES
from tests.support.evening import Evening, outcome, state

SEEDS = range(int(os.environ.get("TABLEE_TEST_SEEDS", "3")))


@pytest.mark.parametrize("game", GAMES)
def test_no_prompt_of_another_sheet_is_missed(monkeypatch, game):
    for seed in SEEDS:
        evening = Evening(game, seed)
        for _ in range(40):
            evening.play()
        with monkeypatch.context() as patch:
            patch.setattr(waiting, "_stays_on_its_sheet", lambda old, new: False)
            expected = outcome(evening.game, evening.start, evening.steps.values())
        assert state(evening.sim.world) == expected, seed
