"""What each game tells the screens of a fight, and the attacks that a GM writes for an NPC."""

import pytest

from rules import aiming, engine
from rules.errors import Refusal
from rules.records import Npc
from tests.support.company import FIGHTING, GAMES, add_npc
from tests.support.simulation import Simulation


def moves(sim, id):
    return sim.game.tactics.moves(sim.scene(id, gm=True))


def play(sim, id, move, target, dice=None):
    aimed = {move.aim: target} if move.aim else {}
    return sim.perform(engine.Intent(move.action, id, move.args | aimed), True, dice)


def with_stats(sim, id, **stats):
    npc = sim.world.get(Npc, id)
    sim.put(id, npc.but(stats=npc.stats | stats))


@pytest.mark.parametrize("game", FIGHTING)
def test_every_npc_has_an_attack_that_runs_in_one_tap_once_aimed(game):
    sim = Simulation(game)
    hero = sim.add("Maud")
    for profile in sim.game.npc_profiles:
        npc = add_npc(sim, profile.label, profil=profile.id, visible=True)
        move = moves(sim, npc)[0]
        assert move.ready
        assert "Maud" in play(sim, npc, move, hero).sentence


@pytest.mark.parametrize("game", FIGHTING)
def test_every_move_of_a_character_opens_its_form_or_runs(game):
    sim = Simulation(game)
    hero, npc = sim.add("Maud"), add_npc(sim, "Brute", visible=True)
    assert aiming.throw(sim.scene(hero), moves(sim, hero)[0], npc) is not None
    for move in moves(sim, hero):
        if move.ready:
            assert play(sim, hero, move, npc).rows
        else:
            assert sim.form(move.action, hero, **move.args).title


@pytest.mark.parametrize("game", FIGHTING)
def test_a_vitals_stepper_moves_that_vital(game):
    sim = Simulation(game)
    npc = add_npc(sim, "Brute", profil=sim.game.npc_profiles[-1].id, visible=True)
    tried = 0
    for id in (sim.add("Maud"), npc):
        for vital in sim.game.tactics.vitals(sim.scene(id)):
            if not vital.action:
                continue
            step = -1 if vital.value else 1
            result = sim.act(vital.action, id, gm=True, de=step, **dict(vital.args))
            now = {one.id: one.value for one in sim.game.tactics.vitals(sim.scene(id))}
            assert now[vital.id] == vital.value + step
            sim.undo(result)
            tried += 1
    assert tried >= 2


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_has_something_to_improvise_from(game):
    sim = Simulation(game)
    cues = sim.game.tactics.cues(sim.scene(sim.add("Maud")))
    assert cues
    assert all(cue.label and cue.text for cue in cues)


@pytest.mark.parametrize(
    ("game", "stats"),
    [
        ("orpheus", {"vitalite": 0}),
        ("tenebres", {"letal": 7}),
        ("kane", {"hors_de_combat": 1}),
        ("teocali", {"constitution": 0}),
    ],
)
def test_a_fallen_npc_has_no_move_and_is_no_likely_target(game, stats):
    sim = Simulation(game)
    hero = sim.add("Maud")
    down, up = (add_npc(sim, name, visible=True) for name in ("Tombé", "Debout"))
    add_npc(sim, "Caché")
    with_stats(sim, down, **stats)
    assert sim.game.tactics.fallen(sim.scene(down)) == "À terre"
    assert not moves(sim, down)
    found = aiming.targets(sim.scene(hero))
    assert [(one.id, one.likely) for one in found] == [(up, True), (down, False)]


@pytest.mark.parametrize("game", ["orpheus", "tenebres", "kane", "teocali"])
def test_targets_come_by_name_and_not_as_they_were_created(game):
    sim = Simulation(game)
    hero = sim.add("Maud")
    for name in ("Noyé 2", "Noyé 10", "Fouine", "Noyé 1", "Écorché"):
        add_npc(sim, name, visible=True)
    names = ["Écorché", "Fouine", "Noyé 1", "Noyé 2", "Noyé 10"]
    assert [one.name for one in aiming.targets(sim.scene(hero))] == names
    move = moves(sim, hero)[0]
    parts = sim.form(move.action, hero, **move.args).parts
    menu = next(part for part in parts if getattr(part, "name", "") == move.aim)
    assert [one.label for one in menu.options if one.label in names] == names


