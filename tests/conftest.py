from dataclasses import replace

import pytest
from hypothesis import HealthCheck, settings

from tests.support.party import Party

# WebKit and Firefox are large installs, so their tests only run when their folder is named.
collect_ignore = ["engines"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def party(db):
    """An Orpheus table. `Party(game)` makes one of any game."""
    return Party("orpheus")


@pytest.fixture
def limit(settings):
    """Sets some of the operator's limits: `limit(tables=1)`."""

    def change(**limits):
        settings.LIMITS = replace(settings.LIMITS, **limits)

    return change
