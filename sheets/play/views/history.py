from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.text import slug
from sheets.access.seats import character_seat
from sheets.common.pages import live_page
from sheets.journal.reading import Reader
from sheets.play.pages import sheet_context


@live_page
def of_character(request: HttpRequest, id: str) -> HttpResponse:
    seat = character_seat(request, id)
    page = Reader(seat).page(character=id, before=slug(request.GET.get("avant", "")))
    context = sheet_context(seat, "journal") | {"journal": page}
    return render(request, "journal/character.html", context)
