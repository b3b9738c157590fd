"""Creation and advancement, on the Haute Combe fixture."""

import pytest

from rules.blocks import purchases
from rules.blocks.reader import Reader
from rules.errors import Refusal
from tests.support.defined import Defined, haute_combe


def test_a_blank_sheet_says_all_that_is_left_to_do(table):
    assert table.problems(table.blank()) == [
        "Il reste à choisir : Métier.",
        "Caractéristiques : 0 point dépensé sur 6.",
        "Savoirs : il reste à placer 2 et 1.",
        "Talents : 0 point dépensé sur 1.",
    ]


def test_points_are_priced_by_the_table_and_capped(table):
    id = table.blank()
    table.act("bloc_brouillon", id, id="vigueur", niveau=4)
    table.act("bloc_brouillon", id, id="adresse", de=2)
    assert not [one for one in table.problems(id) if "Caractéristiques" in one]
    with pytest.raises(Refusal, match="Vigueur à 5 : le maximum est 4"):
        table.act("bloc_brouillon", id, id="vigueur", de=1)


def test_a_value_of_an_array_that_is_taken_is_exchanged(table):
    id = table.hero(stage="creation", pistage=2, escalade=1)
    table.act("bloc_brouillon", id, id="escalade", niveau=2)
    assert table.value(id, "Pistage.Points & Escalade.Points") == "12"


def test_a_draw_is_made_once_and_may_be_rearranged(table):
    id = table.hero(stage="creation", methode="Dés")
    assert "Tirage : les dés restent à lancer." in table.problems(id)
    table.act("bloc_tirage", id, budget="tirage", dice="1 4 2 2 3 1")
    table.act("bloc_brouillon", id, id="adresse", niveau=4)
    assert table.value(id, "Vigueur & Adresse & Sang-froid") == "243"
    assert not [one for one in table.problems(id) if "Tirage" in one]
    with pytest.raises(Refusal, match="seul le MJ"):
        table.act("bloc_tirage", id, budget="tirage")


@pytest.mark.parametrize("seed", range(6))
def test_chance_completes_a_legal_sheet_and_keeps_the_choices(seed):
    table = Defined(haute_combe(), seed=seed)
    id = table.hero(stage="creation", methode=("Points", "Dés")[seed % 2], escalade=2)
    table.act("completer", id)
    assert table.problems(id) == []
    assert table.value(id, "Escalade.Points") == 2
    table.act("terminer", id)
    assert table.value(id, "PV = Souffle")


def quotes(table, id, place):
    reader = Reader.of(table.scene(id))
    return {one.label: one for one in purchases.quotes(reader, reader.definition.purchases[place])}


def test_a_purchase_is_priced_paid_and_made_once_until_time_passes(table, maelle):
    quote = quotes(table, maelle, 0)["Vigueur"]
    assert (quote.now, quote.then, quote.price, quote.affordable) == ("3", "4", 8, False)
    with pytest.raises(Refusal, match="il en faut 8, et il en reste 0"):
        table.act("bloc_achat", maelle, achat="caracteristique", id="vigueur")
    table.act("bloc_compteur", maelle, id="experience", niveau=40)
    table.act("bloc_achat", maelle, achat="caracteristique", id="vigueur")
    with pytest.raises(Refusal, match="Déjà acheté"):
        table.act("bloc_achat", maelle, achat="caracteristique", id="vigueur")
    table.act("temps", unite="seance")
    with pytest.raises(Refusal, match="a changé depuis"):
        table.act("bloc_achat", maelle, achat="caracteristique", id="vigueur", points=4)
    table.act("bloc_achat", maelle, achat="caracteristique", id="vigueur", points=5, prix=10)
    assert table.value(maelle, "XP") == 40 - 8 - 10
    assert quotes(table, maelle, 0)["Vigueur"].obstacle == "Au maximum."


def test_an_entry_is_bought_once_its_prerequisite_is_met(table, maelle):
    table.act("bloc_compteur", maelle, id="experience", niveau=6)
    with pytest.raises(Refusal, match=r"demande Talents\.Robuste"):
        table.act("bloc_achat", maelle, achat="talent", id="increvable")
    table.act("bloc_achat", maelle, achat="talent", id="robuste")
    table.act("bloc_achat", maelle, achat="talent", id="increvable")
    assert table.form("bloc_jet_test", maelle, q_trait="vigueur").throw.formula == "2d6 + 4"


def test_in_play_only_the_gm_changes_what_is_bought(table, maelle):
    with pytest.raises(Refusal, match="que par la progression"):
        table.act("bloc_champ", maelle, id="vigueur", niveau=4)
    with pytest.raises(Refusal, match="que par la progression"):
        table.act("bloc_ligne_talents", maelle, entree="robuste")
    table.act("bloc_champ", maelle, id="devise", texte="Jamais seule")
    assert table.value(maelle, "Devise") == "Jamais seule"
