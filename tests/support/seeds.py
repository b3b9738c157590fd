"""How many random evenings a property test plays."""

import os

import pytest

from tests.support.company import GAMES, SHIPPED

EVERY_GAME = [*GAMES, *(pytest.param(id, marks=pytest.mark.full) for id in SHIPPED)]
"""For a slow test. The shipped definitions share one engine, so `--quick` leaves them out."""


def seeds(quick, full):
    """To parametrize with. `--quick` keeps the first ones, and `TABLEE_TEST_SEEDS=N` plays N."""
    total = int(os.environ.get("TABLEE_TEST_SEEDS", full))
    return [
        seed if seed < quick else pytest.param(seed, marks=pytest.mark.full)
        for seed in range(total)
    ]


def evenings(quick, full):
    """The same, as (game, seed) pairs. A shipped definition plays one seed by default."""
    own = range(int(os.environ.get("TABLEE_TEST_SEEDS", 1)))
    slow = [pytest.param(id, seed, marks=pytest.mark.full) for id in SHIPPED for seed in own]
    total = range(int(os.environ.get("TABLEE_TEST_SEEDS", full)))
    return slow + [
        pytest.param(id, seed, marks=() if seed < quick else pytest.mark.full)
        for id in GAMES
        for seed in total
    ]
