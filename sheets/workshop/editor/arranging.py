"""Moving a piece, removing it, and putting it back."""

from typing import Any

from rules.checks.checking import game_of
from rules.checks.probing import Probing
from rules.checks.renaming import users
from rules.definitions.definition import Definition
from rules.definitions.marks import Named
from rules.definitions.paths import Path, at, pieces, replaced
from rules.definitions.sheet import Field, Group, List, Table
from rules.errors import Refusal
from rules.state import Json
from rules.text import listing, slug
from sheets.workshop.editor.adding import check_room
from sheets.workshop.editor.addresses import (
    GONE,
    address_of,
    held_by,
    locate,
    page_path,
    piece_path,
    steps_of,
)
from sheets.workshop.editor.changing import Edit, check_name, is_readable, padded, rivals
from sheets.workshop.editor.wording import noun_of


def move(definition: Definition, path: Path, where: str) -> Edit:
    """`where` is `haut`, `bas`, the address of the sibling whose place it takes, or a group's."""
    if not path:
        raise Refusal(GONE)
    items, old = list(at(definition, path[:-1])), int(path[-1])
    if where in ("haut", "bas"):
        new = max(0, min(len(items) - 1, old + (1 if where == "bas" else -1)))
    else:
        other = locate(definition, where)
        if other[:-1] != path[:-1]:
            return _regroup(definition, path, other)
        new = int(other[-1])
    items.insert(new, items.pop(old))
    changes: dict[Path, Any] = {path[:-1]: items}
    holder = at(definition, path[:-2])
    if isinstance(holder, Table) and path[-2] == "columns":
        for place, row in enumerate(holder.rows):
            cells = padded(row.cells, len(items))
            cells.insert(new, cells.pop(old))
            changes[*path[:-2], "rows", place, "cells"] = cells
    return Edit(replaced(definition, changes))


def _regroup(definition: Definition, path: Path, other: Path) -> Edit:
    field, group = at(definition, path), at(definition, other[:2])
    if not isinstance(field, Field) or path[0] != "groups" or not isinstance(group, Group):
        raise Refusal("Un bloc ne se déplace que parmi ceux de sa sorte.")
    if other[:2] == path[:2]:
        return Edit(definition)
    target = (*other[:2], "fields")
    check_room(definition, target, 1)
    left = [one for one in at(definition, path[:-1]) if one is not field]
    changed = replaced(definition, {path[:-1]: left, target: [*group.fields, field]})
    return Edit(changed, shows=(*target, len(group.fields)))


def used_by(probing: Probing, path: Path) -> list[Path]:
    """The pages of the other blocks that name this piece, or one of a group's fields."""
    definition = probing.game.definition
    piece = at(definition, path)
    named = [piece, *piece.fields] if isinstance(piece, Group) else [piece]
    places = [place for one in named for place in users(probing.game, one, probing)]
    outside = [place for place in places if place[: len(path)] != path]
    return list(dict.fromkeys(page_path(piece_path(definition, place)) for place in outside))


def remove(definition: Definition, path: Path) -> Edit:
    if not path:
        raise Refusal(GONE)
    piece, holder, collection = at(definition, path), at(definition, path[:-2]), str(path[-2])
    items = [one for place, one in enumerate(at(definition, path[:-1])) if place != path[-1]]
    noun = noun_of(type(piece), collection)
    if not items and (collection == "dice" or (type(holder), collection) == (Table, "columns")):
        raise Refusal(f"Il faut garder au moins {noun.indefinite}.")
    changes: dict[Path, Any] = {path[:-1]: items}
    undo: Json = {
        "holder": address_of(definition, path[:-2]),
        "collection": collection,
        "place": path[-1],
        "piece": piece.dump(),
        "readable": is_readable(path),
        "cells": _take_cells(definition, path, changes) if collection == "columns" else {},
    }
    changed = replaced(definition, changes)
    if not isinstance(piece, Named):
        return Edit(changed, f"{noun.name} supprimé", undo=undo)
    pages = used_by(Probing(game_of(definition)), path)
    names = [f"« {at(definition, page).name} »" if page else "les réglages" for page in pages]
    detail = f"À corriger, car ce nom y figure : {listing(names)}." if names else ""
    return Edit(changed, f"« {piece.name} » n’est plus dans le brouillon", detail, undo)


def _take_cells(definition: Definition, path: Path, changes: dict[Path, Any]) -> dict[str, str]:
    """A column leaves with its cells, which are returned by row."""
    holder, place, taken = at(definition, path[:-2]), int(path[-1]), {}
    attribute = "rows" if isinstance(holder, Table) else "entries"
    rows = getattr(holder, attribute)
    for rank, (step, row) in enumerate(zip(steps_of(rows), rows, strict=True)):
        cells: Any
        if isinstance(holder, Table):
            cells = padded(row.cells, len(holder.columns))
            taken[step] = cells.pop(place)
        else:
            cells = dict(row.cells)
            for key in [key for key in cells if slug(key) == holder.columns[place].key]:
                taken[step] = cells.pop(key)
        changes[*path[:-2], attribute, rank, "cells"] = cells
    return taken


def restore(definition: Definition, undo: Json) -> Edit:
    """Take back a removal, or settings that were overwritten. What was done since stays."""
    changes: dict[Path, Any] = {}
    if "settings" in undo:
        for address, settings in undo["settings"].items():
            path = locate(definition, address)
            changes |= {(*path, name): value for name, value in settings.items()}
        return Edit(replaced(definition, changes), "Les réglages sont revenus")
    path = locate(definition, undo["holder"])
    holder, collection = at(definition, path), (*path, undo["collection"])
    piece = held_by(type(holder), undo["collection"]).parse(undo["piece"])
    check_room(definition, collection, 1)
    if isinstance(piece, Named):
        others = rivals(definition, collection)
        for inner, one in pieces(piece):
            if isinstance(one, Named) and (not inner or inner[0] == "fields"):
                _check_free(others, collection, one)
    items = list(at(definition, collection))
    place = min(undo["place"], len(items))
    changes[collection] = [*items[:place], piece, *items[place:]]
    if undo["collection"] == "columns":
        changes |= _cells_back(holder, path, piece.name, place, undo["cells"])
    name = getattr(piece, "name", noun_of(type(piece)).name)
    return Edit(replaced(definition, changes), f"« {name} » est de retour")


def _check_free(others: list[Named], collection: Path, piece: Named) -> None:
    try:
        check_name(others, collection, piece.name)
    except Refusal:
        raise Refusal(f"Le nom « {piece.name} » a resservi depuis : libérez-le d’abord.") from None
    holders = [one for one in others if one.id == piece.id]
    if holders and collection[-1] not in ("rows", "outcomes"):
        raise Refusal(f"« {holders[0].name} » a pris la place de « {piece.name} » depuis.")


def _cells_back(
    holder: Table | List, path: Path, name: str, place: int, taken: dict[str, str]
) -> dict[Path, Any]:
    changes: dict[Path, Any] = {}
    if isinstance(holder, Table):
        for rank, (step, row) in enumerate(zip(steps_of(holder.rows), holder.rows, strict=True)):
            cells = padded(row.cells, len(holder.columns))
            cells.insert(place, taken.get(step, ""))
            changes[*path, "rows", rank, "cells"] = cells
        return changes
    for rank, item in enumerate(holder.entries):
        if item.id in taken:
            changes[*path, "entries", rank, "cells"] = item.cells | {name: taken[item.id]}
    return changes
