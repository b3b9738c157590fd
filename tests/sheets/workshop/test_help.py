"""The help's examples are run, and its words are looked for in the workshop."""

import re
from fractions import Fraction

import pytest
from django.test import Client

from config.environment import TEMPLATES
from rules.checks.checking import checked
from rules.definitions import files
from rules.definitions.definition import Definition
from rules.definitions.marks import Option
from rules.definitions.sheet import TableRow
from rules.formulas.functions import FUNCTIONS
from rules.formulas.values import shown
from rules.records import Npc
from sheets.workshop import projects
from sheets.workshop.editor.shapes import SHAPES
from sheets.workshop.editor.wording import NOUNS
from sheets.workshop.help import pages, reference
from tests.support.defined import Defined, definition, out_of
from tests.support.party import client_of, make_user, text_of

MAELLE = """
groups = [
  { name = "Traits", fields = [{ name = "Force" }, { name = "Ruse" }, { name = "Sang-froid" }] },
  { name = "Autres", fields = [
    { name = "Niveau" }, { name = "Marge" }, { name = "Blessé", kind = "tick" },
    { name = "Classe", kind = "choice", table = "Classes" },
  ] },
]
trackers = [{ name = "PV", max = 12, start = 7 }]
tables = [
  { name = "Classes", columns = [{ name = "Dé de vie" }], rows = [["Rôdeuse", 10], ["Mage", 6]] },
  { name = "Carrure", rows = [["≤ 3", 0], ["4+", "1d4"]] },
]
[[lists]]
name = "Objets"
columns = [{ name = "Poids" }, { name = "Quantité" }]
entries = [
  { name = "Corde", cells = { Poids = 2, "Quantité" = 1 } },
  { name = "Torche", cells = { Poids = 1, "Quantité" = 3 } },
  { name = "Grappin" },
]
"""
RECIPES = pages.read("recettes")


def recipe(name):
    (chapter,) = [one for one in RECIPES["chapters"] if one["name"].startswith(name)]
    return Defined(pages.game_of(RECIPES["base"], chapter["game"]))


def test_each_example_formula_gives_what_the_help_says():
    table = Defined(definition(MAELLE))
    fields = {"force": 4, "ruse": 2, "sang_froid": 3, "niveau": 5, "classe": "rodeuse"}
    id = table.hero(rows=[("objets", "Corde"), ("objets", "Torche")], **fields)
    chapters = pages.read("formules")["chapters"]
    examples = [one for chapter in chapters for one in chapter.get("examples", ())]
    assert len(examples) > 20
    for formula, result, _ in examples:
        assert shown(table.value(id, formula)) == result, formula
    for function in FUNCTIONS.values():
        off_a_roll = function.example.replace("Jet", "Traits").replace("Face", "Valeur")
        assert shown(table.value(id, off_a_roll))


def test_the_tutorials_game_is_made_played_and_fought():
    parts = [one["game"] for one in pages.read("tutoriel")["chapters"] if "game" in one]
    second_chance = parts.pop(3)  # It adds to the roll of the chapter before.
    parts[2]["rolls"][0] |= second_chance["rolls"][0]
    table = Defined(pages.game_of(*parts))
    draft = table.blank()
    table.act("completer", draft)
    assert table.problems(draft) == []

    id = table.hero(poigne=2, rows=[("armes", "Gaffe"), ("talents", "Coffre")])
    assert table.chances(id, "Épreuve") == out_of(36, 1, 14, 21)
    table.act("bloc_jet_epreuve", id, dice="1 1")
    table.answer(id, "Relancer", dice="4 4")
    assert table.values(id, "XP", "Lueur", "Souffle") == [0, 1, 13]
    drowned = table.npc("Noyé")
    table.act("bloc_jet_frapper", id, q_cible=drowned, dice="3 3 4")
    table.answer("", "Appliquer")
    assert table.world.get(Npc, drowned).stats["souffle"] == 2


