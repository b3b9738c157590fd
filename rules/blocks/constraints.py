"""A definition's constraints, and the bounds of its fields, as a sheet's problems."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rules.blocks import sentences
from rules.blocks.fields import Filled
from rules.blocks.reader import Reader, definition_of
from rules.blocks.rows import Row
from rules.definitions.growth import Constraint
from rules.definitions.sheet import NUMERIC
from rules.errors import Refusal
from rules.formulas import explaining
from rules.formulas.errors import FormulaError
from rules.scene import Scene
from rules.text import figure
from rules.values import Problem


def field_of(constraint: Constraint) -> str:
    return f"contrainte_{constraint.id}"


def broken(reader: Reader, constraint: Constraint) -> str:
    """Why the sheet breaks it; nothing if it does not."""
    try:
        if reader.evaluator.holds(constraint.requires, reader):
            return ""
    except FormulaError as error:
        return f"{constraint.name} ne se calcule pas. {error.cause}"
    why = explaining.standing(reader.evaluator, constraint.requires, reader)
    said = sentences.filled(reader.evaluator, constraint.text, reader)
    return said or f"{constraint.name} : il faut {why}."


def lacking(reader: Reader, row: Row) -> str:
    """The prerequisite of its entry that the sheet does not meet."""
    requires = row.entry.requires if row.entry else ""
    try:
        if reader.evaluator.holds(requires, reader):
            return ""
    except FormulaError as error:
        return f"{row.label} : son prérequis ne se calcule pas. {error.cause}"
    return f"{row.label} demande {explaining.standing(reader.evaluator, requires, reader)}."


def problems(reader: Reader) -> list[Problem]:
    definition, creating = reader.definition, reader.sheet.stage == "creation"
    found = []
    for field in map(reader.thing, definition.fields):
        found += _field_problems(field, creating)
    for listed in map(reader.thing, definition.lists):
        for row in listed.members():
            message = lacking(reader, row)
            if message:
                found.append(Problem(listed.plan.id, message, f"requires:{row.stored.entry}"))
    for constraint in definition.constraints:
        message = broken(reader, constraint) if creating or constraint.stage == "always" else ""
        if message:
            found.append(Problem(field_of(constraint), message, "broken"))
    return found


def _field_problems(field: Filled, creating: bool) -> list[Problem]:
    kind = field.field.kind
    if creating and field.field.required and kind in ("text", "long_text", "choice"):
        if field.value() != "":
            return []
        verb = "choisir" if kind == "choice" else "remplir"
        return [Problem(field.id, f"Il reste à {verb} : {field.label}.", "empty")]
    if kind not in NUMERIC:
        return []
    try:
        message = out_of_bounds(field, field.points(), field.low(), field.high())
    except FormulaError:
        return []  # The sheet shows that error beside the field.
    return [Problem(field.id, message, f"range:{field.points()}")] if message else []


def out_of_bounds(field: Filled, points: int, low: int, high: int) -> str:
    if low <= points <= high:
        return ""
    limit = (
        f"le minimum est {written(field, low)}"
        if points < low
        else f"le maximum est {written(field, high)}"
    )
    return f"{field.label} à {written(field, points)} : {limit}."


def written(field: Filled, points: int) -> str:
    options = field.field.own_options if field.field.kind == "die" else ()
    return options[points].name if 0 <= points < len(options) else figure(points)


@contextmanager
def upheld(scene: Scene[Any, Any]) -> Iterator[None]:
    """Refuse a change in play that breaks a strict constraint which the sheet kept."""
    sheet = scene.find(scene.game.sheet, scene.id) if scene.id else None
    strict = [one for one in definition_of(scene).constraints if one.strict]
    if sheet is None or sheet.stage != "play" or not strict:
        yield
        return
    before = Reader.of(scene)
    kept = [constraint for constraint in strict if not broken(before, constraint)]
    yield
    after = Reader.of(scene)
    for constraint in kept:
        message = broken(after, constraint)
        if message:
            raise Refusal(message)
