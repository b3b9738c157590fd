"""What a character's file holds for the blocks of its definition.

A sheet also keeps what its definition no longer has. The file sets that apart, under `kept`, so
that anywhere else a key or a value that does not fit can be refused as a mistake.
"""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from rules.blocks.state import MAX_PURCHASES, Bought, Cell, Cells, ListRow
from rules.errors import Refusal
from rules.records import Sheet
from rules.state import Frozen, Id, Json, Name, Short
from rules.text import listing, shorten, slug, suggestion

if TYPE_CHECKING:
    from rules.definitions.definition import Definition

Fits = Callable[[Cell], str]
"""What was expected, where the value does not fit."""


class Row(Frozen):
    ref: Id = ""
    list: Id
    name: Name
    entry: Id = ""
    cells: dict[str, Cell] = {}
    kept: Cells = {}


class Kept(Frozen):
    fields: Cells = {}
    trackers: Cells = {}
    rows: Annotated[tuple[ListRow, ...], Short] = ()


class Blocks(Frozen):
    fields: dict[str, Cell] = {}
    trackers: dict[str, Cell] = {}
    rows: Annotated[tuple[Row, ...], Short] = ()
    purchases: Annotated[tuple[Bought, ...], Field(max_length=MAX_PURCHASES)] = ()
    kept: Kept = Kept()


def _of_type(kind: type, expected: str) -> Fits:
    return lambda cell: "" if type(cell) is kind else expected


_NUMBER = _of_type(int, "un nombre entier")
_SWITCH = _of_type(bool, "true ou false")
_TEXT = _of_type(str, "un texte")


def _field_fits(definition: "Definition", field: Any) -> Fits:
    if field.kind in ("choice", "die"):
        ids = [option.id for option in definition.options(field.table, field.own_options)]
        return lambda cell: "" if cell in ("", *ids) else listing(ids, "ou")
    if field.kind in ("text", "long_text", "formula"):
        return _TEXT
    return _SWITCH if field.kind == "tick" else _NUMBER


class _Shapes:
    """By key, what each part of a sheet may hold under one definition."""

    def __init__(self, definition: "Definition | None") -> None:
        self.fields: dict[str, Fits] = {}
        self.trackers: dict[str, Fits] = {}
        self.lists: dict[str, dict[str, Fits]] = {}
        if definition is None:
            return
        self.fields = {field.id: _field_fits(definition, field) for field in definition.fields}
        draws = (one for one in definition.budgets if one.kind == "dice")
        self.fields |= {f"{one.id}.tirage": _TEXT for one in draws}
        for tracker in definition.trackers:
            slot = _TEXT if tracker.kind == "slots" else _SWITCH
            boxes = {f"{tracker.id}.{option.id}": slot for option in tracker.slots}
            self.trackers |= boxes or {tracker.id: _NUMBER}
        for plan in definition.lists:
            self.lists[plan.id] = {one.id: _field_fits(definition, one) for one in plan.columns}


def _split(cells: Mapping[str, Cell], shapes: Mapping[str, Fits]) -> tuple[Json, Json]:
    """In a set order, since a database need not keep that of a JSON object's keys."""
    live = {key: cells[key] for key in shapes if key in cells and not shapes[key](cells[key])}
    return live, {key: cells[key] for key in sorted(cells) if key not in live}


def dump(sheet: Sheet, definition: "Definition | None") -> Json:
    shapes = _Shapes(definition)
    fields, kept_fields = _split(sheet.block_fields, shapes.fields)
    trackers, kept_trackers = _split(sheet.block_trackers, shapes.trackers)
    rows = []
    for row in sheet.block_rows:
        if row.list in shapes.lists:
            cells, kept = _split(row.cells, shapes.lists[row.list])
            rows.append(Row.parse(row.dump() | {"cells": cells, "kept": kept}))
    orphans = tuple(row for row in sheet.block_rows if row.list not in shapes.lists)
    blocks = Blocks(
        fields=fields,
        trackers=trackers,
        rows=tuple(rows),
        purchases=sheet.block_purchases,
        kept=Kept(fields=kept_fields, trackers=kept_trackers, rows=orphans),
    )
    return blocks.model_dump(mode="json", exclude_defaults=True)


def read(blocks: Blocks, definition: "Definition | None") -> Json:
    """The fields of a `Sheet`."""
    shapes, rows = _Shapes(definition), []
    for place, row in enumerate(blocks.rows):
        if row.list not in shapes.lists:
            hint = suggestion(row.list, shapes.lists)
            raise Refusal(f"blocks.rows.{place} : liste inconnue, « {row.list} ».{hint}")
        cells = row.kept | _checked(f"rows.{place}.cells", row.cells, shapes.lists[row.list])
        ref = row.ref or f"ligne_{place + 1}"
        rows.append(ListRow(ref=ref, list=row.list, name=row.name, entry=row.entry, cells=cells))
    rows += blocks.kept.rows
    if len({row.ref for row in rows}) < len(rows):
        raise Refusal("blocks.rows : deux lignes ont la même clé « ref ».")
    trackers = _checked("trackers", blocks.trackers, shapes.trackers)
    return {
        "block_fields": blocks.kept.fields | _checked("fields", blocks.fields, shapes.fields),
        "block_trackers": blocks.kept.trackers | trackers,
        "block_rows": rows,
        "block_purchases": blocks.purchases,
    }


def _checked(path: str, cells: Mapping[str, Cell], shapes: Mapping[str, Fits]) -> dict[str, Cell]:
    found: dict[str, Cell] = {}
    for written, cell in cells.items():
        key = ".".join(map(slug, written.split(".")))
        place = f"blocks.{path}.{shorten(written)}"
        if key not in shapes:
            raise Refusal(f"Clé inconnue : « {place} ».{suggestion(key, shapes)}")
        if key in found:
            raise Refusal(f"« {place} » figure deux fois.")
        # A choice may be written as the sheet shows it.
        spelt = slug(cell) if isinstance(cell, str) and shapes[key](cell) else cell
        expected = shapes[key](spelt)
        if expected:
            raise Refusal(f"{place} : il faut {expected}, pas « {shorten(str(cell), 40)} ».")
        found[key] = spelt
    return found
