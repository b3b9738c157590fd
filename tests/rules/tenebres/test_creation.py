import pytest

from rules.dots.advancement import refundable
from rules.errors import Refusal
from rules.files import character
from rules.tenebres import creation, derived
from rules.tenebres.entries import ARMES, ATOUTS, DERANGEMENTS, MANOEUVRES
from rules.tenebres.game import GAME
from tests.support.simulation import Simulation, example, expected

BOOK = GAME.book()
SHEET = example("tenebres")["sheet"]


def sheet(stage="creation", **fields):
    return character.parse(example("tenebres") | {"stage": stage, "sheet": SHEET | fields}).sheet


def messages(**fields):
    return [problem.message for problem in GAME.problems(sheet(**fields), BOOK)]


def values(**fields):
    return {id: value.total for id, value in GAME.derived(sheet(**fields), BOOK).items()}


def test_the_example_is_legal_and_gives_the_expected_values():
    assert messages() == []
    assert values() == expected("tenebres")["derived"]
    assert GAME.prices(sheet(), BOOK).items() >= expected("tenebres")["prices"].items()


def test_the_catalogue_is_whole_and_its_links_hold():
    assert len(BOOK.all(ATOUTS)) == 41
    assert len(BOOK.all(DERANGEMENTS)) == 18
    assert sum(arme.competence == "armes_a_feu" for arme in BOOK.all(ARMES)) == 7
    assert BOOK.get(ARMES, "carabine").ranges == (200, 400, 800)
    facts, targets = GAME.facts(sheet(), BOOK), GAME.targets(BOOK)
    for kind in GAME.kinds:
        for entry in BOOK.all(kind):
            assert all(one.target in targets for one in getattr(entry, "modifiers", ()))
    for atout in BOOK.all(ATOUTS):
        assert all(id in facts for id in (atout.requires.traits() if atout.requires else ()))
    for id, dots in (("boxe", 5), ("kung_fu", 5), ("deux_armes", 4)):
        assert [m.niveau for m in BOOK.all(MANOEUVRES) if m.atout == id] == [*range(1, dots + 1)]


def test_a_file_may_use_other_spellings_and_english_names():
    read = sheet(
        vertu="Fortitude",
        attributs={"Wits": 3},
        competences={"Athlétisme": 1, "Furtivité": 2, "Sagesse de la rue": 3, "Occultisme": 4},
        atouts=[{"id": "Fleet of Foot"}],
    )
    assert (read.vertu, read.attributs, read.atouts[0].id) == (
        "courage",
        {"astuce": 3},
        "sprinteur",
    )
    assert list(read.competences) == ["sport", "discretion", "experience_de_la_rue", "occulte"]


def test_priorities_are_worked_out_from_the_dots():
    ratings = {"presence": 3, "manipulation": 3, "calme": 2, "intelligence": 4, "astuce": 2}
    budgets = creation.priorities(sheet(attributs=ratings), BOOK, "attributs")
    assert {group: (b.spent, b.total) for group, b in budgets.items()} == {
        "social": (5, 5),
        "mental": (4, 4),
        "physique": (0, 3),
    }


def test_the_right_total_in_the_wrong_groups_is_flagged():
    assert messages(attributs=SHEET["attributs"] | {"astuce": 3, "calme": 3}) == [
        "4 points dépensés en attributs mentaux sur 5.",
        "4 points dépensés en attributs sociaux sur 3.",
    ]


def test_a_fifth_dot_costs_two():
    mental = {"intelligence": 1, "astuce": 5, "resolution": 1}
    assert messages(attributs=SHEET["attributs"] | mental) == []
    skills = SHEET["competences"] | {"investigation": 5, "erudition": 0}
    assert messages(competences=skills) == []
    assert messages(atouts=[{"id": "ressources", "niveau": 5}, {"id": "pilier_de_bar"}]) == []


def test_prerequisites_hold_in_play_and_budgets_do_not():
    picks = [{"id": "constitution_de_fer"}, {"id": "nouveau_depart"}]
    assert messages(stage="play", atouts=picks, moralite=3) == [
        "Constitution de fer : prérequis manquant, Vigueur 3 ou Résolution 3.",
        "Nouveau départ : prérequis manquant, Réflexes rapides 2.",
    ]


def test_a_draft_needs_a_vertu_a_vice_and_the_starting_moralite():
    assert messages(vertu="", vice="", moralite=8) == [
        "Il reste à choisir une Vertu.",
        "Il reste à choisir un Vice.",
        "Moralité à 8 : on commence à 7.",
    ]


@pytest.mark.parametrize("seed", range(12))
def test_chance_finishes_a_draft_legally_and_keeps_its_choices(seed):
    table = Simulation("tenebres", seed=seed)
    id = table.blank()
    table.act("attribut", id, id="force", niveau=5)
    table.act("choisir_vice", id, id="luxure")
    table.act("completer", id)
    table.act("terminer", id)
    assert (table.sheet(id).attribut("force"), table.sheet(id).vice) == (5, "luxure")


def test_vitesse_loses_the_wound_penalty_and_defense_does_not():
    slow = {"attributs": {"force": 2, "dexterite": 2, "astuce": 2, "vigueur": 2}, "atouts": []}
    assert values(**slow)["vitesse"] == 9
    assert (values(**slow, letal=5)["vitesse"], values(**slow, letal=5)["defense"]) == (8, 2)


def test_atouts_and_armour_change_derived_values():
    picks = [{"id": "geant", "niveau": 4}, {"id": "sprinteur", "niveau": 3}]
    assert values(atouts=picks, armure="tenue_antiemeute") == {
        "taille": 6,
        "sante": 8,
        "volonte": 4,
        "defense": 1,
        "initiative": 5,
        "vitesse": 12,
    }


def test_strong_lungs_read_the_breath_table_two_rows_down():
    assert derived.breath(sheet(), BOOK) == "1 min, ou 1 tour de combat"
    lungs = sheet(atouts=[{"id": "poumons_solides", "niveau": 3}])
    assert derived.breath(lungs, BOOK) == "4 min, ou 3 tours de combat"


@pytest.mark.parametrize(("by_dot", "price", "looks"), [(True, 12, 14), (False, 6, 8)])
def test_a_fixed_atout_is_paid_dot_by_dot_unless_the_table_says_otherwise(by_dot, price, looks):
    held = sheet(atouts=[{"id": "physique_frappant", "niveau": 2}])
    prices = GAME.prices(held, GAME.book({"atouts_point_par_point": by_dot}))
    assert (prices["atouts.cascadeur"], prices["atouts.physique_frappant"]) == (price, looks)
    assert prices["specialites.sport"] == 3


def test_moralite_is_bought_and_refunded(table, noe):
    table.act("donner_xp", noe, gm=True, xp=30)
    table.act("acheter", noe, cle="moralite")
    assert (table.sheet(noe).moralite, table.sheet(noe).xp) == (8, 6)
    table.act("rembourser", noe, ligne=refundable(table.sheet(noe).historique)[0].ref)
    assert (table.sheet(noe).moralite, table.sheet(noe).xp) == (7, 30)
    with pytest.raises(Refusal, match="création seulement"):
        table.act("acheter", noe, cle="atouts.geant")


def test_a_file_with_an_unknown_trait_in_a_favourite_is_refused():
    with pytest.raises(Refusal, match="larcin"):
        sheet(favoris=[{"nom": "Crocheter", "attribut": "dexterite", "competence": "larsin"}])
