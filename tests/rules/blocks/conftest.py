import pytest

from tests.support.defined import Defined, haute_combe


@pytest.fixture
def table():
    return Defined(haute_combe())


@pytest.fixture
def maelle(table):
    """Souffle 3 + 3 × 2 + 2 = 11, and Esquive 5 + 2 = 7."""
    traits = {"vigueur": 3, "adresse": 2, "sang_froid": 3, "pistage": 2, "escalade": 1}
    return table.hero(metier="Passeur", rows=[("armes", "Piolet")], **traits)
