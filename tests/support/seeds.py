"""How many random evenings a property test plays."""

import os

import pytest


def seeds(quick, full):
    """To parametrize with. `--quick` keeps the first ones, and `TABLEE_TEST_SEEDS=N` plays N."""
    total = int(os.environ.get("TABLEE_TEST_SEEDS", full))
    return [
        seed if seed < quick else pytest.param(seed, marks=pytest.mark.full)
        for seed in range(total)
    ]
