"""What a user has sent to the import page, read under the rules that it will be played by."""

from dataclasses import dataclass

from rules.errors import Refusal
from rules.files import character, imports, json_text
from rules.files.imports import Found
from rules.game import AnyGame
from sheets.access.seats import Seat

_LONGEST_EDITED = 300_000


@dataclass(frozen=True)
class Offer:
    found: list[Found]
    text: str = ""
    """What the user may correct; empty where that would be too long to handle."""
    is_stat_block: bool = False
    resembles: AnyGame | None = None
    """The game that the text suggests, if it is read as another."""


def read(content: bytes, seat: Seat | None, game_id: str) -> Offer:
    """`game_id` is the user's choice for a stat block. A table plays its own game."""
    text = imports.text_of(content)
    if text is None or json_text.looks_like_json(text):
        found = imports.characters(content, seat.app.rules if seat else None)
        if text is None and len(found) == 1:
            text = character.write(found[0].file).decode()
        return Offer(found, _short(text))
    game = next((one for one in imports.text_readers() if one.id == game_id), None)
    book = None
    if seat:
        game, book = seat.app.rules, seat.scene.book
    found = imports.characters(content, game, book, any_stat_block=True)
    suggested = imports.suggested_game(text, game) if game else None
    if suggested and game and suggested.is_like(game):
        suggested = None
    return Offer(found, text, True, suggested)


def editable_text(content: bytes) -> str:
    try:
        return _short(imports.text_of(content))
    except Refusal:
        return ""


def _short(text: str | None) -> str:
    return text if text and len(text) <= _LONGEST_EDITED else ""
