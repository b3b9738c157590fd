import pytest

from rules.errors import Refusal
from rules.files import character
from tests.support.readings import problems, totals
from tests.support.simulation import Simulation, example, expected

TRAITS = ("force", "adresse", "instinct", "volonte")


def traits(*levels):
    return dict(zip(TRAITS, levels, strict=True))


def test_the_example_is_legal_and_gives_its_values(sim):
    hero = sim.add(stage="creation")
    assert problems(sim, hero) == []
    assert expected("kane")["derived"].items() <= totals(sim, hero).items()
    assert totals(sim, hero)["destin"] == 3


@pytest.mark.parametrize(
    ("levels", "messages"),
    [
        ((6, 6, 6, 6), ["0 point de Trait dépensé sur 10."]),
        ((8, 10, 9, 8), ["11 points de Trait dépensés sur 10."]),
        ((6, 11, 9, 8), ["Adresse à 11 : un Trait va de 6 à 10."]),
        ((5, 10, 10, 8), ["Force à 5 : un Trait va de 6 à 10."]),
    ],
)
def test_traits_start_at_six_and_take_ten_points_four_at_most(sim, levels, messages):
    assert problems(sim, sim.add(stage="creation", traits=traits(*levels))) == messages


def test_in_play_ranges_hold_and_budgets_do_not(sim):
    assert problems(sim, sim.add(traits=traits(10, 10, 10, 10))) == []
    assert problems(sim, sim.add(traits=traits(12, 10, 10, 10))) == [
        "Force à 12 : un Trait va de 6 à 10."
    ]


def test_a_third_avantage_is_flagged_and_kept(sim):
    hero = sim.add(stage="creation")
    for name in ("Œil de lynx", "Marin"):
        sim.act("ecrire_avantage", hero, nom=name)
    assert problems(sim, hero) == ["3 Avantages choisis sur 2."]
    with pytest.raises(Refusal, match="déjà sur la fiche"):
        sim.act("ecrire_avantage", hero, nom="marin")


def test_a_table_may_keep_to_its_own_list():
    sim = Simulation("kane", avantages_libres=False)
    hero = sim.add(stage="creation", avantages_libres=[{"name": "Marin"}])
    assert problems(sim, hero) == ["Marin n’est pas dans la liste de la table."]


def test_a_written_avantage_acts_and_can_be_rewritten(sim):
    hero = sim.add(stage="creation")
    sim.act("ecrire_avantage", hero, nom="Colosse", cible="endurance", bonus=1)
    assert totals(sim, hero)["endurance"] == 9
    (written,) = sim.sheet(hero).avantages_libres
    assert sim.form("ecrire_avantage", hero, id=written.id).start["cible"] == "endurance"
    sim.act("ecrire_avantage", hero, id=written.id, nom="Élu", cible="destin", bonus=2)
    assert (totals(sim, hero)["endurance"], totals(sim, hero)["destin"]) == (8, 5)


def test_a_house_avantage_has_its_prerequisite_and_its_bonus(sim):
    cells = {"champ.name": "Hercule", "champ.requires": "Force 9", "champ.modifiers": "Attaque +1"}
    sim.act("maison_ecrire", type="avantages", **cells)
    hero = sim.add(stage="creation")
    sim.act("avantage", hero, id="Hercule")
    assert problems(sim, hero) == ["Hercule : il manque le prérequis Force 9."]
    assert totals(sim, hero)["attaque"] == 10


@pytest.mark.parametrize("seed", range(5))
def test_chance_completes_a_legal_hero_and_keeps_the_choices(seed):
    sim = Simulation("kane", seed=seed)
    hero = sim.blank()
    sim.act("trait", hero, id="force", niveau=10)
    sim.act("completer", hero)
    sim.act("terminer", hero)
    assert sim.sheet(hero).traits["force"] == 10
    assert sum(sim.sheet(hero).traits.values()) == 34


def test_formulas_are_assumed_until_the_table_chooses(sim, hero):
    def origins():
        values = sim.game.derived(sim.sheet(hero), sim.scene(hero).book)
        return values["rapidite"].origin, values["defense"].origin, values["attaque"].origin

    assert origins() == ("assumed", "assumed", "assumed")
    sim.act("regler", reglage="rapidite_arrondi", valeur="inferieur")
    assert (totals(sim, hero)["rapidite"], totals(sim, hero)["defense"]) == (9, 9)
    assert origins() == ("house", "house", "assumed")
    sim.act("regler", reglage="defense_premier", valeur="force")
    assert (totals(sim, hero)["rapidite"], totals(sim, hero)["defense"]) == (9, 8)


def test_an_unknown_trait_in_a_file_names_the_nearest():
    with pytest.raises(Refusal, match=r"adrese.*adresse"):
        character.parse(example("kane") | {"sheet": {"traits": {"adrese": 8}}})


def test_a_player_asks_and_the_gm_grants(sim, hero):
    sim.act("progresser", hero, id="force", motif="Un an aux galères")
    assert sim.sheet(hero).traits["force"] == 7
    with pytest.raises(Refusal, match="attend déjà"):
        sim.act("progresser", hero, id="force", motif="Un an aux galères")
    with pytest.raises(Refusal):
        sim.answer(hero, "Accorder")
    granted = sim.answer(hero, "Accorder", gm=True)
    (line,) = sim.sheet(hero).historique
    assert (line.changement, line.motif) == ("Force de 7 à 8", "Un an aux galères")
    assert "8" not in granted.sentence
    sim.undo(granted)
    assert (sim.sheet(hero).traits["force"], sim.sheet(hero).historique) == (7, ())


def test_in_play_an_avantage_waits_for_the_gm_too(sim, hero):
    sim.act("ecrire_avantage", hero, nom="Marin")
    assert sim.sheet(hero).avantages_libres == ()
    sim.answer(hero, "Accorder", gm=True)
    assert [one.name for one in sim.sheet(hero).avantages_libres] == ["Marin"]


def test_a_grant_stays_in_range(sim, hero):
    with pytest.raises(Refusal, match="de 6 à 10"):
        sim.act("progresser", hero, gm=True, id="adresse")
    sim.act("progresser", hero, gm=True, id="destin", de=2)
    assert totals(sim, hero)["destin"] == 5
