"""The members' page and what the GM does from it."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from rules.errors import Refusal
from rules.text import of, slug
from sheets.access.seats import load_table, table_seat
from sheets.accounts.models import user_of
from sheets.common.codes import Link as Link  # Its path in release 1.
from sheets.common.codes import link_to
from sheets.common.intents import Done, intent, param
from sheets.common.pages import live_page
from sheets.journal import departures
from sheets.journal.perform import Locate, locked
from sheets.play import bin, notes, ready_mades
from sheets.screen.pages import table_context
from sheets.seating import links, members, seat_links
from sheets.tables.models import GRACE, Invitation, Membership, Table


@live_page
def page(request: HttpRequest, id: str) -> HttpResponse:
    seat = table_seat(request, id)
    characters = [one for one in seat.world.characters().values() if not one.npc]
    memberships = Membership.objects.filter(table=seat.place).select_related("user")
    context: dict[str, Any] = table_context(seat, "membres") | {
        "members": [
            (one, [c for c in characters if c.owner_id == one.user_id])
            for one in memberships.order_by("-is_gm", "joined")
        ],
    }
    if seat.is_gm:
        seats = seat_links.valid().filter(membership__table=seat.place)
        kept = ready_mades.kept_for_players(seat.place)
        context |= invitation_context(request, seat.place) | {
            "seat_links": {
                one.membership.user_id: link_to(request, one.get_absolute_url()) for one in seats
            },
            "has_guests": any(one.user.is_guest for one, _ in context["members"]),
            "links": links.live(seat.place),
            "departures": departures.recent().filter(table=seat.place),
            "absent_notes": notes.about_absent(seat),
            "ready": [one for one in characters if not one.owner_id and one.pk not in kept],
            "deleted": bin.restorable().filter(table=seat.place),
        }
    return render(request, "seating/members.html", context)


def invitation_context(request: HttpRequest, table: Table) -> dict[str, Any]:
    """For the GM."""
    invitations = Invitation.objects.filter(table=table)
    return {
        "invitation": next((link_to(request, one.get_absolute_url()) for one in invitations), None),
    }


def _as_gm(request: HttpRequest, id: str) -> Locate:
    return lambda: load_table(user_of(request), id, gm=True)


@intent
def invitation(request: HttpRequest, id: str) -> Done:
    """Revoke the link; with `ouvert`, make a new one."""
    with locked(_as_gm(request, id)) as seat:
        Invitation.objects.filter(table=seat.place).delete()
        links.tell_gms(seat.scope)
        if param(request, "ouvert") == "1":
            Invitation.objects.create(table=seat.place, author=seat.user)
            return Done("Voici un nouveau lien ; aucun autre ne fonctionne")
    return Done("L’invitation est révoquée")


@intent
def revoke(request: HttpRequest, id: str, ref: str) -> Done:
    with locked(_as_gm(request, id)) as seat:
        for link in links.live(seat.place):
            if link.ref == ref:
                links.revoke(seat, link)
                return Done(f"Ce lien ne fonctionne plus : {link.label}")
    return Done("Ce lien ne fonctionnait déjà plus")


@intent
def change(request: HttpRequest, id: str, user: str, what: str) -> Done:
    with locked(_as_gm(request, id)) as seat:
        gone = departures.recent().filter(table=seat.place, user=user).first()
        seated = Membership.objects.filter(table=seat.place, user=user).exists()
        if what == "retirer" and gone and not seated:
            return Done(f"{gone.user.name} a déjà quitté la table")
        membership = members.member(seat, user)
        name = membership.user.name
        if what == "retirer":
            remarks = members.remove(seat, membership)
            back = ""
            if user != seat.user.pk:
                back = reverse("reinstate", args=[id, user])
            return Done(f"{name} quitte la table, avec ses personnages", " ".join(remarks), back)
        if what == "lien":
            seat_links.issue(membership, seat.user)
            links.tell_gms(seat.scope)
            return Done(f"L’ancien téléphone {of(name)} est déconnecté")
        if what not in ("mj", "joueur", "relais"):
            raise Http404
        remarks = members.set_role(seat, membership, gm=what != "joueur")
        if what == "joueur":
            return Done(f"{name} n’est plus MJ", " ".join(remarks))
        if what == "relais" and user != seat.user.pk:
            remarks = members.set_role(seat, members.member(seat, seat.user.pk), gm=False)
        return Done(f"{name} est MJ", " ".join(remarks))


@intent
def hand_out(request: HttpRequest, id: str, character: str) -> Done:
    with locked(_as_gm(request, id)) as seat:
        if (ready := seat.world.character(character)) is None:
            raise Http404
        if not (chosen := slug(param(request, "membre"))):
            raise Refusal("Choisissez à qui confier ce personnage.")
        owner = members.member(seat, chosen).user
        ready_mades.hand_out(seat, ready, owner)
    return Done(f"{owner.name} joue {ready.name}")


@intent
def leave(request: HttpRequest, id: str) -> Done:
    with locked(lambda: load_table(user_of(request), id)) as seat:
        members.remove(seat, members.member(seat, seat.user.pk))
    messages.success(
        request,
        f"Vous avez quitté « {seat.place.name} ». Vous avez {GRACE.days} jours pour y revenir.",
    )
    return Done(go="/")


def close(request: HttpRequest, id: str) -> HttpResponse:
    if request.method == "POST" and request.POST.get("certain"):
        with locked(_as_gm(request, id)) as seat:
            members.close(seat)
        return redirect("home")
    return render(
        request, "seating/close.html", table_context(table_seat(request, id, gm=True), "")
    )
