"""A definition that is huge, or that asks for much in few words, ends in a message."""

from unittest.mock import patch

import pytest

from rules.checks.checking import faults, game_of
from rules.definitions import files
from rules.errors import Refusal
from tests.support.defined import Defined


def huge(groups, each=(), **blocks):
    """With so many groups of a hundred fields, G0 to Gn."""
    made = [
        {"name": f"G{n}", "fields": [{"name": f"C{n}x{m}"} for m in range(100)], "values": each}
        for n in range(groups)
    ]
    head = {"format": "tablee.game", "version": 1, "name": "Énorme"}
    return files.parse(head | {"groups": made} | blocks)


def test_what_bears_on_each_field_counts_for_each():
    purchases = [{"name": f"Achat {n}", "over": ["G0", "G1"]} for n in range(25)]
    assert files.breadth(huge(2, purchases=purchases[:24])) == 5000
    with pytest.raises(Refusal, match="plus de 5000 calculs"):
        huge(2, purchases=purchases)


@pytest.mark.full
def test_a_check_gives_up_on_sums_of_sums():
    definition = huge(2, [{"name": "Lourd", "formula": "SOMME(G0; SOMME(G1; Valeur))"}])
    assert "s’arrête ici" in faults(game_of(definition))[-1].told(definition)


@pytest.mark.full
def test_chance_stops_on_a_budget_that_it_cannot_spend():
    budgets = [{"name": "Tout", "over": ["G0", "G1", "G2"], "total": 1, "cost": "2 × Points"}]
    table = Defined(huge(3, budgets=budgets))
    id = table.blank()
    scene = table.scene(id)
    with patch.object(scene.dice, "pick", wraps=scene.dice.pick) as tries:
        table.game.complete(scene)
    assert 0 < tries.call_count < 300
