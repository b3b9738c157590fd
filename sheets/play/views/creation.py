from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from rules import concepts
from rules.book import Book
from rules.budgets import Budget
from rules.game import AnyGame, Step
from rules.records import Sheet
from rules.values import Problem
from sheets.access.seats import character_seat
from sheets.common.pages import live_page
from sheets.play.pages import sheet_context

REVIEW = Step(
    "relecture", "Relecture", "Relisez sa fiche", "Un dernier regard avant d’entrer en jeu."
)


@dataclass(frozen=True)
class Progress:
    step: Step
    number: int
    problems: list[Problem]
    budgets: list[Budget]


def _strengths(game: AnyGame, sheet: Sheet, book: Book[Any]) -> list[str]:
    facts = game.facts(sheet, book)
    ids = concepts.strengths(game.concepts, facts, getattr(sheet, "concept", ""))
    return [facts[id].label for id in ids if id in facts]


@live_page
def step(request: HttpRequest, id: str, name: str) -> HttpResponse:
    seat = character_seat(request, id, "edit")
    game = seat.app.rules
    steps = [*game.steps, REVIEW]
    if name not in (one.id for one in steps):
        raise Http404
    if seat.subject.stage != "creation":
        return redirect(seat.subject)
    context = sheet_context(seat, f"creation/{name}")
    pc = context["pc"]
    budgets = game.budgets(pc.sheet, pc.book)
    claimed = {field for one in game.steps for field in one.fields}
    progress = [
        Progress(
            one,
            number,
            [
                p
                for p in pc.problems
                if p.field in one.fields or (one is REVIEW and p.field not in claimed)
            ],
            [budget for budget in budgets if budget.field in one.fields],
        )
        for number, one in enumerate(steps, 1)
    ]
    index = [one.id for one in steps].index(name)
    context |= {
        "steps": progress,
        "current": progress[index],
        "previous": steps[index - 1] if index else None,
        "following": steps[index + 1] if name != REVIEW.id else None,
        "budgets": budgets,
        "review_url": reverse("creation", args=[id, REVIEW.id]),
        "preview": seat.app.template("_preview"),
    }
    if index == 0:
        context["strengths"] = _strengths(game, pc.sheet, pc.book)
    template = (
        "characters/review.html" if name == REVIEW.id else seat.app.template(f"creation/{name}")
    )
    return render(request, template, context)
