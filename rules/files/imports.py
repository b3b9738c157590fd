"""Whatever a user offers as characters: a Tablée file, its PDF, or stat blocks."""

from dataclasses import dataclass
from typing import Any

from rules import registry
from rules.book import Book
from rules.errors import Refusal
from rules.files import character, json_text, pdf
from rules.files.character import CharacterFile
from rules.files.decoding import decode
from rules.game import AnyGame
from rules.reading import Reading
from rules.text import listing


@dataclass(frozen=True)
class Found:
    file: CharacterFile
    ignored: tuple[str, ...] = ()
    differences: tuple[str, ...] = ()
    defaults: tuple[str, ...] = ()
    guesses: tuple[str, ...] = ()
    """These four are as in `Reading`; only a stat block has any."""


def characters(
    content: bytes,
    game: AnyGame | None = None,
    book: Book[Any] | None = None,
    *,
    any_stat_block: bool = False,
) -> list[Found]:
    """With `game`, other games' files are refused, and plain text is read under `book`.

    Without one, plain text is refused, unless `any_stat_block` lets the text suggest its game.
    """
    text = text_of(content)
    if text is not None and not json_text.looks_like_json(text):
        if game is None and any_stat_block:
            game = suggested_game(text)
        if game is None:
            raise _plain_text(text if any_stat_block else "")
        return stat_blocks(text, game, book or game.book())
    files = character.read_all(content)
    for file in files:
        if game and not file.game.is_like(game):
            mismatch = f"Cette fiche est pour {file.game.name}, pas pour {game.name}"
            raise Refusal(f"{mismatch} : rien n’est importé.")
    return [Found(file) for file in files]


def text_of(content: bytes) -> str | None:
    """None for a PDF."""
    if pdf.is_pdf(content):
        return None
    return decode(content, json_text.FORMATS[character.FORMAT])


def text_readers() -> list[AnyGame]:
    return [game for game in map(registry.game, registry.game_ids()) if game.reads_text]


def stat_blocks(text: str, game: AnyGame, book: Book[Any]) -> list[Found]:
    found = []
    for reading in game.read_texts(text, book):
        file = CharacterFile(game, character.portable(reading.sheet, book), reading.notes)
        found.append(
            Found(file, reading.ignored, reading.differences, reading.defaults, reading.guesses)
        )
    return found


def suggested_game(text: str, rather: AnyGame | None = None) -> AnyGame | None:
    """The game that has the most of the text's words. A tie goes to `rather`, or to the last."""
    best, most = None, -1
    for game in sorted(text_readers(), key=lambda one: bool(rather and one.is_like(rather))):
        try:
            readings: list[Reading] = game.read_texts(text, game.book())
        except Refusal:
            continue
        recognised = sum(reading.recognised for reading in readings)
        if recognised >= most:
            best, most = game, recognised
    return best


def _plain_text(tried: str) -> Refusal:
    """Why no game reads the text, or else that it needs one."""
    readers = text_readers()
    if tried and readers:
        try:
            readers[-1].read_texts(tried, readers[-1].book())
        except Refusal as refusal:
            return refusal
    names = listing((reader.name for reader in readers), "ou")
    hint = f" Si c’est un profil pour {names}, précisez ce jeu." if names else ""
    return Refusal(f"Ce fichier est du texte, pas une fiche Tablée en JSON ou en PDF.{hint}")
