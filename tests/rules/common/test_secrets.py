import pytest

from rules.errors import Refusal
from rules.rolls import Roll, Slip
from tests.support.company import add_npc
from tests.support.simulation import Simulation


@pytest.fixture
def sim():
    return Simulation("orpheus")


def secret_roll(sim, roller, character=""):
    slip = Slip(title="Perception", headline="3 succès")
    return sim.put("jet", Roll(character=character, roller=roller, slip=slip, secret=True))


def test_a_whisper_and_its_undo_reach_one_owner(sim):
    maud, _ = sim.add("Maud"), sim.add("Idris")
    result = sim.act("murmurer", a=maud, texte="Il ment.")
    assert [prompt.text for prompt in sim.prompts(maud).values()] == ["Il ment."]
    for entry in (result, sim.undo(result)):
        assert not entry.public
        assert [(row.audience, row.holder) for row in entry.rows] == [("owner", maud)]


def test_a_whisper_needs_a_listener_and_a_text(sim):
    maud = sim.add("Maud")
    with pytest.raises(Refusal, match="vide"):
        sim.act("murmurer", a=maud, texte="  ")
    with pytest.raises(Refusal, match="à qui"):
        sim.act("murmurer", a="ailleurs", texte="Il ment.")


def test_a_secret_roll_is_revealed_once(sim):
    id = secret_roll(sim, "Maud", sim.add("Maud"))
    result = sim.act("reveler_jet", jet=id)
    assert (result.public, result.roll, result.rows[0].audience) == (True, id, "table")
    with pytest.raises(Refusal, match="déjà connu"):
        sim.act("reveler_jet", jet=id)


def test_a_hidden_npcs_roll_stays_secret_until_the_npc_is_revealed(sim):
    npc, id = add_npc(sim, "Liftier"), secret_roll(sim, "Liftier")
    with pytest.raises(Refusal, match="révélez d’abord"):
        sim.act("reveler_jet", jet=id)
    sim.act("pnj_reveler", pnj=npc)
    assert sim.act("reveler_jet", jet=id).public
