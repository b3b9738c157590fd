import pytest

from tests.support.simulation import Simulation


@pytest.fixture
def sim():
    return Simulation("teocali")


@pytest.fixture
def hero(sim):
    """Corps 5, Sens 6, Âme 4, Respect 3; Combattre 2, Invoquer 3, Se déplacer 2."""
    return sim.add()
