"""The workshop's help. It needs no project, and no account."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.state import Json
from rules.text import slug
from sheets.workshop.editor.wording import noun_of
from sheets.workshop.help import cards, pages, reference
from sheets.workshop.models import Project


@login_not_required
@require_safe
def page(request: HttpRequest, id: str = "tutoriel") -> HttpResponse:
    if id not in pages.PAGES:
        raise Http404
    content = pages.read(id)
    context = {
        "tab": "aide",
        "project": _project(request),
        "pages": pages.PAGES,
        "current": id,
        "title": content["title"],
        "intro": pages.paragraphs(content["text"]),
        "chapters": [_chapter(one) for one in content["chapters"]],
    }
    return render(request, "workshop/help/page.html", context)


def _project(request: HttpRequest) -> Project | None:
    """The reader's own, to keep its tabs in the bar."""
    id = request.GET.get("jeu", "")
    if not id.isalnum() or not request.user.is_authenticated:
        return None
    return Project.objects.filter(pk=id, author=request.user.pk, deleted=None).first()


def _chapter(chapter: Json) -> dict[str, Any]:
    game = chapter.get("game", {})
    pieces = [(reference.MODELS[name], one) for name, one in chapter.get("settings", {}).items()]
    return {
        "id": slug(chapter["name"]),
        "name": chapter["name"],
        "text": pages.paragraphs(chapter.get("text", "")),
        "examples": chapter.get("examples", ()),
        "terms": reference.table(chapter["table"]) if "table" in chapter else [],
        "pieces": [(noun_of(model).name, reference.settings(model, one)) for model, one in pieces],
        "cards": cards.cards_of(pages.game_of(game), list(game)),
        "file": chapter.get("file", ""),
        "after": pages.paragraphs(chapter.get("after", "")),
    }
