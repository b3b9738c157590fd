"""Adding pieces to a draft, each under the id that brings back what sheets kept for it."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rules.definitions.deeds import Outcome, Roll
from rules.definitions.definition import Definition
from rules.definitions.marks import Named, free_id
from rules.definitions.paths import Path, at, replaced
from rules.definitions.sheet import Bonus, Field, Group, Item, Table, TableRow
from rules.errors import Refusal
from rules.state import Json
from rules.text import count, one_line, slug
from sheets.workshop.editor import shapes
from sheets.workshop.editor.addresses import GONE, address_of, has_page, held_by, locate
from sheets.workshop.editor.changing import (
    ALIKE,
    Edit,
    check_allowed,
    check_name,
    is_readable,
    rivals,
)
from sheets.workshop.editor.wording import noun_of


@dataclass(frozen=True)
class Past:
    """Where a removed piece may be found, newest first."""

    removals: list[Json]
    versions: Callable[[], Iterable[Definition]]


@dataclass(frozen=True)
class Wanted:
    names: str = ""
    kind: str = ""
    """A piece's kind, or a roll's shape."""
    model: str = ""
    """The address of the piece to duplicate."""


def add(definition: Definition, path: Path, attribute: str, wanted: Wanted, past: Past) -> Edit:
    holder, collection = at(definition, path), (*path, attribute)
    model = held_by(type(holder), attribute)
    if model is None:
        raise Refusal(GONE)
    check_allowed(definition, collection)
    items = list(getattr(holder, attribute))
    start, place = _start(definition, collection, model, wanted)
    changes: Json = {}
    if issubclass(model, Named):
        lines = _lines(wanted.names, model, attribute)
        check_room(definition, collection, len(lines))
        if isinstance(holder, Table) and model is TableRow:
            changes["columns"] = _widened(holder, lines)
        made = _named(definition, collection, model, start, lines, past)
    else:
        check_room(definition, collection, 1)
        made = [model.parse(start | ({"target": wanted.names} if wanted.names else {}))]
    changes[attribute] = [*items[:place], *made, *items[place:]]
    changed = replaced(definition, {(*path, name): value for name, value in changes.items()})
    first = (*collection, place)
    if len(made) > 1:
        return Edit(changed, count(len(made), "ajout"), shows=path if has_page(first) else None)
    return Edit(changed, shows=first if has_page(first) else None)


def check_room(definition: Definition, collection: Path, more: int) -> None:
    info = type(at(definition, collection[:-1])).model_fields[str(collection[-1])]
    most = min(one.max_length for one in info.metadata if hasattr(one, "max_length"))
    if len(at(definition, collection)) + more > most:
        raise Refusal(f"{info.title} : il y en a {most} au plus.")


def _start(
    definition: Definition, collection: Path, model: Any, wanted: Wanted
) -> tuple[Json, int]:
    """The settings that the new pieces begin with, and their place."""
    items = at(definition, collection)
    if wanted.model:
        original = locate(definition, wanted.model)
        if original[:-1] != collection:
            raise Refusal(GONE)
        # A group's fields cannot come along: their names are taken.
        own = ("id", "name", "short", "fields") if model is Group else ("id", "name", "short")
        data = at(definition, original).dump()
        return {key: data[key] for key in data if key not in own}, int(original[-1]) + 1
    if model is Roll:
        return shapes.roll(definition, wanted.kind), len(items)
    if model is Bonus and not wanted.names:
        raise Refusal("Choisissez ce que ce modificateur vise.")
    if model is Outcome and items and not items[-1].when:
        return {"when": "FAUX"}, len(items) - 1  # The last one stands for « sinon ».
    if collection[-1] == "fields" and items and wanted.kind in ("", items[-1].kind):
        data = items[-1].dump()
        return {name: data[name] for name in ALIKE}, len(items)
    if wanted.kind and "kind" in model.model_fields:
        return {"kind": wanted.kind}, len(items)
    return {}, len(items)


def _lines(text: str, model: Any, attribute: str) -> list[list[str]]:
    """Each new piece's name, then its cells if they were pasted from a spreadsheet."""
    lines = [line for line in text.splitlines() if line.strip()]
    if not lines:
        raise Refusal("Écrivez d’abord son nom.")
    if model in (Item, TableRow):
        return [[one_line(cell) for cell in line.rstrip().split("\t")] for line in lines]
    if not noun_of(model, attribute).several:
        return [[one_line(text)]]
    if len(lines) == 1:
        lines = re.split(r"[,;\t]", lines[0])
    return [[one_line(line)] for line in lines if line.strip()] or [[""]]


def _widened(table: Table, lines: list[list[str]]) -> list[Any]:
    """Pasted rows may need more columns. Words in an empty table make it a table of texts."""
    columns = [column.dump() for column in table.columns]
    width = max(map(len, lines)) - 1
    if width > 20:
        raise Refusal("Une table a 20 colonnes au plus, en plus de sa clé.")
    for place in range(width):
        cells = [line[place + 1] for line in lines if line[place + 1 :] and line[place + 1]]
        # A figure, or a part such as « Force.Points », betrays a formula.
        words = bool(cells) and not any(re.search(r"\d|\w\.\w\w", cell) for cell in cells)
        if place >= len(columns):
            name = f"Colonne {place + 1}"
            columns.append({"id": free_id(name, {one["id"] for one in columns}), "name": name})
        elif table.rows:
            continue
        if words:
            columns[place]["kind"] = "text"
    return columns


def _named(
    definition: Definition,
    collection: Path,
    model: Any,
    start: Json,
    lines: list[list[str]],
    past: Past,
) -> list[Named]:
    others = rivals(definition, collection)
    former = _former(definition, collection, past)
    made = []
    for name, *cells in lines:
        piece = model.parse(start | {"name": name} | _cells(definition, collection, cells))
        check_name(others, collection, piece.name)
        in_use = {one.id for one in others}
        own = [id for id, old in former if _same(old, name, collection) and id not in in_use]
        id = own[0] if own else free_id(name, in_use | {id for id, _ in former})
        made.append(piece.but(id=id))
        others.append(made[-1])
    return made


def _same(old: str, name: str, collection: Path) -> bool:
    if collection[-1] in ("rows", "options"):
        return old.casefold() == name.casefold()
    return slug(old) == slug(name)


def _cells(definition: Definition, collection: Path, cells: list[str]) -> Json:
    if not cells:
        return {}
    if collection[-1] == "rows":
        return {"cells": cells}
    columns: tuple[Field, ...] = at(definition, collection[:-1]).columns
    if len(cells) > len(columns):
        raise Refusal(
            f"Une ligne collée a {count(len(cells), 'case')} après son nom, et la liste "
            f"{count(len(columns), 'colonne')}. Ajoutez d’abord les colonnes qui manquent."
        )
    return {"cells": {one.name: cell for one, cell in zip(columns, cells, strict=False) if cell}}


def _former(definition: Definition, collection: Path, past: Past) -> list[tuple[str, str]]:
    """The id and the name of each piece that was once in this collection's place."""
    holder, found = address_of(definition, collection[:-1]), []
    for removal in past.removals:
        data = removal["piece"]
        same = (removal["holder"], removal["collection"]) == (holder, collection[-1])
        if same or (removal["readable"] and is_readable(collection)):
            found += [(one["id"], one["name"]) for one in (data, *data.get("fields", ()))]
    for version in past.versions():
        with suppress(Refusal):  # That version did not have the holder.
            there = collection
            if not is_readable(collection):
                there = (*locate(version, holder), collection[-1])
            found += [(one.id, one.name) for one in rivals(version, there)]
    return found
