"""A definition's file: TOML for people, and the same data as JSON inside a character's file."""

import hashlib
import json
import re
import tomllib
from typing import Any

from rules.definitions.definition import Definition
from rules.definitions.marks import LOOSE, Named, Option, Piece, free_id, id_for
from rules.definitions.sheet import Group, TableRow
from rules.errors import Refusal
from rules.files import json_text
from rules.files.decoding import decode
from rules.files.limits import MEGABYTE, check_size
from rules.files.spelling import respelled
from rules.state import Json
from rules.text import one_line

FORMAT = "tablee.game"
VERSION = 1
MAX_BYTES = MEGABYTE
MAX_BREADTH = 5000
_WHOLE = re.compile(r"-?(0|[1-9][0-9]{0,8})")
_PLACE = re.compile(r"at line (\d+), column (\d+)")
_CAUSES = {
    "Cannot overwrite": "cette clé figure deux fois",
    "Cannot declare": "cette section figure deux fois ; il lui faut peut-être [[deux crochets]]",
    "Duplicate": "cette clé figure deux fois",
    "Unterminated": "un guillemet n’est pas refermé",
    "Illegal character": "un guillemet n’est pas refermé",
    "Unclosed": "il manque une virgule, un crochet ou une accolade",
    "Invalid value": 'un texte s’écrit entre guillemets droits ("), un interrupteur true ou false',
    "Expected '='": "il manque le signe = après une clé, qui s’écrit sans accent",
    "Unescaped": "une barre oblique inverse doit être doublée",
}


def read(content: bytes) -> Definition:
    """Its form only: `rules.blocks.checking` says whether its formulas and names hold."""
    text = decode(content, json_text.FORMATS[FORMAT])
    if json_text.looks_like_json(text) and text.lstrip().startswith(("{", "/")):
        return parse(json_text.loads(text))
    try:
        return parse(tomllib.loads(text))
    except RecursionError:
        raise Refusal("Ce fichier est trop imbriqué.") from None
    except ValueError as error:  # tomllib's own, or an integer of thousands of digits.
        raise Refusal(_unreadable(str(error), text)) from None


def _unreadable(message: str, text: str) -> str:
    place = _PLACE.search(message)
    where = f"ligne {place[1]}, colonne {place[2]}" if place else "à la fin"
    causes = (cause for start, cause in _CAUSES.items() if message.startswith(start))
    cause = next(causes, "cette ligne n’est ni « clé = valeur » ni un [[titre]]")
    if place and text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :].startswith("\xa0"):
        cause = "remplacez cette espace insécable par une espace ordinaire"
    return f"Ce fichier n’est pas du TOML lisible ({where}) : {cause}."


def parse(data: object) -> Definition:
    given = json_text.opened(data, FORMAT, VERSION)
    header = {key: value for key, value in given.items() if key.lower() in ("format", "version")}
    versions = [str(value).strip() for key, value in header.items() if key.lower() == "version"]
    if versions != [str(VERSION)]:
        raise Refusal(f"Il faut la ligne « version = {VERSION} » en tête de ce fichier.")
    body = respelled({key: given[key] for key in given if key not in header}, Definition)
    if not body.get("id"):
        body["id"] = id_for(one_line(str(body.get("name", ""))))
    definition = Definition.parse(body, titles=False)
    check_weight(definition)
    return definition


def check_weight(definition: Definition) -> None:
    check_size(len(canonical(definition)), MAX_BYTES, "Ce jeu")
    if breadth(definition) > MAX_BREADTH:
        raise Refusal(
            f"Ce jeu demande plus de {MAX_BREADTH} calculs par fiche : trop de champs, ou trop de "
            "valeurs, de sections, d’achats et de jets qui portent sur chacun d’eux."
        )


def breadth(definition: Definition) -> int:
    """A short file can ask for much: each field counts again for all that bears on it."""
    covers = [one.over for one in definition.budgets] + [one.over for one in definition.purchases]
    covers += [one.blocks for one in definition.sections] + [one.blocks for one in definition.steps]
    for deed in (*definition.rolls, *definition.actions):
        covers += [question.among for question in deed.questions]
    covered = (block for names in covers for block in definition.named(names))
    total = sum(len(block.fields) if isinstance(block, Group) else 1 for block in covered)
    return total + sum(len(group.fields) * (1 + len(group.values)) for group in definition.groups)


def dump(definition: Definition) -> Json:
    """Without the values that are at their default, nor the ids that follow from a name."""
    return {"format": FORMAT, "version": VERSION, **_brief(definition)}


def write(definition: Definition) -> bytes:
    import tomli_w  # Only an export needs it.

    return tomli_w.dumps(dump(definition), multiline_strings=True, indent=2).encode()


def canonical(definition: Definition) -> bytes:
    return json.dumps(dump(definition), ensure_ascii=False, sort_keys=True).encode()


def digest(definition: Definition) -> str:
    """What a table and a character know their definition by."""
    return hashlib.sha256(canonical(definition)).hexdigest()


def _brief(state: Piece) -> Json:
    found: Json = {}
    for name, field in type(state).model_fields.items():
        value = getattr(state, name)
        implied = name == "id" and isinstance(state, Named) and value == id_for(state.name)
        if value != field.default and not implied:
            written = LOOSE in field.metadata
            found[name] = _plain(value) if written else _shorter(value, name == "cells")
    return found


def _plain(formula: str) -> str | int:
    return int(formula) if _WHOLE.fullmatch(formula) and formula != "-0" else formula


def _shorter(value: Any, formulas: bool) -> Any:
    if isinstance(value, dict):
        return {key: _shorter(item, formulas) for key, item in value.items()}
    if isinstance(value, tuple) and value and isinstance(value[0], Option):
        return _options(value)
    if isinstance(value, tuple):
        return [_shorter(item, formulas) for item in value]
    if isinstance(value, TableRow) and value.id == id_for(value.name):
        return [value.name, *map(_plain, value.cells)]
    if isinstance(value, Piece):
        return _brief(value)
    return _plain(value) if formulas else value


def _options(options: tuple[Option, ...]) -> list[Any]:
    found: list[Any] = []
    taken: set[str] = set()
    for option in options:
        plain = option.id == free_id(option.name, taken) and not option.help
        found.append(option.name if plain else {"id": option.id} | _brief(option))
        taken.add(option.id)
    return found


def schema() -> Json:
    """It describes files as Tablée writes them; the reader also accepts looser spellings."""
    found = Definition.model_json_schema()
    found["properties"] |= {
        "$schema": {"type": "string"},
        "format": {"const": FORMAT},
        "version": {"const": VERSION},
    }
    found["required"] = ["format", "version", "name"]
    shapes = found["$defs"]
    shapes["Option"] = {"anyOf": [{"type": ["string", "integer"]}, shapes["Option"]]}
    cells = {"type": "array", "minItems": 1, "items": {"type": ["string", "number", "boolean"]}}
    shapes["TableRow"] = {"anyOf": [cells, shapes["TableRow"]]}
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | found | {"title": "Jeu pour Tablée"}
