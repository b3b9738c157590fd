"""The Crucible as a page of its table. A player changes it from their character's own tab."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from sheets.access.seats import table_seat
from sheets.common.pages import live_page
from sheets.games.orpheus import views
from sheets.screen.pages import table_context


@live_page
def page(request: HttpRequest, id: str) -> HttpResponse:
    seat = table_seat(request, id)
    if seat.app.label != "orpheus":
        raise Http404
    context = table_context(seat, "crucible") | views.context("crucible", seat.scene)
    characters = seat.world.characters().values()
    context["own"] = [
        one for one in characters if one.owner_id == seat.user.pk and one.stage == "play"
    ]
    return render(request, "games/orpheus/table_crucible.html", context)
