from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db.models import Count, OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.draft import new_id
from rules.records import Record, Sheet
from rules.text import fold
from sheets.access.seats import Seat
from sheets.accounts.models import User, user_of
from sheets.characters.models import Character
from sheets.journal import departures
from sheets.journal.models import Entry
from sheets.play import bin
from sheets.play.pages import Portrayal
from sheets.storage.stores import SheetStore
from sheets.storage.world import stores
from sheets.tables.models import Membership


@login_not_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "characters/welcome.html")
    user = user_of(request)
    characters = sorted(
        Character.objects.filter(owner=user).select_related("table"),
        key=lambda one: (one.stage == "retired", fold(one.name)),
    )
    context = {
        "characters": _portrayals(user, characters),
        "seats": _seats(user, characters),
        "deleted": bin.restorable().filter(owner=user),
        "departures": departures.recent().filter(user=user),
        "key": new_id(),
    }
    return render(request, "characters/home.html", context)


def _portrayals(user: User, characters: list[Character]) -> list[Portrayal]:
    """Sheets are read game by game. Left to itself, each seat would make its own queries."""
    sheets: dict[str, Record] = {}
    for app in {one.game: one.app for one in characters}.values():
        store = stores(app)[Sheet.record_kind]
        assert isinstance(store, SheetStore)
        sheets |= store.load_sheets(one for one in characters if one.game == app.label)
    portrayals = []
    for character in characters:
        seat = Seat(user, character.table, character)
        seat.world.remember(character.pk, sheets[character.pk])
        portrayals.append(Portrayal(character, seat.scene))
    return portrayals


def _seats(user: User, characters: list[Character]) -> list[dict[str, Any]]:
    # Public entries only: the time of a secret one would be a trace of it.
    latest = Entry.objects.filter(table=OuterRef("table"), public=True).order_by("-pk").values("at")
    memberships = Membership.objects.filter(user=user).select_related("table")
    return [
        {
            "table": one.table,
            "is_gm": one.is_gm,
            "members": one.members,
            "active": one.active,
            "played": [
                c for c in characters if c.table_id == one.table_id and c.stage != "retired"
            ],
        }
        for one in memberships.annotate(
            members=Count("table__memberships"), active=Subquery(latest[:1])
        ).order_by("-joined")
    ]
