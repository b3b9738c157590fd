import pytest

from rules.errors import Refusal
from rules.records import House
from rules.sos import booklets
from rules.sos.entries import ARCHETYPES
from rules.sos.game import GAME
from tests.support.simulation import Simulation

BARDE = {
    "champ.name": "Barde",
    "champ.richesse": "4",
    "champ.penchants": "Vanité ; Envie ; Luxure",
    "action.0.name": "Complainte",
    "action.0.imposee": "oui",
    "action.0.caracteristique": "entregent",
    "action.0.succes.text": "Les pièces pleuvent.",
    "action.0.succes.effects": "richesse",
    "action.1.name": "Satire",
    "action.2.name": "",
}


def archetype(sim, name):
    return sim.scene().book.get(ARCHETYPES, name)


def move_names(sim, name):
    return [one.name for one in booklets.booklet_moves(archetype(sim, name).id, sim.scene().book)]


def bard(sim):
    id = sim.blank()
    for action, args in (("archetype", {"id": "Barde"}), ("completer", {}), ("terminer", {})):
        sim.act(action, id, **args)
    return id


def test_a_typed_booklet_plays_like_a_built_in_one(sim):
    sim.act("ecrire_livret", **BARDE)
    id = bard(sim)
    result = sim.act("lancer", id, action=sim.sheet(id).actions[0], dice="6 6")
    assert (sim.slip(result).text, sim.sheet(id).richesse) == ("Les pièces pleuvent.", 5)
    assert sim.sheet(id).penchant in ("vanite", "envie", "luxure")


def test_a_booklet_travels_in_a_pack(sim):
    sim.act("ecrire_livret", **BARDE)
    other = Simulation("sos")
    entries = tuple(one.entry.dump() for one in sim.world.all(House).values())
    other.act("maison_importer", entrees=entries)
    assert move_names(other, "Barde") == ["Complainte", "Satire"]


def test_removing_a_booklet_or_an_action_leaves_sheets_their_copy(sim):
    sim.act("ecrire_livret", **BARDE)
    id, barde = bard(sim), archetype(sim, "Barde")
    sim.act(
        "ecrire_livret", id=barde.id, **{"action.0.id": barde.actions[1], "action.0.name": "Satire"}
    )
    assert move_names(sim, "Barde") == ["Satire"]
    sim.act("retirer_livret", id=barde.id)
    assert not sim.world.all(House)
    sheet, book = sim.sheet(id), sim.scene(id).book
    assert [one.name for one in booklets.own_moves(sheet, book)] == ["Complainte", "Satire"]
    assert (GAME.subtitle(sheet, book)[:5], GAME.problems(sheet, book)) == ("Barde", [])


def test_the_gms_booklet_comes_before_the_examples(sim):
    cells = {"action.0.name": "Soigneur", "action.0.text": "Le vrai.", "action.1.name": "Cordial"}
    sim.act("ecrire_livret", id="medecin_de_la_peste", **cells)
    sim.act("regler", reglage="livrets_exemple", valeur="true")
    assert move_names(sim, "medecin_de_la_peste") == ["Soigneur", "Cordial"]
    assert archetype(sim, "medecin_de_la_peste").actions[0] == "soigneur"
    assert len(move_names(sim, "exorciste")) == 6


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"champ.name": ""}, "Nom"),
        ({"champ.richesse": "beaucoup"}, "Richesse de départ"),
        ({"action.1.name": "Menacer"}, "déjà pris"),
        ({"action.2.text": "Orpheline"}, "pas de nom"),
        ({"action.1.stock": "-1"}, "Satire"),
    ],
)
def test_a_bad_booklet_is_refused_with_its_cause(sim, cells, cause):
    with pytest.raises(Refusal, match=cause):
        sim.act("ecrire_livret", **BARDE | cells)


@pytest.mark.parametrize("whole", [True, False])
def test_a_removed_action_can_no_longer_be_learnt(sim, whole):
    cells = {"action.0.name": "Saignée", "action.1.name": "Onguent"}
    sim.act("ecrire_livret", id="medecin_de_la_peste", **cells)
    known, other = archetype(sim, "medecin_de_la_peste").actions
    id = sim.add(archetype="medecin_de_la_peste", actions=[], xp=30, progressions=0)
    sim.act("apprendre", id, action=known)
    if whole:
        sim.act("retirer_livret", id="medecin_de_la_peste")
    else:
        cells = {"action.0.id": known, "action.0.name": "Saignée"}
        sim.act("ecrire_livret", id="medecin_de_la_peste", **cells)
    with pytest.raises(Refusal, match="a retiré l’action Onguent"):
        sim.act("apprendre", id, action=other)
    moves = booklets.own_moves(sim.sheet(id), sim.scene(id).book)
    assert [one.name for one in moves] == ["Saignée"]
