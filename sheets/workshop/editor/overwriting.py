"""Telling an author that their change has replaced one that their page had not shown.

A control sends the version of the setting that it was drawn with. The later change still wins,
since its author may be in the middle of typing it, but « Annuler » brings the other one back.
"""

from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from rules.definitions.definition import Definition, with_id
from rules.definitions.paths import Path, at
from rules.definitions.sheet import Item
from rules.state import Json
from rules.text import slug
from sheets.workshop.editor import changing
from sheets.workshop.editor.addresses import address_of
from sheets.workshop.editor.changing import Edit

_REPLACED = "Vous avez remplacé un changement fait entre-temps, peut-être dans un autre onglet"


def _as_typed(attribute: str, value: Any) -> str:
    if isinstance(value, bool):
        return "oui" if value else ""
    if isinstance(value, tuple):
        return (", " if attribute == "values" else "\n").join(map(str, value))
    return "" if value is None else str(value)


def version_of(value: Any, attribute: str = "") -> str:
    return sha256(_as_typed(attribute, value).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Setting:
    """An attribute of a piece or, with `column`, one of its cells."""

    path: Path
    attribute: str
    column: str

    def change(self, definition: Definition, text: str) -> Edit:
        if self.column:
            return changing.change_cell(definition, self.path, self.column, text)
        return changing.change(definition, self.path, self.attribute, text)

    def text(self, definition: Definition) -> str:
        """Of a setting that `change` has accepted."""
        piece = at(definition, self.path)
        if not self.column:
            return _as_typed(self.attribute, getattr(piece, self.attribute))
        columns = at(definition, self.path[:-2]).columns
        column = with_id(columns, self.column)
        assert column is not None
        if isinstance(piece, Item):
            return next((cell for key, cell in piece.cells.items() if slug(key) == column.key), "")
        place: int = columns.index(column)
        return changing.padded(piece.cells, len(columns))[place]


def change(
    draft: Definition, setting: Setting, text: str, *, seen: str, writer: str, recent: list[Json]
) -> Edit:
    """`writer` names the control, which may save several times before it is drawn again."""
    edit = setting.change(draft, text)
    before, after = setting.text(draft), setting.text(edit.definition)
    if not seen or before == after:
        return edit
    edit = replace(edit, trace=f"{writer} {version_of(after)}")
    if seen == version_of(before):
        return edit
    own = next((one for one in recent if one.get("trace") == f"{writer} {version_of(before)}"), {})
    if not own:
        undo = {
            "address": address_of(edit.definition, setting.path),
            "attribute": setting.attribute,
            "column": setting.column,
            "text": before,
            "seen": seen,
        }
    elif own["undo"].get("seen") == seen:
        # Each save clears the last one's notice, so it is given again until the typing ends.
        undo, own["undo"] = own["undo"], {}
    else:
        return edit
    if edit.undo:  # A new kind's own undo also brings back what it has cleared.
        return replace(edit, sentence=_REPLACED)
    detail = f"C’était : « {undo['text']} »" if undo["text"] else "C’était vide."
    if isinstance(getattr(at(draft, setting.path), setting.attribute, None), bool):
        detail = ""
    return replace(edit, sentence=_REPLACED, detail=detail, undo=undo)
