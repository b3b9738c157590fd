"""House content of one kind in a CSV file: a row per entry, a column per field."""

import difflib
import json
from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from rules.book import Book
from rules.catalogue import Entry, HouseEntry, Kind
from rules.common.house import named
from rules.content import entry_phrases
from rules.content.entry_cells import read_cells
from rules.content.entry_fields import EntryField, fields_of
from rules.errors import Refusal
from rules.files import csv_text, json_text
from rules.files.csv_text import Row
from rules.files.decoding import decode
from rules.files.pack import Pack
from rules.game import AnyGame
from rules.state import MAX_ITEMS, Json
from rules.text import fold, one_line, shorten, slug

_MOST_COLUMNS = 1024
_TOTALS = ("total", "totaux", "sous_total", "total_general")


def read(content: bytes, kind: Kind[Entry], book: Book[Any]) -> Pack:
    """A row that bears the name of an existing entry changes the fields that have a column."""
    text = decode(content, "un tableau CSV")
    if json_text.looks_like_json(text):
        raise Refusal("Ce fichier est du JSON, pas un tableau CSV.")
    fields = fields_of(kind.entry)
    known = {slug(f.label): f.name for f in fields} | {f.name: f.name for f in fields}

    def score(cells: list[str]) -> int:
        names = [known.get(slug(cell[:200])) for cell in cells[:_MOST_COLUMNS]]
        return len(set(names) - {None}) if "name" in names else 0

    rows = csv_text.rows(text, score)
    if (header := next(rows, None)) is None:
        raise Refusal("Il manque la ligne d’en-tête, avec sa colonne « Nom ». Partez du modèle.")
    columns = _columns(header, known)
    ignored = [
        f"La colonne « {shorten(one_line(title))} » ne correspond à aucun champ."
        for title, name in zip(header.cells, columns, strict=True)
        if title and not name
    ]
    entries: list[HouseEntry] = []
    totals: list[str] = []
    lines: dict[str, int] = {}
    for row in rows:
        if row.cells == header.cells:  # Repeated at the top of each printed page.
            continue
        if len(entries) + len(totals) == MAX_ITEMS:
            raise Refusal(f"Ce tableau est trop long : {MAX_ITEMS} lignes au plus.")
        try:
            cells = _cells(row, header, columns)
            if slug(cells["name"]) in _TOTALS:
                totals.append(f"La ligne {row.line} est un total, pas une entrée.")
                continue
            data = _entry(cells, kind, book)
            if (first := lines.setdefault(fold(data["name"]), row.line)) != row.line:
                raise Refusal(f"« {data['name']} » figure déjà à la ligne {first}.")
        except Refusal as refusal:
            raise Refusal(f"Ligne {row.line}. {refusal}") from None
        entries.append(HouseEntry(kind=kind.id, data=data))
    if not entries:
        raise Refusal("Ce tableau n’a aucune ligne sous son en-tête.")
    return Pack(tuple(entries), ignored=(*ignored, *totals))


def template(game: AnyGame, kind: Kind[Entry], book: Book[Any]) -> bytes:
    """The header, then the table's own entries, or else the book's fullest as an example."""
    entries = book.catalogue.all(kind, hidden=True)
    fullest = sorted(entries, key=lambda entry: -len(entry.model_dump(exclude_defaults=True)))
    return write(game, kind, book, [e for e in entries if e.origin == "house"] or fullest[:1])


def write(game: AnyGame, kind: Kind[Entry], book: Book[Any], entries: list[Entry]) -> bytes:
    fields = [field for field in fields_of(kind.entry) if field.shape != "hidden"]
    targets = game.targets(book)
    rows = [[_cell(entry, field, targets) for field in fields] for entry in entries]
    return csv_text.write([[field.label for field in fields], *rows])


def _columns(header: Row, known: Mapping[str, str]) -> list[str]:
    """Each column's field; empty for a column that is plainly the user's own."""
    if any(header.cells[_MOST_COLUMNS:]):
        raise Refusal(f"Ce tableau est trop large : {_MOST_COLUMNS} colonnes au plus.")
    columns: list[str] = []
    for title in header.cells:
        key, place = slug(title[:200]), f"Ligne {header.line} : la colonne « {shorten(title)} »"
        name = known.get(key, "")
        if key and not name and (near := difflib.get_close_matches(key, known, 1, 0.8)):
            raise Refusal(f"{place} est inconnue. La plus proche : « {near[0]} ».")
        if name and name in columns:
            raise Refusal(f"{place} figure deux fois.")
        columns.append(name)
    return columns


def _cells(row: Row, header: Row, columns: list[str]) -> dict[str, str]:
    for cell, title in zip_longest(row.cells, header.cells):
        if cell and not title:
            raise Refusal(
                f"« {shorten(one_line(cell), 30)} » est dans une colonne sans titre. Un texte qui "
                "contient le séparateur se met entre guillemets."
            )
    given = dict(zip(columns, row.cells, strict=False))
    return {name: given.get(name, "") for name in columns if name}


def _entry(cells: dict[str, str], kind: Kind[Entry], book: Book[Any]) -> Json:
    old = named(book.catalogue, kind, one_line(cells["name"]))
    data = read_cells(kind.entry, cells, old.dump() if old else {"id": ""})
    return kind.entry.parse(data).dump()


def _cell(entry: Entry, field: EntryField, targets: Mapping[str, str]) -> str | int:
    value = getattr(entry, field.name)
    if field.shape == "number" and value is not None:
        return int(value)
    if value in (None, "", (), {}):
        return ""
    return _words(value, field, targets) or json.dumps(entry.dump()[field.name], ensure_ascii=False)


def _words(value: Any, field: EntryField, targets: Mapping[str, str]) -> str:
    """A value as a person would type it; empty where only JSON can hold it."""
    match field.shape:
        case "switch":
            return "oui" if value else "non"
        case "choice":
            return field.choices.get(value, str(value))
        case "requirement":
            return entry_phrases.requirement_phrase(value)
        case "modifier":
            return entry_phrases.modifier_phrase(value, targets)
        case "list" if field.item.shape != "list":
            items = [_words(item, field.item, targets) for item in value]
            plain = all(item and item[0] not in "[{" and not {*";\n"} & {*item} for item in items)
            return " ; ".join(items) if plain else ""
        case "list" | "mapping" | "state":
            return ""
    return str(value)
