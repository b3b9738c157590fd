"""One setting of a piece as a control, worked out from its field in the model."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from rules.checks.faults import Fault
from rules.checks.naming import candidates, keys_of
from rules.definitions.deeds import Question
from rules.definitions.definition import Definition
from rules.definitions.marks import Named, Naming, Piece, Worked
from rules.definitions.paths import Path, at, mark
from rules.definitions.sheet import NUMERIC, PER_ROW, Field, Item
from rules.state import Labels
from rules.text import slug
from sheets.workshop.editor import formulas
from sheets.workshop.editor.addresses import address_of, element_id
from sheets.workshop.editor.formulas import Outcome, Trying
from sheets.workshop.editor.overwriting import version_of
from sheets.workshop.editor.review import Review
from sheets.workshop.editor.wording import NOUNS

Choices = list[tuple[str, str]]
_PROSE = 5000
_BARRED = ("formula", "price", "cost", "initiative", "result", "dice")
"""With conditions, the formulas that are long enough to get a row and an operator bar."""
_YES_NO = [("", "Non"), ("oui", "Oui")]


@dataclass(frozen=True)
class Flaw:
    message: str
    fix: str = ""
    fixed: str = ""
    """The whole text, once the fix is made."""


@dataclass
class Control:
    id: str
    label: str
    url: str
    value: Any
    hint: str = ""
    widget: str = "text"
    size: str = "half"
    """How much of a row it takes: `small`, `half` or `full`."""
    longest: int | None = None
    options: Choices = field(default_factory=list)
    grouped: list[tuple[str, list[str]]] = field(default_factory=list)
    """The blocks that it may name, under their kind."""
    flaws: list[Flaw] = field(default_factory=list)
    is_set: bool = False
    version: str = ""
    """Of the stored value, which a save sends back."""
    warning: str = ""
    # Of a formula.
    gives: str = ""
    bar: bool = False
    large: bool = False
    runs: list[Any] = field(default_factory=list)
    result: Outcome | None = None
    names_url: str = ""


def flaws_of(faults: list[Fault], text: Any) -> list[Flaw]:
    found = []
    for fault in faults:
        if not fault.fix or not isinstance(text, str):
            found.append(Flaw(fault.message))
            continue
        start, end = fault.span or (0, len(text))
        found.append(Flaw(fault.message, fault.fix, text[:start] + fault.fix + text[end:]))
    return list(dict.fromkeys(found))


def control(review: Review, trying: Trying | None, path: Path, attribute: str) -> Control:
    definition = review.definition
    piece: Piece = at(definition, path)
    info, value = type(piece).model_fields[attribute], getattr(piece, attribute)
    address, own = address_of(definition, path), (*path, attribute)
    faults = [one for one in review.by_piece.get(path, ()) if one.path[: len(own)] == own]
    made = Control(
        element_id(definition, path, attribute),
        info.title or attribute,
        review.url("change", address, champ=attribute),
        value,
        info.description or "",
        longest=next((one.max_length for one in info.metadata if hasattr(one, "max_length")), None),
        flaws=flaws_of(faults, value),
        is_set=value != info.default,
        version=version_of(value, attribute),
        warning=review.warnings.get(own, ""),
    )
    worked, labels = mark(info, Worked), mark(info, Labels)
    gives: str = worked.gives if worked else ""
    if attribute == "start" and isinstance(piece, Field | Question):
        gives = _start(definition, piece, made)
    if gives:
        _formula(review, trying, own, made, gives, faults)
        made.names_url = review.url("names", address, champ=attribute)
    elif labels:
        made.widget, made.options = "menu", choices_of(labels, path)
    elif mark(info, Naming):
        _naming(definition, own, made)
    elif isinstance(value, bool):
        made.widget = "tick"
    elif isinstance(value, int):
        made.size = "small"
    elif isinstance(value, tuple) and attribute == "values":
        made.value, made.size, made.longest = ", ".join(map(str, value)), "full", None
    elif isinstance(value, tuple):
        made.widget, made.value, made.size = "prose", "\n".join(value), "full"
        made.hint, made.longest = f"Une par ligne. {made.hint}", None
    elif made.longest == _PROSE:
        made.widget, made.size = "prose", "half" if attribute == "help" else "full"
    elif attribute == "short":
        made.size = "small"
    return made


def choices_of(labels: Labels, path: Path) -> Choices:
    """Only a list's column can be a counter; a sheet's is a block of its own."""
    barred = PER_ROW if path[:1] == ("groups",) else ()
    return [(value, label) for value, label in labels.names.items() if value not in barred]


def _start(definition: Definition, piece: Field | Question, made: Control) -> str:
    """What a start may be depends on the kind. Returns what it gives, if it is a formula."""
    made.hint = ""
    if piece.kind in NUMERIC:
        return "number"
    if piece.kind == "formula":
        return "anything"
    _as_answer(definition, piece, made)
    return ""


def _as_answer(definition: Definition, piece: Field | Question, made: Control) -> None:
    if piece.kind == "tick":
        made.widget, made.options = "menu", list(_YES_NO)
        if slug(made.value) in ("vrai", "oui", "1"):
            made.value = "oui"
    elif piece.kind in ("choice", "die"):
        own = piece.own_options if isinstance(piece, Field) else piece.options
        options = definition.options(piece.table, own)
        made.widget, made.options = "menu", [("", "—"), *((one.name,) * 2 for one in options)]
    if made.options and made.value not in dict(made.options):
        made.options.append((made.value, made.value))


def cell(review: Review, path: Path, column: Field) -> Control:
    """Of a catalogue's entry."""
    definition = review.definition
    item: Item = at(definition, path)
    key = next((key for key in item.cells if slug(key) == column.key), "")
    faults = [one for one in review.by_piece.get(path, ()) if one.path == (*path, "cells", key)]
    made = Control(
        element_id(definition, path, "cells", column.id),
        column.name,
        review.url("change", address_of(definition, path), colonne=column.id),
        item.cells.get(key, ""),
        size="half" if column.kind in ("text", "long_text", "choice") else "small",
        flaws=flaws_of(faults, item.cells.get(key, "")),
        version=version_of(item.cells.get(key, "")),
    )
    _as_answer(definition, column, made)
    if column.kind == "tick":
        made.options[:1] = [("", "—"), ("non", "Non")]
        made.options = list(dict(reversed(made.options)).items())[::-1]
    return made


