"""The character file: `{"format": "tablee.character", "version": 1, …}`."""

import json
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from rules import registry
from rules.book import Book
from rules.catalogue import HouseEntry
from rules.errors import Refusal
from rules.game import AnyGame
from rules.records import Sheet, Stage, Waiver
from rules.references import house_in_use, resolved
from rules.state import AS_ID, Id, Int, Json, Name, Short, State
from rules.text import suggestion

FORMAT = "tablee.character"
VERSION = 1
MAX_NOTES = 100_000


class _Envelope(State):
    format: str
    version: Int
    game: Id
    name: Name = "Sans nom"
    stage: Annotated[Stage, AS_ID] = "creation"
    sheet: Json = {}
    rulings: Json = {}
    house: Annotated[tuple[HouseEntry, ...], Short] = ()
    exceptions: Annotated[tuple[Waiver, ...], Short] = ()
    overrides: dict[Id, Int] = {}
    notes: Annotated[str, Field(max_length=MAX_NOTES)] = ""
    private_notes: Annotated[str, Field(max_length=MAX_NOTES)] = ""
    portrait: str = ""


@dataclass(frozen=True)
class CharacterFile:
    game: AnyGame
    sheet: Sheet
    """Self-contained: it holds its rulings and the house entries that it uses."""
    notes: str = ""
    private_notes: str = ""
    portrait: str = ""
    """An image, in base64."""

    @property
    def book(self) -> Book[Any]:
        return self.game.book(self.sheet.rulings, self.sheet.house)


def read(content: bytes) -> CharacterFile:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        raise Refusal("Ce fichier n’est pas du JSON lisible.") from None
    return parse(data)


def parse(data: object) -> CharacterFile:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Refusal(f"Ce fichier n’est pas une fiche Tablée : il lui manque le format {FORMAT}.")
    if type(data.get("version")) is int and data["version"] > VERSION:
        raise Refusal(
            f"Ce fichier est en version {data['version']} du format, et cette Tablée lit la "
            f"version {VERSION} : mettez-la à jour."
        )
    file = _Envelope.parse(data, titles=False)
    game = registry.game(file.game)
    book = game.book(file.rulings, file.house)
    own = game.sheet.model_fields.keys() - Sheet.model_fields.keys()
    if unknown := [key for key in file.sheet if key not in own]:
        raise Refusal(f"Clé inconnue : « sheet.{unknown[0]} ».{suggestion(unknown[0], own)}")
    shared = {
        name: getattr(file, name) for name in ("name", "stage", "house", "exceptions", "overrides")
    }
    sheet = game.new_sheet(book, **file.sheet, **shared, rulings=book.rulings.changed())
    sheet = resolved(sheet, book.catalogue)
    if flaws := game.flaws(sheet, book):
        raise Refusal(f"Cette fiche est incohérente. {flaws[0]}")
    return CharacterFile(game, sheet, file.notes, file.private_notes, file.portrait)


def portable(sheet: Sheet, book: Book[Any]) -> Sheet:
    """The sheet with the rulings and house entries under which it is played, ready to travel."""
    house = book.catalogue.house
    used = house_in_use(sheet, book.catalogue)
    return sheet.but(rulings=book.rulings.changed(), house=[house[key] for key in used])


def dump(file: CharacterFile) -> Json:
    fields = file.sheet.dump()
    data: Json = {"format": FORMAT, "version": VERSION, "game": file.game.id}
    data |= {"name": fields["name"], "stage": fields["stage"]}
    data["sheet"] = {
        name: value for name, value in fields.items() if name not in Sheet.model_fields
    }
    extras = {name: fields[name] for name in ("rulings", "house", "exceptions", "overrides")}
    extras |= {"notes": file.notes, "private_notes": file.private_notes, "portrait": file.portrait}
    return data | {name: value for name, value in extras.items() if value}


def write(file: CharacterFile) -> bytes:
    return (json.dumps(dump(file), ensure_ascii=False, indent=2) + "\n").encode()
