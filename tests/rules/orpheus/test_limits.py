import pytest

from rules.errors import Refusal
from rules.state import MAX_ITEMS


def test_full_lists_and_counters_block_neither_time_nor_leaving(table):
    gear = [{"nom": f"Objet {n}"} for n in range(MAX_ITEMS)]
    id = table.add(equipement=gear, beats=99_999)
    with pytest.raises(Refusal, match="retirez"):
        table.act("objet", id, nom="Un de trop")
    table.act("temps", unite="chapitre", xp=1)
    table.act("retraite", id)
    assert (table.scene().table.seance, table.sheet(id).stage) == (2, "retired")
