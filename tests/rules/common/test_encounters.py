import pytest

from rules.cast import presence, whole_cast
from rules.errors import Refusal
from rules.records import Encounter, Fight, Npc
from tests.support.company import FIGHTING, GAMES, add_npc, add_sheet_npc, overheard
from tests.support.simulation import Simulation


class Ambush:
    """« Ombre » is to stay hidden, while « Ombre 2 » and a full-sheet chief come on."""

    def __init__(self, game, **args):
        self.sim = sim = Simulation(game)
        self.hero, self.chief = sim.add("Maud"), add_sheet_npc(sim, "Le Chef")
        sim.act("pnj_sortir", pnj=self.chief)
        self.lurker, self.shade = (add_npc(sim, "Ombre", reserve=True) for _ in range(2))
        self.members = [self.chief, self.lurker, self.shade]
        self.prepared = sim.act(
            "rencontre_preparer", nom="ZZcave", qui=self.members, caches=[self.lurker], **args
        )
        (self.id,) = sim.world.all(Encounter)

    def start(self, **args):
        return self.sim.act("rencontre_commencer", rencontre=self.id, **args)

    def fighters(self):
        return {place.ref for place in self.sim.scene().shared(Fight).order}


@pytest.mark.parametrize("game", GAMES)
def test_one_entry_brings_them_on_tells_only_of_the_revealed_and_undoes(game):
    ambush = Ambush(game)
    sim, before = ambush.sim, whole_cast(ambush.sim.scene())
    result = ambush.start()
    cast = whole_cast(sim.scene())
    assert {presence(one) for one in cast.values()} == {"scene"}
    assert [cast[id].revealed for id in ambush.members] == [True, False, True]
    assert result.sentence.startswith("Le Chef et Ombre entrent en scène")
    assert overheard(ambush.prepared) == ""
    for secret in ("ZZcave", "Ombre 2", ambush.lurker, ambush.id):
        assert secret not in overheard(result)
    if game in FIGHTING:
        assert ambush.fighters() == {ambush.hero, *ambush.members}
        assert "Le combat commence" in result.sentence
    else:
        assert ambush.fighters() == set()
    sim.undo(result)
    assert (whole_cast(sim.scene()), ambush.fighters()) == (before, set())
    assert ambush.start().public


@pytest.mark.parametrize("game", GAMES)
def test_it_does_not_start_twice_but_can_be_played_again(game):
    ambush = Ambush(game)
    ambush.start()
    with pytest.raises(Refusal, match="a déjà commencé"):
        ambush.start()
    with pytest.raises(Refusal, match="déjà en scène"):
        ambush.start(encore=True)
    ambush.sim.act("pnj_sortir", pnj=ambush.shade)
    assert ambush.start(encore=True).sentence.startswith("Ombre entre en scène")


@pytest.mark.parametrize("game", FIGHTING)
def test_during_a_fight_they_join_it_and_a_wholly_hidden_one_goes_unheard(game):
    ambush = Ambush(game)
    sim = ambush.sim
    sim.act("combat")
    sim.act("combat_suivant")
    sim.undo(ambush.start())
    sim.act("rencontre_preparer", rencontre=ambush.id, caches=ambush.members)
    assert overheard(ambush.start()) == ""
    assert ambush.fighters() == {ambush.hero, *ambush.members}
    assert sim.scene().shared(Fight).round == 2


def test_an_ambush_surprises_the_party_and_leaves_bystanders_out():
    ambush = Ambush("orpheus", embuscade=True)
    ally = add_npc(ambush.sim, "Odile", visible=True, camp="allie")
    add_npc(ambush.sim, "Passant", visible=True, camp="neutre")
    add_npc(ambush.sim, "Espion", camp="adversaire")
    ambush.start()
    assert ambush.fighters() == {ambush.hero, ally, *ambush.members}
    order = ambush.sim.scene().shared(Fight).order
    assert [place.ref for place in order if place.surprised] == [ambush.hero]


def test_a_deleted_or_dead_member_stays_out_and_only_the_gm_reads_why():
    ambush = Ambush("sos")
    sim = ambush.sim
    sim.act("pnj_supprimer", pnj=ambush.lurker)
    for _ in range(2):  # A humanoïde dies of its second wound.
        sim.act("frapper_pnj", ambush.shade, gm=True)
    result = ambush.start()
    assert overheard(result) == repr(["Le Chef entre en scène", []])
    assert any("Ombre 2 reste dehors" in row.summary for row in result.rows)
    assert presence(sim.world.get(Npc, ambush.shade)) == "reserve"
    sim.act("rencontre_preparer", rencontre=ambush.id, qui=[ambush.shade])
    with pytest.raises(Refusal, match="aucun PNJ en état"):
        ambush.start()


def test_new_npcs_join_an_encounter_from_the_reserve():
    ambush = Ambush("kane")
    sim = ambush.sim
    made = sim.act("pnj_creer", nom="Loup", combien=2, rencontre=ambush.id, cache=True)
    members = sim.world.get(Encounter, ambush.id).members[3:]
    wolves = [(presence(sim.world.get(Npc, one.ref)), one.hidden) for one in members]
    assert (wolves, overheard(made)) == ([("reserve", True)] * 2, "")


def test_bad_plans_are_refused_by_their_cause():
    ambush = Ambush("orpheus")
    with pytest.raises(Refusal, match="Donnez un nom"):
        ambush.sim.act("rencontre_preparer", qui=ambush.members)
    with pytest.raises(Refusal, match="plus à cette table"):
        ambush.sim.act("rencontre_preparer", nom="Duel", qui=[ambush.hero])
    ambush.sim.act("rencontre_supprimer", rencontre=ambush.id)
    with pytest.raises(Refusal, match="n’existe plus"):
        ambush.start()
