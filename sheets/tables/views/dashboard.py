from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.actions import TOPICS
from sheets.characters.models import Character
from sheets.common.pages import live_page
from sheets.journal.reading import Reader
from sheets.tables.access import table_seat
from sheets.tables.pages import portrayals, table_context

_EVENING = [topic for topic in TOPICS if topic != "creation"]


@live_page
def table(request: HttpRequest, id: str) -> HttpResponse:
    """The GM's screen, or the table as a player sees it."""
    seat = table_seat(request, id)
    sheets = portrayals(seat)
    context = table_context(seat, "table") | seat.app.context("table", seat.scene)
    context |= {
        "journal": Reader(seat).page(topics=_EVENING, size=15),
        "panel": seat.app.optional_template("_table"),
    }
    if not seat.is_gm:
        company = [one for one in seat.world.characters().values() if not one.npc]
        context["company"] = [(one, seat.reads(one)) for one in company]
        context["unseated"] = Character.objects.filter(
            owner=seat.user, table=None, game=seat.place.game
        )
        return render(request, "tables/player.html", context)
    context |= {
        "cards": [pc.context("carte") for pc in sheets if pc.sheet.stage == "play"],
        "card": seat.app.template("_card"),
        "drafts": [pc for pc in sheets if pc.sheet.stage == "creation"],
    }
    return render(request, "tables/dashboard.html", context)
