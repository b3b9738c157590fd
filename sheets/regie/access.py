"""The link that `serve` prints is the only way in. Neither an account nor an address counts."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from sheets.common.errors import error

View = Callable[[HttpRequest], HttpResponse]
_KEY = "cle"
"""In the query, which Django's error log leaves out, unlike the path."""
_KEPT = 365 * 24 * 3600  # Closing the browser must not lock the GM out. The run's end does.


def link() -> str:
    return f"{reverse('regie')}?{_KEY}={settings.REGIE_SECRET}"


def guarded(view: View) -> View:
    @login_not_required
    @wraps(view)
    def check(request: HttpRequest) -> HttpResponse:
        if settings.REGIE_SECRET:
            if constant_time_compare(request.GET.get(_KEY, ""), settings.REGIE_SECRET):
                return _let_in(request)
            if constant_time_compare(request.COOKIES.get(_cookie(request), ""), _pass()):
                return view(request)
        text = (
            "Ouvrez le lien que Tablée affiche dans sa fenêtre, après « Régie : ». "
            "Il change à chaque démarrage."
        )
        return error(request, 403, "La régie est réservée à qui a lancé Tablée", text)

    return check


def _let_in(request: HttpRequest) -> HttpResponse:
    """The secret leaves the address bar before any page is drawn."""
    response = redirect("regie")
    response["Referrer-Policy"] = "no-referrer"
    response.set_cookie(
        _cookie(request),
        _pass(),
        max_age=_KEPT,
        path=reverse("regie"),
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    # This one opens nothing: it puts « La régie » in the menu of this browser's other pages.
    response.set_cookie("regie", "1", max_age=_KEPT, secure=request.is_secure(), samesite="Lax")
    return response


def _cookie(request: HttpRequest) -> str:
    """Browsers share cookies between the ports of one host."""
    return f"regie_{request.get_port()}"


def _pass() -> str:
    return salted_hmac("regie", "", settings.REGIE_SECRET, algorithm="sha256").hexdigest()
