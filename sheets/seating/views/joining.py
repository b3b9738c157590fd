import re
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from rules.draft import new_id
from rules.errors import Refusal
from rules.text import one_line
from sheets.accounts.forms import name_field
from sheets.accounts.models import NAME_LENGTH, User
from sheets.common.errors import error
from sheets.common.intents import intent_key, param, require_form
from sheets.journal import departures
from sheets.play import ready_mades
from sheets.seating import guests, members, seat_links
from sheets.seating.cards import Card, cards_of, choice_context
from sheets.seating.views.account import open_session
from sheets.storage.locks import lock_table
from sheets.tables.models import Invitation, Membership, Table


class GuestForm(forms.Form):
    name = name_field(help_text="Le vôtre, pas celui de votre personnage.")


class LinkForm(forms.Form):
    lien = forms.CharField(
        label="Lien reçu de votre MJ",
        widget=forms.TextInput({"inputmode": "url", "autocomplete": "off", "autofocus": True}),
    )

    def clean_lien(self) -> str:
        """Only its path is followed, so it may stand within a message, or name another host."""
        found = re.search(r"/(rejoindre|place)/[A-Za-z0-9_-]{1,80}", self.cleaned_data["lien"])
        if found is None:
            raise forms.ValidationError(
                "Ce n’est pas un lien d’invitation : il devrait contenir « /rejoindre/ »."
            )
        return f"{found[0]}/"


@login_not_required
def paste_link(request: HttpRequest) -> HttpResponse:
    """An app on the home screen has no address bar."""
    form = LinkForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(form.cleaned_data["lien"])
    return render(request, "seating/paste.html", {"form": form}, status=422 if form.errors else 200)


def signed_in(request: HttpRequest) -> User | None:
    if isinstance(request.user, User):
        return request.user
    return None


def expired(request: HttpRequest) -> HttpResponse:
    return error(request, 404, "Invitation expirée", "Demandez un nouveau lien à votre MJ.")


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.select_related("table").filter(token=token).first()
    if invitation is None:
        return expired(request)
    table, user = invitation.table, signed_in(request)
    if user and Membership.objects.filter(table=table, user=user).exists():
        return _already_seated(user, table)
    if request.method != "POST" and not param(request, "sans"):
        cards = cards_of(table, portraits=f"{request.path}fiches/")
        if any(card.is_free or card.player for card in cards):
            return _choose(request, invitation, cards)
    posted = request.POST if request.method == "POST" and user is None else None
    form = GuestForm(posted, initial={"name": one_line(param(request, "prenom"))})
    context = {"invited_to": table, "game": table.app.rules, "app": table.app, "form": form}
    context["key"] = new_id()
    if user:
        context["namesake"] = guests.namesake(table, user.name, but=user)
    if request.method != "POST" or not (user or form.is_valid()):
        return render(request, "seating/join.html", context)
    try:
        require_form(request)
        with transaction.atomic():
            # The table may have closed, or the invitation been revoked, since it was read.
            lock_table(table.pk)
            if not Invitation.objects.filter(token=token).exists():
                return expired(request)
            seated = user or guests.admit(
                table,
                form.cleaned_data["name"],
                intent_key(request),
                homonym=param(request, "homonyme"),
            )
            departures.check_invitation(seated, invitation)
            lost = members.join(seated, table)
    except guests.NameTaken as taken:
        context["namesake"] = taken.namesake
        return render(request, "seating/join.html", context, status=422)
    except Refusal as refusal:
        return render(request, "seating/join.html", context | {"error": refusal}, status=422)
    if user is None:
        open_session(request, seated)
    if lost:
        messages.error(request, " ".join(lost))
    return redirect(table)


def _already_seated(user: User, table: Table) -> HttpResponse:
    plays = table.characters.filter(owner=user).exists()
    is_gm = Membership.objects.filter(table=table, user=user, is_gm=True).exists()
    if not plays and not is_gm and ready_mades.free(table).exists():
        return redirect("ready-mades", table.pk)
    return redirect(table)


def _choose(request: HttpRequest, invitation: Invitation, cards: list[Card]) -> HttpResponse:
    """The address of someone who was too late names what they missed, and the name they typed."""
    table, user = invitation.table, signed_in(request)
    gms = User.objects.filter(memberships__table=table, memberships__is_gm=True)
    missed = [card for card in cards if card.id == param(request, "pris") and card.player]
    typed = one_line(param(request, "prenom"))[:NAME_LENGTH]
    context = choice_context(cards) | {
        "invited_to": table,
        "game": table.app.rules,
        "token": invitation.token,
        "hosts": [gm.name for gm in gms.order_by("memberships__joined")],
        "missed": next(iter(missed), None),
        "typed": typed,
        "keep": f"?{urlencode({'prenom': typed})}" if typed else "",
        "needs_name": needs_name(user, table),
        "stream": reverse("invitation-stream", args=[invitation.token]),
    }
    response = render(request, "convention/choose.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


def needs_name(user: User | None, table: Table) -> bool:
    """A guest of another table, such as the previous slot's, sits here as a new guest."""
    return user is None or (user.is_guest and user.guest_of != table.pk)


@login_not_required
def seat_link(request: HttpRequest, token: str) -> HttpResponse:
    link = seat_links.valid().filter(token=token).first()
    if link is None:
        return error(request, 404, "Ce lien a déjà servi", "Ou il a expiré. Demandez-en un au MJ.")
    table, guest, user = link.membership.table, link.membership.user, signed_in(request)
    context = {"invited_to": table, "game": table.app.rules, "app": table.app, "guest": guest}
    if request.method != "POST":
        return render(request, "seating/join.html", context)
    # The warning names who is signed in, and a page drawn before that sign-in did not show it.
    if user and param(request, "remplacer") != user.pk:
        return render(request, "seating/join.html", context, status=422)
    open_session(request, seat_links.use(link, user))
    return redirect(table)
