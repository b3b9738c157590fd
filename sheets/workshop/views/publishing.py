"""A draft's effect before it is published, and a project's versions."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from rules.checks.checking import faults, game_of
from rules.checks.leaks import leaks
from rules.definitions import files
from rules.definitions.definition import Definition
from rules.draft import new_id
from rules.errors import Refusal
from rules.text import listing
from rules.versions import differences
from sheets.common.games import packages
from sheets.common.intents import Done, intent, param, require_form
from sheets.common.pages import live_page
from sheets.exchange.transfers import download
from sheets.workshop import projects, publishing
from sheets.workshop.editions import Preview
from sheets.workshop.models import Project


@require_http_methods(["GET", "HEAD", "POST"])
def publish(request: HttpRequest, id: str) -> HttpResponse:
    project = projects.own(request, id)
    if request.method != "POST":
        return render(request, "workshop/publish.html", _preview(project))
    ticked = {
        one.partition(":")[0]: one.partition(":")[2] for one in request.POST.getlist("suivre")
    }
    note = request.POST.get("note", "")
    try:
        require_form(request)
        done = publishing.publish(project.author, id, request.POST.get("vu", ""), note, ticked)
    except Refusal as refusal:
        context = _preview(projects.own(request, id)) | {"ticked": ticked}
        context |= {"error": refusal, "note": note}
        return render(request, "workshop/publish.html", context, status=422)
    sentence = f"La version {done.version.number} est publiée."
    if done.moved:
        sentence += f" Elle vaut pour {listing(f'« {name} »' for name in done.moved)}."
    messages.success(request, sentence)
    return redirect("versions", id)


def _preview(project: Project) -> dict[str, Any]:
    draft, last = projects.draft_of(project), publishing.latest(project)
    game, digest = game_of(draft), files.digest(draft)
    context: dict[str, Any] = {
        "project": project,
        "tab": "versions",
        "last": last,
        "digest": digest,
        "number": last.number + 1 if last else 1,
        "unchanged": last is not None and last.definition_id == digest,
        "faults": [fault.told(draft) for fault in faults(game)],
        "warnings": [leak.told(draft) for leak in leaks(game)],
        "differences": differences.between(
            files.parse(last.definition.data) if last else None, draft
        ),
    }
    if context["faults"]:
        return context
    app = packages()[game.package].playing(digest, game)
    seats = [seat for seat in publishing.followers(project) if seat.app.definition != digest]
    own = set(project.versions.values_list("definition", flat=True))
    context["previews"] = [Preview(seat, app) for seat in seats]
    context["ticked"] = [
        seat.scope
        for seat in seats
        if seat.app.definition in own or (last is None and seat.scope == project.table_id)
    ]
    return context


@live_page
def versions(request: HttpRequest, id: str) -> HttpResponse:
    project = projects.own(request, id)
    seats, digest = publishing.followers(project), files.digest(projects.draft_of(project))
    rows = [
        (version, [seat for seat in seats if seat.app.definition == version.definition_id])
        for version in project.versions.order_by("-number")
    ]
    context = {
        "project": project,
        "tab": "versions",
        "versions": rows,
        "digest": digest,
        "unchanged": bool(rows) and rows[0][0].definition_id == digest,
        "key": new_id(),
    }
    return render(request, "workshop/versions.html", context)


@require_safe
def export(request: HttpRequest, id: str, number: int) -> HttpResponse:
    version = get_object_or_404(projects.own(request, id).versions, number=number)
    definition = files.parse(version.definition.data)
    return download(files.write(definition), f"{definition.name[:50]} v{number}", "toml")


@intent
@transaction.atomic
def take_back(request: HttpRequest, id: str, number: int) -> Done:
    project = projects.own(request, id, lock=True)
    definition = files.parse(get_object_or_404(project.versions, number=number).definition.data)
    if definition == projects.draft_of(project):
        return Done(f"Le brouillon est celui de la version {number}")
    _replace_draft(project, definition)
    back = reverse("restore-draft", args=[id], query={"revision": project.revision})
    return Done(f"Le brouillon repart de la version {number}", undo=back)


@intent
@transaction.atomic
def restore_draft(request: HttpRequest, id: str) -> Done:
    """The two drafts change places, so neither is lost."""
    project = projects.own(request, id, lock=True)
    if project.replaced is None or param(request, "revision") != str(project.revision):
        raise Refusal("Le brouillon a changé depuis : voyez « Brouillon mis de côté ».")
    _replace_draft(project, files.parse(project.replaced))
    return Done("Le brouillon mis de côté est de retour")


def _replace_draft(project: Project, definition: Definition) -> None:
    project.replaced = project.draft
    project.save(update_fields=["replaced"])
    projects.store(project, definition)
