"""Drawing an action's form, with what it would change."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules import engine, forms
from rules.actions import Args
from rules.draft import new_id
from rules.errors import Refusal
from rules.results import Result, Row
from rules.rolls import Prompt
from sheets.common.addresses import local_url
from sheets.common.errors import error
from sheets.common.intents import refusal_notice
from sheets.common.pages import from_script
from sheets.tables.access import Seat

_CARRIED = ("_prompt", "_offer", "_next")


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


def dialog(request: HttpRequest, seat: Seat, read: Callable[[], engine.Intent]) -> HttpResponse:
    try:
        form, args, intent = _settled(seat, read())
    except Refusal as refusal:
        if from_script(request):
            return HttpResponse(refusal_notice(str(refusal)), status=422)
        return error(request, 422, "Action impossible", str(refusal))
    carried = {name: request.GET[name] for name in _CARRIED if request.GET.get(name)}
    if not from_script(request):
        carried.setdefault("_next", local_url(request, request.headers.get("Referer")) or "/")
    parts = _bind(seat, form, args, intent)
    context = {
        "game": seat.app.rules,
        "seat": seat,
        "form": form,
        "parts": parts,
        "first": next((one for one in parts if one.part.widget != "hidden"), None),
        "buttons": [(one.label, urlencode(one.args, doseq=True)) for one in form.buttons],
        "carried": carried | {"_key": request.GET.get("_key") or new_id()},
        "secret": intent.secret,
        "faces": request.GET.get("_des", ""),
    }
    if form.preview and not form.throw and not form.buttons:
        context |= _preview(seat, intent)
    template = "journal/dialog.html#form" if from_script(request) else "journal/dialog.html"
    return render(request, template, context)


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
        if all(intent.args.get(name) == value for name, value in starts.items()):
            break
        intent = replace(intent, args={**intent.args, **starts})
    return form, args, intent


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
            bound = Bound(part, part.start)
        if part.name not in fixed:
            parts.append(bound)
        elif isinstance(part, forms.Choice) and bound.chosen:
            parts.append(Bound(forms.Fixed(bound.chosen.label, part.label, bound.chosen.figure)))
        elif isinstance(part, forms.Number):
            parts.append(Bound(forms.Fixed(part.label, part.hint, str(bound.value))))
    return parts


def _preview(seat: Seat, intent: engine.Intent) -> dict[str, Any]:
    try:
        result: Result | None = engine.preview(seat.draft(), intent)
    except Refusal as refusal:
        return {"obstacle": str(refusal)}
    if result is None:
        return {}
    rows = [row for row in result.rows if _readable(seat, row)]
    effects = [row for row in rows if row.summary]
    if result.topic != "temps":
        return {"effects": effects}
    # Time also puts questions, and may well change nothing: say so.
    for row in rows:
        if isinstance(row.state, Prompt) and row.change.before is None:
            asked = seat.world.character(row.holder) if row.holder else None
            summary = f"Proposition : {row.state.heading}"
            effects.append(replace(row, title=asked.name if asked else "", summary=summary))
    return {"effects": effects, "obstacle": "Aucun compteur ne change."}


def _readable(seat: Seat, row: Row) -> bool:
    if seat.is_arbiter or row.audience == "table":
        return True
    character = seat.world.character(row.holder) if row.holder else None
    if character is None or row.audience == "gm":
        return False
    return seat.reads(character) if row.audience == "sheet" else character.owner_id == seat.user.pk
