import pytest

from tests.support.simulation import Simulation


@pytest.fixture
def table():
    return Simulation("tenebres")


@pytest.fixture
def noe(table):
    """Astuce 4, Dextérité 3, every other attribute 2; Santé 7, Volonté 4, Défense 3."""
    return table.add()
