"""One's own projects: starting, exporting and deleting them."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from rules import registry
from rules.checks.checking import game_of
from rules.definitions import files
from rules.definitions.definition import Definition
from rules.draft import new_id
from rules.errors import Refusal
from rules.files import json_text
from rules.text import one_line, shorten
from sheets.accounts.models import user_of
from sheets.common.games import game_or_404, installed, shipped
from sheets.common.intents import Done, intent, intent_key, require_form
from sheets.common.pages import live_page
from sheets.exchange.transfers import download, uploaded
from sheets.workshop import bin, projects


@live_page
def page(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    own = user.projects.filter(deleted=None).annotate(published=Max("versions__number"))
    context = {
        "projects": [
            (one, installed().get(one.draft.get("extends", ""))) for one in own.order_by("-changed")
        ],
        "deleted": bin.restorable(user),
    }
    return render(request, "workshop/shelf.html", context | _ways_to_start())


def _ways_to_start() -> dict[str, Any]:
    return {"models": [shipped(id) for id in registry.shipped_ids()], "key": new_id()}


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    """From `fichier`, from a copy of the shipped `jeu`, or from nothing but a `nom`."""
    if user_of(request).is_guest and request.method != "POST":
        return redirect("workshop")
    context = _ways_to_start() | {"name": request.POST.get("nom", "")}
    if request.method != "POST":
        return render(request, "workshop/new.html", context)
    try:
        require_form(request)
        return redirect(
            projects.start(user_of(request), _first_draft(request), intent_key(request))
        )
    except Refusal as refusal:
        return render(request, "workshop/new.html", context | {"error": refusal}, status=422)


def _first_draft(request: HttpRequest) -> Definition:
    if "fichier" in request.FILES or "fichier" in request.POST:
        # It keeps its id, so that the characters made with it elsewhere fit.
        definition = files.read(uploaded(request))
        game_of(definition)  # Refuses to extend a game that this server lacks.
        return definition
    name = one_line(request.POST.get("nom", ""))
    if request.POST.get("jeu"):
        app = game_or_404(request.POST["jeu"])
        model = app.rules.definition
        if model is None:
            raise Refusal(f"{app.rules.name} ne se copie pas : complétez-le depuis une table.")
        name = name or f"{shorten(model.name, 110)} (copie)"
        return model.but(id=projects.new_game_id(name), name=name)
    name = name or "Mon jeu"
    return Definition.parse({"id": projects.new_game_id(name), "name": name})


@require_safe
def export(request: HttpRequest, id: str) -> HttpResponse:
    project = projects.own(request, id)
    return download(files.write(projects.draft_of(project)), project.name, "toml")


@login_not_required
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(json_text.dumps(files.schema()), content_type="application/json")


@intent
def delete(request: HttpRequest, id: str) -> Done:
    project = bin.discard(user_of(request), id)
    return Done(
        f"« {project.name} » est dans la corbeille",
        "Les tables qui y jouent continuent.",
        undo=reverse("restore-project", args=[id]),
    )


@intent
def restore(request: HttpRequest, id: str) -> Done:
    return Done(f"« {bin.restore(user_of(request), id).name} » est de retour")
