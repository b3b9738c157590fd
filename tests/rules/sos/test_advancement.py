import pytest

from rules.errors import Refusal
from rules.sos.game import GAME
from tests.support.simulation import Simulation

FOUR = ["soigneur", "ouvrir_le_corps", "cordial", "quarantaine"]


@pytest.fixture
def sim():
    return Simulation("sos", livrets_exemple=True)


def test_an_advance_needs_seven_xp_and_undoes_whole(sim):
    id = sim.add(xp=6)
    with pytest.raises(Refusal, match="il manque 1 XP"):
        sim.act("apprendre", id, action="cordial")
    sim.act("xp", id, de=1)
    taken = sim.act("apprendre", id, action="cordial")
    assert (sim.sheet(id).advances, sim.sheet(id).actions) == (0, ("soigneur", "cordial"))
    with pytest.raises(Refusal, match="il ne reste que 0"):
        sim.act("xp", id, de=-1)
    sim.undo(taken)
    assert (sim.sheet(id).advances, sim.sheet(id).actions) == (1, ("soigneur",))


@pytest.mark.parametrize(
    ("action", "args"),
    [
        ("apprendre", {"action": "pister"}),
        ("apprendre_saisie", {"nom": "Ruse", "emprunt": True}),
        ("augmenter", {"action": "menacer", "condition": "de nuit"}),
    ],
)
def test_the_gate_of_four_actions(sim, action, args):
    with pytest.raises(Refusal, match="d’abord 4 actions"):
        sim.act(action, sim.add(xp=7, actions=FOUR[:3]), **args)
    sim.act(action, id := sim.add(xp=7, actions=FOUR), **args)
    assert (sim.sheet(id).advances, GAME.problems(sim.sheet(id), sim.scene(id).book)) == (0, [])


def test_one_increase_and_three_borrowed_actions(sim):
    id = sim.add(xp=70, actions=FOUR)
    sim.act("augmenter", id, action="menacer", condition="de nuit")
    with pytest.raises(Refusal, match="1 augmentation au plus"):
        sim.act("augmenter", id, action="troquer", condition="de nuit")
    for move in ("pister", "bannir", "rempart"):
        sim.act("apprendre", id, action=move)
    with pytest.raises(Refusal, match="3 actions d’un autre livret au plus"):
        sim.act("apprendre", id, action="trophee")
    sim.act("apprendre", id, action="le_masque")
    assert sim.sheet(id).advances == 5


def test_the_cap_is_per_move_and_condition_and_spares_passing_bonuses(sim):
    id = sim.add(xp=21, actions=FOUR)  # Éveil +2.
    sim.act("apprendre", id, action="flairer_le_soufre")
    with pytest.raises(Refusal, match=r"monte à \+4"):
        sim.act("augmenter", id, action="percer_un_mystere", condition="Devant un maléfice")
    sim.act("augmenter", id, action="percer_un_mystere", condition="de nuit")

    def formula(*ticked):
        return sim.form("lancer", id, action="percer_un_mystere", conditions=ticked).throw.formula

    both = ("flairer_le_soufre_0", sim.sheet(id).augmentations[0].ref)
    assert [formula(), formula(both[0]), formula(*both)] == ["2d6 + 2", "2d6 + 3", "2d6 + 3"]
    sim.act("bonus", id)
    assert formula(*both) == "2d6 + 4"


def test_a_borrowed_action_cannot_pass_the_cap(sim):
    id = sim.add(xp=7, actions=FOUR, caracteristiques={"eveil": 3})
    with pytest.raises(Refusal, match="plafond"):
        sim.act("apprendre", id, action="flairer_le_soufre")
