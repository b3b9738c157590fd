from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.cast import whole_cast
from rules.npcs import stats_of
from rules.records import Npc
from sheets.access.seats import table_seat
from sheets.cast.encounters import plans
from sheets.cast.roles import acquaintances, role_of, roles
from sheets.common.pages import live_page, wants_fragment
from sheets.screen.pages import table_context

_GROUPS = (
    ("scene", "En scène", "sur votre écran"),
    ("rencontre", "Rencontrés", "connus des joueurs"),
    ("reserve", "En réserve", "inconnus des joueurs"),
)


@live_page
def cast(request: HttpRequest, id: str) -> HttpResponse:
    """The GM's NPCs and encounters, or a player's « Qui est qui »."""
    seat = table_seat(request, id)
    context = table_context(seat, "pnj")
    if not seat.is_gm:
        known = acquaintances(seat)
        context["groups"] = [
            ("En scène", [one for one in known if one.revealed]),
            ("Déjà rencontrés", [one for one in known if not one.revealed]),
        ]
        return render(request, "cast/who_is_who.html", context | {"known": known})
    everyone = roles(seat)
    context["groups"] = [
        (presence, title, hint, [one for one in everyone if one.presence == presence])
        for presence, title, hint in _GROUPS
    ]
    return render(request, "cast/cast.html", context | {"roles": everyone, "plans": plans(seat)})


@live_page
def member(request: HttpRequest, id: str, npc: str) -> HttpResponse:
    """One NPC, wherever it is: its portrait, its figures and its notes."""
    seat = table_seat(request, id, gm=True)
    record = whole_cast(seat.scene).get(npc)
    if record is None and wants_fragment(request):
        return redirect("cast", id)  # It was deleted while this page was open.
    if record is None:
        raise Http404
    context = table_context(seat, "pnj") | {"role": role_of(seat, npc, record)}
    if isinstance(record, Npc):
        stats = stats_of(record, seat.app.rules.npc_profiles)
        context["stats"] = [(one.label, record.stats.get(one.id, one.default)) for one in stats]
        context["text"] = record.text
    return render(request, "cast/member.html", context)
