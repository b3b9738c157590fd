"""The GM's page for what leaves the table, and what they do there to the shared screen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.errors import Refusal
from sheets.access.seats import table_seat
from sheets.campaign.models import Page, ScreenLink
from sheets.common.addresses import local_only, public_url
from sheets.common.intents import Done, intent, param
from sheets.common.pages import live_page
from sheets.journal.perform import locked
from sheets.live.publishing import tell
from sheets.screen.pages import table_context
from sheets.seating import links
from sheets.tables.models import Invitation


@live_page
def page(request: HttpRequest, id: str) -> HttpResponse:
    seat = table_seat(request, id, gm=True)
    context = table_context(seat, "diffusion")
    link = ScreenLink.objects.filter(table=id).first()
    if link is not None:
        url = public_url(request, link.get_absolute_url())
        context |= {
            "screen": link,
            "screen_url": url,
            "screen_ref": links.of_screen(link).ref,
            "local_only": local_only(request),
            "invited": Invitation.objects.filter(table=id).exists(),
            "on_screen": Page.objects.filter(table=id, on_screen=True, deleted=None).first(),
        }
    return render(request, "room/broadcast.html", context)


@intent
def make_link(request: HttpRequest, id: str) -> Done:
    """A second tap, or a co-GM's, keeps the link that a screen may already show."""
    with locked(lambda: table_seat(request, id, gm=True)) as seat:
        ScreenLink.objects.get_or_create(table=seat.place, defaults={"author": seat.user})
        links.tell_gms(id)
    return Done("Le lien de l’écran partagé est prêt")


@intent
def show_code(request: HttpRequest, id: str) -> Done:
    """With `visible`, the screen shows the invitation, which is opened if there is none."""
    visible = param(request, "visible") == "1"
    with locked(lambda: table_seat(request, id, gm=True)) as seat:
        if not ScreenLink.objects.filter(table=id).update(invites=visible):
            raise Refusal("L’écran partagé n’a plus de lien. Créez-en un d’abord.")
        if visible and not Invitation.objects.filter(table=id).exists():
            Invitation.objects.create(table=seat.place, author=seat.user)
        tell([f"{id}:all"], id)
    if visible:
        return Done("L’écran montre le code pour rejoindre la table")
    return Done("L’écran ne montre plus le code", "L’invitation reste valable.")
