import csv
import io

import pytest

from rules.dots.entries import ATOUTS
from rules.files import pack, spreadsheet
from tests.support.files import GAMES, as_bytes, orpheus, refusal
from tests.support.simulation import Simulation

ROWS = (
    "Nom;Description;Niveaux;Prérequis;Modificateurs\n"
    'Élan;"Très vite ; à côté";1, 2;Dextérité 3;Initiative +1 par niveau\n'
    "Ruée;;3;Élan 2;\n"
)


def book(table):
    return table.scene(gm=True).book


def take_csv(table, content, kind=ATOUTS):
    return table.act("maison_importer", **spreadsheet.read(content, kind, book(table)).args)


def take_pack(table, content):
    return table.act("maison_importer", **pack.read(content, table.game).args)


@pytest.mark.parametrize(
    "content",
    [
        *(ROWS.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252", "mac_roman", "cp850")),
        ROWS.replace("\n", "\r\n").encode(),
        ROWS.replace("\n", "\r").encode(),
        ("```csv\n" + ROWS.replace("Très", "\x1b[32mTrès") + "```\n").encode(),
        ROWS.replace("1, 2", '"1, 2"').replace(";", ",").replace(" , ", " ; ").encode(),
        ROWS.replace(";", "\t").replace(" \t ", " ; ").encode("utf-16"),
        ("sep=;\nMes atouts;;;;\n\n" + ROWS.replace("\n", ";;\n;;;;\n")).encode(),
        ROWS.replace("Nom;", " NOM ; ").replace("Prérequis", "prerequis").encode(),
    ],
    ids=lambda content: "",
)
def test_a_spreadsheet_becomes_house_entries_however_it_was_saved(content):
    table = Simulation("orpheus")
    take_csv(table, content)
    elan, ruee = (book(table).get(ATOUTS, name) for name in ("Élan", "Ruée"))
    assert (elan.name, elan.text, elan.levels) == ("Élan", "Très vite ; à côté", (1, 2))
    assert (elan.origin, elan.requires.trait, elan.requires.min) == ("house", "dexterite", 3)
    assert [(m.target, m.amount, m.per_level) for m in elan.modifiers] == [("initiative", 1, True)]
    assert ruee.requires.trait == elan.id


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Élan;vite\n", "en-tête"),
        ("Nom;Niveaux\n", "aucune ligne"),
        ("Nom;Nivaux\nÉlan;1\n", "« Niveaux »"),
        ("Nom;Niveaux;niveaux\nÉlan;1;2\n", "deux fois"),
        ("Titre\n\nNom;Niveaux\nÉlan;1\nRuée;trois\n", "Ligne 5. Niveaux : un nombre"),
        ("Nom;Niveaux\nÉlan;1\nelan;2\n", "déjà à la ligne 2"),
        ("Nom;Description\nÉlan;vite; loin\n", "« loin » est dans une colonne sans titre"),
        ('Nom;Description\nÉlan;"vite\nRuée;loin\n', "Ligne 2 : un guillemet"),
        ("Nom;Prérequis\nÉlan;\nRuée;Dexterit 2\n", "« Dextérité »"),
        ("Nom\n" + "".join(f"Atout {n}\n" for n in range(501)), "500 lignes"),
        ('{"format": "tablee.pack"}', "du JSON"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_spreadsheet_names_its_fault_and_adds_nothing(text, cause):
    table = Simulation("orpheus")
    assert cause in refusal(take_csv, table, text.encode())
    assert not book(table).catalogue.house


def test_a_formula_stays_text_in_the_template_and_comes_back_unchanged():
    table = Simulation("orpheus")
    take_csv(table, b"Nom;Description\n=1+1;@SOMME(A1)\n")
    content = spreadsheet.template(table.game, ATOUTS, book(table))
    row = list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=";"))[1]
    assert row[:2] == ["'=1+1", "'@SOMME(A1)"]
    assert take_csv(table, content).idle


@pytest.mark.parametrize("game", GAMES)
def test_every_built_in_entry_survives_a_spreadsheet(game):
    table = Simulation(game)
    for kind in table.game.kinds:
        if entries := book(table).all(kind):
            take_csv(table, spreadsheet.write(table.game, kind, book(table), entries), kind)
    assert list(book(table).catalogue.house) == []


def test_a_pack_carries_rulings_and_content_to_another_table_and_undoes_whole():
    first, second = Simulation("orpheus", xp_attribut=4), Simulation("orpheus", xp_atout=9)
    take_csv(first, ROWS.encode())
    first.act("maison_masquer", type="atouts", id="ancre")
    result = take_pack(second, pack.write(first.game, book(first), "Chambres froides"))
    assert book(second).rulings.changed() == {"xp_attribut": 4}
    assert book(second).catalogue.house == book(first).catalogue.house
    second.undo(result)
    assert (book(second).rulings.changed(), book(second).catalogue.house) == ({"xp_atout": 9}, {})


def test_a_packs_entry_replaces_its_namesake_and_keeps_its_links():
    first, second = Simulation("orpheus"), Simulation("orpheus")
    take_csv(first, ROWS.encode())
    take_csv(second, "Nom\nÉlan\n".encode())
    kept = book(second).get(ATOUTS, "Élan").id
    take_pack(second, pack.write(first.game, book(first), ""))
    assert book(second).get(ATOUTS, kept).levels == (1, 2)
    assert book(second).get(ATOUTS, "Ruée").requires.trait == kept


def test_a_character_file_is_not_a_pack():
    assert "est une fiche Tablée" in refusal(take_pack, Simulation("orpheus"), as_bytes(orpheus()))


def test_a_column_of_remarks_and_a_total_are_left_aside_and_said_so():
    content = "Nom;Niveaux;Remarques\nÉlan;2;à revoir\nTotal;2;\n".encode()
    found = spreadsheet.read(content, ATOUTS, book(Simulation("orpheus")))
    assert [item.data["name"] for item in found.entries] == ["Élan"]
    assert found.ignored == (
        "La colonne « Remarques » ne correspond à aucun champ.",
        "La ligne 3 est un total, pas une entrée.",
    )
