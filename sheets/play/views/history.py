from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.text import one_line, slug
from sheets.access.seats import character_seat
from sheets.common.pages import live_page
from sheets.journal.reading import LONGEST_SEARCH, Reader
from sheets.play.pages import sheet_context


@live_page
def of_character(request: HttpRequest, id: str) -> HttpResponse:
    seat = character_seat(request, id)
    before = slug(request.GET.get("avant", ""))
    search = one_line(request.GET.get("q", "")[:LONGEST_SEARCH])
    page = Reader(seat).page(character=id, before=before, search=search)
    context = sheet_context(seat, "journal") | {"journal": page, "search": search}
    return render(request, "journal/character.html", context)
