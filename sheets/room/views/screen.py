"""The shared screen. Its link is its only key, and all that it shows is read as an onlooker.

Nothing here is drawn with the request, so that no template can learn who is signed in, nor set a
cookie.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from rules.files.portrait import MEDIA_TYPE
from rules.records import Npc
from sheets.access.audience import topics
from sheets.access.pages import readable_pages
from sheets.access.seats import Seat, onlooker
from sheets.campaign.models import Page, Picture, ScreenLink
from sheets.common.addresses import local_only
from sheets.common.codes import Link, link_to
from sheets.dossier import markup
from sheets.exchange.characters import image_of
from sheets.live.streams import TOPICS_HEADER
from sheets.room import rolls
from sheets.room.people import People
from sheets.tables.models import Invitation, NpcPortrait

View = Callable[..., HttpResponse]


def _linked(view: View) -> View:
    """Give the view its link. A dead link, like anything not found, gets the blank screen."""

    @login_not_required
    @require_safe
    @wraps(view)
    def guarded(request: HttpRequest, token: str, **kwargs: str) -> HttpResponse:
        try:
            link = ScreenLink.objects.select_related("table").filter(token=token).first()
            if link is None:
                raise Http404
            response = view(request, link, **kwargs)
        except Http404:
            response = HttpResponse(render_to_string("room/closed.html"), status=404)
        response["Referrer-Policy"] = "no-referrer"
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return guarded


@_linked
def page(request: HttpRequest, link: ScreenLink) -> HttpResponse:
    seat = onlooker(link.table)
    people = People(seat, link.token)
    context = {
        "build": settings.BUILD,
        "stream": reverse("screen-stream", args=[link.token]),
        "game": seat.app.rules,
        "table": seat.scene.table,
        "order": people.order(),
        "party": people.party(),
        "invitation": _invitation(request, link),
        "x_card": bool(link.table.x_card),
    }
    # What the X-card was raised against may be the very page or roll on screen.
    if not link.table.x_card:
        context |= _stage(people)
    return HttpResponse(render_to_string("room/screen.html", context))


def _stage(people: People) -> dict[str, Any]:
    roll, shown = rolls.latest(people), _shown_page(people.seat)
    if shown is None:
        return {"roll": roll}
    if roll is not None and not roll.fresh:
        roll = None  # The page gets all the room.

    def picture_url(id: str) -> str:
        return reverse("screen-picture", args=[people.token, id])

    text = markup.html(people.seat, shown, picture_url, links=False)
    return {"roll": roll, "handout": {"id": shown.pk, "title": shown.title, "html": text}}


def _shown_page(seat: Seat) -> Page | None:
    return readable_pages(seat).filter(on_screen=True).first()


def _invitation(request: HttpRequest, link: ScreenLink) -> Link | None:
    if not link.invites or local_only(request):
        return None
    invitation = Invitation.objects.filter(table=link.table).first()
    if invitation is None:
        return None
    return link_to(request, invitation.get_absolute_url())


@_linked
def stream(request: HttpRequest, link: ScreenLink) -> HttpResponse:
    return HttpResponse(headers={TOPICS_HEADER: " ".join(topics(link.table_id, "table", None))})


@_linked
def portrait(request: HttpRequest, link: ScreenLink, id: str) -> HttpResponse:
    seat = onlooker(link.table)
    if id not in People(seat, link.token).known:
        raise Http404
    character = seat.world.character(id)
    if character is not None:
        return _image(image_of(character))
    tag = seat.scene.get(Npc, id).casting.portrait
    stored = NpcPortrait.objects.filter(table=link.table, pk=tag)
    return _image(stored.values_list("image", flat=True).first())


@_linked
def picture(request: HttpRequest, link: ScreenLink, id: str) -> HttpResponse:
    """Only those of the page on screen: the link opens no other page, even one shown to all."""
    seat = onlooker(link.table)
    shown = _shown_page(seat)
    if shown is None or id not in markup.picture_ids(seat, shown):
        raise Http404
    return _image(Picture.objects.filter(pk=id).values_list("image", flat=True).first())


def _image(image: bytes | memoryview | None) -> HttpResponse:
    if not image:
        raise Http404
    return HttpResponse(bytes(image), content_type=MEDIA_TYPE)
