"""The JSON Schema of a game's character file, drawn from the models that read it."""

from typing import Any

from pydantic import create_model

from rules.files.character import FORMAT, VERSION, Envelope
from rules.game import AnyGame
from rules.records import Sheet
from rules.state import Json, State


def character_schema(game: AnyGame) -> Json:
    """It describes files as Tablée writes them; the reader also accepts looser spellings."""
    own: dict[str, Any] = {
        name: (field.annotation, field)
        for name, field in game.sheet.model_fields.items()
        if name not in Sheet.model_fields
    }
    sheet = create_model("Sheet", __base__=State, **own)
    file = create_model("File", __base__=Envelope, sheet=(sheet, {}), rulings=(game.rulings, {}))
    schema = file.model_json_schema()
    schema["properties"] |= {
        "$schema": {"type": "string"},
        "format": {"const": FORMAT},
        "version": {"const": VERSION},
        "game": {"const": game.id},
        "portrait": {"type": "string", "contentEncoding": "base64"},
    }
    settings = game.rulings.settings()
    for id, line in schema["$defs"][game.rulings.__name__]["properties"].items():
        for key in ("group", "origin", "choices", "low", "high", "unofficial"):
            line.pop(key, None)
        if id in settings and settings[id].choices:
            line["enum"] = list(settings[id].choices)
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | schema | {"title": f"Fiche Tablée : {game.name}"}
