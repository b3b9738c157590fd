"""Whatever a user offers as a character: a Tablée file, its PDF, or a stat block."""

from dataclasses import dataclass
from typing import Any

from rules import registry
from rules.book import Book
from rules.errors import Refusal
from rules.files import character, json_text, pdf
from rules.files.character import CharacterFile
from rules.files.decoding import decode
from rules.game import AnyGame
from rules.text import listing


@dataclass(frozen=True)
class Found:
    file: CharacterFile
    ignored: tuple[str, ...] = ()
    differences: tuple[str, ...] = ()
    """As in `Reading`; only a stat block has any."""


def characters(
    content: bytes,
    game: AnyGame | None = None,
    book: Book[Any] | None = None,
    *,
    any_stat_block: bool = False,
) -> list[Found]:
    """With `game`, other games' files are refused, and plain text is read under `book`.

    Without one, plain text is refused, unless `any_stat_block` offers it to each game in turn.
    """
    if not pdf.is_pdf(content):
        text = decode(content, json_text.FORMATS[character.FORMAT])
        if not json_text.looks_like_json(text):
            readers = text_readers() if any_stat_block else []
            return [_stat_block(text, [game] if game else readers, book)]
    files = character.read_all(content)
    for file in files:
        if game and not file.game.is_like(game):
            raise Refusal(f"Cette fiche est pour {file.game.name}, pas pour {game.name}.")
    return [Found(file) for file in files]


def text_readers() -> list[AnyGame]:
    return [game for game in map(registry.game, registry.game_ids()) if game.reads_text]


def _stat_block(text: str, games: list[AnyGame], book: Book[Any] | None) -> Found:
    names = listing((reader.name for reader in text_readers()), "ou")
    hint = f" Si c’est un profil pour {names}, précisez ce jeu." if names else ""
    refusal = Refusal(f"Ce fichier est du texte, pas une fiche Tablée en JSON ou en PDF.{hint}")
    for game in games:
        under = book or game.book()
        try:
            reading = game.read_text(text, under)
        except Refusal as error:
            refusal = error
        else:
            file = CharacterFile(game, character.portable(reading.sheet, under))
            return Found(file, reading.ignored, reading.differences)
    raise refusal
