"""An entry as flat cells: a form's fields, or a spreadsheet's row.

A cell's key is a field's name or label. A list or a nested state comes in one cell (« 1 ; 2 ; 4 »,
or JSON), or in several whose keys are dotted paths (`modifiers.0.amount`).
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules.content import entry_phrases, typed_cells
from rules.content.entry_fields import EntryField, fields_of
from rules.errors import Refusal
from rules.modifiers import Modifier
from rules.prerequisites import Requirement
from rules.state import Json, State
from rules.text import one_line, shorten, slug, suggestion

Cells = Mapping[str, str]


def read_cells(model: type[State], cells: Cells, base: Json | None = None) -> Json:
    """An entry's data: `base`, with each field that has a cell replaced, or reset if blank.

    Names stand where ids should, and values are not checked: `save_entry` sees to both.
    """
    return _state(fields_of(model), cells, base or {})


def write_cells(model: type[State], data: Json) -> dict[str, str]:
    """The cells that `read_cells` turns back into this data."""
    return dict(_written_state(fields_of(model), data, ""))


def field_named(fields: Sequence[EntryField], name: str) -> EntryField:
    known = {slug(field.label): field for field in fields} | {field.name: field for field in fields}
    if slug(name) not in known:
        hint = suggestion(name, (slug(field.label) for field in fields))
        raise Refusal(f"Champ inconnu : « {shorten(one_line(name))} ».{hint}")
    return known[slug(name)]


def grouped(cells: Cells) -> dict[str, dict[str, str]]:
    """Cells by the first part of their path, each with the rest of it."""
    groups: dict[str, dict[str, str]] = {}
    for key, text in cells.items():
        head, _, rest = key.partition(".")
        groups.setdefault(head, {})[rest] = text
    return groups


def numbered(cells: Cells) -> list[dict[str, str]]:
    """The rows of a list, in order."""
    groups = grouped({key: text for key, text in cells.items() if key})
    if wrong := [head for head in groups if not re.fullmatch("[0-9]{1,4}", head)]:
        raise Refusal(f"« {shorten(one_line(wrong[0]))} » n’est pas un numéro de ligne.")
    return [groups[head] for head in sorted(groups, key=int)]


def is_blank(cells: Cells) -> bool:
    """A form's spare row still sends its unticked switches."""
    return all(not text.strip() or (key and text == "non") for key, text in cells.items())


def _state(fields: Sequence[EntryField], cells: Cells, base: Json) -> Json:
    data = dict(base)
    by_field: dict[str, dict[str, str]] = {}
    labels = {slug(field.label) for field in fields}
    for key, text in cells.items():
        head, _, rest = (key, "", "") if slug(key) in labels else key.partition(".")
        by_field.setdefault(field_named(fields, head).name, {})[rest] = text
    for field in fields:
        if field.name not in by_field:
            continue
        try:
            value = _value(field, by_field[field.name])
        except Refusal as refusal:
            raise Refusal(f"{field.label} : {refusal}") from None
        data.pop(field.name, None)
        if value is not None:
            data[field.name] = value
    return data


def _value(field: EntryField, cells: Cells) -> Any:
    """None where nothing was written."""
    if text := cells.get("", "").strip():
        return typed_cells.FORM.read(field, text)
    cells = {key: text for key, text in cells.items() if key}
    if field.shape in ("state", "modifier"):
        return None if is_blank(cells) else _state(field.parts, cells, {})
    if field.shape == "requirement":
        return entry_phrases.requirement_of_rows(numbered(cells))
    if field.shape == "mapping":
        rows = [_state(field.parts, row, {}) for row in numbered(cells) if not is_blank(row)]
        return (
            typed_cells.pairs([(row.get("key", ""), row.get("value", "")) for row in rows]) or None
        )
    if field.shape == "list":
        items = [_row(field.item, row, n) for n, row in enumerate(numbered(cells), start=1)]
        if field.fixed and items:
            return ["" if item is None else item for item in items]
        return [item for item in items if item is not None] or None
    if cells:
        raise Refusal("ce champ tient en une seule case.")
    return None


def _row(field: EntryField, cells: Cells, number: int) -> Any:
    try:
        value = _value(field, cells)
        # Checked here, while the blank rows still count: they are dropped before the entry is.
        if field.shape == "modifier" and isinstance(value, dict):
            Modifier.parse(value)
    except Refusal as refusal:
        raise Refusal(f"ligne {number} : {refusal}") from None
    return value


def _written_state(
    fields: Sequence[EntryField], data: Json, path: str
) -> Iterator[tuple[str, str]]:
    for field in fields:
        yield from _written(field, data.get(field.name, field.default), path + field.name)


def _written(field: EntryField, value: Any, path: str) -> Iterator[tuple[str, str]]:
    if value is None or value in ([], {}):
        yield path, ""
    elif field.shape in ("state", "modifier"):
        yield from _written_state(field.parts, value, f"{path}.")
    elif field.shape == "requirement":
        found = Requirement.parse(value)
        if (rows := entry_phrases.requirement_rows(found)) is None:
            yield path, entry_phrases.requirement_phrase(found)
        for index, row in enumerate(rows or ()):
            yield from ((f"{path}.{index}.{name}", text) for name, text in row.items())
    elif field.shape == "mapping":
        for index, (key, item) in enumerate(value.items()):
            yield from _written_state(field.parts, {"key": key, "value": item}, f"{path}.{index}.")
    elif field.shape == "list" and field.item.shape == "number":
        yield path, ", ".join(map(str, value))
    elif field.shape == "list":
        for index, item in enumerate(value):
            yield from _written(field.item, item, f"{path}.{index}")
    else:
        yield path, ("oui" if value else "non") if field.shape == "switch" else str(value)
