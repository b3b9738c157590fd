"""Giving every guest their seat back, one code at a time, so that nobody scans a neighbour's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from rules.errors import Refusal
from sheets.access.seats import load_table, table_seat
from sheets.accounts.models import user_of
from sheets.common.addresses import local_only
from sheets.common.codes import link_to
from sheets.common.intents import Done, intent, param
from sheets.common.pages import live_page
from sheets.journal import replies
from sheets.journal.perform import locked
from sheets.screen.pages import table_context
from sheets.seating import links, seat_links


@live_page
def page(request: HttpRequest, id: str) -> HttpResponse:
    """Once a code is used, the page fetches itself and shows the next."""
    seat = table_seat(request, id, gm=True)
    guests = list(seat_links.guests(seat.place))
    valid = seat_links.valid().filter(membership__table=seat.place).order_by("membership__joined")
    waiting = {link.membership.user_id: link for link in valid}
    context = table_context(seat, "membres") | {
        "guests": [membership.user for membership in guests],
        "waiting": waiting,
        "local_only": local_only(request),
    }
    if waiting:
        shown = waiting.get(request.GET.get("qui", "")) or next(iter(waiting.values()))
        context["shown"] = shown.membership.user
        context["link"] = link_to(request, shown.get_absolute_url())
    return render(request, "seating/reseat.html", context)


@intent
def codes(request: HttpRequest, id: str) -> Done:
    """Revoke every seat link; with `ouvert`, give one to each guest instead."""
    with locked(lambda: load_table(user_of(request), id, gm=True)) as seat:
        links.tell_gms(seat.scope)
        if param(request, "ouvert") != "1":
            seat_links.valid().filter(membership__table=seat.place).delete()
            return Done("Les codes qui restaient ne fonctionnent plus")
        if not seat_links.guests(seat.place).exists():
            raise Refusal("Cette table n’a pas d’invité : chacun y a un mot de passe.")
        seat_links.issue_all(seat.place, seat.user)
        gms = seat.place.memberships.filter(is_gm=True).values_list("user", flat=True)
        replies.retract(seat.place, gms, seat_links.MOVED)
    return Done(go=f"{reverse('reseat', args=[id])}?suite=1")
