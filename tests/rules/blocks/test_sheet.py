"""Fields, values, trackers and lists, on the Haute Combe fixture."""

import pytest

from rules.blocks import layout
from rules.blocks.reader import Reader
from rules.checks.checking import game_of
from rules.errors import Refusal
from rules.formulas.values import shown
from tests.support.defined import definition


def test_values_read_fields_tables_and_lists(table, maelle):
    read = ["Souffle", "Esquive", "Pistage", "Escalade.Points", "Métier.Outil", "Adresse.Mod", "PV"]
    assert [table.value(maelle, one) for one in read] == [11, 7, 5, 1, "Corde", -1, 11]
    table.act("bloc_champ", maelle, gm=True, id="vigueur", niveau=5)
    assert shown(table.value(maelle, "Armes.Piolet.Coup")) == "1d6 + 1d4"


def test_a_value_shows_where_it_comes_from(table, maelle):
    table.act("bloc_ligne_talents", maelle, gm=True, entree="robuste")
    scene = table.scene(maelle)
    souffle = table.game.derived(scene.sheet, scene.book)["souffle"]
    assert souffle.formula == "3 + Vigueur 3 × 2 + Métier (Endurance) 2 + Robuste 2"
    table.act("ajuster", maelle, gm=True, valeur="souffle", total=20)
    assert table.value(maelle, "PV.Max") == 20


def test_a_tracker_stays_within_its_formulas_even_below_zero(table, maelle):
    table.act("bloc_compteur", maelle, id="points_de_vie", nombre=40, sens=-1)
    assert table.value(maelle, "PV") == -3
    with pytest.raises(Refusal, match="ne descend pas sous −3"):
        table.act("bloc_compteur", maelle, id="points_de_vie", de=-1)
    assert [alert.title for alert in table.game.alerts(table.scene(maelle))] == ["À bout"]


def test_a_shared_tracker_is_the_tables(table, maelle):
    other = table.hero("Jory")
    result = table.act("bloc_compteur", maelle, id="soupcon", de=2)
    assert table.value(other, "Soupçon") == 2
    assert [row.summary for row in result.rows if row.audience == "table"] == ["Soupçon de 0 à 2"]


def test_a_full_line_pushes_an_entry_upward(table, maelle):
    for wound in ("Entorse", "Bosse", "Côte fêlée"):
        table.act("bloc_action_se_blesser", maelle, q_nature=wound)
    assert table.value(maelle, "Blessures.Légère") == 2
    assert table.value(maelle, "Blessures.Grave.Texte") == "Côte fêlée"


def test_a_condition_that_comes_true_sets_off_its_action_in_the_same_entry(table, maelle):
    tap = table.act("bloc_compteur", maelle, id="fatigue", niveau=3)
    assert table.value(maelle, "Fatigue & Blessures.Grave.Texte") == "0Épuisé"
    table.undo(tap)
    assert table.value(maelle, "Fatigue + Blessures") == 0


def test_time_sets_off_each_sheets_actions_and_the_tables_once(table, maelle):
    table.hero("Jory")
    table.act("bloc_compteur", maelle, id="points_de_vie", de=-9)
    table.act("bloc_compteur", maelle, id="soupcon", de=3)
    table.act("bloc_champ", maelle, id="munitions", ligne=table.row(maelle, "Piolet"), de=-4)
    table.act("temps", unite="jours", nombre=3)
    table.act("temps", unite="seance")
    read = ["PV", "Armes.Piolet.Munitions", "Soupçon"]
    assert [table.value(maelle, one) for one in read] == [2 + 3 * 2, 6, 2]


def test_an_action_says_why_it_is_not_possible_and_rolls_its_dice(table, maelle):
    with pytest.raises(Refusal, match=r"Fatigue > 0 \(ici, Fatigue : 0\)"):
        table.act("bloc_action_halte", maelle)
    table.act("bloc_compteur", maelle, id="fatigue", de=1)
    table.act("bloc_compteur", maelle, id="points_de_vie", de=-5)
    table.act("bloc_action_halte", maelle, dice="3")
    assert table.value(maelle, "PV") == 9


def test_a_row_follows_its_entry_except_where_it_was_changed(table, maelle):
    ref = table.row(maelle, "Piolet")
    table.act("bloc_ligne_armes", maelle, ligne=ref, col_degats="1d6", col_gene=2)
    assert table.sheet(maelle).block_rows[0].cells == {"gene": 2}
    table.act("maison_ecrire", type="armes", id="piolet", **{"champ.col_degats": "1d8"})
    assert shown(table.value(maelle, "Armes.Piolet.Dégâts")) == "1d8"
    assert table.value(maelle, "Esquive") == 5


def test_a_players_formula_and_a_house_entrys_are_checked(table, maelle):
    with pytest.raises(Refusal, match="Le plus proche : « Vigueur »"):
        table.act("bloc_ligne_armes", maelle, nom="Bâton", col_degats="1d6 + Viguer")
    with pytest.raises(Refusal, match="tourne en rond"):
        table.act("bloc_ligne_armes", maelle, nom="Bâton", col_degats="Coup")
    cells = {"champ.name": "Hache", "champ.requires": "Viguer > 2"}
    with pytest.raises(Refusal, match="Le plus proche : « Vigueur »"):
        table.act("maison_ecrire", type="armes", **cells)


def test_a_strict_constraint_refuses_in_play_and_explains_itself(table, maelle):
    table.act("bloc_ligne_armes", maelle, nom="Bâton")
    table.act("bloc_ligne_armes", maelle, nom="Fronde")
    with pytest.raises(Refusal, match=r"NB\(Armes\) : 4, Vigueur : 3"):
        table.act("bloc_ligne_armes", maelle, nom="Couteau")


def test_a_broken_formula_spoils_only_its_own_place():
    game = game_of(
        definition("""
        groups = [{ name = "Traits", fields = [{ name = "Force" }] }]
        values = [
          { name = "Part", formula = "10 / Force" },
          { name = "Double", formula = "Part × 2" },
          { name = "Poule", formula = "Œuf" },
          { name = "Œuf", formula = "Poule" },
          { name = "Sain", formula = "Force + 1" },
        ]""")
    )
    sections = layout.sections(Reader(game, game.blank_sheet, game.book()))
    assert [one.error or one.text for one in sections[-1].items[0].figures] == [
        "Division par zéro.",
        "Part : Division par zéro.",
        "Œuf : Ce calcul tourne en rond : Poule → Œuf → Poule.",
        "Ce calcul tourne en rond : Poule → Œuf → Poule.",
        "1",
    ]


def test_only_the_sections_that_read_a_tracker_are_worked_out_again_after_a_tap(table, maelle):
    before = layout.sections(Reader.of(table.scene(maelle)), "play")
    table.act("bloc_compteur", maelle, id="chance", de=-1)
    after = layout.sections(Reader.of(table.scene(maelle)), "play")
    kept = {old.label: old.items is new.items for old, new in zip(before, after, strict=True)}
    assert (kept["Compteurs"], kept["Caractéristiques"]) == (False, True)
    assert [one.steady for one in after] == list(kept.values())
