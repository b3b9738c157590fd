"""A table's files page, and its house content in and out: packs and spreadsheets."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from rules import engine
from rules.book import Book
from rules.catalogue import Entry, IndexedCatalogue, Kind
from rules.draft import new_id
from rules.errors import Refusal
from rules.files import pack, spreadsheet
from rules.rulings import Rulings, Setting
from rules.scene import Scene
from rules.text import fold
from sheets.access.seats import Seat, load_table, table_seat
from sheets.accounts.models import user_of
from sheets.common.intents import intent_key, param
from sheets.common.pages import live_page
from sheets.exchange.transfers import download, parcels, unpacked, uploaded
from sheets.journal.perform import perform
from sheets.printing.documents import record_label
from sheets.screen.pages import table_context

_ACTION = "maison_importer"


@live_page
def files(request: HttpRequest, id: str) -> HttpResponse:
    seat = table_seat(request, id)
    context = {"kinds": _kinds(seat), "record": record_label(seat.scene)}
    return render(request, "exchange/table.html", table_context(seat, "fichiers") | context)


@require_safe
def pack_file(request: HttpRequest, id: str) -> HttpResponse:
    seat = table_seat(request, id, gm=True)
    content = pack.write(seat.app.rules, seat.scene.book, seat.place.name)
    return download(content, f"pack {seat.place.name}", "json")


@require_safe
def template(request: HttpRequest, id: str) -> HttpResponse:
    seat = table_seat(request, id, gm=True)
    kind = _kind(request, seat)
    return download(spreadsheet.template(seat.app.rules, kind, seat.scene.book), kind.label, "csv")


def import_content(request: HttpRequest, id: str) -> HttpResponse:
    """A spreadsheet of the kind `type`, or else a pack: its preview, then one journal entry."""
    seat = table_seat(request, id, gm=True)
    if request.method != "POST":
        return redirect("table-files", id)
    kind = _kind(request, seat) if param(request, "type") else None
    context: dict[str, Any] = {"table": seat.table, "game": seat.app.rules, "kinds": _kinds(seat)}
    context["kind"] = kind
    try:
        if "contenu" in request.POST:
            return _apply(request, id)
        content, book = uploaded(request), seat.scene.book
        if kind:
            # Each row looks for the entry of its name.
            indexed = Book(book.rulings, IndexedCatalogue(book.catalogue))
            found = spreadsheet.read(content, kind, indexed)
        else:
            found = pack.read(content, seat.app.rules)
        draft = seat.draft()
        engine.run(draft, engine.Intent(_ACTION, args=found.args))
        after: Book[Any] = Scene(draft).book
        context |= {"rulings": _rulings(book, after), "entries": _entries(book, after)}
        context |= {"pack": found, "parcel": parcels([found.args])[0], "key": new_id()}
    except Refusal as refusal:
        return render(request, "exchange/content.html", context | {"error": refusal}, status=422)
    return render(request, "exchange/content.html", context)


def _apply(request: HttpRequest, id: str) -> HttpResponse:
    args = unpacked(request.POST["contenu"])
    intent = engine.Intent(_ACTION, args=args)
    done = perform(lambda: load_table(user_of(request), id, gm=True), intent, intent_key(request))
    messages.success(
        request, done.entry.sentence if done.entry else "La table avait déjà tout cela"
    )
    return redirect("table-files", id)


def _kinds(seat: Seat) -> list[Kind[Entry]]:
    return sorted(
        (kind for kind in seat.app.rules.kinds if kind.house), key=lambda k: fold(k.label)
    )


def _kind(request: HttpRequest, seat: Seat) -> Kind[Entry]:
    for kind in _kinds(seat):
        if kind.id == param(request, "type"):
            return kind
    raise Http404


def _rulings(before: Book[Any], after: Book[Any]) -> list[tuple[str, str, str]]:
    def shown(rulings: Rulings, line: Setting) -> str:
        value = line.shown(getattr(rulings, line.id))
        if line.id in rulings.confirmees:
            return f"{value} (confirmé)"
        return value

    lines = [
        (line.label, shown(before.rulings, line), shown(after.rulings, line))
        for line in before.rulings.settings().values()
    ]
    for kind in after.catalogue.kinds.values():
        for entry in after.catalogue.all(kind, hidden=True):
            key = f"{kind.id}.{entry.id}"
            old, new = (
                "confirmé" if key in book.rulings.entrees_confirmees else "supposé"
                for book in (before, after)
            )
            lines.append((f"{kind.label} : {entry.name}", old, new))
    return [(label, old, new) for label, old, new in lines if old != new]


def _entries(before: Book[Any], after: Book[Any]) -> list[tuple[Kind[Entry], Entry, str]]:
    """Each entry that changes, and how."""
    changed = []
    for kind_id, id in after.catalogue.house | before.catalogue.house:
        kind = after.catalogue.kind(kind_id)
        old, new = before.catalogue.find(kind, id), after.catalogue.find(kind, id)
        if new is not None and new != old:
            how = (
                "Ajout"
                if old is None
                else "Masquage"
                if new.hidden > old.hidden
                else "Remplacement"
            )
            changed.append((kind, new, how))
    return changed
