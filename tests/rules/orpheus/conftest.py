"""The example character: Force 2, Dextérité 2, Endurance 2, Astuce 3, Détermination 3, Calme 3."""

import pytest

from tests.support.simulation import Simulation


@pytest.fixture
def table():
    return Simulation("orpheus")
