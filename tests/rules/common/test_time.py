import pytest

from rules import engine
from rules.common.time import UNITS
from rules.errors import Refusal
from tests.support.company import FIGHTING, GAMES, add_npc, add_sheet_npc, overheard
from tests.support.simulation import Simulation


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("unit", UNITS)
def test_each_span_previews_then_applies_as_one_entry_that_undoes_whole(game, unit):
    sim = Simulation(game)
    sim.add("Maud"), sim.blank(), add_npc(sim, "Liftier"), add_sheet_npc(sim, "Liftière")
    before, args = dict(sim.world.records), {"unite": unit, "nombre": 2, "xp": 3}
    assert sim.form("temps", **args).preview
    preview = engine.preview(sim.draft(gm=True), engine.Intent("temps", args=args))
    result = sim.act("temps", **args)
    assert [row.summary for row in preview.rows] == [row.summary for row in result.rows]
    assert result.public
    assert "Lifti" not in overheard(result)
    sim.undo(result)
    assert {key: sim.world.records[key] for key in before} == before


@pytest.mark.parametrize("game", ["orpheus", "tenebres"])
def test_a_double_tap_on_the_end_of_a_game_pays_once_and_pays_no_npc(game):
    sim = Simulation(game)
    maud, npc = sim.add("Maud"), add_sheet_npc(sim, "Liftier")
    xp, args = sim.sheet(maud).xp, sim.form("temps").start | {"unite": "seance", "xp": 3}
    assert sim.act("temps", **args).sentence == "Fin de la séance 1 : 3 XP par personnage"
    with pytest.raises(Refusal, match="séance 1 n’est plus"):
        sim.act("temps", **args)
    assert (sim.sheet(maud).xp, sim.sheet(npc).xp, sim.scene().table.seance) == (xp + 3, xp, 2)


@pytest.mark.parametrize("game", FIGHTING)
def test_time_ends_the_fight(game):
    sim = Simulation(game)
    sim.act("combat", qui=[sim.add("Maud")])
    assert sim.act("temps", unite="heures", nombre=2).sentence == "2 heures passent"
    assert sim.scene().table.round == 0


@pytest.mark.parametrize("args", [{"nombre": 0}, {"nombre": 366}, {"unite": "siecle"}, {"xp": -1}])
def test_an_absurd_span_is_refused(args):
    with pytest.raises(Refusal, match=r"Nombre|Durée|XP"):
        Simulation("orpheus").act("temps", **args)
