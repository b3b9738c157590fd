from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.cast import SIDES
from rules.draft import new_id
from rules.errors import Refusal
from rules.records import Casting
from rules.text import one_line, slug
from sheets.access.games import chosen_game, own_games
from sheets.access.seats import table_seat
from sheets.accounts.models import user_of
from sheets.common.games import shelf
from sheets.common.intents import intent_key, param, require_form
from sheets.journal.arrivals import add_character
from sheets.play.views.stranded import is_stranded, stranded_page


def new(request: HttpRequest) -> HttpResponse:
    """`table` seats the character at once; a GM may then ask for the `role` `pnj` or `pretire`."""
    user = user_of(request)
    if is_stranded(user):
        return stranded_page(request)
    table, role = slug(param(request, "table")) or user.guest_of, param(request, "role")
    role = role if table and role in ("pnj", "pretire") else ""
    seat = table_seat(request, table, gm=bool(role)) if table else None
    context = {
        "choices": [seat.app] if seat else list(shelf().values()),
        "own_games": [] if seat else own_games(user),
        "table": seat.table if seat else None,
        "game": seat.app.rules if seat else None,
        "role": role,
        "name": request.POST.get("nom", ""),
        "key": new_id(),
        "sides": SIDES,
        "side": param(request, "camp") or "neutre",
        "away": bool(request.POST.get("reserve") if request.POST else request.GET.get("reserve")),
    }
    if request.method == "POST":
        app = seat.app if seat else chosen_game(user, request.POST.get("jeu", ""))
        try:
            require_form(request)
            book = seat.scene.book if seat else app.rules.book()
            name = one_line(request.POST.get("nom", "")) or "Sans nom"
            sheet = app.rules.new_sheet(book, name=name, npc=role == "pnj")
            if sheet.npc:
                sheet = sheet.but(casting=Casting().but(side=context["side"], away=context["away"]))
            key = intent_key(request)
            return redirect(add_character(user, app, sheet, table=table, owned=not role, key=key))
        except Refusal as refusal:
            return render(request, "characters/new.html", context | {"error": refusal}, status=422)
    return render(request, "characters/new.html", context)
