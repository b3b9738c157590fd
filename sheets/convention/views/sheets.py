"""Reading a free ready-made's sheet before choosing it. As on a share link, it stands alone."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from sheets.access.seats import table_seat
from sheets.characters.models import Character, Portrait
from sheets.common.games import SHEET
from sheets.play import ready_mades
from sheets.play.pages import Portrayal, help_url
from sheets.play.views.share import alone
from sheets.reference.teaching import Teacher
from sheets.reference.teaching_views import explain
from sheets.tables.models import Invitation, Table


def _free(table: Table, id: str) -> Character | None:
    ready = ready_mades.free(table).filter(character=id).first()
    if ready is None:
        return None
    return ready.character


def _invited_to(token: str) -> Table:
    return get_object_or_404(Invitation.objects.select_related("table"), token=token).table


def _show(
    request: HttpRequest, character: Character, home: str, more: dict[str, Any]
) -> HttpResponse:
    scene = alone(character)
    context = Portrayal(character, scene).context(SHEET.id)
    context |= {"page": SHEET.id, "editable": False, "help_url": help_url(scene.game, home)}
    response = render(request, character.app.template(SHEET.id), context | more)
    response["X-Robots-Tag"] = "noindex"
    return response


@require_safe
def for_member(request: HttpRequest, id: str, character: str) -> HttpResponse:
    table = table_seat(request, id).place
    cards_url = reverse("ready-mades", args=[id])
    found = _free(table, character)
    if found is None:
        return redirect(cards_url)
    more = {"cards_url": cards_url, "take_action": reverse("ready-made-take", args=[id, character])}
    return _show(request, found, table.get_absolute_url(), more)


@login_not_required
@require_safe
def for_stranger(request: HttpRequest, token: str, character: str) -> HttpResponse:
    found = _free(_invited_to(token), character)
    if found is None:
        return redirect(reverse("join", args=[token], query={"pris": character}))
    more = {
        "cards_url": reverse("join", args=[token], query=request.GET),
        "take_url": reverse("invited-take", args=[token, character], query=request.GET),
        "public_url": request.path,
    }
    return _show(request, found, request.path, more)


@login_not_required
@require_safe
def portrait(request: HttpRequest, token: str, character: str) -> HttpResponse:
    found = get_object_or_404(Portrait, character=_free(_invited_to(token), character))
    return HttpResponse(bytes(found.image), content_type="image/jpeg")


@login_not_required
@require_safe
def term(request: HttpRequest, token: str, character: str) -> HttpResponse:
    found = _free(_invited_to(token), character)
    if found is None:
        raise Http404
    scene = alone(found)
    return explain(request, Teacher(scene.game, scene.book, scene.sheet), "")
