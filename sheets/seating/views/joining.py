import re

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.errors import Refusal
from sheets.accounts.forms import name_field
from sheets.accounts.models import User
from sheets.accounts.views import open_session
from sheets.common.errors import error
from sheets.seating import members, seat_links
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


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.select_related("table").filter(token=token).first()
    if invitation is None:
        return error(request, 404, "Invitation expirée", "Demandez un nouveau lien à votre MJ.")
    table = invitation.table
    user = request.user if isinstance(request.user, User) else None
    if user and Membership.objects.filter(table=table, user=user).exists():
        return redirect(table)
    form = GuestForm(request.POST if request.method == "POST" else None)
    context = {"invited_to": table, "game": table.app.rules, "app": table.app, "form": form}
    if request.method == "POST" and (user or form.is_valid()):
        try:
            with transaction.atomic():
                seated = user or User.objects.create_passwordless(
                    form.cleaned_data["name"], table.pk
                )
                members.join(seated, table)
        except Refusal as refusal:
            return render(request, "seating/join.html", context | {"error": refusal}, status=422)
        if user is None:
            open_session(request, seated)
        return redirect(table)
    return render(request, "seating/join.html", context)


@login_not_required
def seat_link(request: HttpRequest, token: str) -> HttpResponse:
    link = seat_links.valid().filter(token=token).first()
    if link is None:
        return error(request, 404, "Ce lien a déjà servi", "Ou il a expiré. Demandez-en un au MJ.")
    table = link.membership.table
    if request.method == "POST":
        open_session(request, seat_links.use(link))
        return redirect(table)
    context = {"invited_to": table, "game": table.app.rules, "app": table.app}
    return render(request, "seating/join.html", context | {"guest": link.membership.user})
