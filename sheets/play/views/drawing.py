"""What an action's form shows for given arguments: its fields, and what it would change."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from rules import engine, forms
from rules.actions import Args
from rules.engine.results import Result
from rules.errors import Refusal
from rules.rolls import Prompt
from rules.text import signed
from sheets.access.seats import Seat
from sheets.play import ready_mades
from sheets.play.views.fatal import Fatal, fatal, readable


@dataclass(frozen=True)
class Bound:
    """A part of a form with its current value."""

    part: Any
    value: Any = None

    @property
    def values(self) -> list[str]:
        items = self.value if isinstance(self.value, tuple) else [self.value]
        return [str(item) for item in items if item is not None]

    @property
    def chosen(self) -> forms.Option | None:
        return next((option for option in self.part.options if option.value in self.values), None)

    @property
    def groups(self) -> list[tuple[str, list[forms.Option]]]:
        return [
            (name, list(found)) for name, found in groupby(self.part.options, lambda o: o.group)
        ]


@dataclass(frozen=True)
class Drawing:
    form: forms.Form
    intent: engine.Intent
    """With the first option of each menu that had no argument."""
    parts: list[Bound]
    preview: dict[str, Any]
    """The rows that would change, as `effects`; or why none would, as `obstacle`.

    `fatal` tells of a death. With several buttons, `fatal_buttons` has one for each that kills.
    """

    @property
    def fields(self) -> dict[str, Bound]:
        """The parts that the user can change, by name."""
        return {
            bound.part.name: bound
            for bound in self.parts
            if isinstance(bound.part, forms.Field) and not isinstance(bound.part, forms.Hidden)
        }


def draw(seat: Seat, intent: engine.Intent) -> Drawing:
    """Raises `Refusal` when the action has no form for these arguments."""
    form, args, intent = _settled(seat, intent)
    preview = {}
    if form.preview and not form.throw and not form.buttons:
        preview = _preview(seat, intent)
    elif form.buttons and not form.throw:
        preview = {"fatal_buttons": _fatal_buttons(seat, intent, form)}
    return Drawing(form, intent, _bind(seat, form, args, intent), preview)


def without_spares(seat: Seat, drawing: Drawing) -> Drawing:
    """A list that starts on the whole party leaves out the ready-mades that nobody has taken."""
    if not seat.is_gm:
        return drawing
    intent, ticked = drawing.intent, {}
    for name, bound in drawing.fields.items():
        if isinstance(bound.part, forms.Checks) and bound.values and name not in intent.args:
            spare = ready_mades.spare(seat, bound.values)
            others = [id for id in bound.values if id not in spare]
            if spare and others:
                ticked[name] = others
    if not ticked:
        return drawing
    return draw(seat, replace(intent, args={**intent.args, **ticked}))


def starting_number(part: forms.Number) -> int | None:
    """Within the field's bounds, or the browser would refuse to send or redraw the form."""
    if part.start is None:
        return None
    return max(part.low, min(part.high, part.start))


def _settled(seat: Seat, intent: engine.Intent) -> tuple[forms.Form, Args, engine.Intent]:
    """Start each menu on its first option, as the browser will; that may bring up other menus."""
    for _ in range(5):
        form, args = engine.ask(seat.draft(), intent)
        starts = {
            part.name: part.options[0].value
            for part in form.parts
            if isinstance(part, forms.Choice) and part.style != "list" and part.options
            if Bound(part, getattr(args, part.name, None)).chosen is None
        }
        # Or the preview would be that of a default which the form does not show.
        starts |= {name: "" for name in _unchosen(form) if name not in intent.args}
        if all(intent.args.get(name) == value for name, value in starts.items()):
            break
        intent = replace(intent, args={**intent.args, **starts})
    return form, args, intent


def _unchosen(form: forms.Form) -> list[str]:
    lists = [one for one in form.parts if isinstance(one, forms.Choice) and one.style == "list"]
    return [one.name for one in lists if form.start.get(one.name) == ""]


def _bind(seat: Seat, form: forms.Form, args: Args, intent: engine.Intent) -> list[Bound]:
    prompt = seat.world.get(Prompt, intent.prompt) if intent.prompt else None
    fixed = prompt.offers[intent.offer].args if prompt else {}
    parts = []
    for part in form.parts:
        if not isinstance(part, forms.Field):
            parts.append(Bound(part))
            continue
        bound = Bound(part, getattr(args, part.name, None))
        if isinstance(part, forms.Number) and bound.value is None:
            bound = Bound(part, starting_number(part))
        if part.name not in fixed:
            parts.append(bound)
        elif isinstance(part, forms.Choice) and bound.chosen:
            parts.append(Bound(forms.Fixed(bound.chosen.label, part.label, bound.chosen.figure)))
        elif isinstance(part, forms.Number):
            parts.append(Bound(forms.Fixed(part.label, part.hint, _figure(part, bound.value))))
    return parts


def _figure(part: forms.Number, value: int | None) -> str:
    return signed(value or 0) if part.low < 0 else str(value)


def _preview(seat: Seat, intent: engine.Intent) -> dict[str, Any]:
    try:
        result: Result | None = engine.preview(seat.draft(), intent)
    except Refusal as refusal:
        return {"obstacle": str(refusal)}
    if result is None:
        return {}
    rows = readable(seat, result.rows)
    effects = [row for row in rows if row.summary]
    shown = {"effects": effects, "fatal": fatal(seat, intent, rows)}
    if result.topic != "temps":
        return shown
    # Time also puts questions, and may well change nothing: say so.
    for row in rows:
        if isinstance(row.state, Prompt) and row.change.before is None:
            asked = seat.world.character(row.holder) if row.holder else None
            summary = f"Proposition : {row.state.heading}"
            effects.append(replace(row, title=asked.name if asked else "", summary=summary))
    return shown | {"obstacle": "Aucun compteur ne change."}


def _fatal_buttons(seat: Seat, intent: engine.Intent, form: forms.Form) -> dict[str, Fatal]:
    found = {}
    for button in form.buttons:
        tapped = replace(intent, args={**intent.args, **button.args})
        warning = _preview(seat, tapped).get("fatal")
        if warning:
            found[button.label] = warning
    return found
