"""The game that a table or a lone character plays, and its change of version."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rules.definitions import files
from rules.definitions.definition import Definition
from rules.draft import new_id
from rules.errors import Refusal
from rules.text import shorten
from sheets.access.seats import Seat, character_seat, table_seat
from sheets.common.intents import Done, intent, intent_key, param
from sheets.common.pages import live_page
from sheets.exchange.transfers import download
from sheets.journal.perform import locked
from sheets.play.pages import sheet_context
from sheets.screen.pages import table_context
from sheets.workshop import editions, projects
from sheets.workshop.models import Project


@live_page
def table_game(request: HttpRequest, id: str) -> HttpResponse:
    seat = table_seat(request, id)
    context = table_context(seat, "jeu") | _versions(request, seat)
    if seat.is_gm:
        context |= {"previous": editions.previous(seat), "own": _project_of(seat), "key": new_id()}
    return render(request, "workshop/table_game.html", context)


@live_page
def character_game(request: HttpRequest, id: str) -> HttpResponse:
    seat = character_seat(request, id, "own")
    if seat.table:
        return redirect("table-game", seat.scope)
    context = sheet_context(seat, "gerer") | _versions(request, seat)
    return render(request, "workshop/character_game.html", context)


def _versions(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    """With `vers`, the preview of that version."""
    context: dict[str, Any] = {"playing": editions.current(seat), "here": request.path}
    if not seat.is_arbiter:
        return context
    others = editions.within_reach(seat)
    others.pop(seat.app.key, None)
    context["others"] = list(others.values())
    target = others.get(request.GET.get("vers", ""))
    if target:
        context |= {"target": target, "preview": editions.Preview(seat, target.app)}
    return context


def _project_of(seat: Seat) -> Project | None:
    """The GM's own, which the table plays or which was started for it."""
    mine = seat.user.projects.filter(deleted=None).order_by("-changed")
    played = mine.filter(versions__definition=seat.app.definition).first()
    return played or mine.filter(table=seat.table).first()


@intent
def move_table(request: HttpRequest, id: str) -> Done:
    label = _move(request, lambda: table_seat(request, id, gm=True))
    return Done(f"La table joue à présent : {label}", go=reverse("table-game", args=[id]))


@intent
def move_character(request: HttpRequest, id: str) -> Done:
    def locate() -> Seat:
        seat = character_seat(request, id, "own")
        if seat.table:
            raise Refusal("À une table, un personnage suit la version que le MJ choisit.")
        return seat

    label = _move(request, locate)
    return Done(f"La fiche suit à présent : {label}", go=reverse("character-game", args=[id]))


def _move(request: HttpRequest, locate: Callable[[], Seat]) -> str:
    with locked(locate) as seat:
        edition = editions.within_reach(seat).get(param(request, "vers"))
        if edition is None:
            raise Refusal("Cette version n’est pas, ou plus, parmi celles que vous pouvez choisir.")
        editions.move(seat, edition, param(request, "depuis"))
    return edition.label


@intent
def adapt(request: HttpRequest, id: str) -> Done:
    """A copy keeps its game's id, so that the table and its characters can move to it."""
    seat = table_seat(request, id, gm=True)
    project = _project_of(seat)
    if project is None:
        definition = seat.app.rules.definition or _no_additions(seat)
        project = projects.start(seat.user, definition, intent_key(request), seat.table)
    return Done(go=project.get_absolute_url())


def _no_additions(seat: Seat) -> Definition:
    name = f"Ajouts de « {shorten(seat.place.name, 100)} »"
    return Definition(id=projects.new_game_id("ajouts"), name=name, extends=seat.app.label)


@require_safe
def table_file(request: HttpRequest, id: str) -> HttpResponse:
    return _file(table_seat(request, id))


@require_safe
def character_file(request: HttpRequest, id: str) -> HttpResponse:
    return _file(character_seat(request, id, "own"))


def _file(seat: Seat) -> HttpResponse:
    definition = seat.app.rules.definition
    if definition is None:
        raise Http404
    return download(files.write(definition), definition.name, "toml")
