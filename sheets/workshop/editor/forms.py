"""A piece's form: its controls, and the collections of pieces that it holds."""

from dataclasses import dataclass, field
from typing import Any

from rules.blocks.catalogue import target_of
from rules.checks.naming import candidates
from rules.definitions.deeds import Question, Roll
from rules.definitions.marks import Named, Only, Piece
from rules.definitions.paths import Path, at, mark
from rules.definitions.sheet import (
    FIELD_KINDS,
    Bonus,
    Field,
    Item,
    Table,
    TableRow,
    Tracker,
)
from rules.state import Labels
from sheets.workshop.editor import controls
from sheets.workshop.editor.addresses import (
    address_of,
    element_id,
    has_page,
    held_by,
    joined,
    steps_of,
)
from sheets.workshop.editor.changing import padded
from sheets.workshop.editor.controls import Choices, Control
from sheets.workshop.editor.formulas import Odds, Trying
from sheets.workshop.editor.overwriting import version_of
from sheets.workshop.editor.review import Review
from sheets.workshop.editor.saving import page_url
from sheets.workshop.editor.shapes import SHAPES, Shape
from sheets.workshop.editor.wording import BREAK, Noun, arranged, noun_of


@dataclass(frozen=True)
class Handle:
    """What names a piece, and moves or removes it."""

    id: str
    name: str
    move_url: str
    remove_url: str
    first: bool
    last: bool


@dataclass
class Adder:
    id: str
    noun: Noun
    url: str
    named: bool
    hint: str = ""
    in_lines: bool = False
    """Each name has a line, since it may hold a comma."""
    kinds: Choices = field(default_factory=list)
    targets: list[tuple[str, list[str]]] = field(default_factory=list)
    shapes: dict[str, Shape] = field(default_factory=dict)


@dataclass
class Collection:
    id: str
    label: str
    hint: str
    widget: str
    """`cards` holds whole forms, `links` leads to pages, and `grid` is a table's rows."""
    adder: Adder
    flaws: list[controls.Flaw]
    items: list[Any] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    odds: Odds | None = None

    @property
    def is_set(self) -> bool:
        return bool(self.items)


@dataclass
class Form:
    handle: Handle
    front: list[Any]
    folded: list[Any]
    flaws: list[str]
    """Those that belong to no control."""
    copy_url: str
    named: bool

    @property
    def unfolded(self) -> bool:
        return any(part.flaws or (part.is_set and part.widget == "cards") for part in self.folded)

    @property
    def contents(self) -> list[Any]:
        """Of the fold, starting with what is set."""
        return sorted(self.folded, key=lambda part: not part.is_set)


def form(review: Review, trying: Trying | None, path: Path) -> Form:
    definition = review.definition
    piece: Piece = at(definition, path)
    front, rest = arranged(type(piece), inline=not has_page(path))
    parts: list[list[Any]] = [[], []]
    for found, names in zip(parts, (front, rest), strict=True):
        for name in names:
            if name == BREAK:
                found += [BREAK] if found[-1] != BREAK else []
            elif _applies(review, path, name):
                found += _parts(review, trying, path, name)
    told = [
        fault.message
        for fault in review.by_piece.get(path, ())
        if fault.path[len(path) :] in ((), ("id",), ("cells",))
    ]
    address, copy_url = address_of(definition, path), ""
    if path:
        holder, name = address_of(definition, path[:-2]), str(path[-2])
        copy_url = review.url("add", holder, champ=name, modele=address)
        if isinstance(piece, Named):
            copy_url = review.adding_page(holder, name, address)
    handle = _handle(review, path, address, element_id(definition, path))
    return Form(handle, parts[0], parts[1], told, copy_url, isinstance(piece, Named))


def _applies(review: Review, path: Path, name: str) -> bool:
    piece = at(review.definition, path)
    info = type(piece).model_fields[name]
    if getattr(piece, name) != info.default:
        return True
    only = mark(info, Only)
    if only and piece.kind not in only.kinds:
        return False
    if name == "table":
        return bool(review.definition.tables) and not piece.options
    if name == "options":
        return not piece.table
    if name == "column":
        return bool(candidates(review.definition, (*path, name)))
    # Only the sheet's own values go to the GM's screen, or have an abbreviation.
    return not (len(path) > 2 and path[-2] == "values" and name in ("main", "short"))


def _parts(review: Review, trying: Trying | None, path: Path, name: str) -> list[Any]:
    piece = at(review.definition, path)
    if isinstance(piece, Item) and name == "cells":
        columns = at(review.definition, path[:-2]).columns
        return [controls.cell(review, path, column) for column in columns]
    if held_by(type(piece), name):
        return [_collection(review, trying, path, name)]
    return [controls.control(review, trying, path, name)]


