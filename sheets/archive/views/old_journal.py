from datetime import datetime

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import date_format

from rules.text import one_line, searchable
from sheets.access.seats import table_seat
from sheets.common.pages import live_page
from sheets.journal.reading import LONGEST_SEARCH
from sheets.screen.pages import table_context

_LINES = 50
_MOST_WORDS = 12


@live_page
def page(request: HttpRequest, id: str) -> HttpResponse:
    seat = table_seat(request, id)
    lines = seat.place.old_lines.select_related("player").order_by("-pk")
    if not seat.is_gm:
        lines = lines.filter(public=True)
    search = one_line(request.GET.get("q", "")[:LONGEST_SEARCH])
    for word in searchable(search).split()[:_MOST_WORDS]:
        found = Q(words__contains=word)
        if seat.is_gm:
            found |= Q(detail_words__contains=word)
        lines = lines.filter(found)
    shown = Paginator(lines, _LINES).get_page(request.GET.get("page"))
    context = {
        "old_page": shown,
        "lines": [(line, _when(line.when)) for line in shown],
        "search": search,
    }
    return render(request, "archive/old_journal.html", table_context(seat, "journal") | context)


def _when(written: str) -> str:
    """A date that a spreadsheet has rewritten is shown as it is."""
    try:
        moment = datetime.fromisoformat(written)
    except ValueError:
        return written
    return f"{date_format(moment, 'j N Y')}, {moment.hour} h {moment.minute:02}"
