"""House content of one kind in a CSV file: a row per entry, a column per field."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any

from rules.book import Book
from rules.catalogue import Entry, HouseEntry, Kind
from rules.common.house import MOST_FAULTS, named
from rules.content import entry_phrases, typed_values
from rules.content.entry_fields import EntryField, fields_of
from rules.content.typed_cells import CellReader
from rules.content.vocabulary import Vocabulary, quoted
from rules.errors import Refusal
from rules.files import csv_text, figures, json_text, rows
from rules.files.columns import ADDED_UP, Columns
from rules.files.csv_text import Row
from rules.files.decoding import decode
from rules.files.pack import Pack
from rules.files.workbook import unsaved_formula
from rules.game import AnyGame
from rules.state import MAX_ITEMS, Json
from rules.text import fold, one_line, slug

NO_HEADER = "Il manque la ligne d’en-tête, avec sa colonne « Nom ». Partez du modèle."
_BONUS = re.compile(r"(?<![0-9])[+-] ?[0-9]")
_ERROR = re.compile(r"#(?:[A-ZÉ/0]{3,8}\s?[!?]|N/[AD])|Err ?:[0-9]{3}")


@dataclass
class Reading:
    """What a table gave, row by row. Each sentence names its row."""

    entries: dict[int, HouseEntry] = field(default_factory=dict)
    refused: dict[int, str] = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)


class Table:
    """A text cut into its header and rows. Raises `Refusal` if it cannot be."""

    def __init__(self, text: str, kind: Kind[Entry], *, from_workbook: bool = False) -> None:
        self.kind, self.columns = kind, Columns(kind)
        self._from_workbook = from_workbook
        found = csv_text.rows(text, self.columns.score)
        header = next(found, None)
        if header is None:
            raise Refusal(unsaved_formula(text) or NO_HEADER)
        if fault := unsaved_formula(*header.cells):
            raise Refusal(fault)
        self.header = header
        try:
            self.fields = self.columns.read(header.cells)
        except Refusal as refusal:
            raise Refusal(f"Ligne {self._number(header)} : {refusal}") from None
        lines = text.split("\n", header.line)
        self._above = lines[: header.line - 1]
        # Tablée quotes every title, which spreadsheets seldom do.
        self._exported = lines[header.line - 1] == ";".join(f'"{t}"' for t in header.cells)
        markdown = "|" in lines[header.line - 1]
        self.rows: list[Row] = []
        for row in found:
            if len(self.rows) == MAX_ITEMS:
                raise Refusal(f"Ce tableau est trop long : {MAX_ITEMS} lignes au plus.")
            # A header is repeated at the top of each printed page.
            if row.cells == header.cells or (markdown and rows.is_rule(row.cells)):
                continue
            cells = [rows.unemphasised(cell) for cell in row.cells] if markdown else row.cells
            self.rows.append(replace(row, cells=cells))

    def _number(self, row: Row) -> int:
        return row.number if self._from_workbook else row.line

    def _name(self, row: Row) -> str:
        place = self.fields.index("name")
        return row.cells[place] if place < len(row.cells) else ""

    def _whose(self, row: Row) -> str:
        """A text area numbers no lines, but it can be searched."""
        return f" C’est la ligne de {quoted(self._name(row))}." if self._name(row) else ""

    def names(self) -> list[str]:
        names = [self._name(row) for row in self.rows]
        if "levels" in self.columns.fields and not self._exported:
            names += [rows.with_levels(name)[0] for name in names]
        return [name for name in names if slug(name)]

    def _not_entries(self, book: Book[Any]) -> dict[int, str]:
        """By row, why it is left aside: totals, and headings between full rows."""
        if self._exported:
            return {}
        full = [row for row in self.rows if len(list(filter(None, row.cells))) > 1]
        capitals = all(self._name(row).isupper() for row in full)
        groups = {slug(group) for group in self._groups(book)}
        found = {}
        for row in self.rows:
            number, name = self._number(row), self._name(row)
            may_head = list(filter(None, row.cells)) == [name] and full and row.line < full[-1].line
            if unsaved_formula(name):
                continue
            if rows.is_total(name):
                found[number] = f"La ligne {number} est un total, pas une entrée."
            elif may_head and rows.is_heading(name, self.kind.label, groups, capitals=capitals):
                found[number] = f"La ligne {number}, {quoted(name)}, est un intertitre."
        return found

    def _groups(self, book: Book[Any]) -> set[str]:
        return {getattr(entry, "group", "") for entry in book.catalogue.all(self.kind)} - {""}

    def read(self, book: Book[Any], words: Vocabulary) -> Reading:
        """A row that bears the name of an existing entry changes the fields that have a column."""
        found, reader = Reading(ignored=list(self._aside())), CellReader(words, self._exported)
        seen: dict[str, int] = {}
        skipped, groups = self._not_entries(book), self._groups(book)
        found.ignored += skipped.values()
        for row in self.rows:
            number = self._number(row)
            if number in skipped:
                continue
            try:
                cells = self._cells(row)
                if not self._exported:
                    cells = self._as_typed(cells, book, groups)
                data = self._entry(cells, book, reader)
                first = seen.setdefault(fold(data["name"]), number)
                if first != number:
                    raise Refusal(f"« {data['name']} » figure déjà à la ligne {first}.")
                found.entries[number] = HouseEntry(kind=self.kind.id, data=data)
            except Refusal as refusal:
                found.refused[number] = f"Ligne {number}. {refusal}{self._whose(row)}"
                if len(found.refused) == MOST_FAULTS:
                    break
        if not found.entries and not found.refused:
            raise Refusal("Ce tableau n’a aucune ligne sous son en-tête.")
        return found

    def _aside(self) -> Iterator[str]:
        for line in self._above:
            words = line.strip(' ;,|\t"')
            if words and not words.startswith("sep="):
                yield f"{quoted(words)} est au-dessus de l’en-tête."
        for title, name in zip(self.header.cells, self.fields, strict=False):
            if title and not name:
                yield f"La colonne {quoted(title)} ne correspond à aucun champ."
        if self._describes_bonuses():
            yield (
                "Les bonus de la colonne « Effet » sont lus comme une description, et ne "
                "compteront pas. Pour qu’ils comptent, nommez-la « Modificateurs »."
            )

    def _describes_bonuses(self) -> bool:
        if "text" not in self.fields or ADDED_UP not in self.columns.fields.keys() - self.fields:
            return False
        place = self.fields.index("text")
        texts = [figures.plain(text) for row in self.rows for text in row.cells[place : place + 1]]
        return slug(self.header.cells[place]).startswith("effet") and any(map(_BONUS.search, texts))

    def _cells(self, row: Row) -> dict[str, str]:
        for cell, title, name in zip_longest(row.cells, self.header.cells, self.fields):
            if cell and (name or not title) and (fault := unsaved_formula(cell)):
                raise Refusal(fault)
            if cell and not title:
                raise Refusal(
                    f"{quoted(cell)} est dans une colonne sans titre. Un texte qui contient le "
                    "séparateur se met entre guillemets."
                )
        given = list(zip(self.fields, row.cells, strict=False))
        cells = {name: dict(given).get(name, "") for name in self.fields if name}
        if self.fields.count(ADDED_UP) > 1:
            texts = [text for name, text in given if name == ADDED_UP]
            cells[ADDED_UP] = "\n".join(t for t in texts if t and not figures.is_none(t))
        return cells

    def _as_typed(self, cells: dict[str, str], book: Book[Any], groups: set[str]) -> dict[str, str]:
        """Each value under its own field, as the template would have it."""

        def is_new() -> bool:
            return named(book.catalogue, self.kind, one_line(cells["name"])) is None

        if "levels" in self.columns.fields and not cells.get("levels") and is_new():
            name, levels = rows.with_levels(cells["name"])
            if levels:
                cells |= {"name": name, "levels": levels}
        if cells.get("group") and self.columns.fields["group"].wording:
            cells["group"] = typed_values.agreeing(cells["group"], groups)
        return self.kind.entry.from_list(cells, new=is_new())

    def _entry(self, cells: Mapping[str, str], book: Book[Any], reader: CellReader) -> Json:
        if not cells["name"]:
            words = " ; ".join(filter(None, cells.values()))
            beside = f", à côté de {quoted(words)}" if words else ""
            raise Refusal(f"Nom : la case est vide{beside}.")
        old = named(book.catalogue, self.kind, one_line(cells["name"]))
        data = old.dump() if old else {"id": ""}
        for name, text in cells.items():
            field = self.columns.fields[name]
            # What Tablée wrote for this very entry stands, even if it names what has gone since.
            if old and text and text == _words(getattr(old, name), field, reader.words):
                continue
            try:
                if _ERROR.fullmatch(text) and not self._exported:
                    raise Refusal(f"{quoted(text)} est une erreur du tableur.")
                value = reader.read(field, text) if text else None
            except Refusal as refusal:
                raise Refusal(f"{field.label} : {refusal}") from None
            data.pop(name, None)
            if value is not None:
                data[name] = value
        return self.kind.entry.parse(data).dump()


def read(content: bytes, kind: Kind[Entry], book: Book[Any], game: AnyGame | None = None) -> Pack:
    """Every row, or the first refusal. Without `game`, names are only checked on import."""
    text = decode(content, "un tableau CSV")
    if json_text.looks_like_json(text):
        raise Refusal("Ce fichier est du JSON, pas un tableau CSV.")
    table = Table(text, kind)
    found = table.read(book, Vocabulary(game, book, table.names()))
    for fault in found.refused.values():
        raise Refusal(fault)
    return Pack(tuple(found.entries.values()), ignored=tuple(found.ignored))


def template(game: AnyGame, kind: Kind[Entry], book: Book[Any]) -> bytes:
    """The header, then the table's own entries, or else the book's fullest as an example."""
    entries = book.catalogue.all(kind, hidden=True)
    fullest = sorted(entries, key=lambda entry: -len(entry.model_dump(exclude_defaults=True)))
    return write(game, kind, book, [e for e in entries if e.origin == "house"] or fullest[:1])


def write(game: AnyGame, kind: Kind[Entry], book: Book[Any], entries: list[Entry]) -> bytes:
    fields = [field for field in fields_of(kind.entry) if field.shape != "hidden"]
    words = Vocabulary(game, book)
    cells = [[_cell(entry, field, words) for field in fields] for entry in entries]
    return csv_text.write([[field.label for field in fields], *cells])


def _cell(entry: Entry, field: EntryField, words: Vocabulary) -> str | int:
    """In words where they read back the same, and else in ids or in JSON."""
    value = getattr(entry, field.name)
    if field.shape == "number" and value is not None:
        return int(value)
    text = _words(value, field, words)
    if field.shape in ("text", "prose", "switch") or value in (None, "", (), {}):
        return text
    if text and _reads_back(text, entry, field, words):
        return text
    if isinstance(value, str):
        return value
    return json.dumps(entry.dump()[field.name], ensure_ascii=False)


def _reads_back(text: str, entry: Entry, field: EntryField, words: Vocabulary) -> bool:
    try:
        return entry.but(**{field.name: CellReader(words).read(field, text)}) == entry
    except Refusal:
        return False


def _words(value: Any, field: EntryField, words: Vocabulary) -> str:
    """A value as a person would type it; empty where only JSON can hold it."""
    if value in (None, "", (), {}):
        return ""
    match field.shape:
        case "switch":
            return "oui" if value else "non"
        case "choice":
            return field.choices.get(value, str(value))
        case "reference":
            return words.entries(field.kind).labels.get(value, str(value))
        case "requirement":
            return entry_phrases.requirement_phrase(value, words.traits.labels)
        case "modifier":
            return entry_phrases.modifier_phrase(value, words.targets.labels)
        case "list" if field.item.shape != "list":
            items = [_words(item, field.item, words) for item in value]
            return " ; ".join(items) if all(items) else ""
        case "list" | "mapping" | "state":
            return ""
    return str(value)
