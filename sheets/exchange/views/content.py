"""A table's files page, and its house content in and out: packs and spreadsheets."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from rules import engine
from rules.catalogue import Entry, HouseEntry, IndexedCatalogue, Kind
from rules.common.packs import without
from rules.draft import new_id
from rules.errors import Refusal
from rules.files import pack, spreadsheet
from rules.files.limits import MEGABYTE
from rules.text import fold
from sheets.access.seats import Seat, load_table, table_seat
from sheets.accounts.models import user_of
from sheets.common.intents import intent_key, param
from sheets.common.pages import live_page
from sheets.exchange import content_sources
from sheets.exchange.content_preview import ACTION, Change, digest, footprint, look
from sheets.exchange.content_sources import Source
from sheets.exchange.transfers import download, parcels, unpacked, uploaded
from sheets.journal.perform import perform
from sheets.printing.documents import record_label
from sheets.screen.pages import table_context

_PER_FOLD = 50
_FEW_CLASHES = 5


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
    """A spreadsheet or a pack: its preview, as often as it is corrected, then one journal entry."""
    seat = table_seat(request, id, gm=True)
    if request.method != "POST":
        return redirect("table-files", id)
    context: dict[str, Any] = {"table": seat.table, "game": seat.app.rules, "kinds": _kinds(seat)}
    try:
        if "contenu" in request.POST and "revoir" not in request.POST:
            try:
                return _apply(request, seat)
            except Refusal as refusal:
                if "texte" not in request.POST:
                    raise
                context["notice"] = refusal
        context |= _preview(request, seat)
    except Refusal as refusal:
        context["error"] = refusal
    faulty = any(context.get(name) for name in ("error", "notice", "blocked"))
    return render(request, "exchange/content.html", context, status=422 if faulty else 200)


def _sources(request: HttpRequest, seat: Seat) -> list[Source]:
    if "texte" in request.POST:
        return content_sources.of_form(request.POST, _kinds(seat))
    content, name = uploaded(request), request.FILES["fichier"].name  # type: ignore[union-attr]
    return content_sources.of_file(content, name or "", param(request, "type"), _kinds(seat))


def _preview(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    sources = _sources(request, seat)
    preview = look(seat, sources)
    leaving = request.POST.get("revoir") == "laisser"
    blocked = bool(preview.errors or (preview.refused and not leaving))
    clashes = [change for change in preview.changes if change.clash]
    others = [change for change in preview.changes if not change.clash]
    parcel = ""
    if not blocked and (preview.changes or preview.rulings):
        seen = {
            "textes": _digest(sources),
            "table": footprint(preview.pack.entries, seat.scene.book.catalogue),
            "conflits": [change.place for change in clashes],
        }
        parcel = parcels([preview.pack.args | seen])[0]
    size = len(parcel) + sum(len(one.text.encode()) + one.text.count("\n") for one in sources)
    return {
        "sources": sources,
        "preview": preview,
        "blocked": blocked,
        "clashes": clashes,
        "many_clashes": len(clashes) > _FEW_CLASHES,
        "clash_folds": _folds(clashes),
        "others": others,
        "folds": _folds(others),
        "parcel": parcel,
        "key": new_id(),
        # The form sends the texts back along with the parcel.
        "editable": size + MEGABYTE < (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0),
    }


def _folds(changes: list[Change]) -> list[list[Change]]:
    return [changes[start : start + _PER_FOLD] for start in range(0, len(changes), _PER_FOLD)]


def _digest(sources: list[Source]) -> str:
    return digest([(one.text.strip(), one.kind and one.kind.id) for one in sources])


def _apply(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Only what the preview showed: neither the texts nor the table's entries may have changed."""
    args = unpacked(request.POST["contenu"])
    texts, table = args.pop("textes", None), args.pop("table", None)
    if "texte" in request.POST and texts != _digest(_sources(request, seat)):
        raise Refusal("Vous avez changé le texte ou son type : relisez ce nouvel aperçu.")
    items = tuple(HouseEntry.parse(item) for item in args["entrees"])
    kept = _kept(request, args.pop("conflits", []))
    if kept:
        catalogue = IndexedCatalogue(seat.scene.book.catalogue)
        args["entrees"] = [item.dump() for item in without(items, kept, catalogue)]

    def check(now: Seat) -> None:
        if table and table != footprint(items, now.scene.book.catalogue):
            raise Refusal("Le contenu de la table a changé depuis l’aperçu : relisez-le.")

    id = seat.place.pk
    done = perform(
        lambda: load_table(user_of(request), id, gm=True),
        engine.Intent(ACTION, args=args),
        intent_key(request),
        check=check,
    )
    idle = "La table garde ses versions" if kept else "La table avait déjà tout cela"
    messages.success(request, done.entry.sentence if done.entry else idle)
    return redirect("table-files", id)


def _kept(request: HttpRequest, clashes: list[int]) -> set[int]:
    """The places of the entries for which the table's own version stays."""
    kept = set()
    for place in clashes:
        choice = request.POST.get(f"version-{place}") or request.POST.get("version")
        if choice not in ("table", "fichier"):
            raise Refusal("Pour chaque nom déjà pris, choisissez la version à garder.")
        if choice == "table":
            kept.add(place)
    return kept


def _kinds(seat: Seat) -> list[Kind[Entry]]:
    return sorted(
        (kind for kind in seat.app.rules.kinds if kind.house), key=lambda k: fold(k.label)
    )


def _kind(request: HttpRequest, seat: Seat) -> Kind[Entry]:
    for kind in _kinds(seat):
        if kind.id == param(request, "type"):
            return kind
    raise Http404
