from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.draft import new_id
from rules.errors import Refusal
from rules.text import of, one_line
from sheets.access.games import chosen_game, own_games
from sheets.accounts.models import user_of
from sheets.common.games import shelf
from sheets.common.intents import intent_key
from sheets.journal.arrivals import open_table


def new(request: HttpRequest) -> HttpResponse:
    context = {
        "choices": list(shelf().values()),
        "own_games": own_games(user_of(request)),
        "name": request.POST.get("nom", ""),
        "key": new_id(),
    }
    if request.method != "POST":
        return render(request, "tables/new.html", context)
    app = chosen_game(user_of(request), request.POST.get("jeu", ""))
    try:
        name = one_line(request.POST.get("nom", "")) or f"Table {of(app.rules.name)}"
        return redirect(open_table(user_of(request), app, name, intent_key(request)))
    except Refusal as refusal:
        return render(request, "tables/new.html", context | {"error": refusal}, status=422)
