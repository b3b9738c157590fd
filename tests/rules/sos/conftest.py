import pytest

from tests.support.simulation import Simulation


@pytest.fixture
def sim():
    return Simulation("sos")


@pytest.fixture
def ysolde(sim):
    """An archer with every stat at 0."""
    gear = [
        {"ref": "arc", "nom": "Arc", "nature": "arme", "portee": "distance", "valeur": 3},
        {"ref": "dague", "nom": "Dague", "nature": "arme", "portee": "contact"},
        {"ref": "fleches", "nom": "Flèches", "nature": "munitions", "usages": 3},
        {"ref": "cuir", "nom": "Cuir", "nature": "armure", "usages": 1, "maximum": 2},
        {"ref": "vivres", "nom": "Vivres", "nature": "rations", "usages": 3},
    ]
    return sim.add(
        "Ysolde",
        archetype="tueur_de_monstre",
        caracteristiques={},
        actions=[],
        dettes=[],
        equipement=gear,
    )


@pytest.fixture
def aubin(sim, ysolde):
    """The example: Combativité −1, Entregent +1, Éveil +2, Sang-froid +1; owes Ysolde +2."""
    return sim.add()
