from django.http import HttpRequest

from rules.text import slug
from sheets.access.seats import load_character, load_table
from sheets.accounts.models import user_of
from sheets.common.intents import Done, intent, intent_key, param
from sheets.journal.perform import Locate, locked
from sheets.play import notes


@intent
def of_character(request: HttpRequest, id: str, kind: str) -> Done:
    return _save(request, lambda: load_character(user_of(request), id, "edit"), kind)


@intent
def of_table(request: HttpRequest, id: str, kind: str) -> Done:
    return _save(request, lambda: load_table(user_of(request), id, gm=True), kind)


def _save(request: HttpRequest, locate: Locate, kind: str) -> Done:
    with locked(locate) as seat:
        if choice := param(request, "conflit"):
            notes.settle(seat, kind, merge=choice == "reunir", seen=param(request, "lu"))
        elif "texte" in request.POST:
            version, writer = param(request, "version"), slug(param(request, "_writer"))
            notes.save(seat, kind, request.POST["texte"], version, writer, intent_key(request))
    return Done()
