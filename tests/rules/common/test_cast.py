from itertools import permutations

import pytest

from rules import aiming
from rules.cast import COLOURS, colour_of, is_known, presence, whole_cast
from rules.changes import Conflict
from rules.common.relay import relay
from rules.errors import Refusal
from rules.records import Fight
from tests.support.company import FIGHTING, GAMES, add_npc, add_sheet_npc, overheard
from tests.support.simulation import Simulation

either_form = pytest.mark.parametrize("make", [add_npc, add_sheet_npc])


@pytest.fixture(params=GAMES)
def sim(request):
    return Simulation(request.param)


def cast(sim):
    return whole_cast(sim.scene())


def known(sim):
    return sorted(one.name for one in cast(sim).values() if is_known(one))


@either_form
def test_an_npc_moves_through_the_cast_and_each_move_undoes(sim, make):
    id = make(sim, "Le Liftier")
    moves = [
        ("pnj_sortir", "reserve", False, ""),
        ("pnj_entrer", "scene", False, ""),
        ("pnj_reveler", "scene", True, "Le Liftier entre en scène"),
        ("pnj_sortir", "rencontre", True, "Le Liftier quitte la scène"),
        ("pnj_entrer", "scene", True, ""),
        ("pnj_oublier", "reserve", False, ""),
        ("pnj_presenter", "rencontre", True, "Les personnages connaissent désormais Le Liftier"),
        ("pnj_reveler", "scene", True, "Le Liftier entre en scène"),
    ]
    done = []
    for action, where, met, told in moves:
        before, result = cast(sim)[id], sim.act(action, pnj=id)
        assert (presence(cast(sim)[id]), is_known(cast(sim)[id])) == (where, met)
        assert overheard(result) == (told and repr([told, []]))
        with pytest.raises(Refusal, match="Le Liftier"):
            sim.act(action, pnj=id)
        done.append((before, result))
    for before, result in reversed(done):
        sim.undo(result)
        assert cast(sim)[id] == before


def test_a_secret_entry_introduces_nobody(sim):
    with pytest.raises(Refusal, match="Un secret"):
        sim.act("pnj_presenter", pnj=add_npc(sim, "Ombre"), secret=True)


@pytest.mark.parametrize(
    ("game", "profile", "side"),
    [
        ("orpheus", "spectre", "adversaire"),
        ("orpheus", "vivant", "neutre"),
        ("kane", "second_couteau", "adversaire"),
        ("sos", "monstre", "adversaire"),
    ],
)
def test_a_new_npc_starts_on_its_profiles_side(game, profile, side):
    sim = Simulation(game)
    assert sim.form("pnj_creer", profil=profile).start[f"camp_{profile}"] == side
    usual = add_npc(sim, "Un", profil=profile, reserve=True)
    ally = add_npc(sim, "Deux", profil=profile, **{f"camp_{profile}": "allie"})
    assert [cast(sim)[id].casting.side for id in (usual, ally)] == [side, "allie"]
    assert presence(cast(sim)[usual]) == "reserve"


def test_a_presentation_changes_only_what_is_given(sim):
    id = add_npc(sim, "Odile", ligne="Agente", camp="allie")
    sim.act("pnj_role", pnj=id, couleur="terre")
    sim.act("pnj_reveler", pnj=id)
    casting = cast(sim)[id].casting
    assert (casting.line, casting.side, casting.colour) == ("Agente", "allie", "terre")
    with pytest.raises(Refusal, match="Couleur inconnue"):
        sim.act("pnj_role", pnj=id, couleur="lilas")


@either_form
def test_no_dialog_of_any_action_offers_an_npc_that_is_off_stage(sim, make):
    hero, foe = sim.add("Maud"), add_npc(sim, "Garde", visible=True)
    away = make(sim, "ZZabsent")
    sim.act("pnj_reveler", pnj=away)
    assert away in [target.id for target in aiming.targets(sim.scene(hero))]
    sim.act("pnj_sortir", pnj=away)
    assert away not in [target.id for target in aiming.targets(sim.scene(hero))]
    drawn = 0
    for action in sim.game.all_actions:
        if action.form and action.name != "rencontre_preparer":
            try:
                subject = {"sheet": hero, "npc": foe, "table": ""}[action.on]
                form = sim.form(action.name, subject, gm=True)
            except Refusal:
                continue
            drawn += 1
            assert "ZZabsent" not in repr(form), action.name
    assert drawn > 10


@pytest.mark.parametrize(("game", "blow"), [("kane", "pnj_encaisser"), ("teocali", "pnj_degats")])
def test_a_blow_is_relayed_only_to_those_on_stage(game, blow):
    sim = Simulation(game)
    hero, here = sim.add("Maud"), add_npc(sim, "Garde")
    add_npc(sim, "Absent", reserve=True)
    sim.call(relay, hero, "Un coup", blow, {}, lambda npc: True)
    (prompt,) = sim.prompts("").values()
    assert [offer.label for offer in prompt.offers] == ["Garde"]
    sim.act("pnj_sortir", pnj=here)
    assert sim.prompts("") == {}


