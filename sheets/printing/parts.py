"""Rules objects as the data that the typst components draw."""

from collections.abc import Iterable
from typing import Any

from rules.catalogue import Entry
from rules.draft import Draft
from rules.grants import Grant
from rules.scene import Scene
from rules.state import Json
from rules.text import figure
from rules.values import Gauge, Value
from rules.wounds import Track
from sheets.printing.options import Options

_BLANK_BOXES = 12
_MOST_BOXES = 100


def at_rest(scene: Scene[Any, Any]) -> Scene[Any, Any]:
    """A copy without what passes, such as wounds, since a pencil sheet lasts."""
    draft = scene.draft
    copy = type(scene)(Draft(draft.game, draft.world, draft.actor), scene.id)
    copy.put(scene.id, scene.game.unharmed(scene.sheet))
    return copy


def entry(
    source: Entry,
    *,
    value: int | str | None = None,
    total: int = 0,
    note: str = "",
    details: Iterable[tuple[str, str]] = (),
) -> Json:
    """For `rule` and `rule-list`. A whole `value` is drawn as pips; empty details are dropped."""
    item = text(source.name, source.text, value=value, total=total, note=note, details=details)
    return item | {"origin": source.origin}


def effect(scene: Scene[Any, Any], source: Entry) -> tuple[str, str]:
    """One of an entry's `details`: its modifiers in words."""
    return "Effet", scene.game.effect_of(source, scene.book)


def text(
    name: str,
    body: str = "",
    *,
    value: int | str | None = None,
    total: int = 0,
    note: str = "",
    details: Iterable[tuple[str, str]] = (),
) -> Json:
    """The same for something that is not in the catalogue."""
    item: Json = {"name": name, "text": body, "value": value, "total": total, "note": note}
    return item | {"origin": "text", "details": [pair for pair in details if pair[1]]}


def history(lines: Iterable[Grant]) -> list[Json]:
    """For `rule-list`: the changes that the GM granted."""
    return [text(line.changement, line.motif) for line in lines]


def value(source: Value, options: Options, blank_formula: str = "") -> Json:
    """For `computed`. A blank sheet shows `blank_formula` and no figure."""
    terms = source.terms + source.conditions
    origins = {source.origin, *(term.origin for term in terms if not options.blank)}
    formula = " ; ".join([source.formula, *(term.text for term in source.conditions)])
    return {
        "label": source.label,
        "value": options.written(source.total),
        "formula": blank_formula if options.blank else formula,
        "origin": next((one for one in ("house", "assumed") if one in origins), source.origin),
    }


def gauge(source: Gauge, options: Options) -> Json:
    return {
        "label": source.label,
        "value": options.tracked(source.value),
        "maximum": source.maximum,
        "shape": source.shape,
        "shown": options.tracked(source.shown),
    }


def wounds(track: Track, options: Options) -> list[Json]:
    """For `wound-boxes`: each box with its mark and its penalty."""
    if options.blank:
        return [{"mark": None, "label": ""}] * _BLANK_BOXES
    marks = Track(track.boxes).marks if options.pencil else track.marks
    penalties = {box: track.penalty_at(box) for box in range(1, track.boxes + 1)}
    return [
        {
            "mark": mark,
            "label": figure(penalties[box]) if penalties.get(box) else "",
            "dashed": box > track.boxes,
        }
        for box, mark in enumerate(marks[:_MOST_BOXES], start=1)
    ]
