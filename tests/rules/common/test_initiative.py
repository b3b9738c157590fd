import random

import pytest

from rules.errors import Refusal
from rules.fight import ranked
from rules.records import Fight
from tests.support.company import FIGHTING, GAMES, add_npc, add_sheet_npc, overheard
from tests.support.simulation import Simulation


@pytest.fixture(params=FIGHTING)
def sim(request):
    return Simulation(request.param)


def fight(sim):
    return sim.scene().shared(Fight)


def begin(sim, scores, **args):
    sim.act("combat", qui=list(scores), **args)
    for id, score in scores.items():
        sim.act("combat_rang", qui=id, score=score)


def order(sim):
    return [place.ref for place in ranked(sim.draft(), fight(sim))]


def test_turns_go_from_the_highest_down_then_start_a_new_round(sim):
    slow, quick = sim.add("Maud"), sim.add("Idris")
    begin(sim, {slow: 50, quick: 60})
    assert (sim.scene().table.turn, sim.scene().table.round) == (quick, 1)
    assert sim.act("combat_suivant").sentence == "Au tour de Maud"
    assert [turn.played for turn in sim.scene().table.order] == [True, False]
    assert sim.act("combat_suivant").sentence == "Tour 2 : au tour d’Idris"
    assert sim.act("combat_fin").sentence == "Fin du combat"
    assert (sim.scene().table.order, sim.scene().table.round) == ((), 0)


def test_the_surprised_count_zero_for_the_first_round_only(sim):
    maud = sim.add("Maud")
    sim.act("combat", qui=[maud], surpris=[maud])
    assert sim.scene().table.order[0].score == 0
    sim.act("combat_tour")
    assert sim.scene().table.order[0].score == fight(sim).order[0].score > 0


def test_surprise_is_the_books_rule_in_orpheus_alone(sim):
    sim.add("Maud")
    action = sim.game.all_actions["combat"]
    hint = action.form(sim.scene(), action.args()).parts[-1].hint
    assert hint.startswith("Initiative 0")
    assert ("supposé" in hint) == (sim.game.id != "orpheus")


def test_a_players_character_wins_a_tie(sim):
    npc, maud = add_npc(sim, "Garde"), sim.add("Maud")
    begin(sim, {npc: 50, maud: 50})
    assert order(sim) == [maud, npc]


def test_tied_npcs_do_not_tell_which_was_there_first():
    sim = Simulation("orpheus")
    npcs = {name: add_npc(sim, name) for name in ("Vigile", "Ombre 10", "Ombre 2")}
    begin(sim, dict.fromkeys(npcs.values(), 50))
    assert order(sim) == [npcs[name] for name in ("Ombre 2", "Ombre 10", "Vigile")]


def test_lowering_ones_own_rank_lets_the_others_go_first_and_nobody_plays_twice(sim):
    a, b, c = sim.add("A"), sim.add("B"), sim.add("C")
    begin(sim, {a: 70, b: 60, c: 50})
    sim.act("combat_suivant")
    sim.act("combat_rang", qui=b, score=40)
    sim.act("combat_rang", qui=a, score=30)
    assert fight(sim).turn == c
    assert sim.act("combat_suivant").sentence == "Au tour de B"
    assert sim.act("combat_suivant").sentence == "Tour 2 : au tour de C"


def test_the_turn_passes_on_when_its_holder_leaves(sim):
    a, b, c = sim.add("A"), sim.add("B"), sim.add("C")
    begin(sim, {a: 70, b: 60, c: 50})
    sim.act("combat_rang", qui=a, retirer=True)
    assert sim.scene().table.turn == b
    sim.act("retraite", b)
    assert (sim.scene().table.turn, order(sim)) == (c, [c])


def test_the_detail_of_a_score_is_not_in_the_tables_state(sim):
    maud = sim.add("Maud")
    result = sim.act("combat", qui=[maud])
    detail = fight(sim).order[0].detail
    assert detail
    assert {row.audience for row in result.rows if detail in repr(row)} <= {"sheet", "gm"}