def _handle(review: Review, path: Path, address: str, id: str) -> Handle:
    if not path:
        return Handle(id, noun_of(type(review.definition)).name, "", "", True, True)
    piece, place = at(review.definition, path), int(path[-1])
    name = getattr(piece, "name", f"{noun_of(type(piece)).name} {place + 1}")
    last = place == len(at(review.definition, path[:-1])) - 1
    move_url, remove_url = review.url("move", address), review.url("remove", address)
    return Handle(id, name, move_url, remove_url, place == 0, last)


def _collection(review: Review, trying: Trying | None, path: Path, name: str) -> Collection:
    definition = review.definition
    piece, own = at(definition, path), (*path, name)
    info, items = type(piece).model_fields[name], getattr(piece, name)
    faults = [one for one in review.by_piece.get(path, ()) if one.path == own]
    made = Collection(
        element_id(definition, path, name),
        info.title or name,
        info.description or "",
        "cards",
        adder(review, path, name, stay=True),
        controls.flaws_of(faults, None),
    )
    holder = address_of(definition, path)
    each = [
        ((*own, place), joined(holder, name, step), f"{made.id}-{step}")
        for place, step in enumerate(steps_of(items))
    ]
    if isinstance(piece, Table) and name == "rows":
        made.widget, made.columns = "grid", [column.name for column in piece.columns]
        made.items = [_row(review, piece, *one) for one in each]
    elif has_page((*own, 0)):
        made.widget, made.items = "links", [_link(review, *one) for one in each]
    else:
        made.items = [form(review, trying, one[0]) for one in each]
    if name == "outcomes" and trying:
        made.odds = trying.odds()
    return made


def _link(review: Review, path: Path, address: str, id: str) -> dict[str, Any]:
    piece = at(review.definition, path)
    if isinstance(piece, Item):
        gist = " · ".join(f"{name} {cell}" for name, cell in piece.cells.items())
    else:
        gist = FIELD_KINDS[piece.kind].partition(" (")[0]
        gist += f", de {piece.min or 0} à {piece.max}" if piece.max else ""
    return {
        "handle": _handle(review, path, address, id),
        "url": page_url(review.project, address),
        "gist": gist,
        "errors": review.by_page.get(path, 0),
        "tools": isinstance(piece, Field),
    }


def _row(review: Review, table: Table, path: Path, address: str, id: str) -> dict[str, Any]:
    row: TableRow = at(review.definition, path)
    faults = review.by_piece.get(path, [])
    key = Control(f"{id}-name", f"Clé de la ligne {int(path[-1]) + 1}", "", row.name)
    key.url = review.url("change", address, champ="name")
    key.flaws = controls.flaws_of([one for one in faults if "cells" not in one.path], row.name)
    cells = [key]
    texts = padded(row.cells, len(table.columns))
    for place, (column, text) in enumerate(zip(table.columns, texts, strict=False)):
        own = [one for one in faults if one.path == (*path, "cells", place)]
        url = review.url("change", address, colonne=column.id)
        cells.append(Control(f"{id}-cells-{column.id}", f"{row.name}, {column.name}", url, text))
        cells[-1].flaws = controls.flaws_of(own, text)
    for cell in cells:
        cell.version = version_of(cell.value)
    return {"handle": _handle(review, path, address, id), "cells": cells}


def adder(review: Review, path: Path, name: str, *, stay: bool = False, copy: str = "") -> Adder:
    """`stay` keeps the holder's page open, and `copy` is the address of a piece to duplicate."""
    definition = review.definition
    model = held_by(type(at(definition, path)), name)
    query = {"champ": name, "modele": copy, "rester": "1" if stay else ""}
    url = review.url("add", address_of(definition, path), **query)
    id, noun = element_id(definition, path, name, "add"), noun_of(model, name)
    made = Adder(id, noun, url, issubclass(model, Named))
    if model in (Item, TableRow):
        made.in_lines = True
        made.hint = "Une par ligne. Vous pouvez coller les lignes d’un tableur, avec leurs cases."
    elif noun.several:
        made.hint = "Plusieurs à la fois ? Séparez les noms par des virgules."
    if copy:
        return made
    if model is Roll:
        made.shapes = SHAPES
    elif model is Bonus:
        blocks = (*definition.readable, *definition.rolls)
        useful = review.game.block_targets
        made.targets = controls.grouped(
            [one for one in blocks if target_of(definition, one.name) in useful]
        )
    elif model in (Field, Question, Tracker):
        labels = mark(model.model_fields["kind"], Labels)
        assert labels is not None
        made.kinds = controls.choices_of(labels, path)
        siblings = at(definition, (*path, name))
        if name == "fields" and siblings:
            made.kinds.insert(0, ("", f"Comme « {siblings[-1].name} »"))
    return made
