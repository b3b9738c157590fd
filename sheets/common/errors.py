"""Error pages. For the page's script they are short notices that acknowledge its intent."""

import sys

from django.contrib.auth.models import AnonymousUser
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from sheets.common import disk
from sheets.common.addresses import local_url
from sheets.common.htmx import htmx_of
from sheets.common.intents import ACK, refusal_fragment
from sheets.common.pages import frame, wants_fragment


class Unseated(Http404):
    """A table's page, asked for by someone who sat there lately. Its text says what comes next."""


def error(request: HttpRequest, status: int, title: str, text: str, back: str = "") -> HttpResponse:
    if wants_fragment(request):
        response = refusal_fragment(request, f"{title}. {text}", status)
        response[ACK] = "1"
        return response
    context = {"title": title, "text": text, "back": back}
    if status in (403, 404, 429) and hasattr(request, "user"):
        return render(request, "errors/error.html", context, status=status)
    # Without the request, since the database may be what failed.
    bare = frame(request) | {"user": AnonymousUser(), "bare": True}
    return HttpResponse(render_to_string("errors/error.html", context | bare), status=status)


def error_in_place(request: HttpRequest, status: int, title: str, text: str) -> HttpResponse:
    """The page from which htmx asked stays on screen, with all that was typed in it."""
    if htmx_of(request) and not wants_fragment(request):
        return refusal_fragment(request, f"{title}. {text}", status)
    return error(request, status, title, text)


def disk_full(request: HttpRequest) -> HttpResponse:
    text = "Rien ne s’enregistre plus. Prévenez la personne qui le gère, puis réessayez."
    response = error_in_place(request, 507, "Le disque du serveur est plein", text)
    if request.method == "POST":
        del response[ACK]  # The intent stays in the queue.
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = "Son contenu est trop long, ou l’adresse de ce serveur n’est pas celle qu’il attend."
    return error(request, 400, "Demande illisible", text)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error(
        request, 403, "Ce n’est pas permis", str(exception) or "Seul le MJ peut faire cela."
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, Unseated):
        return error(request, 404, "Rien ici", f"Vous n’êtes plus à cette table. {exception}")
    return error(request, 404, "Rien ici", "Cette page n’existe pas, ou vous n’y avez plus accès.")


def server_error(request: HttpRequest) -> HttpResponse:
    if disk.is_full(sys.exception()):
        return disk_full(request)
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        response = error(request, 503, "La base de données ne répond pas", "Réessayez bientôt.")
        del response[ACK]  # The intent stays in the queue.
        return response
    return error(request, 500, "Le serveur a trébuché", "Vérifiez la fiche, puis réessayez.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if wants_fragment(request):
        return HttpResponse(status=401)
    # Reloading this page would only send the same form again.
    back = local_url(request, request.headers.get("Referer")) or ""
    return error(request, 403, "Ce formulaire a expiré", "Rouvrez-le, puis recommencez.", back)
