import pytest

from rules.errors import Refusal
from rules.files import character
from rules.teocali.acquis import skills
from tests.support.readings import gauges, problems, totals
from tests.support.simulation import Simulation, expected

NINE = "Pister, Soigner\nNaviguer, Négocier, Lire, Sculpter, Chanter, Épier, Cultiver"


def levels(sim, hero):
    return {one.name: one.level for one in skills(sim.sheet(hero), sim.scene(hero).book).values()}


def test_the_example_is_legal_and_gives_its_initiative(sim):
    hero = sim.add(stage="creation")
    assert (problems(sim, hero), totals(sim, hero)) == ([], expected("teocali")["derived"])


@pytest.mark.parametrize("stage", ["creation", "play"])
def test_ranges_always_hold(sim, stage):
    hero = sim.add(stage=stage, aspects={"Âme": 11}, acquis={"combattre": 6, "invoquer": 0})
    assert problems(sim, hero) == [
        "Âme à 11 : un Aspect va de 0 à 10.",
        "Combattre à 6 : un Acquis va de 1 à 5.",
        "Invoquer à 0 : un Acquis va de 1 à 5.",
    ]


def test_a_budget_applies_once_the_table_sets_it(sim):
    hero = sim.add(stage="creation")
    assert sim.game.budgets(sim.sheet(hero), sim.scene(hero).book) == []
    sim.act("regler", reglage="points_aspects", valeur="20")
    sim.act("regler", reglage="points_acquis", valeur="3")
    assert problems(sim, hero) == [
        "18 points d’Aspect dépensés sur 20.",
        "4 points d’Acquis dépensés sur 3.",
    ]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rulings", [{}, {"points_aspects": 24, "points_acquis": 7}])
def test_chance_completes_a_legal_character_and_keeps_the_choices(seed, rulings):
    sim = Simulation("teocali", seed=seed, **rulings)
    hero = sim.blank()
    sim.act("fixer_aspect", hero, id="corps", niveau=10)
    sim.act("completer", hero)
    sim.act("terminer", hero)
    assert gauges(sim, hero)["corps"] == 10
    assert sum(sim.sheet(hero).aspects.values()) >= 19


def test_the_unofficial_nine_are_optional_and_marked(sim, hero):
    assert list(levels(sim, hero)) == ["Combattre", "Invoquer", "Se déplacer"]
    sim.act("regler", reglage="acquis_suggeres", valeur="true")
    origins = [one.origin for one in skills(sim.sheet(hero), sim.scene(hero).book).values()]
    assert (origins.count("text"), origins.count("assumed")) == (3, 9)


def test_the_tables_names_take_the_place_of_the_unofficial_ones():
    sim = Simulation("teocali", acquis_suggeres=True)
    hero = sim.add()
    sim.act("acquis_de_table", noms=NINE)
    names = list(levels(sim, hero))
    assert (len(names), names[:4]) == (12, ["Chanter", "Combattre", "Cultiver", "Épier"])
    assert "Soigner" in names
    with pytest.raises(Refusal, match="1 nouveau nom pour 0 place"):
        sim.act("acquis_de_table", noms="Voler")


def test_the_tables_names_travel_with_the_sheet(sim):
    sim.act("acquis_de_table", noms=NINE)
    sim.act("terminer", hero := sim.add(stage="creation"))
    sheet = character.portable(sim.sheet(hero), sim.scene(hero).book)
    file = character.read(character.write(character.CharacterFile(sim.game, sheet)))
    assert len(skills(file.sheet, file.book)) == 12


def test_a_lone_player_names_them_on_the_sheet():
    sim = Simulation("teocali", table=False)
    hero = sim.add(stage="creation")
    sim.act("nommer_acquis", hero, nom="Pistr")
    sim.act("fixer_acquis", hero, id="pistr", niveau=4)
    sim.act("nommer_acquis", hero, id="pistr", nom="Pister")
    sim.act("acquis_non_officiels", hero)
    assert (levels(sim, hero)["Pister"], len(levels(sim, hero))) == (4, 12)
    with pytest.raises(Refusal, match="déjà tous un nom"):
        sim.act("nommer_acquis", hero, nom="Voler")


@pytest.mark.parametrize(("name", "cause"), [("", "vide"), ("?!", "lettres"), ("INVOQUER", "déjà")])
def test_a_bad_name_is_refused(sim, hero, name, cause):
    with pytest.raises(Refusal, match=cause):
        sim.act("nommer_acquis", hero, nom=name)


def test_an_acquis_named_by_both_the_sheet_and_the_table_is_one(sim):
    hero = sim.add(acquis_libres={"Pister": 3})
    sim.act("acquis_de_table", noms=NINE)
    assert (levels(sim, hero)["Pister"], len(levels(sim, hero)), problems(sim, hero)) == (3, 12, [])


def test_an_acquis_rises_when_the_gm_confirms_and_never_falls(sim):
    hero = sim.add(acquis_libres={"Pister": 4})
    sim.act("apprendre", hero, id="pister")
    assert levels(sim, hero)["Pister"] == 4
    sim.answer(hero, "Accorder", gm=True)
    assert levels(sim, hero)["Pister"] == 5
    with pytest.raises(Refusal, match="maximum"):
        sim.act("apprendre", hero, gm=True, id="pister")
    with pytest.raises(Refusal, match="ne se perd jamais"):
        sim.act("retirer_acquis", hero, id="pister")
    with pytest.raises(Refusal, match="création est terminée"):
        sim.act("fixer_acquis", hero, id="pister", niveau=1)
