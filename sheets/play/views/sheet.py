from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from sheets.access.seats import character_seat
from sheets.accounts.models import user_of
from sheets.common.games import PLAY, SHEET
from sheets.common.pages import live_page
from sheets.play import ready_mades
from sheets.play.pages import sheet_context


@live_page
def tab(request: HttpRequest, id: str, page: str = PLAY.id) -> HttpResponse:
    try:
        seat = character_seat(request, id)
    except Http404:
        table = ready_mades.table_to_choose_at(user_of(request), id)
        if not table:
            raise
        return redirect("ready-mades", table)
    if page not in (one.id for one in seat.app.tabs):
        raise Http404
    stage = seat.subject.stage
    if stage == "creation" and seat.can_edit:
        step = "relecture" if seat.subject.submitted else seat.app.rules.steps[0].id
        return redirect("creation", id, step)
    if stage != "play" and page != SHEET.id:
        return redirect("character-tab", id, SHEET.id)
    return render(request, seat.app.template(page), sheet_context(seat, page))
