import pytest

from rules.errors import Refusal
from rules.files import character
from tests.support.orpheus import atouts, problems, values
from tests.support.simulation import Simulation, example, expected


def test_the_example_is_legal_and_gives_its_values(table):
    id = table.add(stage="creation")
    prices = table.game.prices(table.sheet(id), table.scene(id).book)
    assert problems(table, id) == []
    assert expected("orpheus")["derived"].items() <= values(table, id).items()
    assert expected("orpheus")["prices"].items() <= prices.items()


@pytest.mark.parametrize(
    ("action", "args", "message"),
    [
        ("attribut", {"id": "force", "niveau": 3}, "13 points d’attribut dépensés sur 12."),
        ("attribut", {"id": "force", "niveau": 1}, "11 points d’attribut dépensés sur 12."),
        ("attribut", {"id": "calme", "niveau": 5}, "Calme à 5 : 4 au plus"),
        (
            "attribut",
            {"id": "astuce", "niveau": 2},
            "Réflexes fulgurants : prérequis manquant, Astuce 3 ou Dextérité 3",
        ),
        ("competence", {"id": "medecine", "niveau": 4}, "Médecine à 4 : 3 au plus"),
        ("horreur", {"id": "helter_skelter"}, "Poltergeist est l’opposé"),
        ("horreur", {"id": "sandman"}, "seule la première Horreur de Phantasm"),
        ("horreur", {"id": "wail", "pris": False}, "Il manque Wail"),
        ("souillure", {"id": "brute"}, "4 Souillures choisies sur 3."),
        ("approche", {"id": "larcin"}, "Empathie ou Investigation"),
        ("atout", {"id": "dynamo", "niveau": 4}, "être Skimmer"),
        ("atout", {"id": "vertueux", "niveau": 2}, "1 vertu sur 2."),
    ],
)
def test_a_broken_rule_is_named_and_blocks_the_end(table, action, args, message):
    id = table.add(stage="creation")
    table.act(action, id, **args)
    assert message in " ".join(problems(table, id))
    with pytest.raises(Refusal, match="pas encore en règle"):
        table.act("terminer", id)


def test_a_free_dot_may_reach_four(table):
    skills = example("orpheus")["sheet"]["competences"] | {"occulte": 4, "science": 0}
    assert problems(table, table.add(stage="creation", competences=skills)) == []


def test_the_ban_on_opposites_is_one_way(table):
    fields = {"shade": "poltergeist", "approche": "bagarre", "horreurs": ["helter_skelter", "wail"]}
    assert problems(table, table.add(stage="creation", **fields)) == []


def test_a_skimmer_meditates_for_free(table):
    id = table.add(stage="creation", lament="skimmer")
    assert problems(table, id) == []
    table.act("atout", id, id="meditation", niveau=2)
    assert problems(table, id) == ["11 points d’atout dépensés sur 10."]
    with pytest.raises(Refusal, match="se prend à 1, 2 ou 4"):
        table.act("atout", id, id="meditation", niveau=3)


@pytest.mark.parametrize(
    "pair", [{"geant": 3, "petite_carrure": 2}, {"anonymite": 1, "celebrite": 1}]
)
def test_some_atouts_exclude_each_other(table, pair):
    assert ["ne pas avoir" in one for one in problems(table, table.add(atouts=atouts(**pair)))] == [
        True,
        True,
    ]


def test_size_and_speed_follow_atouts(table):
    assert values(table, table.add(atouts=atouts(petite_carrure=2)))["sante"] == 6
    assert values(table, table.add(atouts=atouts(geant=3)))["sante"] == 8
    assert values(table, table.add(atouts=atouts(leste=2)))["vitesse"] == 11


@pytest.mark.parametrize("seed", range(8))
def test_chance_completes_a_legal_character_and_keeps_choices(seed):
    table = Simulation("orpheus", seed=seed, **({"points_atouts": 14} if seed % 2 else {}))
    id = table.blank()
    table.act("shade", id, id="wisp")
    table.act("attribut", id, id="force", niveau=4)
    table.act("completer", id)
    assert problems(table, id) == []
    assert (table.sheet(id).shade, table.sheet(id).attribut("force")) == ("wisp", 4)


def test_a_played_character_survives_its_file(table):
    id = table.add(souillures=["brute"], projete=True)
    table.act("ajouter_arme", id, arme="fusil")
    table.act("manifester_souillure", id, id="brute", dice="3")
    table.act("intangible", id)
    file = character.CharacterFile(table.game, table.sheet(id))
    assert character.read(character.write(file)).sheet == table.sheet(id)


def test_a_file_cannot_manifest_a_souillure_it_lacks(table):
    with pytest.raises(Refusal, match="doit figurer sur la fiche"):
        table.add(manifestees=[{"id": "brute"}])
