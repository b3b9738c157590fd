"""A flag that a lowered maximum can raise says so."""

import pytest

from tests.support.simulation import Simulation


@pytest.mark.parametrize(
    ("game", "value", "action", "args"),
    [
        ("tenebres", "sante", "blesser", {"nombre": 12}),
        ("tenebres", "volonte", "volonte", {"de": -12}),
        ("kane", "destin", "destin", {"de": -12}),
    ],
)
def test_a_removed_override_is_named_as_a_possible_cause(game, value, action, args):
    table = Simulation(game)
    id = table.add()
    table.act("ajuster", id, gm=True, valeur=value, total=15)
    table.act(action, id, **args)
    table.act("ajuster", id, gm=True, valeur=value, manuel=False)
    [found] = table.game.anomalies(table.sheet(id), table.scene(id).book)
    assert "ajustement retiré" in found.message
    assert "ce n’est pas une erreur" in found.message
