from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from sheets.access.seats import Seat, character_seat, table_seat
from sheets.common.errors import error
from sheets.common.games import SHEET, game_or_404
from sheets.common.pages import live_page
from sheets.exchange.characters import file_of, seat_of
from sheets.exchange.transfers import download
from sheets.exchange.views.exports import wants_private_notes
from sheets.play import ready_mades
from sheets.play.pages import sheet_context
from sheets.printing import documents
from sheets.printing.options import Options
from sheets.printing.worker import PrintFailure

# The same for everyone, and open to anyone: worth keeping.
_blank = cache(documents.blank)


def _explains_failure(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def reply(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except PrintFailure as failure:
            return error(request, 503, "Le PDF n’a pas pu être créé", str(failure))

    return reply


@live_page
def page(request: HttpRequest, id: str) -> HttpResponse:
    context = sheet_context(character_seat(request, id), SHEET.id) | {"page": "imprimer"}
    return render(request, "printing/sheet.html", context)


@require_safe
@_explains_failure
def sheet(request: HttpRequest, id: str) -> HttpResponse:
    seat = character_seat(request, id)
    subject = _subject(seat, private=wants_private_notes(request))
    return download(documents.sheet(subject, _options(request)), seat.subject.name, "pdf")


@require_safe
@_explains_failure
def booklet(request: HttpRequest, id: str) -> HttpResponse:
    seat = table_seat(request, id, gm=True)
    party = [
        _subject(seat_of(seat, one), private=False)
        for one in seat.world.characters().values()
        if not one.npc and one.stage != "retired"
    ]
    content = documents.booklet(seat.scene, party, _options(request))
    return download(content, f"livret {seat.place.name}", "pdf")


@require_safe
@_explains_failure
def record(request: HttpRequest, id: str) -> HttpResponse:
    seat = table_seat(request, id)
    if not (label := documents.record_label(seat.scene)):
        raise Http404
    content = documents.record(seat.scene, _options(request))
    return download(content, f"{label} {seat.place.name}", "pdf")


@login_not_required
@require_safe
def blanks(request: HttpRequest) -> HttpResponse:
    return render(request, "printing/blanks.html")


@login_not_required
@require_safe
@_explains_failure
def blank(request: HttpRequest, game: str) -> HttpResponse:
    rules = game_or_404(game).rules
    content = _blank(rules, Options(_options(request).paper))
    return download(content, f"{rules.name} fiche vierge", "pdf")


@require_safe
@_explains_failure
def character_blank(request: HttpRequest, id: str) -> HttpResponse:
    return _blank_for(request, character_seat(request, id))


@require_safe
@_explains_failure
def table_blank(request: HttpRequest, id: str) -> HttpResponse:
    return _blank_for(request, table_seat(request, id))


def _blank_for(request: HttpRequest, seat: Seat) -> HttpResponse:
    """A definition has no address of its own: only those who play it may read it."""
    rules = seat.app.rules
    content = documents.blank(rules, Options(_options(request).paper))
    return download(content, f"{rules.name} fiche vierge", "pdf")


def _subject(seat: Seat, *, private: bool) -> documents.Subject:
    file = file_of(seat, private=private)
    notes = "\n\n".join(filter(None, (ready_mades.pitch_of(seat.subject), file.notes)))
    return documents.Subject(seat.scene, notes, file.private_notes, file.portrait)


def _options(request: HttpRequest) -> Options:
    return Options(
        "letter" if request.GET.get("papier", "").lower() == "letter" else "a4",
        "empty" if request.GET.get("compteurs") == "vides" else "current",
    )
