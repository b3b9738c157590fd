"""A table's own content: what it has added or changed, and the forms that write it."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from django_htmx.http import push_url, reswap

from rules.catalogue import Entry, Kind
from rules.content.entry_cells import write_cells
from rules.draft import new_id
from rules.engine import Intent
from rules.errors import Refusal
from rules.text import clean, slug
from sheets.access.seats import Seat, table_seat
from sheets.common.htmx import htmx_of
from sheets.common.intents import intent_key
from sheets.common.pages import live_page
from sheets.journal.perform import perform
from sheets.screen.entry_form import EntryForm, without_row
from sheets.screen.pages import table_context

_CELL = "champ."


@dataclass(frozen=True)
class _Listed:
    entry: Entry
    built_in: bool
    touched: bool
    confirmable: bool

    @property
    def confirmed(self) -> bool:
        return self.confirmable and self.entry.origin == "published"


def _listed(seat: Seat, kind: Kind[Entry]) -> list[_Listed]:
    book = seat.scene.book
    built_in = seat.app.rules.catalogue_under(book.rulings)
    return [
        _Listed(
            entry,
            bool(built_in.find(kind, entry.id)),
            (kind.id, entry.id) in book.catalogue.house,
            seat.app.rules.may_confirm(kind, entry),
        )
        for entry in book.catalogue.all(kind, hidden=True)
    ]


def _kind(seat: Seat, id: str) -> Kind[Entry]:
    if (kind := seat.app.rules.catalogue.kinds.get(id)) is None:
        raise Http404
    return kind


@live_page
def overview(request: HttpRequest, id: str) -> HttpResponse:
    seat = table_seat(request, id)
    kinds = seat.app.rules.kinds
    touched = [(kind, [one for one in _listed(seat, kind) if one.touched]) for kind in kinds]
    context = {"kinds": kinds, "touched": [(kind, found) for kind, found in touched if found]}
    return render(request, "screen/content.html", table_context(seat, "contenu") | context)


@live_page
def of_kind(request: HttpRequest, id: str, kind: str) -> HttpResponse:
    seat = table_seat(request, id, gm=True)
    context = {"kind": _kind(seat, kind), "entries": _listed(seat, _kind(seat, kind))}
    return render(request, "screen/kind.html", table_context(seat, "contenu") | context)


@require_http_methods(["GET", "HEAD", "POST"])
def write(request: HttpRequest, id: str, kind: str) -> HttpResponse:
    """Edit the entry `id`, or add one, which may start as a copy of the entry `depuis`."""
    seat = table_seat(request, id, gm=True)
    found, error = _kind(seat, kind), ""
    entry_id = slug(request.GET.get("id", ""))
    entry = seat.scene.book.catalogue.find(found, entry_id or slug(request.GET.get("depuis", "")))
    if request.method != "POST":
        if (entry_id and not entry) or not (entry_id or found.house):
            raise Http404
        cells = write_cells(found.entry, entry.dump() if entry else {})
        cells |= {} if entry_id else {"name": ""}
    else:
        sent = {name: clean(request.POST[name]) for name in request.POST if name.startswith(_CELL)}
        cells = {name.removeprefix(_CELL): text for name, text in sent.items()}
        if path := request.POST.get("_ajouter"):
            cells.setdefault(path, "")
        elif path := request.POST.get("_retirer"):
            cells = without_row(cells, path)
        else:
            try:
                return _save(request, id, {"type": found.id, "id": entry_id, **sent})
            except Refusal as refusal:
                error = str(refusal)
    context = table_context(seat, "contenu") | {
        "stream": "",  # An update would reset the menus and switches being filled in.
        "kind": found,
        "entry": entry if entry_id else None,
        "controls": EntryForm(seat, found, cells).controls,
        "added": request.POST.get("_ajouter", ""),
        "key": request.POST.get("_key") or new_id(),
        "error": error,
    }
    response = render(request, "screen/entry.html", context, status=422 if error else 200)
    if request.method == "POST" and htmx_of(request).boosted:
        # The same form, with a row more or less: it keeps its scroll and its place in the history.
        # django-htmx's types know no swap modifiers.
        reswap(response, "innerHTML show:none")  # type: ignore[arg-type]
        push_url(response, False)
    return response


def _save(request: HttpRequest, id: str, args: dict[str, str]) -> HttpResponse:
    intent = Intent("maison_ecrire", args=args)
    done = perform(lambda: table_seat(request, id, gm=True), intent, intent_key(request))
    messages.success(request, done.entry.sentence if done.entry else "Rien n’a changé.")
    return redirect("content", id)
