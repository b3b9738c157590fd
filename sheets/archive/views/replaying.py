from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from rules.draft import new_id
from rules.errors import Refusal
from rules.text import one_line
from sheets.access.seats import table_seat
from sheets.archive import previews
from sheets.archive.afresh import afresh
from sheets.archive.rebuilding import rebuild
from sheets.campaign.models import ScreenLink
from sheets.common.intents import intent_key, require_form
from sheets.journal.perform import locked
from sheets.screen.pages import table_context
from sheets.seating import links


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, id: str) -> HttpResponse:
    seat = table_seat(request, id, gm=True)
    fresh = afresh(seat)
    name = one_line(request.POST.get("nom", "")) or _next_name(seat.place.name)
    error = None
    if request.method == "POST":
        try:
            require_form(request)
            fresh.put(fresh.id, fresh.table.but(name=name))
            table = rebuild(seat.user, fresh, "La table est prête à jouer", intent_key(request))
            if request.POST.get("ecran"):
                with locked(lambda: table_seat(request, id, gm=True)) as held:
                    links.move_screen(held, table)
            messages.success(request, f"« {table.name} » attend ses joueurs.")
            # Either page starts with the invitation's QR code.
            return redirect("ready-mades" if fresh.offered else "members", table.pk)
        except Refusal as refusal:
            error = refusal
    context = table_context(seat, "")
    context |= {"sections": previews.sections(fresh), "name": name, "key": new_id(), "error": error}
    context["has_screen"] = ScreenLink.objects.filter(table=id).exists()
    status = 422 if error else 200
    return render(request, "archive/replay.html", context, status=status)


def _next_name(name: str) -> str:
    """« Le Quai (2) » after « Le Quai », then « Le Quai (3) »."""
    stem, _, number = name.removesuffix(")").rpartition(" (")
    if stem and name.endswith(")") and number.isdecimal() and len(number) < 4:
        return f"{stem[:110]} ({int(number) + 1})"
    return f"{name[:110]} (2)"
