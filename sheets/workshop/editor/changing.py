"""Changing one setting of a draft."""

import re
from dataclasses import dataclass, field
from typing import Any

from rules.checks.checking import game_of
from rules.checks.naming import keys_of
from rules.checks.renaming import renamed
from rules.checks.structure import OWN_TO_A_GAME
from rules.definitions.deeds import Deed
from rules.definitions.definition import Definition, with_id
from rules.definitions.marks import Named, Naming, Only, Piece
from rules.definitions.paths import Path, at, mark, replaced
from rules.definitions.sheet import NUMERIC, Field, Item, List, TableRow
from rules.errors import Refusal
from rules.state import Json
from rules.text import count, listing, one_line, slug
from sheets.workshop.editor.addresses import GONE, address_of, held_by

_READABLE = ("groups", "values", "tables", "trackers", "lists")
ALIKE = ("kind", "min", "max", "start", "base", "options", "table", "required")
"""What a group's fields often have in common."""


@dataclass(frozen=True)
class Edit:
    definition: Definition
    sentence: str = ""
    detail: str = ""
    undo: Json = field(default_factory=dict)
    """For `arranging.restore`."""
    shows: Path | None = None
    """The piece whose page is to be opened."""
    trace: str = ""
    """For `overwriting.change`: which control saved, and what it left."""


def is_readable(path: Path) -> bool:
    """Whether it is, or is the collection of, a block that any formula can name."""
    if len(path) <= 2:
        return bool(path) and path[0] in _READABLE
    return len(path) <= 4 and (path[0], path[2]) == ("groups", "fields")


def rivals(definition: Definition, collection: Path) -> list[Named]:
    """The pieces with which one of this collection shares its names and its ids."""
    if is_readable(collection):
        return list(definition.readable)
    holder, name = at(definition, collection[:-1]), str(collection[-1])
    together: tuple[str, ...] = ()
    if isinstance(holder, Deed):
        together = ("questions", "values", "dice")
    elif isinstance(holder, List):
        together = ("columns", "values")
    names = together if name in together else (name,)
    return [one for name in names for one in getattr(holder, name, ())]


def check_name(others: list[Named], collection: Path, name: str) -> None:
    if collection[-1] in ("slots", "outcomes"):
        return  # Two boxes may be called alike, and two conditions may lead to one outcome.
    if collection[-1] in ("rows", "options", "offers"):
        # « +1 » and « −1 » differ by their sign alone.
        taken = [one for one in others if one.name.casefold() == name.casefold()]
    elif not slug(name):
        raise Refusal(f"« {name} » : un nom a au moins une lettre ou un chiffre.")
    else:
        taken = [one for one in others if slug(name) in keys_of(one)]
    if taken:
        raise Refusal(f"Ce nom est déjà pris par « {taken[0].name} ». Choisissez-en un autre.")


def check_allowed(definition: Definition, path: Path) -> None:
    if definition.extends and path[0] in OWN_TO_A_GAME:
        raise Refusal("Un jeu intégré garde ici ses propres règles.")


def change(definition: Definition, path: Path, attribute: str, text: str) -> Edit:
    piece: Piece = at(definition, path)
    model = type(piece)
    hidden = attribute in ("id", "extends", "cells") or held_by(model, attribute)
    if attribute not in model.model_fields or hidden:
        raise Refusal("Ce réglage n’existe pas. Rechargez la page.")
    if text:
        check_allowed(definition, (*path, attribute))
    value = getattr(piece.but(**{attribute: _read(piece, attribute, text)}), attribute)
    if value == getattr(piece, attribute):
        return Edit(definition)
    if attribute == "kind":
        return _change_kind(definition, path, value)
    if attribute in ("name", "short") and isinstance(piece, Named):
        others = [one for one in rivals(definition, path[:-1]) if one is not piece]
        if value:
            check_name(others, path[:-1], value)
        return Edit(renamed(game_of(definition), path, attribute, value))
    return Edit(replaced(definition, {(*path, attribute): value}))


