import random

import pytest

from rules.errors import Refusal
from rules.fight import queue
from rules.records import Fight, Npc
from tests.support.company import add_npc, overheard
from tests.support.simulation import Simulation


class Brawl:
    """Fighters in the order given. « ? » marks a hidden NPC, and « ! » one that is seen."""

    def __init__(self, *names):
        self.sim, self.ids = Simulation("orpheus"), {}
        for name in names:
            if name[0] in "?!":
                self.ids[name[1:]] = add_npc(self.sim, name[1:], visible=name[0] == "!")
            else:
                self.ids[name] = self.sim.add(name)
        self.names = {id: name for name, id in self.ids.items()}
        self.sim.act("combat", qui=list(self.names))
        for index, id in enumerate(self.names):
            self.sim.act("combat_rang", qui=id, score=90 - index)

    def seen(self):
        table = self.sim.scene().table
        order = [(turn.name, turn.played, turn.delayed) for turn in table.order]
        return table.round, self.names[table.turn], order

    def acting(self):
        """For the GM."""
        return self.names[queue(self.sim.draft(), self.sim.scene().shared(Fight))[0]]

    def tap(self, action, name, **args):
        return self.sim.act(action, self.ids[name], **args)

    def fell(self, name):
        npc = self.sim.world.get(Npc, self.ids[name])
        self.sim.put(self.ids[name], npc.but(stats=npc.stats | {"vitalite": 0}))

    def next(self):
        return self.sim.act("combat_suivant")


def test_a_player_ends_their_own_turn_and_nobody_elses():
    brawl = Brawl("Maud", "Idris")
    with pytest.raises(Refusal, match="c’est à Maud de jouer"):
        brawl.tap("tour_finir", "Idris")
    assert brawl.tap("tour_finir", "Maud", tour=1).sentence == "Maud a fini : au tour d’Idris"
    last = brawl.tap("tour_finir", "Idris", tour=1)
    assert last.sentence == "Idris a fini. Tour 2 : au tour de Maud"


def test_a_late_tap_does_not_end_the_turn_of_the_next_round():
    brawl = Brawl("Maud", "Idris")
    brawl.next(), brawl.next()
    with pytest.raises(Refusal, match="rien n’a été passé"):
        brawl.tap("tour_finir", "Maud", tour=1)


@pytest.mark.parametrize(
    "action", ["tour_finir", "tour_retarder", "combat_suivant", "combat_tour", "combat_fin"]
)
def test_a_tap_left_from_one_fight_does_nothing_in_the_next(action):
    brawl = Brawl("Maud", "Idris")
    sim = brawl.sim
    subject = brawl.ids["Maud"] if action.startswith("tour") else ""
    former = sim.scene().shared(Fight).key
    sim.act("combat_fin")
    sim.act("combat", qui=list(brawl.names))
    fight = sim.scene().shared(Fight)
    assert (fight.round, brawl.acting()) == (1, "Maud")
    with pytest.raises(Refusal, match="combat terminé"):
        sim.act(action, subject, combat=former)
    sim.act(action, subject, combat=fight.key)
    assert sim.scene().shared(Fight) != fight


def test_the_gm_and_the_player_tapping_at_once_skip_nobody():
    brawl = Brawl("Maud", "Idris", "Nina")
    brawl.tap("tour_finir", "Maud", tour=1)
    with pytest.raises(Refusal, match="rien n’a été passé"):
        brawl.sim.act("combat_suivant", tour=1, qui=brawl.ids["Maud"])
    assert brawl.acting() == "Idris"


def test_the_gm_still_plays_a_hidden_npc_that_a_player_went_past():
    brawl = Brawl("Maud", "?Ombre", "Idris")
    result = brawl.tap("tour_finir", "Maud")
    assert "Ombre" not in overheard(result)
    assert (brawl.seen()[1], brawl.acting()) == ("Idris", "Ombre")
    assert not overheard(brawl.next())
    assert (brawl.seen()[1], brawl.acting()) == ("Idris", "Idris")


