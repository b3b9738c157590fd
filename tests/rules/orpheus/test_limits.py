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


@pytest.mark.parametrize("unit", ["scene", "heures", "nuit", "jours", "seance", "chapitre"])
def test_a_full_count_of_beats_stops_no_time_and_names_its_character(table, unit):
    id, other = table.add("Maud", beats=99_999, aspirations=["Fuir"]), table.add(beats=0)
    table.act("temps", unite=unit)
    earned = int(unit in ("seance", "chapitre"))
    assert (table.sheet(id).beats, table.sheet(other).beats) == (99_999, earned)
    for action in ("beat", "aspiration"):
        with pytest.raises(Refusal, match="Le compteur de Beats de Maud est plein"):
            table.act(action, id)
