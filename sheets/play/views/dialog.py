"""Drawing an action's form, with what it would change."""

from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules import engine
from rules.draft import new_id
from rules.errors import Refusal
from rules.rolls import Prompt
from sheets.access.seats import Seat
from sheets.common.addresses import local_url
from sheets.common.errors import error
from sheets.common.intents import param, refusal_fragment
from sheets.common.pages import wants_fragment
from sheets.play.pages import help_url
from sheets.play.views import figures
from sheets.play.views.drawing import Bound, draw, without_spares
from sheets.play.views.fatal import way_out_url
from sheets.play.views.keypad import keypad

__all__ = ["Bound", "dialog"]

_CARRIED = ("_prompt", "_offer", "_next")


def dialog(request: HttpRequest, seat: Seat, read: Callable[[], engine.Intent]) -> HttpResponse:
    try:
        intent = read()
        drawing = draw(seat, intent)
        # A redraw gives the form a new digest, so it must tell what the old one would have caught.
        seen = figures.Seen.read(request)
        changed = seen is not None and not seen.holds(seat, intent)
        followed = {}
        if seen is None:
            drawing = without_spares(seat, drawing)
        if seen is not None and changed:
            followed = seen.new_defaults(seat, drawing)
        if followed:
            drawing = draw(seat, replace(intent, args={**intent.args, **followed}))
    except Refusal as refusal:
        if wants_fragment(request):
            return refusal_fragment(request, str(refusal), 422)
        return error(request, 422, "Action impossible", str(refusal))
    carried = {name: param(request, name) for name in _CARRIED if param(request, name)}
    if not wants_fragment(request):
        carried.setdefault("_next", local_url(request, request.headers.get("Referer")) or "/")
    carried["_key"] = param(request, "_key") or new_id()
    carried[figures.FIELD] = figures.Seen.of(seat, drawing).model_dump_json()
    form, parts = drawing.form, drawing.parts
    context = {
        "game": seat.app.rules,
        "seat": seat,
        "form": form,
        "lesson": seat.app.rules.guide.for_action(intent.action),
        "help_url": help_url(seat.app.rules, (seat.character or seat.place).get_absolute_url()),
        "parts": parts,
        "first": next((one for one in parts if one.part.widget != "hidden"), None),
        "buttons": [(one.label, urlencode(one.args, doseq=True)) for one in form.buttons],
        "carried": carried,
        "secret": intent.secret,
        "faces": param(request, "_des"),
        "changed": changed,
        "followed": list(followed),
        **drawing.preview,
    }
    if form.throw:
        faces = param(request, "_des")
        context["keypad"] = keypad(seat, drawing.intent, form.throw, faces)
        context["real_dice"] = bool(faces or param(request, "_typed")) or _offers_keypad(
            seat, intent
        )
    fatal = drawing.preview.get("fatal")
    if fatal and fatal.way_out:
        back = carried.get("_next", "")
        context["way_out_url"] = way_out_url(request.path, drawing.intent, fatal.way_out, back)
    template = "journal/dialog.html#form" if wants_fragment(request) else "journal/dialog.html"
    return render(request, template, context)


def _offers_keypad(seat: Seat, intent: engine.Intent) -> bool:
    prompt = seat.world.get(Prompt, intent.prompt) if intent.prompt else None
    return prompt is not None and prompt.offers[intent.offer].typed
