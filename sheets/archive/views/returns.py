"""A returning player says who they were, and the GM hands back what was theirs."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from rules.errors import Refusal
from rules.text import listing, of, slug
from sheets.access.seats import Seat, table_seat
from sheets.accounts.models import User
from sheets.archive import returns
from sheets.common.intents import Done, intent, param
from sheets.journal.perform import locked


@intent
def claim(request: HttpRequest, id: str, player: str) -> Done:
    with locked(lambda: table_seat(request, id)) as seat:
        former = get_object_or_404(seat.place.former_players, pk=player)
        if former.released:
            raise Refusal(f"Le MJ ne garde plus la place {of(former.name)} : voyez avec lui.")
        if former.user_id != seat.user.pk:
            returns.claim(seat, former)
            return Done()  # Its row says that the GM must confirm, for as long as that is so.
        characters = returns.hand_back(seat, former, seat.user)
    if not characters:
        return Done("Vous avez retrouvé votre place")
    go = characters[0].get_absolute_url() if len(characters) == 1 else ""
    return Done(f"Vous retrouvez {listing(one.name for one in characters)}", go=go)


def _member(request: HttpRequest, seat: Seat) -> User:
    chosen = slug(param(request, "membre"))
    if not chosen:
        raise Refusal("Choisissez à qui rendre cette place.")
    membership = seat.place.memberships.select_related("user").filter(user=chosen).first()
    if membership is None:
        raise Refusal("Cette personne n’est plus à la table.")
    return membership.user


@intent
def hand_back(request: HttpRequest, id: str, player: str) -> Done:
    with locked(lambda: table_seat(request, id, gm=True)) as seat:
        former = get_object_or_404(seat.place.former_players, pk=player)
        user = _member(request, seat)
        if all(one.player != former for one in returns.awaited(seat)):
            raise Refusal(f"Plus rien n’attend {former.name} : sa place est déjà rendue.")
        characters = returns.hand_back(seat, former, user)
    what = listing(one.name for one in characters) or "ses pages"
    undo = reverse("take-place-back", args=[id, player]) if former.handed else ""
    return Done(f"{user.name} retrouve {what}", undo=undo)


@intent
def take_back(request: HttpRequest, id: str, player: str) -> Done:
    with locked(lambda: table_seat(request, id, gm=True)) as seat:
        former = get_object_or_404(seat.place.former_players, pk=player)
        user = returns.take_back(seat, former)
    detail = f"{user.name} n’y a plus accès, mais a pu lire ses fiches et ses pages."
    return Done(f"La place {of(former.name)} est de nouveau à rendre", detail)


@intent
def refuse(request: HttpRequest, id: str, player: str) -> Done:
    with locked(lambda: table_seat(request, id, gm=True)) as seat:
        former = get_object_or_404(seat.place.former_players, pk=player)
        returns.refuse(seat, former, _member(request, seat))
    return Done("La demande est refusée")


@intent
def release(request: HttpRequest, id: str, player: str) -> Done:
    """With `attendre`, the way back."""
    with locked(lambda: table_seat(request, id, gm=True)) as seat:
        former = get_object_or_404(seat.place.former_players, pk=player)
        released = not param(request, "attendre")
        returns.release(seat, former, released=released)
    if not released:
        return Done(f"La table attend de nouveau {former.name}")
    detail = "Ses personnages deviennent des prétirés."
    return Done(f"La table n’attend plus {former.name}", detail, f"{request.path}?attendre=1")
