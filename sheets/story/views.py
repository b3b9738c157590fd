from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rules.errors import Refusal
from rules.text import one_line, slug
from sheets.access.seats import Seat, load_table, table_seat
from sheets.accounts.models import user_of
from sheets.campaign.models import Seance
from sheets.common.intents import Done, intent, intent_key, param
from sheets.common.pages import live_page
from sheets.journal.perform import locked
from sheets.quotas import space
from sheets.screen.pages import table_context
from sheets.story import previously, seances, writing
from sheets.story.drafting import outline


@require_safe
def latest(request: HttpRequest, id: str) -> HttpResponse:
    """The last séance that has ended. Its own address keeps a page on it when another ends."""
    return redirect("seance", id, max(1, table_seat(request, id).place.seance - 1))


@live_page
def page(request: HttpRequest, id: str, number: int) -> HttpResponse:
    seat = table_seat(request, id)
    table = seat.place
    if number == table.seance + 1:  # The end of the one before has just been undone.
        return redirect("seance", id, table.seance)
    seance = seances.load(table, number)
    headings = _headings(seat)
    context: dict[str, Any] = {
        "journal_tab": "seances",
        "number": number,
        "heading": headings[number],
        "headings": headings.items(),
        "ended": number < table.seance,
    }
    if seat.is_gm:
        context |= _for_gm(seance)
    else:
        previously.served(seat, number)
        context["told"] = seances.for_players(seance, table)
        context["written"] = bool(seances.given_text(seance))
    return render(request, "story/seance.html", table_context(seat, "journal") | context)


def _headings(seat: Seat) -> dict[int, str]:
    table = seat.place
    titles = {
        one.number: one.title
        for one in Seance.objects.filter(table=table).only("table", "number", "title", "given")
        if seat.is_gm or seances.is_told(one, table)
    }
    numbers = range(table.seance, 0, -1)
    return {number: seances.heading(number, titles.get(number, "")) for number in numbers}


def _for_gm(seance: Seance) -> dict[str, Any]:
    draft = outline(seance.table, seance.number)
    url = reverse("seance-summary", args=[seance.table_id, seance.number])
    # The notes' template draws the text as the GM's secret, or as one that others read.
    kind, hint = "mj", "Les joueurs ne le lisent pas tant que vous ne l’avez pas donné."
    if seance.given:
        kind, hint = "fiche", "Les joueurs le lisent, et voient vos corrections aussitôt."
    return {
        "seance": seance,
        "notes": {kind: {"note": seance, "label": "Résumé", "hint": hint, "url": url}},
        "draft": draft,
        "unused": writing.missing(seance, draft.lines),
        "apart": writing.missing(seance, draft.apart),
    }


@contextmanager
def _editing(request: HttpRequest, id: str, number: int) -> Iterator[Seance]:
    with locked(lambda: load_table(user_of(request), id, gm=True)) as seat:
        if number == seat.place.seance + 1:
            raise Refusal(f"La séance {number} n’a pas commencé : rien n’est enregistré.")
        yield seances.load(seat.place, number)


@intent
def title(request: HttpRequest, id: str, number: int) -> Done:
    with _editing(request, id, number) as seance:
        if "titre" in request.POST:
            writing.rename(seance, request.POST["titre"])
    return Done()


@intent
def summary(request: HttpRequest, id: str, number: int) -> Done:
    with _editing(request, id, number) as seance:
        choice = param(request, "conflit")
        if choice:
            seance.settle(merge=choice == "reunir", seen=param(request, "lu"))
            writing.store(seance)
        elif "texte" in request.POST:
            version, writer = param(request, "version"), slug(param(request, "_writer"))
            before = space.size_of(seance)
            if seance.write(request.POST["texte"], version, writer, intent_key(request)):
                writing.store(seance)
            if space.has_grown(before, space.size_of(seance)):
                space.check_table(id)
    return Done()


@intent
def add(request: HttpRequest, id: str, number: int) -> Done:
    """One line that the GM has chosen, or else the whole draft."""
    with _editing(request, id, number) as seance:
        line = one_line(param(request, "ligne"))
        if writing.add(seance, [line] if line else outline(seance.table, number).lines):
            return Done("Ajouté à la fin du résumé")
    return Done("Le résumé contient déjà cela")


@intent
def give(request: HttpRequest, id: str, number: int) -> Done:
    with _editing(request, id, number) as seance:
        writing.give(seance)
    way_back = reverse("seance-take-back", args=[id, number])
    return Done(f"Les joueurs ont le résumé de la séance {number}", undo=way_back)


@intent
def take_back(request: HttpRequest, id: str, number: int) -> Done:
    with _editing(request, id, number) as seance:
        writing.take_back(seance)
    return Done(f"Les joueurs ne lisent plus votre résumé de la séance {number}")
