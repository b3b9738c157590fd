"""The list, a page, its editor and the printed Dossier."""

from typing import Any
from urllib.parse import urlencode

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.text import fold, one_line
from sheets.access.pages import binned_pages, may_delete, may_write, readable_pages
from sheets.access.seats import Seat, onlooker, table_seat
from sheets.campaign.models import Page
from sheets.cast.encounters import plans
from sheets.cast.roles import acquaintances, roles
from sheets.common.addresses import address
from sheets.common.pages import live_page, wants_fragment
from sheets.dossier import contents, searching
from sheets.dossier.limits import MAX_RESULTS, MAX_TITLE
from sheets.dossier.markup import Reader, Target
from sheets.dossier.readers import players_of
from sheets.dossier.writing import UNTITLED
from sheets.journal import replies
from sheets.screen.pages import table_context

_FILTERS = {"": "Toutes", "secretes": "Secrètes", "montrees": "Montrées"}
_PRESENCES = (
    ("scene", "En scène", "présents en ce moment"),
    ("rencontre", "Rencontrés", "connus des joueurs"),
    ("reserve", "En réserve", "inconnus des joueurs"),
)


@live_page
def index(request: HttpRequest, id: str) -> HttpResponse:
    return render(
        request, "dossier/dossier.html", _around(request, Reader(table_seat(request, id)))
    )


@live_page
def read(request: HttpRequest, id: str, page: str) -> HttpResponse:
    seat = table_seat(request, id)
    leaf = readable_pages(seat).filter(pk=page).first()
    if leaf is None:
        return _gone(request, id)
    replies.served(seat, page)
    reader = Reader(seat)
    context = _around(request, reader, leaf)
    context |= {"reading": reader.read(leaf), "citing": searching.citing(reader, leaf)}
    return render(request, "dossier/page.html", context)


@live_page
def edit(request: HttpRequest, id: str, page: str) -> HttpResponse:
    seat = table_seat(request, id)
    leaf = readable_pages(seat).filter(pk=page).first()
    if leaf is None:
        return _gone(request, id)
    if not may_write(seat, leaf):
        raise PermissionDenied("Seul le MJ écrit cette page.")
    reader = Reader(seat)
    context = _around(request, reader, leaf)
    context |= {
        "reading": reader.read(leaf),
        "targets": _targets(reader, leaf),
        "untitled": UNTITLED,
        "longest": MAX_TITLE,
    }
    return render(request, "dossier/editor.html", context)


def _gone(request: HttpRequest, table: str) -> HttpResponse:
    if not wants_fragment(request):
        raise Http404
    return redirect("dossier", table)  # It was taken back or deleted while it was open.


def _targets(reader: Reader, page: Page) -> list[tuple[str, list[tuple[str, Target]]]]:
    """What a link may name. Players read a group page's source, and so the names in its links."""
    kinds = {"Pages": reader.pages, "PNJ": reader.npcs, "Rencontres": reader.encounters}
    groups = []
    for kind, targets in kinds.items():
        offered = [
            (link, target)
            for link, target in targets.items()
            if link != f"page:{page.pk}" and (target.public or not page.of_group)
        ]
        if offered:
            groups.append((kind, sorted(offered, key=lambda pair: fold(pair[1].name))))
    return groups


def _around(request: HttpRequest, reader: Reader, page: Page | None = None) -> dict[str, Any]:
    """The list on the left, the cast on the right, and how the open page stands."""
    seat = reader.seat
    players = players_of(seat.place) if seat.is_gm else []
    pages = contents.listed(seat, players)
    context = table_context(seat, "dossier") | _list(request, reader, pages) | _cast(seat)
    context |= {"players": players, "has_pages": bool(pages)}
    context["binned"] = binned_pages(seat).only("title", "deleted").order_by("-deleted")
    if page is None:
        return context
    current = next((one for one in pages if one.id == page.pk), None)
    if current is None:
        raise Http404  # It went between two queries.
    context |= {"current": current, "may_delete": may_delete(seat, page)}
    if may_write(seat, page):
        # As `components/notes.html` names them. No other reader's template gets the source.
        context["shown"] = {"note": page, "url": address("dossier-write", seat.scope, page.pk)}
    return context


def _list(request: HttpRequest, reader: Reader, pages: list[contents.Listed]) -> dict[str, Any]:
    query, only = one_line(request.GET.get("q", ""))[:MAX_TITLE], request.GET.get("voir", "")
    folders = sorted({one.heading for one in pages} - {contents.GROUP}, key=fold)
    if only not in _FILTERS or not reader.seat.is_gm:
        only = ""
    if only:
        pages = [one for one in pages if one.secret == (only == "secretes")]
    snippets = {}
    if query:
        snippets = searching.search(reader, query)
        pages = [one for one in pages if one.id in snippets]
    kept = {name: value for name, value in (("q", query), ("voir", only)) if value}
    return {
        "headings": contents.by_heading(pages),
        "folders": folders,
        "query": query,
        "only": only,
        "filters": _FILTERS,
        "snippets": snippets,
        "cut_short": len(snippets) == MAX_RESULTS,
        "kept": f"?{urlencode(kept)}" if kept else "",
    }


def _cast(seat: Seat) -> dict[str, Any]:
    if not seat.is_gm:
        return {"known": acquaintances(seat)}
    everyone = roles(seat)
    groups = [
        (presence, title, hint, [one for one in everyone if one.presence == presence])
        for presence, title, hint in _PRESENCES
    ]
    return {"roles": everyone, "groups": groups, "plans": plans(seat, played=False)}


@live_page
def printed(request: HttpRequest, id: str) -> HttpResponse:
    """One page, or all that the user may read, laid out for the browser's own printing."""
    seat = table_seat(request, id)
    secrets, public = request.GET.get("secrets") == "oui", request.GET.get("publiques") == "oui"
    one = request.GET.get("page", "")
    pages = readable_pages(onlooker(seat.place) if public else seat).in_bulk()
    if one:
        if one not in pages:
            return _gone(request, id)
        pages = {one: pages[one]}
    reader = Reader(seat, handout=not secrets)
    leaves = [
        (listed.title, reader.read(pages[listed.id], links=False).html)
        for _, group in contents.by_heading(contents.listed(seat, []))
        for listed in group
        if listed.id in pages
    ]
    context = table_context(seat, "dossier")
    context |= {"leaves": leaves, "one": one, "secrets": secrets, "public": public}
    return render(request, "dossier/print.html", context)