def _formula(
    review: Review,
    trying: Trying | None,
    path: Path,
    made: Control,
    gives: str,
    faults: list[Fault],
) -> None:
    made.widget, made.gives = "formula", gives
    made.bar = gives == "condition" or path[-1] in _BARRED
    made.large = path[-1] == "formula" and len(path) == 3
    if made.bar or gives == "sentence" or path[-1] == "total":
        made.size = "full"
    elif gives == "number" or path[-1] == "value":
        made.size = "small"
    if review.probing:
        spans = [one.span for one in faults if one.span]
        made.runs = formulas.marked(review.probing, path, made.value, spans)
    plain = made.value.lstrip("-−").isdigit() and not made.large
    if trying and not faults and not plain:
        made.result = trying.result(path)


def _naming(definition: Definition, path: Path, made: Control) -> None:
    known = candidates(definition, path)
    if isinstance(made.value, tuple):
        held = set(map(slug, made.value))
        made.widget, made.size = "names", "full"
        made.grouped = grouped([one for one in known if not keys_of(one) & held])
        return
    made.widget, made.grouped = "menu", grouped(known)
    meant = next((one.name for one in known if slug(made.value) in keys_of(one)), None)
    made.options = [("", "—")]
    if meant is None and made.value:
        made.options.append((made.value, made.value))
    made.value = meant or made.value


def grouped(blocks: list[Named]) -> list[tuple[str, list[str]]]:
    return [
        (NOUNS[model].name, list(dict.fromkeys(one.name for one in alike)))
        for model, alike in groupby(blocks, type)
    ]