def test_an_empty_pool_of_tenebres_is_a_chance_die():
    sim = Simulation("tenebres")
    hero = sim.add("Maud", contondant=7)
    assert moves(sim, hero)[0].figure == "dé de chance"
    assert sim.game.tactics.vitals(sim.scene(hero))[0].tone == "bad"


def test_an_orpheus_npc_strikes_with_the_attack_that_is_chosen():
    sim = Simulation("orpheus")
    hero, npc = sim.add("Maud"), add_npc(sim, "Plongeur", visible=True)
    sim.act("pnj_attaque", npc, gm=True, nom="Gaffe", score=6, degats=2)
    sim.act("pnj_attaque", npc, gm=True, nom="Étreinte", score=7, degats=1, genre="contondant")
    gaffe, etreinte = moves(sim, npc)
    assert (gaffe.figure, etreinte.figure) == ("+6", "+7")
    result = play(sim, npc, etreinte, hero, dice="5")
    assert sim.slip(result).title == "Étreinte"
    (prompt,) = sim.prompts(hero).values()
    blow = prompt.offers[0].args
    assert (blow["total"], blow["degats"], blow["type"]) == (12, 1, "contondant")


def test_a_figurant_strikes_with_the_dice_and_the_damage_of_its_attack():
    sim = Simulation("tenebres")
    npc, prey = add_npc(sim, "Loup", visible=True), add_npc(sim, "Garde", visible=True)
    sim.act("pnj_attaque", npc, gm=True, nom="Crocs", score=4, genre="griffes")
    # Four dice, less the Figurant's Défense of 2.
    result = play(sim, npc, moves(sim, npc)[0], prey, dice="8 9")
    assert result.sentence == "Loup attaque Garde : 2 létaux"


def test_in_kane_an_aimed_blow_waits_on_its_target_and_a_failed_parry_keeps_its_kind():
    sim = Simulation("kane")
    hero, npc = sim.add("Maud"), add_npc(sim, "Reître", visible=True)
    sim.act("pnj_attaque", npc, gm=True, nom="Gifle", score=2, genre="mains_nues")
    # A Second Couteau's 6, and 2 more.
    play(sim, npc, moves(sim, npc)[0], hero, dice="4 5")
    assert not sim.prompts(hero)
    play(sim, npc, moves(sim, npc)[0], hero, dice="4 4")
    sim.answer(hero, "Parer", dice="6 6")
    sim.answer(hero, "Encaisser le coup", dice="1 1")
    assert (sim.sheet(hero).sonne, sim.sheet(hero).blessures_fraiches) == (1, 0)


def test_in_kane_a_heros_aimed_blow_is_offered_to_that_npc_alone():
    sim = Simulation("kane")
    hero = sim.add("Maud")
    _, aimed = (add_npc(sim, name, visible=True) for name in ("Garde", "Reître"))
    play(sim, hero, moves(sim, hero)[0], aimed, dice="2 2")
    (prompt,) = sim.prompts("").values()
    assert [offer.label for offer in prompt.offers] == ["Reître"]


def test_an_attack_is_changed_and_removed_by_its_name():
    sim = Simulation("orpheus")
    hero, npc = sim.add("Maud"), add_npc(sim, "Plongeur", visible=True)
    sim.act("pnj_attaque", npc, gm=True, nom="Gaffe", score=6)
    with pytest.raises(Refusal, match="a déjà une attaque « GAFFE »"):
        sim.act("pnj_attaque", npc, gm=True, nom="GAFFE")
    with pytest.raises(Refusal, match="Donnez un nom"):
        sim.act("pnj_attaque", npc, gm=True, nom="?")
    sim.act("pnj_attaque", npc, gm=True, attaque="gaffe", degats=3)
    (move,) = moves(sim, npc)
    assert (move.figure, move.hint) == ("+6", "Succès + 3 létaux")
    sim.act("pnj_attaque", npc, gm=True, attaque="gaffe", retirer=True)
    with pytest.raises(Refusal, match="n’a plus cette attaque"):
        play(sim, npc, move, hero)
