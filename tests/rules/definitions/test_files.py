"""A definition's file, and the character's file that carries one."""

import json
import tomllib

import jsonschema
import pytest

from rules import registry
from rules.checks.checking import checked
from rules.definitions import files
from rules.errors import Refusal
from rules.files import character
from rules.files.character import CharacterFile
from tests.support.defined import HAUTE_COMBE, Defined, haute_combe

PATHS = [HAUTE_COMBE, *sorted(registry.SHIPPED.glob("*.toml"))]


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_a_definition_is_sound_follows_the_schema_and_survives_an_export(path):
    definition = checked(files.read(path.read_bytes()), even_shipped=True).definition
    assert definition.id == path.stem
    written = files.write(definition)
    assert files.read(written) == definition
    for text in (path.read_text(), written.decode()):
        jsonschema.validate(tomllib.loads(text), files.schema())


@pytest.fixture
def file():
    table = Defined(haute_combe())
    hero = table.hero(metier="Passeur", vigueur=3, rows=[("armes", "Piolet")])
    table.act("bloc_champ", hero, id="gene", ligne=table.row(hero, "Piolet"), niveau=1)
    table.act("bloc_compteur", hero, id="chance", de=-1)
    return CharacterFile(table.game, table.sheet(hero))


def test_a_characters_file_opens_without_knowing_its_game(file):
    read = character.read(character.write(file))
    assert read.game.definition == haute_combe()
    assert read.sheet == file.sheet


def test_what_a_version_drops_travels_and_comes_back_with_the_next(file):
    bare = checked(files.parse({"format": "tablee.game", "version": 1, "name": "Haute Combe"}))
    under_bare = character.write(CharacterFile(bare, file.sheet))
    assert json.loads(under_bare)["blocks"].keys() == {"kept"}
    assert character.read(under_bare).sheet == file.sheet


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"viguer": 3}, "Le plus proche : « vigueur »"),
        ({"vigueur": "trois"}, "il faut un nombre entier"),
        ({"metier": "Forgeron"}, "il faut passeur ou berger"),
    ],
)
def test_a_mistake_in_a_characters_file_is_named(file, fields, cause):
    data = character.dump(file) | {"blocks": {"fields": fields}}
    with pytest.raises(Refusal, match=cause):
        character.parse(data)


def test_a_broken_definition_in_a_characters_file_is_refused(file):
    data = character.dump(file)
    data["definition"]["values"][0]["formula"] = "Souffle"
    with pytest.raises(Refusal, match="tourne en rond"):
        character.parse(data)


@pytest.mark.parametrize(
    ("body", "message"),
    [("", "^name.*manque.$"), ('name =\xa0"Essai"', "ligne 3, colonne 7.*espace insécable")],
)
def test_a_slip_in_the_file_is_named(body, message):
    with pytest.raises(Refusal, match=message):
        files.read(f'format = "tablee.game"\nversion = 1\n{body}'.encode())