@pytest.mark.parametrize("name", [one["name"] for one in RECIPES["chapters"]])
def test_each_recipe_is_sound_and_its_rolls_have_odds(name):
    table = recipe(name)
    own = table.game.definition
    rows = [(one.id, one.entries[0].name if one.entries else "Ligne") for one in own.lists]
    id = table.hero(rows=rows, force=3)
    for roll in own.rolls:
        if roll.outcomes:
            assert sum(table.chances(id, roll.name)) == 1
        if not roll.hidden:
            assert table.act(f"bloc_jet_{roll.id}", id).roll


def test_recipes_do_what_they_say():
    table = recipe("Forcer")
    id = table.hero(force=3)
    table.act("bloc_jet_test", id, dice="1 3 6")
    table.answer(id, "Forcer", dice="1")
    assert table.value(id, "PV") == 8

    table = recipe("Un dé contre deux")
    id = table.hero()
    table.act("bloc_compteur", id, id="elan", niveau=8)
    table.act("bloc_jet_agir", id, dice="1 7 5")
    assert table.slip(table.answer(id, "Brûler", dice="")).headline == "Coup fort"
    assert table.value(id, "Élan") == 2

    table = recipe("Des traits en dés")
    assert table.chances(table.hero(), "Test")[::3] == [Fraction(1, 24), Fraction(8, 24)]

    table = recipe("Une compétence plus chère")
    # Tir costs 1 + 2 + 2 above an Adresse of 1, and Savoir 1.
    assert table.problems(table.hero(stage="creation", adresse=1, esprit=1, tir=3, savoir=1)) == []

    table = recipe("Un d100")
    assert table.chances(table.hero(), "Test") == out_of(100, 10, 10, 80)

    table = recipe("Progresser")
    id = table.hero(rows=[("savoirs", "Latin")])
    table.act("bloc_champ", id, id="score", ligne=table.row(id, "Latin"), niveau=40)
    table.act("bloc_jet_test", id, dice="12")
    table.act("temps", unite="seance", dice="41 7")
    assert table.values(id, "Savoirs.Latin", "Savoirs.Latin.Coché") == [47, False]


def test_the_additions_and_the_file_that_it_shows_are_sound():
    chapters = pages.read("partage")["chapters"]
    (added,) = [one["game"] for one in chapters if "game" in one]
    (file,) = [one["file"] for one in chapters if "file" in one]
    assert checked(pages.game_of(added)).base.id == "tenebres"
    assert checked(files.read(file.encode())).name == "Brumes"


def test_every_setting_of_every_block_is_explained():
    told = {}
    for chapter in pages.read("blocs")["chapters"]:
        told |= chapter["settings"]
    for model in NOUNS.keys() - {Option, TableRow}:
        lacking = model.model_fields.keys() - told[model.__name__].keys()
        lacking -= {"id", "name", "help", "assumed", "extends"}
        if model is Definition:  # Its collections are the chapters.
            lacking = {name for name in lacking if model.model_fields[name].default != ()}
        assert lacking == set(), model


def test_every_word_in_bold_is_on_a_screen():
    shown = " ".join(path.read_text("utf-8") for path in TEMPLATES.rglob("*.html"))
    shown += repr([NOUNS.values(), [one.name for one in SHAPES.values()]])
    shown += repr([model.model_fields for model in reference.MODELS.values()])
    bold = {
        word for id in pages.PAGES for word in re.findall(r"\*\*(.+?)\*\*", str(pages.read(id)))
    }
    assert len(bold) > 40
    assert {word for word in bold if word not in shown} == set()


@pytest.mark.parametrize("id", pages.PAGES)
def test_a_page_is_read_without_an_account(db, id):
    page = text_of(Client().get(f"/atelier/aide/{id}/"))
    assert all(one["name"] in page for one in pages.read(id)["chapters"])
    assert "**" not in page


def test_only_its_author_keeps_a_projects_tabs(db):
    author = make_user("Camille")
    project = projects.start(author, definition("", "Brumes secrètes"))
    url = f"/atelier/aide/?jeu={project.pk}"
    assert "Brumes secrètes" in text_of(client_of(author).get(url))
    for other in (client_of(make_user("Zoé")), Client()):
        assert "Brumes secrètes" not in text_of(other.get(url))
