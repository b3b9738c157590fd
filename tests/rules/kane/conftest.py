import pytest

from tests.support.simulation import Simulation


@pytest.fixture
def sim():
    return Simulation("kane")


@pytest.fixture
def hero(sim):
    """Force 7, Adresse 10, Instinct 9, Volonté 8: Rapidité 10, Endurance 8, Attaque 9."""
    return sim.add()
