"""A sheet in an archive: its character file, and what differs from that at the table.

A character file holds the sheet as it would leave, with its stakes handed back and no place in the
cast. A stored sheet may also be one that `character.parse` refuses as impossible.
"""

from typing import Any

from rules.book import Book
from rules.errors import Refusal
from rules.files import blocks, character, json_text
from rules.files.character import Envelope
from rules.files.spelling import respelled
from rules.game import AnyGame
from rules.records import Sheet
from rules.state import Json
from rules.text import shorten

_SHARED = ("name", "stage", "exceptions", "overrides", "rulings", "house")


def opened(data: object) -> Envelope:
    data = json_text.opened(data, character.FORMAT, character.VERSION)
    return Envelope.parse(respelled(data, Envelope), titles=False)


def read(file: Envelope, at_table: Json, game: AnyGame, book: Book[Any]) -> Sheet:
    if file.game != game.id:
        raise Refusal(f"Cette fiche est pour « {shorten(file.game)} », pas pour « {game.name} ».")
    fields = respelled(file.sheet, game.sheet) | {name: getattr(file, name) for name in _SHARED}
    fields |= blocks.read(file.blocks, game.definition) | at_table
    sheet: Sheet = game.sheet.parse(game.starting_values(book, fields) | fields, titles=False)
    return sheet


def differences(sheet: Sheet, file: Json, game: AnyGame, book: Book[Any]) -> Json:
    """What `read` needs, besides the sheet's own character file, to give it back."""
    portable = read(opened(file), {}, game, book).dump()
    return {name: value for name, value in sheet.dump().items() if value != portable[name]}
