"""The editor's pages, and the suggestions of its formula fields."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.checks.checking import game_of
from rules.definitions.definition import Definition
from rules.definitions.paths import Path, at
from rules.definitions.sheet import Field
from rules.errors import Refusal
from rules.text import clean
from sheets.common.pages import live_page
from sheets.workshop import projects
from sheets.workshop.editor import arranging, controls, forms, formulas, outline, preview
from sheets.workshop.editor.addresses import address_of, held_by, locate, page_path
from sheets.workshop.editor.formulas import Trying
from sheets.workshop.editor.review import Review
from sheets.workshop.editor.trial import Trial
from sheets.workshop.editor.wording import COVER, NOUNS, noun_of

Context = dict[str, Any]


@live_page
def editor(request: HttpRequest, id: str) -> HttpResponse:
    review = Review(projects.own(request, id))
    definition, query = review.definition, request.GET
    current, adding = _shown(definition, query.get("bloc", "")), _adding(definition, request)
    context = _common(review, "regles")
    if adding:
        context |= _adding_page(review, adding, query.get("modele", ""))
    elif current is not None:
        context |= _block_page(review, current)
    elif "erreurs" in query:
        context |= {"pane": "faults", "told": list(review.told())}
    else:
        names = outline.allowed(definition)
        context["pane"] = "blocks"
        context["offered"] = [
            (NOUNS[held_by(Definition, name)], review.adding_page("", name)) for name in names
        ]
    context |= {
        "headings": outline.headings(review, current, adding),
        "at_settings": current == (),
        "settings_errors": review.by_page.get((), 0),
        "phone": preview.drawn(request, review, current),
        "narrow": _narrow_pane(request, review, context["pane"]),
    }
    return render(request, "workshop/editor.html", context)


def _common(review: Review, tab: str) -> Context:
    return {"project": review.project, "review": review, "game": review.game, "tab": tab}


def _narrow_pane(request: HttpRequest, review: Review, pane: str) -> str:
    """The one that a screen too narrow for all three starts on."""
    if "apercu" in request.GET:
        return "preview"
    if pane == "blocks" and "ajout" not in request.GET and review.definition.readable:
        return "outline"
    return "form"


def _shown(definition: Definition, address: str) -> Path | None:
    """A piece that has been removed gives way to what held it."""
    if address == "jeu":
        return None if definition.extends else ()
    parts = address.split(".")
    for size in (4, 2):
        try:
            return page_path(locate(definition, ".".join(parts[:size]))) or None
        except Refusal:
            continue
    return None


def _adding(definition: Definition, request: HttpRequest) -> Path | None:
    name = request.GET.get("ajout", "")
    try:
        path = locate(definition, request.GET.get("dans", ""))
    except Refusal:
        return None
    return (*path, name) if held_by(type(at(definition, path)), name) else None


def _adding_page(review: Review, collection: Path, copy: str) -> Context:
    definition, path = review.definition, collection[:-1]
    try:
        original = at(definition, locate(definition, copy)) if copy else None
    except Refusal:
        original, copy = None, ""
    return {
        "pane": "adding",
        "adder": forms.adder(review, path, str(collection[-1]), copy=copy),
        "original": original,
        "holder": _crumb(review, page_path(path)),
    }


def _crumb(review: Review, path: Path) -> Context | None:
    if not path:
        return None
    return {"name": at(review.definition, path).name, "url": review.page(path)}


def _block_page(review: Review, path: Path) -> Context:
    definition = review.definition
    piece = at(definition, path)
    trying = Trying(review.trial.reader, path[:2]) if review.probing else None
    context: Context = {
        "pane": "block",
        "form": forms.form(review, trying, path),
        "noun": noun_of(type(piece), path[-2] if path else ""),
        "holder": _crumb(review, path[:-2]),
    }
    if path and review.probing:
        pages = arranging.used_by(review.probing, path)
        context["users"] = [
            _crumb(review, page) or {"name": "Réglages du jeu", "url": review.page(())}
            for page in pages
        ]
    if isinstance(piece, Field) and path[0] == "groups":
        address = address_of(definition, path)
        if len(at(definition, path[:-1])) > 1:
            context["spread_url"] = review.url("change", address, geste="etendre")
        context["other_groups"] = [
            (group.name, review.url("move", address, vers=address_of(definition, ("groups", rank))))
            for rank, group in enumerate(definition.groups)
            if rank != path[1]
        ]
    return context


@live_page
def cover(request: HttpRequest, id: str) -> HttpResponse:
    review = Review(projects.own(request, id))
    parts = {name: controls.control(review, None, (), name) for name in COVER}
    return render(request, "workshop/cover.html", _common(review, "couverture") | {"parts": parts})


@require_safe
def names(request: HttpRequest, id: str) -> HttpResponse:
    project = projects.own(request, id)
    draft, query = projects.draft_of(project), request.GET
    try:
        path = (*locate(draft, query.get("bloc", "")), query.get("champ", ""))
        if not isinstance(at(draft, path), str):
            raise Http404
        reader = Trial(project, game_of(draft)).reader
        found = formulas.suggestions(
            reader, path, clean(query.get("de", "")), query.get("quoi", "")
        )
    except (Refusal, LookupError):
        raise Http404 from None
    return JsonResponse({"names": found})
