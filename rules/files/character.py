"""The character file: `{"format": "tablee.character", "version": 1, …}`."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field

from rules import registry
from rules.book import Book
from rules.catalogue import HouseEntry
from rules.engine.references import house_in_use, resolved
from rules.errors import Refusal
from rules.files import blocks, house, json_text, pdf, portrait
from rules.files.blocks import Blocks
from rules.files.decoding import decode
from rules.files.limits import MAX_NOTES
from rules.files.spelling import respelled
from rules.game import AnyGame
from rules.records import Sheet, Stage, Waiver
from rules.state import AS_ID, Id, Int, Json, Name, Short, State, distinct_keys
from rules.text import count, shorten, suggestion

FORMAT = "tablee.character"
VERSION = 1

T = TypeVar("T")


class Envelope(State):
    format: str
    version: Annotated[Int, Field(ge=1)]
    game: Id
    name: Name = "Sans nom"
    stage: Annotated[Stage, AS_ID] = "creation"
    sheet: Json = {}
    rulings: Json = {}
    house: Annotated[tuple[HouseEntry, ...], Short] = ()
    exceptions: Annotated[tuple[Waiver, ...], Short] = ()
    overrides: Annotated[dict[Id, Int], Short, BeforeValidator(distinct_keys)] = {}
    notes: Annotated[str, Field(max_length=MAX_NOTES)] = ""
    private_notes: Annotated[str, Field(max_length=MAX_NOTES)] = ""
    portrait: str = ""
    blocks: Blocks = Blocks()
    definition: Json = {}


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
    """The character of a JSON file, or of a PDF that carries one."""
    return only(read_all(content))


def only(found: list[T]) -> T:
    if len(found) > 1:
        raise Refusal(
            f"Ce PDF est un livret de {count(len(found), 'personnage')} : il en faut un seul."
        )
    return found[0]


def read_all(content: bytes) -> list[CharacterFile]:
    """The same, where the PDF may be a party's booklet."""
    sources = pdf.attachments(content) if pdf.is_pdf(content) else [content]
    texts = [decode(source, json_text.FORMATS[FORMAT]) for source in sources]
    return [parse(json_text.loads(text)) for text in texts]


def parse(data: object) -> CharacterFile:
    data = json_text.opened(data, FORMAT, VERSION)
    file = Envelope.parse(respelled(data, Envelope), titles=False)
    game = _game(file)
    rulings = game.rulings.parse(respelled(file.rulings, game.rulings), titles=False)
    copies = house.copies(file.house, game.catalogue_under(rulings))
    book = game.book(rulings.changed(), copies)
    given = respelled(file.sheet, game.sheet)
    own = game.sheet.model_fields.keys() - Sheet.model_fields.keys()
    _check_keys("sheet", given, own)
    shared = {name: getattr(file, name) for name in ("name", "stage", "exceptions", "overrides")}
    shared |= blocks.read(file.blocks, game.definition)
    sheet = game.new_sheet(book, **given, **shared, house=copies, rulings=rulings.changed())
    sheet = resolved(sheet, book.catalogue)
    if flaws := game.flaws(sheet, book):
        raise Refusal(f"Cette fiche est incohérente. {flaws[0]}")
    if sheet.overrides:
        _check_keys("overrides", sheet.overrides, game.adjustable(sheet, book))
    picture = portrait.to_text(portrait.from_text(file.portrait)) if file.portrait else ""
    return CharacterFile(game, sheet, file.notes, file.private_notes, picture)


def _game(file: Envelope) -> AnyGame:
    if not file.definition:
        return registry.game(file.game)
    # Imported here, since most files have no definition.
    from rules.checks.checking import checked
    from rules.definitions import files

    try:
        game = checked(files.parse(file.definition))
    except Refusal as refusal:
        raise Refusal(f"Le jeu que porte cette fiche ne se lit pas. {refusal}") from None
    if game.id != file.game:
        raise Refusal(f"Cette fiche se dit de « {file.game} », mais porte le jeu « {game.id} ».")
    return game


def _check_keys(path: str, given: Iterable[str], known: Collection[str]) -> None:
    for key in given:
        if key not in known:
            raise Refusal(f"Clé inconnue : « {path}.{shorten(key)} ».{suggestion(key, known)}")


def portable(sheet: Sheet, book: Book[Any]) -> Sheet:
    """The sheet with the rulings and house entries under which it is played, ready to travel."""
    used = [book.catalogue.house[key] for key in house_in_use(sheet, book.catalogue)]
    return sheet.but(rulings=book.rulings.changed(), house=used)


def dump(file: CharacterFile) -> Json:
    fields = file.sheet.dump()
    if file.sheet.overrides:  # One may outlive the value that it adjusted.
        live = file.game.adjustable(file.sheet, file.book)
        fields["overrides"] = {id: n for id, n in file.sheet.overrides.items() if id in live}
    data: Json = {"format": FORMAT, "version": VERSION, "game": file.game.id}
    data |= {"name": fields["name"], "stage": fields["stage"]}
    data["sheet"] = {
        name: value for name, value in fields.items() if name not in Sheet.model_fields
    }
    extras = {name: fields[name] for name in ("rulings", "house", "exceptions", "overrides")}
    extras |= {"notes": file.notes, "private_notes": file.private_notes, "portrait": file.portrait}
    extras["blocks"] = blocks.dump(file.sheet, file.game.definition)
    if file.game.definition is not None:
        from rules.definitions import files

        extras["definition"] = files.dump(file.game.definition)
    return data | {name: value for name, value in extras.items() if value}


def write(file: CharacterFile) -> bytes:
    return json_text.dumps(dump(file))
