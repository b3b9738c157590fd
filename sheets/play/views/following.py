"""What a player's page fetches apart from itself, to follow the table."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.actions import TOPICS
from sheets.access.seats import character_seat, table_seat
from sheets.common.pages import live_page
from sheets.journal.reading import Reader
from sheets.play import turns

_EVENING = [topic for topic in TOPICS if topic != "creation"]


@require_safe
def turn(request: HttpRequest, id: str) -> HttpResponse:
    """For a hidden tab, which holds no stream."""
    seat = table_seat(request, id)
    return JsonResponse({"round": seat.place.round, "call": turns.call(seat)})


@live_page
def feed(request: HttpRequest, id: str) -> HttpResponse:
    """Beside a sheet on a wide screen: the table's journal, or else the character's own."""
    seat = character_seat(request, id)
    character = "" if seat.table else id
    journal = Reader(seat).page(character=character, topics=_EVENING, size=20)
    return render(request, "characters/feed.html", {"seat": seat, "journal": journal})
