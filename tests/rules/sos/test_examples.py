"""The example booklets come and go without taking anything from a sheet."""

import pytest

from rules.files import character
from rules.records import House
from rules.sos import booklets
from rules.sos.entries import ARCHETYPES
from rules.sos.game import GAME
from tests.support.simulation import Simulation

DOCTOR = "medecin_de_la_peste"
STEPS = {
    "on": ("regler", {"reglage": "livrets_exemple", "valeur": "true"}),
    "off": ("regler", {"reglage": "livrets_exemple", "valeur": "false"}),
    "hide": ("maison_masquer", {"type": "archetypes", "id": DOCTOR}),
    "show": ("maison_montrer", {"type": "archetypes", "id": DOCTOR}),
}


def play(sim, steps):
    for step in steps.split():
        action, args = STEPS[step]
        sim.act(action, **args)


def reading(sheet, book):
    moves = [*booklets.own_moves(sheet, book), *booklets.booklet_moves(DOCTOR, book)]
    return (
        booklets.mastery(sheet, book),
        [(one.name, one.caracteristique, one.succes) for one in moves],
        booklets.booklet(sheet, book).augmentations,
    )


def read(sim, id):
    return reading(sim.sheet(id), sim.scene(id).book)


@pytest.mark.parametrize(
    "steps", ["off", "hide off", "off hide", "hide off show", "off hide show", "off hide on show"]
)
def test_a_sheet_in_play_keeps_its_example_booklet(sim, steps):
    play(sim, "on")
    id = sim.add(actions=["soigneur", "le_masque"])
    before = read(sim, id)
    assert before[0].nom
    play(sim, steps)
    assert read(sim, id) == before
    sheet = character.portable(sim.sheet(id), sim.scene(id).book)
    file = character.read(character.write(character.CharacterFile(GAME, sheet)))
    assert reading(file.sheet, file.book) == before


@pytest.mark.parametrize(
    ("steps", "examples"),
    [("hide on show", True), ("on hide off show", False), ("on off hide show", False)],
)
def test_an_archetype_offered_again_is_todays(sim, steps, examples):
    sim.add()
    play(sim, steps)
    expected = GAME.book({"livrets_exemple": examples}).get(ARCHETYPES, DOCTOR)
    assert (sim.scene().book.get(ARCHETYPES, DOCTOR), sim.world.all(House)) == (expected, {})


def test_a_hidden_archetype_follows_the_pack_and_stays_hidden(sim):
    id = sim.add()
    play(sim, "hide on")
    assert read(sim, id)[0].nom
    assert sim.scene().book.get(ARCHETYPES, DOCTOR).hidden


def test_copies_go_when_the_pack_is_back_and_drafts_keep_none(sim):
    play(sim, "on")
    id, draft = sim.add(), sim.add(stage="creation")
    play(sim, "off")
    assert (len(sim.sheet(id).house), sim.sheet(draft).house) == (7, ())
    play(sim, "on")
    assert sim.sheet(id).house == ()


def test_the_gms_booklet_replaces_a_kept_example(sim):
    id = sim.add()
    play(sim, "on off")
    sim.act("ecrire_livret", id=DOCTOR, **{"champ.action_de_maitrise.nom": "Le vrai remède"})
    assert read(sim, id)[0].nom == "Le vrai remède"


@pytest.mark.parametrize("steps", ["on", "on off"])
def test_what_a_player_typed_comes_before_an_example(sim, steps):
    id = sim.add()
    sim.act("saisir_maitrise", id, nom="Miracle")
    sim.act("saisir_action", id, ref="soigneur", nom="Soigneur", caracteristique="foi")
    play(sim, steps)
    mastery, moves, _ = read(sim, id)
    assert (mastery.nom, moves[0][1]) == ("Miracle", "foi")


def test_a_lone_character_keeps_its_example_booklet():
    sim = Simulation("sos", table=False, livrets_exemple=True)
    id = sim.add()
    before = read(sim, id)
    sim.act("regler_seul", id, reglage="livrets_exemple", valeur="false")
    assert read(sim, id) == before


def test_hiding_an_archetype_leaves_each_sheet_its_own_version(sim):
    play(sim, "on")
    example = sim.add()
    play(sim, "off")
    blank = sim.add()
    play(sim, "hide")
    assert [bool(read(sim, id)[0].nom) for id in (example, blank)] == [True, False]
    sheet = character.portable(sim.sheet(example), sim.scene(example).book)
    assert character.read(character.write(character.CharacterFile(GAME, sheet))).sheet == sheet
