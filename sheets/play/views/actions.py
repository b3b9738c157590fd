"""Every action has one address: GET draws its form, POST performs it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from rules.common import noting
from rules.dice import TypedDice
from rules.engine import Intent
from rules.errors import Refusal
from rules.text import clean
from sheets.access.seats import keep_for_redraw, load_character, load_table
from sheets.accounts.models import user_of
from sheets.common.addresses import local_url
from sheets.common.intents import Done, intent, intent_key, param
from sheets.journal import undo as undoing
from sheets.journal.events import restoring
from sheets.journal.perform import Locate, Performed, perform
from sheets.journal.reading import Reader
from sheets.play import dock
from sheets.play.views.dialog import dialog
from sheets.play.views.figures import Seen

_QUIET = ("ignorer", "classer")
REDRAW = "redraw-only"
"""Marks a POST that only draws the form, whose text may be too long for an address.

With no leading underscore, a server of release 1 refuses it rather than performing the action.
"""


def on_character(request: HttpRequest, id: str, name: str) -> HttpResponse:
    return _serve(request, lambda: load_character(user_of(request), id, "edit"), name, character=id)


def on_table(request: HttpRequest, id: str, name: str, npc: str = "") -> HttpResponse:
    gm = bool(npc) or name != noting.ACTION
    return _serve(request, lambda: load_table(user_of(request), id, gm=gm), name, npc=npc)


def _serve(
    request: HttpRequest, locate: Locate, name: str, character: str = "", npc: str = ""
) -> HttpResponse:
    read = partial(read_intent, request, name, character or npc)
    if request.method in ("GET", "HEAD") or REDRAW in request.GET:
        return dialog(request, locate(), read)
    return _act(request, locate=locate, read=read, character=character)


@intent
def _act(request: HttpRequest, locate: Locate, read: Callable[[], Intent], character: str) -> Done:
    faces = param(request, "_des")
    dice = TypedDice(faces) if faces.strip() or param(request, "_typed") else None
    asked, seen = read(), Seen.read(request)
    check = partial(seen.check, asked) if seen else None
    done = perform(locate, asked, intent_key(request), dice, character, check=check)
    if done.entry and done.entry.roll:
        page = request.headers.get("X-Tablee-Page") or param(request, "_next")
        dock.note_origin(done.seat, done.entry.roll, local_url(request, page))
    if done.current:
        fields = {name for change in done.changes for name in change.after or ()}
        keep_for_redraw(request, done.seat, fields)
    # A roll speaks through its slip, and a draft through its budgets.
    if done.entry is None or done.entry.topic in ("creation", "jet") or done.entry.action in _QUIET:
        return Done()
    return told(done)


@intent
def undo(request: HttpRequest, ref: str) -> Done:
    together = param(request, "ensemble")
    return told(undoing.undo(user_of(request), ref, intent_key(request), together))


def told(done: Performed) -> Done:
    if done.entry is None:
        return Done()
    restores = bool(restoring([done.entry]))
    line = Reader(done.seat).line(done.entry, done.changes, restores=restores)
    address = reverse("undo", args=[done.entry.ref]) if line.can_undo else ""
    return Done(done.entry.sentence, " ; ".join(line.details), address, line.undo_label)


def read_intent(request: HttpRequest, name: str, subject: str) -> Intent:
    """The address carries a button's arguments, and the body a form's."""
    args: dict[str, Any] = {
        key: [clean(value) for value in values]
        for data in (request.POST, request.GET)
        for key, values in data.lists()
        if not key.startswith("_") and key not in ("csrfmiddlewaretoken", REDRAW)
    }
    offer = param(request, "_offer") or "0"
    if not (offer.isascii() and offer.isdigit() and len(offer) < 4):
        raise Refusal("Ce choix ne fait pas partie de la proposition.")
    prompt, secret = clean(param(request, "_prompt")), bool(param(request, "_secret"))
    return Intent(name, subject, args, prompt, int(offer), secret)
