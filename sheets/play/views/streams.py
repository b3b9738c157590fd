from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from sheets.access.audience import topics_heard
from sheets.access.seats import Seat, character_seat, table_seat
from sheets.live.streams import TOPICS_HEADER


@require_GET
def of_character(request: HttpRequest, id: str) -> HttpResponse:
    return _grant(character_seat(request, id))


@require_GET
def of_table(request: HttpRequest, id: str) -> HttpResponse:
    return _grant(table_seat(request, id))


def _grant(seat: Seat) -> HttpResponse:
    return HttpResponse(headers={TOPICS_HEADER: " ".join(topics_heard(seat))})
