import pytest

from tests.support.discord import standing_in


@pytest.fixture
def discord(settings):
    with standing_in(settings) as stand_in:
        yield stand_in
