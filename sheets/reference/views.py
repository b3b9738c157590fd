"""Pages to read: the catalogue, the rulings in force, and help."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.book import Book
from rules.content.described import Reference
from rules.game import AnyGame
from rules.rulings import Setting
from rules.state import Origin
from sheets.access.seats import Seat, character_seat, table_seat
from sheets.common.games import game_or_404
from sheets.common.pages import live_page
from sheets.play.pages import sheet_context
from sheets.reference.teaching import Teacher
from sheets.screen.pages import portrayals, table_context

_SHEET, _TABLE = "characters/sheet.html", "tables/table.html"


@dataclass(frozen=True)
class Ruling:
    setting: Setting
    value: Any
    origin: Origin

    @property
    def shown(self) -> str:
        return self.setting.shown(self.value)

    @property
    def usual(self) -> str:
        return self.setting.shown(self.setting.default)

    @property
    def options(self) -> list[tuple[str, str, bool]]:
        if isinstance(self.value, bool):
            return [("1", "Oui", self.value), ("0", "Non", not self.value)]
        return [(id, label, id == self.value) for id, label in self.setting.choices.items()]

    @property
    def confirmed(self) -> bool:
        return self.setting.confirmable and self.origin == "published"

    @property
    def is_number(self) -> bool:
        return type(self.value) is int


def layout_context(
    request: HttpRequest, id: str, of: str, page: str
) -> tuple[Seat, dict[str, Any]]:
    if of == "table":
        seat = table_seat(request, id)
        return seat, table_context(seat, page) | {"layout": _TABLE}
    seat = character_seat(request, id)
    return seat, sheet_context(seat, page) | {"layout": _SHEET}


def _contents(game: AnyGame, book: Book[Any]) -> dict[str, Any]:
    teacher = Teacher(game, book)
    sections = Reference(game, book).sections(without=teacher.taught_entries())
    return {"lessons": teacher.groups(), "sections": sections}


@require_safe
def catalogue(request: HttpRequest, id: str, of: str) -> HttpResponse:
    seat, context = layout_context(request, id, of, "reference")
    context |= _contents(seat.app.rules, seat.scene.book)
    # Too long to fetch again at each tap of the evening.
    return render(request, "reference/catalogue.html", context | {"stream": ""})


@login_not_required
@require_safe
def public_catalogue(request: HttpRequest, game: str) -> HttpResponse:
    rules = game_or_404(game).rules
    context = {"layout": "frame/site.html", "game": rules} | _contents(rules, rules.book())
    return render(request, "reference/catalogue.html", context)


@live_page
def rulings(request: HttpRequest, id: str, of: str) -> HttpResponse:
    seat, context = layout_context(request, id, of, "regles")
    game, current = seat.app.rules, seat.scene.rulings
    settings = game.rulings.settings()
    groups: dict[str, list[Ruling]] = {}
    for line in settings.values():
        ruling = Ruling(line, getattr(current, line.id), current.origin(line.id))
        groups.setdefault(line.group, []).append(ruling)
    named = {id: settings[id].default for preset in game.presets.values() for id in preset.values}
    held = {id: getattr(current, id) for id in named}
    suffix = "" if seat.table else "_seul"
    context |= {
        "groups": groups,
        "presets": [
            (id, one, held == named | dict(one.values)) for id, one in game.presets.items()
        ],
        "may_rule": seat.is_gm if of == "table" else seat.is_arbiter and not seat.table,
        "set_line": f"regler{suffix}",
        "confirm_line": f"confirmer_regle{suffix}",
        "set_preset": f"lecture{suffix}",
        "flagged": [pc for pc in portrayals(seat) if pc.sheet.stage == "play" and pc.problems],
    }
    return render(request, "reference/rulings.html", context)


@login_not_required
@require_safe
def help_page(request: HttpRequest, reader: str) -> HttpResponse:
    return render(request, f"reference/help_{reader}.html")
