"""Help on one term, and the rules in two minutes."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from sheets.access.seats import character_seat, table_seat
from sheets.common.games import game_or_404
from sheets.common.pages import live_page, wants_fragment
from sheets.play.views.share import shared_scene
from sheets.reference.teaching import Teacher
from sheets.reference.views import layout_context

_LONGEST_TERM = 200


@require_safe
def term(request: HttpRequest, id: str, of: str) -> HttpResponse:
    if of == "table":
        seat = table_seat(request, id)
        teacher = Teacher(seat.app.rules, seat.scene.book)
        return explain(request, teacher, seat.place.get_absolute_url())
    seat = character_seat(request, id)
    teacher = Teacher(seat.app.rules, seat.scene.book, seat.scene.sheet)
    return explain(request, teacher, seat.subject.get_absolute_url())


@login_not_required
@require_safe
def shared_term(request: HttpRequest, token: str) -> HttpResponse:
    """From a read-only link, which knows its sheet and nothing else of the table."""
    _, scene = shared_scene(token)
    response = explain(request, Teacher(scene.game, scene.book, scene.sheet), "")
    response["X-Robots-Tag"] = "noindex"
    return response


def explain(request: HttpRequest, teacher: Teacher, home: str) -> HttpResponse:
    # A hidden entry gets the same reply as an unknown word.
    answer = teacher.explain(request.GET.get("terme", "")[:_LONGEST_TERM])
    template = "reference/term.html"
    if wants_fragment(request):
        template += "#bubble"
    return render(request, template, {"game": teacher.game, "answer": answer, "home": home})


@live_page
def two_minutes(request: HttpRequest, id: str, of: str) -> HttpResponse:
    seat, context = layout_context(request, id, of, "deux-minutes")
    return _two_minutes(request, Teacher(seat.app.rules, seat.scene.book), context)


@login_not_required
@require_safe
def public_two_minutes(request: HttpRequest, game: str) -> HttpResponse:
    rules = game_or_404(game).rules
    context = {"layout": "frame/site.html", "game": rules, "reference_url": "../reference/"}
    return _two_minutes(request, Teacher(rules, rules.book()), context)


def _two_minutes(request: HttpRequest, teacher: Teacher, context: dict[str, Any]) -> HttpResponse:
    if not teacher.guide.two_minutes:
        raise Http404
    context["answers"] = teacher.two_minutes()
    return render(request, "reference/two_minutes.html", context)
