import pytest

from rules.catalogue import HouseEntry
from rules.errors import Refusal
from rules.files import character
from rules.records import House
from rules.sos import booklets
from rules.sos.entries import ARCHETYPES, MOVES, PENCHANTS
from rules.sos.game import GAME
from tests.support.simulation import Simulation, example


def problems(sim, id):
    return [one.message for one in GAME.problems(sim.sheet(id), sim.scene(id).book)]


def test_the_example_is_legal_and_survives_an_export():
    file = character.parse(example("sos"))
    assert GAME.problems(file.sheet, file.book) == []
    assert character.read(character.write(file)).sheet == file.sheet


def test_the_book_gives_five_blank_archetypes_and_eight_penchants():
    book = GAME.book()
    assert [(one.name, one.repartitions) for one in book.all(ARCHETYPES)] == [
        ("Exorciste", ()),
        ("Homme d’arme", ()),
        ("Médecin de la peste", ()),
        ("Pilleur de tombe", ()),
        ("Tueur de monstre", ()),
    ]
    assert len(book.all(PENCHANTS)) == 8
    assert [move.blank for move in book.all(MOVES) if move.archetype] == [True] * 3


def test_the_example_pack_fills_all_five_and_says_that_it_is_unofficial():
    book = GAME.book({"livrets_exemple": True})
    for one in book.all(ARCHETYPES):
        moves = booklets.booklet_moves(one.id, book)
        assert (len(moves), len(one.penchants), bool(one.action_de_maitrise.nom)) == (6, 3, True)
        assert {entry.origin for entry in (one, *moves)} == {"assumed"}
        assert "non officiel" in one.text
        aims = [m.target for move in moves for m in move.modifiers]
        assert {*aims, *(raised.action for raised in one.augmentations)} <= set(GAME.targets(book))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (
            {"caracteristiques": {"foi": 2, "eveil": 2}},
            "4 points de caractéristique répartis sur 3.",
        ),
        ({"caracteristiques": {"foi": 3}}, "Foi à +3 : au départ, de −1 à +2."),
        ({"penchant": ""}, "Il reste à choisir un sombre penchant."),
        ({"richesse": 3}, "Richesse 3 : on commence avec 2."),
        ({"maitrise": 0}, "Maîtrise 0 : on commence avec 1."),
        ({"actions_saisies": [{"nom": "A"}, {"nom": "B"}]}, "3 actions choisies sur 2."),
        ({"dettes": [{"envers": "Odo", "score": 1}]}, "Écrivez la raison de la Dette envers Odo."),
        (
            {"dettes": [{"envers": name, "score": 2, "raison": "Oui"} for name in "AB"]},
            "4 points de Dette placés sur 3.",
        ),
    ],
)
def test_each_check(sim, fields, message):
    assert problems(sim, sim.add(stage="creation", **fields)) == [message]


def test_budgets_do_not_count_in_play_but_the_cap_does(sim):
    assert problems(sim, sim.add(richesse=9, caracteristiques={"foi": 3, "eveil": 3})) == []
    assert problems(sim, sim.add(caracteristiques={"foi": 4})) == [
        "Foi à +4 : le plafond est de +3."
    ]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"actions": ["soigneuse"]}, "soigneur"),
        ({"archetype": "exorcist"}, "exorciste"),
        ({"caracteristiques": {"evei": 1}}, "eveil"),
        ({"dettes": [{"envers": "Odo", "score": 4}]}, "le maximum est 3"),
        ({"progressions": 1}, "progressions"),
        ({"actions": ["soigneur", "Soigneur"]}, "deux fois"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(sim, fields, cause):
    with pytest.raises(Refusal, match=cause):
        sim.add(**fields)


@pytest.mark.parametrize("examples", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_random_completion_is_legal_and_keeps_choices(seed, examples):
    sim = Simulation("sos", seed=seed, livrets_exemple=examples)
    friend, id = sim.add("Ysolde"), sim.blank()
    if not examples:
        sim.act("caracteristique", id, id="foi", niveau=2)
    sim.act("completer", id)
    sim.act("terminer", id)
    sheet = sim.sheet(id)
    assert examples or sheet.caracteristiques.foi == 2
    assert [(one.personnage, one.score) for one in sheet.dettes] == [(friend, 3)]


def test_changing_archetype_swaps_the_booklets_gear_and_keeps_the_rest():
    sim = Simulation("sos", livrets_exemple=True)
    id = sim.blank()
    sim.act("archetype", id, id="homme_d_arme")
    sim.act("objet", id, nom="Médaillon")
    sim.act("penchant", id, id="colere")
    sim.act("archetype", id, id="pilleur_de_tombe")
    sheet = sim.sheet(id)
    names = {one.nom for one in sheet.equipement}
    assert names & {"Épée", "Médaillon", "Pied-de-biche"} == {"Médaillon", "Pied-de-biche"}
    assert (sheet.richesse, sheet.actions) == (3, ("expertise_des_pieges",))
    assert "Le livret Pilleur de tombe propose Avarice, Envie ou Luxure." in problems(sim, id)


def test_switching_the_pack_off_breaks_no_sheet():
    sim = Simulation("sos", livrets_exemple=True)
    id = sim.add(actions=["soigneur", "ouvrir_le_corps"])
    sim.act("regler", reglage="livrets_exemple", valeur="false")
    assert problems(sim, id) == []
    assert sim.slip(sim.act("lancer", id, action="ouvrir_le_corps", dice="4 4")).headline == "10+"


def test_a_tables_booklet_travels_whole_with_the_sheet(sim):
    rows = [("archetypes", {"id": "barde", "name": "Barde", "richesse": 4})]
    rows += [("actions", {"id": id, "name": id, "archetype": "barde"}) for id in ("ode", "lai")]
    for kind, data in rows:
        sim.put(data["id"], House(entry=HouseEntry(kind=kind, data=data | {"origin": "house"})))
    id = sim.blank()
    sim.act("archetype", id, id="barde")
    sheet = character.portable(sim.sheet(id), sim.scene(id).book)
    file = character.read(character.write(character.CharacterFile(GAME, sheet)))
    assert file.sheet.richesse == 4
    assert [move.id for move in booklets.booklet_moves("barde", file.book)] == ["ode", "lai"]


def test_in_play_only_the_gm_rewrites_a_sheet(sim, aubin):
    with pytest.raises(Refusal, match="seul le MJ"):
        sim.act("caracteristique", aubin, id="foi", niveau=3)
    sim.act("caracteristique", aubin, gm=True, id="foi", niveau=3)
    assert sim.sheet(aubin).caracteristiques.foi == 3


def test_an_increase_for_an_unknown_move_names_the_nearest(sim):
    id = sim.add(augmentations=[{"action": "menace", "condition": "de nuit"}])
    assert "Le plus proche : « menacer »." in problems(sim, id)[0]