def test_a_hidden_npc_that_comes_last_is_played_although_the_round_has_turned():
    brawl = Brawl("Maud", "?Ombre")
    brawl.tap("tour_finir", "Maud")
    assert (brawl.seen()[:2], brawl.acting()) == ((2, "Maud"), "Ombre")


@pytest.mark.parametrize("seed", range(8))
def test_players_see_the_same_fight_with_or_without_hidden_npcs(seed):
    pick = random.Random(seed)
    names = ["Maud", "Idris", "Nina", "!Noyé", "?Ombre", "?Guetteur"]
    pick.shuffle(names)
    whole, plain = Brawl(*names), Brawl(*(name for name in names if name[0] != "?"))
    whole.fell("Noyé"), plain.fell("Noyé")
    whole.sim.act("combat_tour"), plain.sim.act("combat_tour")
    for _ in range(25):
        if whole.sim.scene().shared(Fight).owed and pick.random() < 0.5:
            assert not overheard(whole.next())
        assert whole.seen() == plain.seen()
        action = pick.choice(["tour_finir", "tour_finir", "tour_retarder", "tour_intervenir"])
        who = pick.choice([plain.seen()[1]] * 3 + ["Maud", "Idris", "Nina"])
        answers = []
        for brawl in (whole, plain):
            try:
                answers.append(brawl.tap(action, who).sentence)
            except Refusal as refusal:
                answers.append(str(refusal))
        assert answers[0] == answers[1]


def test_the_fallen_are_skipped_in_this_round_and_at_the_head_of_the_next():
    brawl = Brawl("!Noyé", "Maud", "!Plongeur", "Idris")
    brawl.next()
    brawl.fell("Noyé"), brawl.fell("Plongeur")
    assert brawl.next().sentence == "Au tour d’Idris"
    assert brawl.next().sentence == "Tour 2 : au tour de Maud"


def test_the_turn_never_seems_to_rest_on_a_fallen_fighter_while_a_hidden_one_acts():
    brawl = Brawl("Maud", "!Noyé", "?Ombre", "Idris")
    brawl.fell("Noyé")
    before = brawl.seen()
    assert not overheard(brawl.next())
    assert (brawl.seen(), brawl.acting()) == (before, "Ombre")


def test_with_nobody_standing_the_turn_still_moves_one_at_a_time():
    brawl = Brawl("!Noyé", "!Plongeur")
    brawl.fell("Noyé"), brawl.fell("Plongeur")
    assert brawl.next().sentence == "Au tour de Plongeur"


def test_a_delayer_plays_last_and_has_their_rank_back_next_round():
    brawl = Brawl("Maud", "Idris", "Nina")
    assert brawl.tap("tour_retarder", "Maud").sentence.endswith("au tour d’Idris")
    turns = [brawl.next() and brawl.acting() for _ in range(4)]
    assert turns == ["Nina", "Maud", "Maud", "Idris"]


def test_a_delayer_steps_in_before_whoever_was_about_to_act():
    brawl = Brawl("Maud", "Idris", "Nina")
    brawl.sim.act("combat_retarder", qui=brawl.ids["Maud"])
    brawl.next()
    brawl.tap("tour_intervenir", "Maud")
    assert brawl.acting() == "Maud"
    with pytest.raises(Refusal, match="a déjà retardé"):
        brawl.tap("tour_retarder", "Maud")
    assert brawl.tap("tour_finir", "Maud").sentence == "Maud a fini : au tour de Nina"
    with pytest.raises(Refusal, match="plus personne à attendre"):
        brawl.tap("tour_retarder", "Nina")


def test_a_hidden_npcs_delay_is_a_secret():
    brawl = Brawl("?Ombre", "Maud", "Idris")
    assert not overheard(brawl.sim.act("combat_retarder"))
    assert brawl.acting() == "Maud"


def test_undoing_the_end_of_a_turn_gives_it_back():
    brawl = Brawl("Maud", "?Ombre", "Idris")
    before = brawl.sim.scene().shared(Fight)
    brawl.sim.undo(brawl.tap("tour_finir", "Maud"))
    assert brawl.sim.scene().shared(Fight) == before
