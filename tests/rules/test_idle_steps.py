"""A variation of zero is refused, rather than journalled as a loss."""

import pytest

from rules.errors import Refusal
from tests.support.simulation import Simulation

STEPPERS = {
    "orpheus": ["vitalite", "volonte", "rancoeur", "beat"],
    "tenebres": ["volonte", "moralite"],
    "kane": ["destin", "blessures", "compter_blessures"],
    "sos": ["richesse", "maitrise", "xp", "usages", "presages"],
}


@pytest.mark.parametrize(
    ("game", "action"), [(game, one) for game, actions in STEPPERS.items() for one in actions]
)
def test_a_variation_of_zero_is_refused(game, action):
    table = Simulation(game)
    id, args = table.add(), {}
    if action == "compter_blessures":
        args = {"nature": "fraiche"}
    elif action == "usages":
        id = table.add(equipement=[{"ref": "vivres", "nom": "Vivres", "usages": 3}])
        args = {"ref": "vivres"}
    elif action == "presages":
        id = ""
    with pytest.raises(Refusal, match="autre que zéro"):
        table.act(action, id, gm=True, de=0, **args)
