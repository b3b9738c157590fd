"""Sign-in links for the demo's GM and first player. They last for one run of the server."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from sheets.demo.seeding import GM, PLAYERS, demo_user
from sheets.seating.views.account import open_session

_NAMES = {"mj": GM, "joueur": PLAYERS[0]}


def _token(role: str) -> str:
    return salted_hmac("demo", role, settings.DEMO_SECRET, algorithm="sha256").hexdigest()[:32]


def link(role: str) -> str:
    return reverse("demo", args=[_token(role)])


@login_not_required
def enter(request: HttpRequest, token: str) -> HttpResponse:
    for role, name in _NAMES.items():
        if settings.DEMO_SECRET and constant_time_compare(token, _token(role)):
            open_session(request, demo_user(name))
            return redirect("home")
    raise Http404
