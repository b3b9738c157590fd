"""Noticing that a form's figures have changed since it was drawn.

A form carries a digest of what it showed, with the arguments that it was drawn for. Drawing it
again for those arguments gives the same digest unless something that bears on it has changed.
"""

from dataclasses import replace
from typing import Any, Self

from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from pydantic import BaseModel, ValidationError

from rules import engine, forms
from rules.errors import Refusal
from rules.text import clean
from sheets.access.seats import Seat
from sheets.common.intents import param
from sheets.play.views.drawing import Bound, Drawing, draw, starting_number

FIELD = "_seen"
CHANGED = (
    "Les chiffres ont changé depuis l’affichage de ce formulaire : rien n’a été appliqué. "
    "Vérifiez-les, puis validez de nouveau."
)
_LONG = 150
"""A longer argument is prose. It moves no figure, and would double the size of a redraw."""


class Seen(BaseModel):
    args: dict[str, list[str]]
    digest: str
    defaults: dict[str, str]
    """A digest of each field's starting value, which tells later whether the user changed it."""

    @classmethod
    def of(cls, seat: Seat, drawing: Drawing) -> Self:
        given = {name: _texts(value) for name, value in drawing.intent.args.items()}
        args = {name: texts for name, texts in given.items() if all(len(t) <= _LONG for t in texts)}
        if args != given:
            try:
                drawing = draw(seat, replace(drawing.intent, args=args))
            except Refusal:
                args = given
        defaults = {name: _digest(texts) for name, texts in _defaults(drawing).items()}
        return cls(args=args, digest=_digest(_figures(drawing)), defaults=defaults)

    @classmethod
    def read(cls, request: HttpRequest) -> Self | None:
        """None for a button, a program, or a form queued by release 1."""
        text = param(request, FIELD)
        if not text:
            return None
        try:
            return cls.model_validate_json(text)
        except ValidationError:
            raise Refusal("Ce formulaire est abîmé : fermez-le, puis rouvrez-le.") from None

    def holds(self, seat: Seat, intent: engine.Intent) -> bool:
        again = self._draw_again(seat, intent)
        return again is not None and _digest(_figures(again)) == self.digest

    def check(self, intent: engine.Intent, seat: Seat) -> None:
        """Refuse to apply a form that no longer shows what it would do. Call it under the lock."""
        if self.holds(seat, intent):
            return
        # If the action has become impossible, its own refusal says more.
        engine.preview(seat.draft(), intent)
        raise Refusal(CHANGED)

    def new_defaults(self, seat: Seat, entered: Drawing) -> dict[str, list[str]]:
        """The starting values that have moved, for the fields that still hold the old ones."""
        again = self._draw_again(seat, entered.intent)
        if again is None:
            return {}
        return {
            name: texts
            for name, texts in _defaults(again).items()
            if name in entered.fields
            and self.defaults.get(name) == _digest(_texts(entered.fields[name].value))
            and self.defaults.get(name) != _digest(texts)
        }

    def _draw_again(self, seat: Seat, intent: engine.Intent) -> Drawing | None:
        args = {name: [clean(text) for text in texts] for name, texts in self.args.items()}
        try:
            return draw(seat, replace(intent, args=args))
        except Refusal:
            return None


def _figures(drawing: Drawing) -> list[Any]:
    """Only what the form shows, so that the digest tells its reader nothing more."""
    form = drawing.form
    # Sorted, since two workers need not list the same changes in the same order.
    effects = sorted(
        (row.title, sorted(row.summary.split(" ; "))) for row in drawing.preview.get("effects", ())
    )
    return [
        form.title,
        form.submit,
        [button.label for button in form.buttons],
        form.throw,
        [shown for bound in drawing.parts for shown in _in_force(bound)],
        _defaults(drawing),
        effects or drawing.preview.get("obstacle"),
        # Nothing where nobody dies, so that a form queued by an earlier version keeps its digest.
        *filter(None, (drawing.preview.get("fatal"), drawing.preview.get("fatal_buttons"))),
    ]


def _in_force(bound: Bound) -> list[Any]:
    """What a part contributes. A box that is not ticked or an option not chosen is no figure."""
    part = bound.part
    if isinstance(part, forms.Fixed | forms.Notice):
        return [part]
    if isinstance(part, forms.Choice | forms.Checks):
        chosen = [option for option in part.options if option.value in bound.values]
        return [(part.label, part.hint, option) for option in chosen]
    if isinstance(part, forms.Toggle) and bound.value:
        return [part]
    if isinstance(part, forms.Number):
        return [(part.label, part.hint)]
    return []


def _defaults(drawing: Drawing) -> dict[str, list[str]]:
    """The starting values that the rules worked out, as opposed to an argument's constant one."""
    found = {}
    for name, bound in drawing.fields.items():
        if name in drawing.form.start:
            found[name] = _texts(drawing.form.start[name])
        elif isinstance(bound.part, forms.Number) and bound.part.start is not None:
            found[name] = _texts(starting_number(bound.part))
    return found


def _texts(value: Any) -> list[str]:
    """A value as a form sends it."""
    if isinstance(value, list | tuple):
        return [text for item in value for text in _texts(item)]
    if isinstance(value, bool):
        return [str(int(value))]
    if value is None:
        return []
    return [str(value)]


def _digest(value: Any) -> str:
    return salted_hmac("tablee.figures", repr(value), algorithm="sha256").hexdigest()[:16]
