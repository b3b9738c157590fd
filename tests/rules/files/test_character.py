import json
import unicodedata

import jsonschema
import pytest

from rules import registry
from rules.files import character, imports, portrait
from rules.files.names import file_name
from rules.files.schema import character_schema
from tests.support.files import GAMES, as_bytes, orpheus, picture, refusal
from tests.support.simulation import FIXTURES, example

TEXT = as_bytes(orpheus()).decode()
TALISMAN = {"kind": "atouts", "data": {"id": "talisman", "name": "Talisman", "levels": [1, 2]}}


@pytest.mark.parametrize("game", GAMES)
def test_every_released_version_loads_and_comes_back_the_same(game):
    paths = sorted(FIXTURES.glob(f"v*/{game}*.json"))
    assert {path.parent.name for path in paths} == {f"v{n + 1}" for n in range(character.VERSION)}
    for path in paths:
        file = character.read(path.read_bytes())
        assert file.sheet.name == json.loads(path.read_bytes())["name"]
        assert character.read(character.write(file)) == file


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("utf-32"),
        TEXT.encode("cp1252"),
        TEXT.encode("mac_roman"),
        TEXT.encode() + b"\r\n\x1a",
        TEXT.replace("\n", "\r\n").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
        TEXT.replace('"dexterite": 2', '"Dextérité": "2"').encode(),
        TEXT.replace('"dexterite": 2', '"DEXTERITE": 2.0').encode(),
        TEXT.replace('"competences"', '"Compétences"').replace('"name"', '"NAME"').encode(),
        TEXT.replace('"competence"', '"Compétence"').replace("banshee", "Dame blanche").encode(),
        TEXT.replace('"version": 1', '"Version": "1", "$schema": "x", "notes": null').encode(),
        TEXT.replace('"sports": 2', '"sports": 2, "tir": null').encode(),
        TEXT.replace('"concept"', '"projete": "Non", "concept"').encode(),
    ],
    ids=lambda content: "",
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(content):
    assert character.read(content) == character.read(TEXT.encode())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "vide"),
        (picture(), "une image"),
        (b"PK\x03\x04....xl/workbook.xml", "un classeur"),
        (b"PK\x03\x04....", "une archive ZIP"),
        (b"<!DOCTYPE html><p>", "une page web"),
        (b"{\\rtf1 {}}", "RTF"),
        (bytes(range(256)), "binaires"),
        (b"%PDF-1.7 rien", "abîmé"),
        (TEXT.encode("utf-16")[:-1], "UTF-16 est tronqué"),
        (TEXT.encode()[:300], "s’arrête avant la fin"),
        (b'{\n"a": 1,\n}', "une virgule est en trop"),
        (b'{"a": 1\n"b": 2}', "(ligne 2, colonne 1) : il manque une virgule"),
        ("{“a”: 1}".encode(), "guillemets doivent être droits"),
        (b"[]", "une liste"),
        (b'{"format": "tablee.pack"}', "un pack"),
        (b'{"a": NaN}', "NaN"),
        (b'{"a": ' + b"9" * 5000 + b"}", "trop grand"),
        (TEXT.replace('"force": 2', '"force": 2, "force": 4').encode(), "« force » figure deux"),
        (TEXT.replace('"force": 2', '"force": 2, "Force": 4').encode(), "la même chose"),
        (as_bytes(orpheus(Name="Autre")), "« name » et « Name »"),
        (as_bytes(orpheus(version="2", nouveau=1)), "version 2"),
        (as_bytes(orpheus(version=0)), "version"),
        (as_bytes(orpheus(game="orphee")), "« orpheus »"),
        (as_bytes(orpheus({"atribut": {}})), "« attributs »"),
        (as_bytes(orpheus({"attributs": {"forse": 2}})), "« force »"),
        (as_bytes(orpheus({"attributs": {"force": 2.5}})), "entier"),
        (as_bytes(orpheus({"souillures": ["griffes", ""]})), "un nom vide"),
        (as_bytes(orpheus(overrides={"defence": 2})), "« defense »"),
        (as_bytes(orpheus(rulings={"abatu": "faq"})), "« abattu »"),
        (as_bytes(orpheus(house=[TALISMAN, TALISMAN])), "deux fois"),
        (as_bytes(orpheus(portrait="é")), "base64"),
        (as_bytes(orpheus(portrait="AAAA")), "n’est pas une image"),
        (b" " * (5 * 1024 * 1024 + 1), "5 Mo"),
        (b"%PDF-" + b" " * (20 * 1024 * 1024), "20 Mo"),
        (b"[" * 100_000, "32 niveaux"),
        (as_bytes(orpheus(notes=json.loads("[" * 32 + "]" * 32))), "32 niveaux"),
        (as_bytes(orpheus(notes="a" * 100_001)), "100000 caractères"),
        (as_bytes(orpheus({"souillures": ["griffes"] * 501})), "500 éléments"),
        (as_bytes(orpheus({"souillures": [0] * 100_000})), "500 éléments"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    assert cause in refusal(character.read, content)


def test_an_export_keeps_notes_portrait_rulings_and_house_entries():
    face = portrait.to_text(portrait.prepare(picture()))
    extras = {"notes": "é" * 100_000, "private_notes": " a\n\nb ", "portrait": face}
    extras |= {"rulings": {"xp_attribut": 4}, "overrides": {"defense": 9}}
    data = orpheus({"atouts": [{"id": "Talisman"}], "letal": 2}, house=[TALISMAN], **extras)
    again = json.loads(character.write(character.parse(data)))
    assert {key: again[key] for key in extras} == extras
    assert (again["sheet"]["letal"], again["sheet"]["atouts"][0]["id"]) == (2, "talisman")
    assert again["house"][0]["data"]["levels"] == [1, 2]


def test_a_value_out_of_range_is_a_problem_and_not_a_crash():
    file = character.parse(orpheus({"vitalite": 0}, stage="play"))
    assert [problem.field for problem in file.game.problems(file.sheet, file.book)] == ["vitalite"]


def test_a_files_entry_cannot_pass_for_the_books():
    forged = TALISMAN | {"data": TALISMAN["data"] | {"origin": "text"}}
    assert character.parse(orpheus(house=[forged])).sheet.house[0].data["origin"] == "house"


def test_plain_text_needs_its_game_and_a_file_needs_the_right_one():
    assert "du texte" in refusal(imports.characters, b"Force 2")
    assert "ne lit pas de profil" in refusal(imports.characters, b"Force 2", registry.game("kane"))
    for other in set(GAMES) - {"orpheus"}:
        assert "pour Orpheus" in refusal(imports.characters, TEXT.encode(), registry.game(other))


@pytest.mark.parametrize("game", GAMES)
def test_the_schema_accepts_short_files_and_exports_but_no_unknown_key(game):
    schema = character_schema(registry.game(game))
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    validator.validate(example(game))
    validator.validate(character.dump(character.parse(example(game))))
    assert not validator.is_valid(example(game) | {"sheet": {"inconnu": 1}})
    assert not validator.is_valid(example(game) | {"game": "autre"})


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Maëlle Lecœur", "maelle-lecoeur.pdf"),
        ('../"a"\r\nb:c', "a-b-c.pdf"),
        ("CON", "tablee-con.pdf"),
        ("😀", "tablee.pdf"),
        ("Жук", "жук.pdf"),
    ],
)
def test_a_file_name_is_only_a_name(title, name):
    assert file_name(title, "pdf") == name
