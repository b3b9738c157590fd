"""« Au hasard » makes a legal and coherent person, in every game."""

import pytest

from rules import registry
from rules.concepts import recognised
from rules.errors import Refusal
from tests.support.simulation import Simulation

GAMES = ("orpheus", "tenebres", "kane", "teocali", "sos")
SEEDS = range(12)
# What a strength is worth at least: above the average person of each game.
STRONG = {"Attributs": 3, "Compétences": 2, "Traits": 9, "Aspects": 6, "Acquis": 3}
TABLES = [
    *((game, {}) for game in GAMES),
    ("sos", {"livrets_exemple": True}),
    ("teocali", {"acquis_suggeres": True}),
    ("teocali", {"acquis_suggeres": True, "points_aspects": 20, "points_acquis": 12}),
]


def draw(game, seed, rulings=None, **fields):
    """A draft with these fields, completed at random. It must then be legal."""
    table = Simulation(game, seed=seed, **(rulings or {}))
    id = table.blank()
    table.put(id, table.sheet(id).but(**fields))
    table.act("completer", id)
    scene = table.scene(id)
    assert table.game.problems(scene.sheet, scene.book) == []
    return scene


def assert_strong(scene, concept):
    facts = scene.game.facts(scene.sheet, scene.book)
    strengths = [facts[id] for id in concept.core if id in facts]
    assert strengths
    for fact in strengths:
        assert fact.value >= STRONG.get(fact.group, 1), (concept.name, fact)


@pytest.mark.parametrize(("game", "rulings"), TABLES)
def test_a_blank_draft_becomes_one_of_several_people_who_are_good_at_their_trade(game, rulings):
    met = set()
    for seed in range(30):
        scene = draw(game, seed, rulings)
        [concept] = recognised(scene.game.concepts, scene.sheet.concept)
        assert_strong(scene, concept)
        met.add(concept.name)
    assert len(met) >= 5


@pytest.mark.parametrize(("game", "rulings"), TABLES)
def test_a_chosen_concept_steers_the_draw(game, rulings):
    for concept in registry.game(game).concepts:
        for seed in range(3):
            table = Simulation(game, seed=seed, **rulings)
            id = table.blank()
            table.act("choisir_concept", id, id=concept.id)
            table.act("completer", id)
            table.act("terminer", id)
            assert table.sheet(id).concept == concept.name
            assert_strong(table.scene(id), concept)


@pytest.mark.parametrize("game", GAMES)
def test_concepts_name_only_what_the_game_has(game):
    rules = registry.game(game)
    kinds = rules.catalogue.kinds.values()
    known = {entry.id for kind in kinds for entry in rules.catalogue.all(kind, hidden=True)}
    if game == "teocali":
        known |= {
            e.id for e in rules.book({"acquis_suggeres": True}).all(rules.catalogue.kind("acquis"))
        }
    assert len({concept.id for concept in rules.concepts}) == len(rules.concepts) >= 6
    for concept in rules.concepts:
        assert {*concept.core, *concept.likes} <= known, concept.name
        assert set(concept.ideas) <= known | set(rules.sheet.model_fields), concept.name


@pytest.mark.parametrize("game", ["orpheus", "tenebres"])
@pytest.mark.parametrize("typed", ["Urgentiste", "MÉDECIN urgentiste épuisée", "une infirmière"])
def test_the_emergency_doctor_knows_medicine(game, typed):
    for seed in SEEDS:
        sheet = draw(game, seed, concept=typed).sheet
        assert sheet.concept == typed
        assert sheet.competence("medecine") >= 2
        assert "medecine" in [one.competence for one in sheet.specialites]


def test_two_trades_and_a_named_trait_all_count():
    for seed in SEEDS:
        sheet = draw("orpheus", seed, concept="Médecin militaire, as de la politique").sheet
        assert min(sheet.competence(id) for id in ("medecine", "tir", "politique")) >= 2


