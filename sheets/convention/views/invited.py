"""What an invitation opens besides a seat: taking a ready-made character, and the live cards."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET

from rules.draft import new_id
from rules.errors import Refusal
from rules.text import one_line
from sheets.access.seats import load_table
from sheets.accounts.forms import name_field
from sheets.accounts.models import NAME_LENGTH, User
from sheets.characters.models import Character
from sheets.common.intents import intent_key, param, require_form
from sheets.convention import taking
from sheets.journal import departures
from sheets.live.streams import TOPICS_HEADER
from sheets.seating import guests, members
from sheets.seating.cards import cards_of
from sheets.seating.views.account import open_session
from sheets.seating.views.joining import expired, needs_name, signed_in
from sheets.storage.locks import lock_table
from sheets.tables.models import Invitation


class FirstNameForm(forms.Form):
    name = name_field("Votre prénom", "Le vôtre, pas celui du personnage.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs |= {"autofocus": True, "autocomplete": "given-name"}


@login_not_required
def take(request: HttpRequest, token: str, character: str) -> HttpResponse:
    """Not a live page: an update in flight would bring back the cookies of before the sign-in."""
    invitation = Invitation.objects.select_related("table").filter(token=token).first()
    if invitation is None:
        return expired(request)
    user = signed_in(request)
    if needs_name(user, invitation.table):
        user = None
    typed = one_line(param(request, "name") or param(request, "prenom"))[:NAME_LENGTH]
    form = FirstNameForm(initial={"name": typed})
    if request.method == "POST" and user is None:
        form = FirstNameForm(request.POST)
    context: dict[str, Any] = {"form": form, "needs_name": user is None, "typed": typed}
    if request.method != "POST":
        return _ask(request, invitation, character, context, 200)
    if user is None and not (form.is_valid() and _agrees_to_leave(request)):
        return _ask(request, invitation, character, context, 422)
    try:
        require_form(request)
        taken, lost = _sit_down(request, invitation, character, user, typed)
    except taking.TooLate:
        return _back_to_cards(invitation, character, typed)
    except guests.NameTaken as refusal:
        return _ask(request, invitation, character, context | {"namesake": refusal.namesake}, 422)
    except Refusal as refusal:
        return _ask(request, invitation, character, context | {"error": refusal}, 422)
    if user is None:
        assert taken.owner is not None
        open_session(request, taken.owner)
    if lost:
        messages.error(request, " ".join(lost))
    return redirect(taken)


def _agrees_to_leave(request: HttpRequest) -> bool:
    """The guest of another table loses that seat, which only a page drawn for them has said."""
    former = signed_in(request)
    return former is None or param(request, "remplacer") == former.pk


@transaction.atomic
def _sit_down(
    request: HttpRequest, invitation: Invitation, character: str, user: User | None, name: str
) -> tuple[Character, list[str]]:
    """All or nothing, so that whoever comes second leaves no guest behind."""
    table = lock_table(invitation.table_id)
    if table is None or not Invitation.objects.filter(pk=invitation.pk).exists():
        raise taking.TooLate("Cette invitation a expiré.")
    if user is None:
        user = guests.admit(table, name, intent_key(request), homonym=param(request, "homonyme"))
    departures.check_invitation(user, invitation)
    lost = members.join(user, table)
    return taking.take(load_table(user, table.pk), character), lost


def _ask(
    request: HttpRequest, invitation: Invitation, id: str, context: dict[str, Any], status: int
) -> HttpResponse:
    table = invitation.table
    cards = cards_of(table, portraits=f"{invitation.get_absolute_url()}fiches/")
    card = next((one for one in cards if one.id == id), None)
    if card and card.player and card.player == signed_in(request):
        return redirect("character", id)
    if card is None or not card.is_free:
        return _back_to_cards(invitation, id, context["typed"])
    context |= {"invited_to": table, "game": table.app.rules, "token": invitation.token}
    context |= {"card": card, "key": new_id()}
    return render(request, "convention/name.html", context, status=status)


def _back_to_cards(invitation: Invitation, missed: str, typed: str) -> HttpResponse:
    query = {"pris": missed}
    if typed:
        query["prenom"] = typed
    return redirect(reverse("join", args=[invitation.token], query=query))


@login_not_required
@require_GET
def stream(request: HttpRequest, token: str) -> HttpResponse:
    """It hears what any player would, which its holder may become at will."""
    invitation = get_object_or_404(Invitation, token=token)
    return HttpResponse(headers={TOPICS_HEADER: f"{invitation.table_id}:all"})