def _read(piece: Piece, attribute: str, text: str) -> Any:
    current = getattr(piece, attribute)
    if isinstance(current, bool):
        return bool(text)
    if attribute == "licence_url" and text.strip() and not re.match(r"\s*https?://\S+\s*$", text):
        raise Refusal("L’adresse de la licence commence par https:// et ne contient pas d’espace.")
    if not isinstance(current, tuple):
        return text.strip()
    if attribute == "values":
        return [word for word in re.split(r"[\s,;]+", text) if word]
    return [line for line in text.splitlines() if line.strip()]


def _change_kind(definition: Definition, path: Path, kind: str) -> Edit:
    piece = at(definition, path)
    fields = type(piece).model_fields
    stale = []
    for name, info in fields.items():
        only = mark(info, Only)
        if only and kind not in only.kinds:
            stale.append(name)
    if "start" in fields and _family(kind) != _family(piece.kind):
        stale += ["start", "options"] if "options" in fields else ["start"]
    cleared = [
        name for name in dict.fromkeys(stale) if getattr(piece, name) != fields[name].default
    ]
    changes: dict[Path, Any] = {(*path, name): fields[name].default for name in cleared}
    changed = replaced(definition, changes | {(*path, "kind"): kind})
    if not cleared:
        return Edit(changed)
    titles = listing(f"« {fields[name].title} »" for name in cleared)
    undo = _settings(definition, [path], ["kind", *cleared])
    return Edit(changed, "La sorte a changé", f"Ne sert plus : {titles}.", undo)


def _family(kind: str) -> str:
    if kind in (*NUMERIC, "boxes"):
        return "number"
    return "text" if kind == "long_text" else kind


def _settings(definition: Definition, paths: list[Path], names: list[str]) -> Json:
    found = {}
    for path in paths:
        data = at(definition, path).dump()
        found[address_of(definition, path)] = {name: data[name] for name in names}
    return {"settings": found}


def spread(definition: Definition, path: Path) -> Edit:
    """Give a field's settings to the others of its group."""
    model = at(definition, path)
    if not isinstance(model, Field):
        raise Refusal(GONE)
    siblings = range(len(at(definition, path[:-1])))
    others: list[Path] = [(*path[:-1], place) for place in siblings if place != path[-1]]
    data = model.dump()
    changes: dict[Path, Any] = {(*other, name): data[name] for other in others for name in ALIKE}
    changes |= {(*other, "ideas"): [] for other in others if model.kind != "text"}
    sentence = f"Les réglages de « {model.name} » passent à {count(len(others), 'champ')}"
    undo = _settings(definition, others, [*ALIKE, "ideas"])
    return Edit(replaced(definition, changes), sentence, undo=undo)


def change_cell(definition: Definition, path: Path, column_id: str, text: str) -> Edit:
    """Of a table's row, or of a catalogue's entry."""
    piece = at(definition, path)
    columns = at(definition, path[:-2]).columns if isinstance(piece, Item | TableRow) else ()
    column = with_id(columns, column_id)
    if column is None:
        raise Refusal(GONE)
    cells: Any
    if isinstance(piece, Item):
        cells = {key: cell for key, cell in piece.cells.items() if slug(key) != column.key}
        if text.strip():
            cells[column.name] = text
    else:
        cells = padded(piece.cells, len(columns))
        cells[columns.index(column)] = text
    return Edit(replaced(definition, {(*path, "cells"): piece.but(cells=cells).cells}))


def padded(cells: Any, size: int) -> list[str]:
    return [*cells, *[""] * (size - len(cells))]


def change_names(definition: Definition, path: Path, attribute: str, how: str, name: str) -> Edit:
    """One name at a time, so that two tabs can both add to a section."""
    piece = at(definition, path)
    info = type(piece).model_fields.get(attribute)
    if info is None or not mark(info, Naming) or not isinstance(getattr(piece, attribute), tuple):
        raise Refusal("Ce réglage n’existe pas. Rechargez la page.")
    names, name = list(getattr(piece, attribute)), one_line(name)
    place = names.index(name) if name in names else None
    if how == "ajouter" and place is None:
        names.append(name)
    elif how == "retirer" and place is not None:
        del names[place]
    elif how == "monter" and place:
        names.insert(place - 1, names.pop(place))
    checked = getattr(piece.but(**{attribute: names}), attribute)
    return Edit(replaced(definition, {(*path, attribute): checked}))