@either_form
@pytest.mark.parametrize("game", FIGHTING)
def test_leaving_the_stage_leaves_the_fight_and_a_stale_dialog_cannot_bring_it_back(game, make):
    sim = Simulation(game)
    hero, id = sim.add("Maud"), make(sim, "Garde")
    sim.act("pnj_reveler", pnj=id)
    sim.act("combat")
    fight = sim.scene().shared(Fight)
    left = sim.act("pnj_sortir", pnj=id)
    assert [turn.ref for turn in sim.scene().table.order] == [hero]
    with pytest.raises(Refusal, match="n’est pas en scène"):
        sim.act("combat_ajouter", qui=[id])
    sim.undo(left)
    assert sim.scene().shared(Fight) == fight


@pytest.mark.parametrize("order", list(permutations(range(3))))
@pytest.mark.parametrize("typed", [False, True])
def test_namesakes_are_numbered_in_the_order_of_their_meeting(order, typed):
    sim = Simulation("orpheus")
    if typed:
        ids = [add_npc(sim, "Ombre 1"), add_sheet_npc(sim, "Ombre 2"), add_npc(sim, "Ombre 3")]
    else:
        sim.act("pnj_copier", add_npc(sim, "Ombre", combien=2), gm=True)
        ids = list(cast(sim))
    actions = ("pnj_reveler", "pnj_presenter", "pnj_reveler")
    for index, action, name in zip(order, actions, ("Ombre", "Ombre 2", "Ombre 3"), strict=True):
        assert name in sim.act(action, pnj=ids[index]).sentence
        assert cast(sim)[ids[index]].name == name
        assert len({one.name for one in cast(sim).values()}) == 3


def test_a_visible_newcomer_a_new_name_and_a_sheets_copy_tell_of_no_hidden_namesake(sim):
    add_npc(sim, "Ombre")
    assert sim.act("pnj_creer", nom="Ombre", visible=True).sentence == "Ombre entre en scène"
    guard = add_npc(sim, "Garde", visible=True)
    renamed = sim.act("pnj_modifier", guard, gm=True, nom="Ombre 7")
    assert renamed.sentence == "Garde s’appelle désormais Ombre 2"
    add_sheet_npc(sim, "Roche")
    sim.act("pnj_reveler", pnj=add_sheet_npc(sim, "Roche (copie)"))
    assert known(sim) == ["Ombre", "Ombre 2", "Roche"]


def test_a_number_that_is_part_of_a_name_stays(sim):
    add_npc(sim, "Agent 12")
    add_npc(sim, "Agent 47", visible=True)
    add_npc(sim, "Cellule 3", visible=True)
    assert known(sim) == ["Agent 47", "Cellule 3"]


def test_undoing_the_first_reveal_does_not_leave_the_second_alone(sim):
    add_npc(sim, "Ombre", combien=2)
    first, _ = (sim.act("pnj_reveler", pnj=id) for id in reversed(cast(sim)))
    with pytest.raises(Conflict, match="Ombre 2 entre en scène"):
        sim.undo(first)
    sim.undo(first, together=True)
    assert known(sim) == []
    assert [one.name for one in cast(sim).values()] == ["Ombre", "Ombre 2"]


def test_an_attack_that_reveals_its_author_makes_it_met_under_the_first_name():
    sim = Simulation("orpheus")
    hero = sim.add("Maud")
    add_npc(sim, "Ombre", combien=2)
    second = list(cast(sim))[1]
    result = sim.act("pnj_attaquer", second, gm=True, cible=hero, reveler=True, dice="9")
    assert result.sentence.startswith("Ombre attaque Maud")
    assert "Ombre 2" not in overheard(result)
    assert cast(sim)[second].casting.met
    sim.undo(result)
    assert known(sim) == []


def test_known_npcs_have_distinct_colours_whatever_hides_behind_them():
    def colours(hidden):
        sim = Simulation("sos")
        for _ in COLOURS:
            for _ in range(hidden):
                add_npc(sim, "Ombre")
            add_npc(sim, "Ombre", visible=True)
        return {one.name: colour_of(one) for one in cast(sim).values() if is_known(one)}

    assert set(colours(0).values()) == set(COLOURS)
    assert colours(2) == colours(0)


def test_a_copy_keeps_the_presentation_but_is_not_known(sim):
    id = add_npc(sim, "Garde", reserve=True, visible=True, ligne="De faction", camp="adversaire")
    twin = sim.act("pnj_copier", id, gm=True).rows[0].state
    assert (presence(twin), twin.casting.line) == ("reserve", "De faction")
