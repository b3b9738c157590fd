import pytest

from rules.errors import Refusal
from tests.support.company import GAMES, add_sheet_npc
from tests.support.simulation import Simulation


def test_one_entry_serves_the_ticked_characters_and_undoes_whole():
    sim = Simulation("orpheus")
    party = [sim.add(name) for name in ("Maud", "Idris", "Salomé")]
    result = sim.act("groupe_donner_xp", personnages=party[:2], xp=4)
    assert result.sentence == "Donner des XP : Maud et Idris"
    assert [sim.sheet(id).xp for id in party] == [4, 4, 0]
    assert [(row.title, row.title in row.summary) for row in result.rows] == [
        ("Maud", False),
        ("Idris", False),
    ]
    sim.undo(result)
    assert [sim.sheet(id).xp for id in party] == [0, 0, 0]


def test_a_refusal_names_the_character_in_the_way():
    sim = Simulation("orpheus")
    rich, poor = sim.add("Maud"), sim.add("Idris")
    sim.act("donner_xp", rich, gm=True, xp=5)
    with pytest.raises(Refusal, match=r"^Idris : "):
        sim.act("groupe_donner_xp", personnages=[rich, poor], xp=-2)


def test_an_emptied_list_or_an_npc_is_refused():
    sim = Simulation("orpheus")
    sim.add("Maud")
    with pytest.raises(Refusal, match="Cochez"):
        sim.act("groupe_donner_xp", personnages=[], xp=1)
    with pytest.raises(Refusal, match="plus en jeu"):
        sim.act("groupe_donner_xp", personnages=[add_sheet_npc(sim, "Liftier")], xp=1)


@pytest.mark.parametrize("game", GAMES)
def test_each_group_form_starts_with_the_whole_party(game):
    sim = Simulation(game)
    party = [sim.add("Maud"), sim.add("Idris")]
    labelled = [action for action in sim.game.actions if action.group]
    assert labelled
    for action in labelled:
        form = sim.form(f"groupe_{action.name}")
        assert (form.title, form.start["personnages"]) == (action.group, party)
