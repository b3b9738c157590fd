"""The pages that S.O.S. adds to a table: its archetypes, their editor, and the market's prices."""

import hashlib
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from rules.draft import new_id
from rules.sos import booklets
from rules.sos.entries import ARCHETYPES, PENCHANTS, Archetype
from rules.sos.state import SosBook
from sheets.access.seats import Seat, table_seat
from sheets.common.pages import live_page
from sheets.games.sos import apps, booklet_form, rows
from sheets.screen.pages import table_context


def _seat(request: HttpRequest, id: str, *, gm: bool = False) -> Seat:
    seat = table_seat(request, id, gm=gm)
    if not isinstance(seat.app, apps.SosConfig):
        raise Http404
    return seat


def _page(request: HttpRequest, seat: Seat, tab: str, name: str, **more: Any) -> HttpResponse:
    return render(request, seat.app.template(name), table_context(seat, tab) | more)


@live_page
def archetypes(request: HttpRequest, id: str) -> HttpResponse:
    seat = _seat(request, id)
    book = seat.scene.book
    shelf = [
        {
            "entry": one,
            "moves": [move.name for move in booklets.booklet_moves(one.id, book)],
            "penchants": [book.get(PENCHANTS, penchant).name for penchant in one.penchants],
        }
        for one in book.catalogue.all(ARCHETYPES, hidden=seat.is_gm)
    ]
    examples = book.rulings.livrets_exemple
    return _page(request, seat, apps.ARCHETYPES.id, "archetypes", shelf=shelf, examples=examples)


@live_page
def editor(request: HttpRequest, id: str, entry: str = "") -> HttpResponse:
    seat = _seat(request, id, gm=True)
    book = seat.scene.book
    archetype = book.catalogue.find(ARCHETYPES, entry)
    if entry and archetype is None:
        raise Http404
    booklet = booklet_form.Editor(archetype, book)
    if "ligne" in request.GET:  # One row, which joins the form without touching what is typed.
        if (spare := booklet.spare(request.GET["ligne"])) is None:
            raise Http404
        return _page(request, seat, apps.ARCHETYPES.id, "editor_row", list=spare)
    shown = {"archetype": archetype, "form": booklet.fields(), "version": _version(archetype, book)}
    return _page(request, seat, apps.ARCHETYPES.id, "editor", key=new_id(), **shown)


def _version(archetype: Archetype | None, book: SosBook) -> str:
    """Changes with the saved booklet, so that the browser can tell when its draft is older."""
    if archetype is None:
        return ""
    entries = (archetype, *booklets.booklet_moves(archetype.id, book))
    text = "".join(entry.model_dump_json(exclude={"hidden"}) for entry in entries)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@live_page
def market(request: HttpRequest, id: str) -> HttpResponse:
    seat = _seat(request, id)
    return _page(request, seat, apps.MARKET.id, "prices", aisles=rows.market(seat.scene.book))