@pytest.mark.parametrize("rank", [90, 55, 45])
def test_players_read_the_same_fight_with_or_without_a_hidden_npc(sim, rank):
    a, b = sim.add("A"), sim.add("B")
    npc = add_npc(sim, "Liftier")
    begin(sim, {a: 60, b: 50, npc: rank})
    results = [sim.act("combat_suivant") for _ in range(6)]
    assert [result.sentence for result in results if overheard(result)] == [
        "Au tour de B",
        "Tour 2 : au tour d’A",
        "Au tour de B",
        "Tour 3 : au tour d’A",
    ]


def test_no_sequence_of_actions_betrays_a_hidden_npc(sim):
    hidden = [add_npc(sim, "Liftier"), add_sheet_npc(sim, "Liftière")]
    ids = [*hidden, sim.add("Maud"), sim.add("Idris"), add_npc(sim, "Garde", visible=True)]
    dice, done, heard = random.Random(1), [sim.act("combat")], ""
    for _ in range(150):
        some, one = dice.sample(ids, dice.randint(1, 5)), dice.choice(ids)
        action, args = dice.choice(
            [
                ("combat", {"qui": some, "surpris": [one]}),
                ("combat_ajouter", {"qui": some[:2]}),
                ("combat_rang", {"qui": one, "score": dice.randint(0, 20)}),
                ("combat_rang", {"qui": one, dice.choice(["retirer", "recalculer"]): True}),
                *[("combat_suivant", {})] * 4,
                (dice.choice(["combat_tour", "combat_fin", "temps", "annuler"]), {}),
            ]
        )
        try:
            done.append(sim.undo(done[-1]) if action == "annuler" else sim.act(action, **args))
        except Refusal as refusal:
            heard += "Liftier" * ("Un secret" in str(refusal))
        else:
            heard += overheard(done[-1])
    assert "Maud" in heard
    assert not [marker for marker in ["Lifti", *hidden] if marker in heard]


def test_revealing_an_npc_puts_it_in_the_players_order_and_undoing_takes_it_out(sim):
    maud, npc = sim.add("Maud"), add_npc(sim, "Liftier")
    revealed = sim.act("pnj_reveler", pnj=npc)
    begin(sim, {maud: 50, npc: 60})
    assert sim.scene().table.turn == npc
    sim.undo(revealed)
    assert [turn.ref for turn in sim.scene().table.order] == [sim.scene().table.turn] == [maud]


def test_the_form_starts_with_everyone_that_players_can_see(sim):
    maud, seen = sim.add("Maud"), add_npc(sim, "Garde", visible=True)
    add_npc(sim, "Liftier")
    sim.blank()
    assert sim.form("combat").start["qui"] == [maud, seen]
    with pytest.raises(Refusal, match="Cochez"):
        sim.act("combat", qui=[])


def test_misplaced_actions_name_their_cause(sim):
    maud = sim.add("Maud")
    with pytest.raises(Refusal, match="Aucun combat"):
        sim.act("combat_suivant")
    with pytest.raises(Refusal, match="en jeu ou un PNJ"):
        sim.act("combat", qui=[sim.blank()])
    sim.act("combat")
    with pytest.raises(Refusal, match="déjà en cours"):
        sim.act("combat")
    with pytest.raises(Refusal, match="déjà sa place"):
        sim.act("combat_ajouter", qui=[maud])


@pytest.mark.parametrize("game", GAMES)
def test_only_games_with_initiative_have_fights(game):
    assert ("combat" in Simulation(game).game.all_actions) == (game != "sos")


def test_a_stale_button_skips_nobody(sim):
    slow, quick = sim.add("Maud"), sim.add("Idris")
    begin(sim, {slow: 50, quick: 60})
    sim.act("combat_suivant", tour=1, qui=quick)
    with pytest.raises(Refusal, match="tour 1, et c’est à Maud de jouer"):
        sim.act("combat_suivant", tour=1, qui=quick)
    sim.act("combat_tour", tour=1)
    for action, args in (("combat_tour", {}), ("combat_suivant", {"qui": quick})):
        with pytest.raises(Refusal, match="tour 2, et c’est à Idris de jouer"):
            sim.act(action, tour=1, **args)
    assert (fight(sim).round, fight(sim).turn) == (2, quick)
