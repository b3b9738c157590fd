import pytest
from hypothesis import HealthCheck, settings

from tests.support.party import Party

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
