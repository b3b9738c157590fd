from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from sheets.live.streams import TOPICS_HEADER
from sheets.tables.access import Seat, character_seat, table_seat


@require_GET
def of_character(request: HttpRequest, id: str) -> HttpResponse:
    return _grant(character_seat(request, id))


@require_GET
def of_table(request: HttpRequest, id: str) -> HttpResponse:
    return _grant(table_seat(request, id))


def _grant(seat: Seat) -> HttpResponse:
    topics = [f"{seat.scope}:all", f"{seat.scope}:{seat.user.pk}", f"user:{seat.user.pk}"]
    if seat.is_gm:
        topics.append(f"{seat.scope}:gm")
    return HttpResponse(headers={TOPICS_HEADER: " ".join(topics)})
