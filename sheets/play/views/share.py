"""A read-only link shows the sheet alone: no notes, no history, nothing of its table."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from rules.draft import Draft
from rules.engine.world import MemoryWorld
from rules.moves.leaving import as_it_would_leave
from rules.scene import Scene
from sheets.characters.models import Character, Portrait
from sheets.common.games import SHEET
from sheets.play.pages import Portrayal, help_url
from sheets.storage.world import StoredWorld


def shared_scene(token: str) -> tuple[Character, Scene[Any, Any]]:
    character = get_object_or_404(Character.objects.select_related("table"), share_token=token)
    return character, alone(character)


def alone(character: Character) -> Scene[Any, Any]:
    game, id = character.app.rules, character.pk
    stored = Draft(game, StoredWorld(character.app, character.table, character))
    if stored.get(game.sheet, id) is None:
        raise Http404  # Erased since it was found.
    world = MemoryWorld("", [(id, as_it_would_leave(Scene(stored, id)))])
    return Scene(Draft(game, world), id)


@login_not_required
@require_safe
def sheet(request: HttpRequest, token: str) -> HttpResponse:
    character, scene = shared_scene(token)
    context = Portrayal(character, scene).context(SHEET.id)
    context["help_url"] = help_url(scene.game, request.path)
    context |= {"page": SHEET.id, "public_url": request.path, "editable": False}
    response = render(request, character.app.template(SHEET.id), context)
    response["X-Robots-Tag"] = "noindex"
    return response


@login_not_required
@require_safe
def portrait(request: HttpRequest, token: str) -> HttpResponse:
    found = get_object_or_404(Portrait, character__share_token=token, character__deleted=None)
    return HttpResponse(bytes(found.image), content_type="image/jpeg")
