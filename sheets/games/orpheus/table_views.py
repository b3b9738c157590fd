"""The Crucible as a page of its table. A player changes it from their character's own tab."""

from io import BytesIO

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.files.names import file_name
from rules.orpheus.crucible.state import Crucible
from sheets.common.pages import live_page
from sheets.games.orpheus import views
from sheets.printing import documents
from sheets.printing.options import Options
from sheets.tables.access import Seat, table_seat
from sheets.tables.pages import table_context


def _seat(request: HttpRequest, id: str) -> Seat:
    seat = table_seat(request, id)
    if seat.app.label != "orpheus":
        raise Http404
    return seat


@live_page
def page(request: HttpRequest, id: str) -> HttpResponse:
    seat = _seat(request, id)
    context = table_context(seat, "crucible") | views.context("crucible", seat.scene)
    characters = seat.world.characters().values()
    context["own"] = [
        one for one in characters if one.owner_id == seat.user.pk and one.stage == "play"
    ]
    return render(request, "games/orpheus/table_crucible.html", context)


@require_safe
def pdf(request: HttpRequest, id: str) -> FileResponse:
    scene = _seat(request, id).scene
    name = file_name(scene.shared(Crucible).nom, "pdf")
    return FileResponse(
        BytesIO(documents.record(scene, Options())), as_attachment=True, filename=name
    )
