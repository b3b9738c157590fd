"""The pack file: a table's rulings and house content, for another table."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from rules.book import Book
from rules.catalogue import HouseEntry
from rules.common.house import MAX_ENTRIES
from rules.errors import Refusal
from rules.files import house, json_text
from rules.files.decoding import decode
from rules.files.spelling import respelled
from rules.game import AnyGame
from rules.registry import game as game_named
from rules.state import Id, Int, Json, Label, State
from rules.text import to

FORMAT = "tablee.pack"
VERSION = 1


class _Envelope(State):
    format: str
    version: Annotated[Int, Field(ge=1)]
    game: Id
    name: Label = ""
    rulings: Json | None = None
    house: Annotated[tuple[HouseEntry, ...], Field(max_length=MAX_ENTRIES)] = ()


@dataclass(frozen=True)
class Pack:
    entries: tuple[HouseEntry, ...]
    rulings: Json | None = None
    """The lines that differ from the defaults; None leaves a table's rulings alone."""
    name: str = ""
    ignored: tuple[str, ...] = ()
    """One French sentence for each part of the file that was left aside."""

    @property
    def args(self) -> Json:
        """For the `maison_importer` action."""
        return {"reglages": self.rulings, "entrees": [item.dump() for item in self.entries]}


def read(content: bytes, game: AnyGame) -> Pack:
    return parse(decode(content, json_text.FORMATS[FORMAT]), game)


def parse(text: str, game: AnyGame) -> Pack:
    data = json_text.opened(json_text.loads(text), FORMAT, VERSION)
    file = _Envelope.parse(respelled(data, _Envelope), titles=False)
    if (other := game_named(file.game)) is not game:
        raise Refusal(f"Ce pack est pour {other.name}, et cette table joue {to(game.name)}.")
    rulings = None
    if file.rulings is not None:
        rulings = game.rulings.parse(respelled(file.rulings, game.rulings), titles=False).changed()
    entries = house.parsed(file.house, game.catalogue)
    return Pack(tuple(HouseEntry(kind=k, data=e.dump()) for k, e in entries), rulings, file.name)


def of_a_table(data: object, game: AnyGame) -> tuple[Json, list[HouseEntry]]:
    """The rulings and the entries of an archive's pack, as its table stored them."""
    data = json_text.opened(data, FORMAT, VERSION)
    file = _Envelope.parse(respelled(data, _Envelope), titles=False)
    if file.game != game.id:
        raise Refusal(f"Ce pack est pour « {file.game} », et la table joue {to(game.name)}.")
    rulings = game.rulings.parse(respelled(file.rulings or {}, game.rulings), titles=False)
    return rulings.changed(), list(file.house)


def write(game: AnyGame, book: Book[Any], name: str) -> bytes:
    data: Json = {"format": FORMAT, "version": VERSION, "game": game.id, "name": name}
    data["rulings"] = book.rulings.changed()
    data["house"] = [item.dump() for item in book.catalogue.house.values()]
    return json_text.dumps(data)