def test_the_approche_is_never_weak_even_against_the_concept():
    for seed in SEEDS:
        sheet = draw("orpheus", seed, concept="Urgentiste", approche="larcin").sheet
        # [249] Larcin is an Approche of the Wisp alone.
        assert (sheet.shade, sheet.approche) == ("wisp", "larcin")
        assert min(sheet.competence("larcin"), sheet.competence("medecine")) >= 2
        sheet = draw("orpheus", seed).sheet
        assert sheet.competence(sheet.approche) >= 2


def test_a_shade_brings_a_concept_that_suits_it():
    for seed in SEEDS:
        scene = draw("orpheus", seed, shade="poltergeist", horreurs=["helter_skelter"])
        assert scene.sheet.concept in ("Flic des affaires classées", "Sous-officier en retraite")


@pytest.mark.parametrize(
    ("game", "spent", "concept"),
    [
        ("orpheus", {"competences": {"conduite": 3}}, "Taxi de nuit"),
        ("tenebres", {"competences": {"medecine": 3}}, "Interne aux urgences"),
        ("kane", {"avantages": ["lutteur_hors_pair"]}, "Lansquenet en rupture de ban"),
        ("teocali", {"aspects": {"respect": 8}}, "Porte-parole du conseil"),
        ("sos", {"caracteristiques": {"entregent": 2}}, "Camelot en reliques"),
    ],
)
def test_what_is_spent_chooses_the_concept(game, spent, concept):
    assert {draw(game, seed, **spent).sheet.concept for seed in SEEDS} == {concept}


def test_chosen_atouts_and_specialities_get_the_traits_that_they_need():
    chosen = {
        "concept": "Archiviste",
        "specialites": [{"competence": "conduite", "label": "Motos"}],
    }
    for seed in SEEDS:
        atouts = [{"id": "tour_de_passe_passe", "niveau": 2}, {"id": "dynamo", "niveau": 4}]
        sheet = draw("orpheus", seed, atouts=atouts, **chosen).sheet
        assert (sheet.competence("larcin"), sheet.lament) == (3, "skimmer")
        assert sheet.competence("conduite") >= 1
        sheet = draw("tenebres", seed, atouts=[{"id": "boxe", "niveau": 1}], **chosen).sheet
        assert sheet.attribut("force") >= 3
        assert sheet.competence("conduite") >= 1


def test_a_stray_dot_does_not_decide_the_main_group():
    for seed in SEEDS:
        sheet = draw("tenebres", seed, concept="Archiviste", competences={"sport": 1}).sheet
        mental = "artisanat erudition informatique investigation medecine occulte politique science"
        assert sum(map(sheet.competence, mental.split())) == 11


@pytest.mark.parametrize("game", GAMES)
def test_unknown_words_are_kept_and_borrow_nobodys_trade(game):
    assert recognised(registry.game(game).concepts, "Fleuriste <b>[*]") == []
    for seed in SEEDS:
        assert draw(game, seed, concept="Fleuriste <b>[*]").sheet.concept == "Fleuriste <b>[*]"


def test_a_concept_picks_the_archetype_but_never_overrules_it():
    for seed in SEEDS:
        assert draw("sos", seed, concept="Chasseuse").sheet.archetype == "tueur_de_monstre"
        sheet = draw("sos", seed, concept="Ancien soldat", archetype="exorciste").sheet
        assert (sheet.caracteristiques.foi, sheet.caracteristiques.combativite) == (2, 2)


def test_only_a_wrestler_is_a_peerless_one():
    assert draw("kane", 0, concept="Cartographe").sheet.avantages == ()
    assert draw("kane", 0, concept="Lutteur de foire").sheet.avantages == ("lutteur_hors_pair",)


@pytest.mark.parametrize("game", GAMES)
def test_a_second_tap_changes_nothing_and_an_unknown_concept_is_refused(game):
    table = Simulation(game)
    id = table.blank()
    table.act("completer", id)
    drawn = table.sheet(id)
    table.act("completer", id)
    assert table.sheet(id) == drawn
    with pytest.raises(Refusal, match="pas de ceux que Tablée propose"):
        table.act("choisir_concept", id, id="astronaute")
