"""The trial character's addresses, which answer as a real sheet's do."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rules.checks.checking import game_of
from rules.dice import TypedDice
from sheets.common.intents import Done, intent, param
from sheets.play.views.actions import REDRAW, read_intent
from sheets.play.views.dialog import dialog
from sheets.reference.teaching import Teacher
from sheets.reference.teaching_views import explain
from sheets.workshop import projects
from sheets.workshop.editor.saving import once
from sheets.workshop.editor.trial import SUBJECT, Trial
from sheets.workshop.models import Project


def _trial(project: Project) -> Trial:
    return Trial(project, game_of(projects.draft_of(project)))


def action(request: HttpRequest, id: str, name: str) -> HttpResponse:
    if request.method in ("GET", "HEAD") or REDRAW in request.GET:
        read = partial(read_intent, request, name, SUBJECT)
        return dialog(request, _trial(projects.own(request, id)), read)
    return _act(request, id=id, name=name)


@intent
def _act(request: HttpRequest, id: str, name: str) -> Done:
    def work(project: Project, key: str) -> tuple[Done, None]:
        faces = param(request, "_des")
        dice = TypedDice(faces) if faces.strip() or param(request, "_typed") else None
        result = _trial(project).perform(read_intent(request, name, SUBJECT), dice)
        if result.topic != "action":
            return Done(), None  # The preview shows it.
        changes = " ; ".join(row.summary for row in result.rows if row.summary)
        return Done(result.sentence, changes), None

    return once(request, id, work)


@intent
def at_random(request: HttpRequest, id: str) -> Done:
    def work(project: Project, key: str) -> tuple[Done, None]:
        _trial(project).draw_at_random()
        return Done(), None

    return once(request, id, work)


@require_safe
def term(request: HttpRequest, id: str) -> HttpResponse:
    trial = _trial(projects.own(request, id))
    return explain(request, Teacher(trial.game, trial.scene.book, trial.scene.sheet), "")
