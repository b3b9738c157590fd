"""« Autre jeu », whose player writes the sheet as the game goes."""

from fractions import Fraction

import pytest

from rules.errors import Refusal
from tests.support.defined import shipped


@pytest.fixture
def table():
    return shipped("autre_jeu")


@pytest.fixture
def id(table):
    id = table.hero()
    table.act("bloc_ligne_traits", id, nom="Force", col_niveau="3")
    table.act("bloc_ligne_traits", id, nom="Sang-froid", col_niveau="Force × 20")
    return id


def test_a_roll_names_the_players_own_traits(table, id):
    table.act("bloc_ligne_mes_jets", id, nom="Cogner", col_des="(Force)d10cs>=8")
    assert table.slip(table.act("bloc_jet_lancer", id, dice="8 2 10")).headline == "2"
    assert (
        table.form("bloc_jet_jet", id, q_trait=table.row(id, "Force")).throw.formula == "1d20 + 3"
    )
    with pytest.raises(Refusal, match="Le plus proche : « Force »"):
        table.act("bloc_ligne_mes_jets", id, nom="Raté", col_des="1d6 + Froce")


@pytest.mark.parametrize(
    ("dice", "way", "threshold", "chance"),
    [
        ("1d100", "au_plus_le_seuil", "Sang-froid", Fraction(61, 100)),
        ("2d6 + Force", "au_moins_le_seuil", "11", Fraction(21, 36)),
    ],
)
def test_a_threshold_gives_odds_and_a_bonus_always_helps(table, id, dice, way, threshold, chance):
    cells = {"col_des": dice, "col_reussit_si": way, "col_seuil": threshold}
    table.act("bloc_ligne_mes_jets", id, nom="Tenir", **cells)
    assert table.chances(id, "Tenter", bonus=1)[0] == chance


def test_a_blank_sheet_can_be_rolled_for_in_secret(table):
    rolled = table.act(table.game.usual_roll, table.hero(), gm=True, secret=True, dice="12")
    assert table.slip(rolled).headline == "12"


@pytest.mark.parametrize("name", ["Vigueur", "Corps à corps", "Tir (arc)", "Sang-chaud"])
def test_formulas_follow_a_renamed_trait(table, id, name):
    table.act("bloc_champ", id, id="initiative", texte="force + Force")
    table.act("bloc_ligne_traits", id, ligne=table.row(id, "Force"), nom=name, col_niveau="4")
    assert table.values(id, "Initiative", "Traits.[Sang-froid]") == [8, 80]


def test_a_broken_initiative_does_not_hold_up_the_fight(table, id):
    table.act("bloc_champ", id, id="initiative", texte="6 / Force")
    table.act("bloc_ligne_traits", id, ligne=table.row(id, "Force"), col_niveau="0")
    started = table.act("combat")
    assert "Son initiative ne se calcule pas" in " ".join(row.summary for row in started.rows)


def test_a_counter_starts_full_and_fills_again_when_its_player_says(table, id):
    table.act("bloc_ligne_compteurs", id, nom="Mana", col_maximum=5, col_se_remplit="chaque_nuit")
    table.act("bloc_champ", id, id="actuel", ligne=table.row(id, "Mana"), de=-4)
    table.act("temps", unite="scene")
    assert table.value(id, "Compteurs.Mana") == 1
    table.act("temps", unite="nuit")
    assert table.value(id, "Compteurs.Mana") == 5


def test_traits_that_would_read_each_other_are_refused(table, id):
    with pytest.raises(Refusal, match="tourne en rond"):
        table.act("bloc_champ", id, id="niveau", ligne=table.row(id, "Force"), texte="Sang-froid")
