"""Dialogs and time on a table that hides everything, and on a sheet whose lists are full."""

import contextlib

import pytest

from rules.errors import Refusal
from rules.orpheus.entries import KINDS
from rules.state import MAX_ITEMS
from tests.support.orpheus import earned, grant, house


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind.house], ids=lambda kind: kind.id)
def test_every_dialog_draws_or_refuses_with_a_whole_kind_hidden(table, kind):
    id = table.add(rancoeur_total=60, historique=earned(9))
    table.add()
    grant(table, "vies_partagees")
    for entry in table.scene().book.all(kind):
        house(table, kind.id, **entry.dump() | {"hidden": True})
    assert not table.scene().book.all(kind)
    drawn = 0
    for action in table.game.actions:
        if action.form and action.on == "sheet":
            with contextlib.suppress(Refusal):
                table.form(action.name, id, gm=True)
                drawn += 1
                table.act(action.name, id, gm=True)
    assert drawn >= 15


def test_full_lists_and_counters_block_neither_time_nor_leaving(table):
    gear = [{"nom": f"Objet {n}"} for n in range(MAX_ITEMS)]
    id = table.add(equipement=gear, beats=99_999)
    with pytest.raises(Refusal, match="retirez"):
        table.act("objet", id, nom="Un de trop")
    table.act("temps", unite="chapitre", xp=1)
    table.act("retraite", id)
    assert (table.scene().table.seance, table.sheet(id).stage) == (2, "retired")
