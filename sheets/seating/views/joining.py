import re

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.draft import new_id
from rules.errors import Refusal
from sheets.accounts.forms import name_field
from sheets.accounts.models import User
from sheets.common.errors import error
from sheets.common.intents import intent_key, param, require_form
from sheets.journal import departures
from sheets.seating import guests, members, seat_links
from sheets.seating.views.account import open_session
from sheets.storage.locks import lock_table
from sheets.tables.models import Invitation, Membership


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


def _signed_in(request: HttpRequest) -> User | None:
    if isinstance(request.user, User):
        return request.user
    return None


def _expired(request: HttpRequest) -> HttpResponse:
    return error(request, 404, "Invitation expirée", "Demandez un nouveau lien à votre MJ.")


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.select_related("table").filter(token=token).first()
    if invitation is None:
        return _expired(request)
    table, user = invitation.table, _signed_in(request)
    if user and Membership.objects.filter(table=table, user=user).exists():
        return redirect(table)
    form = GuestForm(request.POST if request.method == "POST" and user is None else None)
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
                return _expired(request)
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


@login_not_required
def seat_link(request: HttpRequest, token: str) -> HttpResponse:
    link = seat_links.valid().filter(token=token).first()
    if link is None:
        return error(request, 404, "Ce lien a déjà servi", "Ou il a expiré. Demandez-en un au MJ.")
    table, guest, user = link.membership.table, link.membership.user, _signed_in(request)
    context = {"invited_to": table, "game": table.app.rules, "app": table.app, "guest": guest}
    if request.method != "POST":
        return render(request, "seating/join.html", context)
    # The warning names who is signed in, and a page drawn before that sign-in did not show it.
    if user and param(request, "remplacer") != user.pk:
        return render(request, "seating/join.html", context, status=422)
    open_session(request, seat_links.use(link))
    return redirect(table)
