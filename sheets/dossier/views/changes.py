"""The intents that make, write, show and delete a page."""

from contextlib import AbstractContextManager
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest

from rules.errors import Refusal
from rules.text import count, listing, slug, to
from sheets.access.pages import binned_pages, may_delete, may_write, readable_pages
from sheets.access.seats import Seat, table_seat
from sheets.campaign.models import Page
from sheets.common.addresses import address
from sheets.common.intents import Done, intent, intent_key, param
from sheets.dossier import showing, writing
from sheets.dossier.readers import Readers, chosen, players_of, readers_of
from sheets.journal.perform import locked
from sheets.live.publishing import tell


def seated(request: HttpRequest, id: str, *, gm: bool = False) -> AbstractContextManager[Seat]:
    return locked(lambda: table_seat(request, id, gm=gm))


def writable(seat: Seat, id: str) -> Page:
    page = readable_pages(seat).filter(pk=id).first()
    if page is None:
        binned = Page.objects.filter(table=seat.place, pk=id).first()
        if binned is not None and may_write(seat, binned):
            raise Refusal("Cette page vient d’être mise à la corbeille : rien n’est enregistré.")
        raise Http404
    if not may_write(seat, page):
        raise PermissionDenied("Seul le MJ écrit cette page.")
    return page


@intent
def create(request: HttpRequest, id: str) -> Done:
    of_group = bool(param(request, "groupe"))
    with seated(request, id, gm=not of_group) as seat:
        folder = param(request, "chemise")
        page = writing.create(seat, intent_key(request), of_group=of_group, folder=folder)
    return Done(go=address("dossier-edit", id, page.pk))


@intent
def write(request: HttpRequest, id: str, page: str) -> Done:
    with seated(request, id) as seat:
        leaf, choice = writable(seat, page), param(request, "conflit")
        if choice:
            writing.settle(leaf, merge=choice == "reunir", seen=param(request, "lu"))
        elif "texte" in request.POST:
            version, writer = param(request, "version"), slug(param(request, "_writer"))
            writing.save(leaf, request.POST["texte"], version, writer, intent_key(request))
        elif "titre" in request.POST:
            writing.rename(leaf, request.POST["titre"])
        elif "chemise" in request.POST and not leaf.of_group:
            writing.file(leaf, request.POST["chemise"])
    return Done()


@intent
def show(request: HttpRequest, id: str, page: str) -> Done:
    """The form lists all the readers that the page is to have: whoever is left out loses it."""
    with seated(request, id, gm=True) as seat:
        leaf, players = writable(seat, page), players_of(seat.place)
        before = readers_of(leaf, players)
        ids = {*request.POST.getlist("a"), *request.GET.getlist("a")}
        everyone = bool(param(request, "tous")) or (leaf.of_group and before.everyone)
        after = chosen(players, ids, everyone=everyone, screen=bool(param(request, "ecran")))
        if after == before:
            return Done("Rien n’a changé", f"« {leaf.title} » garde les mêmes lecteurs.")
        if param(request, "vu") not in ("", before.tag):
            raise Refusal("Les lecteurs de cette page ont changé entre-temps : revoyez la liste.")
        on_screen = readable_pages(seat).filter(on_screen=True).first()
        showing.show(leaf, before, after)
        _back_on_screen(seat, param(request, "remettre"))
    back = {"a": sorted(before.ids), "tous": "1" * before.everyone, "ecran": "1" * before.screen}
    back["vu"] = after.tag
    if on_screen and after.screen:
        back["remettre"] = on_screen.pk
    undo = f"{address('dossier-show', id, page)}?{urlencode(back, doseq=True)}"
    return Done(f"« {leaf.title} » {listing(_changes(before, after))}", undo=undo)


def _back_on_screen(seat: Seat, id: str) -> None:
    """Undoing gives the screen back to the page that had it, if all may still read that one."""
    pages = readable_pages(seat)
    page = pages.filter(pk=slug(id)).first()
    if page is None or pages.filter(on_screen=True).exists():
        return
    readers = readers_of(page, players_of(seat.place))
    if readers.everyone:
        showing.show(page, readers, Readers(readers.players, everyone=True, screen=True))


def _changes(before: Readers, after: Readers) -> list[str]:
    gained = [one.name for one in after.players if one not in before.players]
    lost = [one.name for one in before.players if one not in after.players]
    changes = []
    if after.everyone and not before.everyone:
        changes.append("est montrée à toute la table")
    elif gained:
        changes.append(f"est montrée {to(listing(gained))}")
    if not (after.everyone or after.players):
        return ["redevient secrète"]
    if lost:
        changes.append(f"est reprise {to(listing(lost))}")
    elif before.everyone and not after.everyone:
        changes.append("ne sera pas montrée aux nouveaux venus")
    if after.screen != before.screen:
        changes.append("passe sur l’écran partagé" if after.screen else "quitte l’écran partagé")
    return changes


@intent
def delete(request: HttpRequest, id: str, page: str) -> Done:
    with seated(request, id) as seat:
        leaf = binned_pages(seat).filter(pk=page).first() or writable(seat, page)
        if not may_delete(seat, leaf):
            raise PermissionDenied("Seuls le MJ et qui a créé cette page peuvent la supprimer.")
        if leaf.deleted is None:
            writing.discard(leaf)
    messages.success(request, f"« {leaf.title} » est dans la corbeille pour 30 jours.")
    return Done(go=f"{address('dossier', id)}?corbeille=1")


@intent
def restore(request: HttpRequest, id: str, page: str) -> Done:
    with seated(request, id) as seat:
        leaf = binned_pages(seat).filter(pk=page).first() or writable(seat, page)
        if leaf.deleted is not None:
            writing.restore(leaf)
    detail = "Ceux qui la lisaient la retrouvent." if leaf.showings.exists() else ""
    return Done(f"« {leaf.title} » est restaurée", detail)


@intent
def empty_bin(request: HttpRequest, id: str) -> Done:
    """Only the pages that the GM's screen listed: another may have been deleted since."""
    with seated(request, id, gm=True) as seat:
        pages = binned_pages(seat).filter(
            pk__in=[slug(one) for one in request.POST.getlist("page")]
        )
        erased = pages.count()
        pages.delete()
        tell([f"{id}:gm"], id)
    return Done(count(erased, "page effacée", "pages effacées"))
