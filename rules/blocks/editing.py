"""Filling in a field or a row's cell by hand."""

from typing import Annotated, Any

from pydantic import Field

from rules.actions import Actions, Args
from rules.blocks import budgeting, purchases, writing
from rules.blocks.constraints import out_of_bounds, upheld
from rules.blocks.fields import Filled
from rules.blocks.reader import Reader
from rules.blocks.state import LARGEST, Cell
from rules.definitions.sheet import NUMERIC, PER_ROW
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Number, Option, Part, Text, Toggle
from rules.formulas import limits
from rules.formulas.errors import FormulaError
from rules.scene import Scene
from rules.state import Id, Prose
from rules.text import of, one_line, signed

actions = Actions()
AnyScene = Scene[Any, Any]
Whole = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]
_LINE = 300


def is_locked(reader: Reader, field: Filled) -> bool:
    """Whether only a purchase, or the GM, changes it now."""
    if reader.sheet.stage == "creation":
        return False
    key = f"{field.row.plan.id}.{field.id}" if field.row else field.id
    return key in purchases.sold(reader)


def part_for(field: Filled, name: str) -> tuple[Part, Any]:
    """A form's field for it, and what that starts on."""
    label, hint, kind = field.label, field.field.help, field.field.kind
    if kind in NUMERIC:
        low, high = budgeting.bounds(field.reader, field)
        return Number(name, label, hint, low, high, field.points()), field.points()
    if kind == "tick":
        return Toggle(name, label, hint), bool(field.points())
    if kind in ("choice", "die"):
        options = [Option(one.id, one.name, one.help) for one in field.chosen.options]
        if kind == "die":
            return Choice(name, label, hint, options, "menu"), options[field.points()].value
        option = field.chosen.option
        return Choice(
            name, label, hint, [Option("", "—"), *options], "menu"
        ), option.id if option else ""
    if kind == "formula" and not hint:
        hint = "Un nombre, des dés ou une formule : 1d8 + 2."
    return Text(name, label, hint, kind == "long_text", field.field.ideas), field.text()


def cell_for(field: Filled, given: Any) -> Cell:
    """What to store for an answer to `part_for`. A number's bounds are checked apart."""
    kind = field.field.kind
    if kind in NUMERIC or kind == "tick":
        return bool(given) if kind == "tick" else int(given)
    if kind in ("choice", "die"):
        known = [option.id for option in field.chosen.options] + [""] * (kind == "choice")
        if given not in known:
            raise Refusal(f"{field.label} : ce choix n’est pas, ou plus, proposé.")
        return str(given)
    text = str(given) if kind == "long_text" else one_line(str(given))
    longest = {"text": _LINE, "formula": limits.LENGTH}.get(kind, len(text))
    if len(text) > longest:
        raise Refusal(f"{field.label} : ce texte dépasse {longest} caractères.")
    return text


def check(scene: AnyScene, before: Filled, row: str = "") -> None:
    """Once it is stored. A number that was out of bounds may still move towards them."""
    reader = Reader.of(scene)
    field = writing.field_at(reader, before.id, row or (before.row.id if before.row else ""))
    if field.field.kind == "formula":
        try:
            field.value()
        except FormulaError as error:
            if error.kind != "value":
                raise
    if field.steps and field.points() != before.points():
        low, high = budgeting.bounds(reader, field)
        if not min(low, before.points()) <= field.points() <= max(high, before.points()):
            raise Refusal(out_of_bounds(field, field.points(), low, high))


class Fill(Args):
    """One of `niveau`, `de`, `coche`, `choix` and `texte`, whichever suits the field."""

    id: Id
    ligne: Id = ""
    niveau: Annotated[Whole, Field(title="Valeur")] | None = None
    de: Annotated[Whole, Field(title="Variation")] | None = None
    coche: bool | None = None
    choix: Id | None = None
    texte: Annotated[Prose, Field(title="Texte")] | None = None

    def field(self, scene: AnyScene) -> Filled:
        return writing.field_at(Reader.of(scene), self.id, self.ligne)

    def cell(self, field: Filled) -> Cell:
        points = self.niveau if self.de is None or not field.steps else field.points() + self.de
        if points is not None and field.steps:
            if field.field.kind in ("die", "tick") and not 0 <= points <= field.high():
                raise Refusal(f"{field.label} ne va pas plus {'bas' if points < 0 else 'haut'}.")
            return writing.as_cell(field, points)
        given = getattr(self, _argument(field))
        if given is None:
            raise Refusal(f"{field.label} : il manque sa nouvelle valeur.")
        return cell_for(field, given)


def _argument(field: Filled) -> str:
    names = {"tick": "coche", "choice": "choix", "die": "choix"}
    return "niveau" if field.field.kind in NUMERIC else names.get(field.field.kind, "texte")


def _fill_form(scene: AnyScene, args: Fill) -> Form:
    field = args.field(scene)
    part, start = part_for(field, _argument(field))
    title = f"{field.row.label} : {field.label}" if field.row else field.label
    parts = [Hidden("id"), Hidden("ligne"), part]
    return Form(title, parts, "Enregistrer", start={_argument(field): start})


@actions.add("bloc_champ", form=_fill_form, stage="any", topic="fiche")
def fill(scene: AnyScene, args: Fill) -> str:
    field = args.field(scene)
    if scene.sheet.stage == "retired":
        raise Refusal(f"{scene.name} a pris sa retraite : sa fiche ne change plus.")
    if is_locked(field.reader, field) and not scene.arbiter:
        raise Refusal(f"En jeu, {field.label} ne change que par la progression, ou par le MJ.")
    with upheld(scene):
        writing.store(scene, field, args.cell(field))
        check(scene, field)
        _swap(scene, field)
    name = f"{field.row.label}, {field.label}" if field.row else field.label
    if args.de is not None and field.field.kind in PER_ROW:
        return f"{scene.name} : {name} {signed(args.de)}"
    return f"La fiche {of(scene.name)} change : {name}"


actions.add("bloc_brouillon", form=_fill_form, stage="creation", topic="creation")(fill)


def _swap(scene: AnyScene, before: Filled) -> None:
    """Under an array or a draw, a value that another field held is exchanged with it."""
    reader = Reader.of(scene)
    for allotment in budgeting.covering(reader, before):
        values = allotment.values() if allotment.budget.kind != "points" else None
        if values is None:
            continue
        taken = reader.thing(before.field).points()
        holders = [one for one in allotment.fields if one.points() == taken]
        if taken in values and len(holders) > values.count(taken):
            other = next(one for one in holders if one.id != before.id)
            writing.store(scene, other, writing.as_cell(other, before.points()))
