"""Receiving an intent from the browser's queue, and acknowledging it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget

from rules.draft import new_id
from rules.errors import Refusal
from sheets.common.addresses import local_url
from sheets.common.htmx import FORM, htmx_of
from sheets.common.impasses import Impasse
from sheets.common.pages import from_script, redraw

ACK = "X-Tablee-Ack"
"""The queue drops an intent only on a reply that carries this header."""
_FIELD = re.compile(rb"[\w%.+*~-]+=")
"""How a form's body starts. JSON does not, even when it is sent under a form's content type."""


@dataclass(frozen=True)
class Done:
    """What to tell the author. With no sentence, the page is redrawn and nothing is said."""

    sentence: str = ""
    detail: str = ""
    undo: str = ""
    undo_label: str = "Annuler"
    go: str = ""


def param(request: HttpRequest, name: str) -> str:
    return request.POST.get(name) or request.GET.get(name, "")


def require_form(request: HttpRequest) -> None:
    """Django reads any other body as an empty form, and the action would run with its defaults."""
    if request.content_type == "multipart/form-data":
        # With no field, it holds its closing line and nothing else.
        boundary = (request.content_params or {}).get("boundary", "")
        empty = int(request.META.get("CONTENT_LENGTH") or 0) <= len(f"--{boundary}--\r\n")
        readable = bool(request.POST or request.FILES) or empty
    elif request.content_type == "application/x-www-form-urlencoded":
        readable = not request.body or _FIELD.match(request.body) is not None
    else:
        readable = not request.body
    if not readable:
        raise Refusal("Cette demande n’est pas un formulaire lisible : rien n’a été appliqué.")


def intent_key(request: HttpRequest) -> str:
    key = param(request, "_key") or new_id()
    if not re.fullmatch(r"[A-Za-z0-9_-]{8,64}", key):
        raise Refusal("La clé de cette action est mal formée. Rechargez la page.")
    return key


def intent(view: Callable[..., Done]) -> Callable[..., HttpResponse]:
    """Turn a view that returns `Done` or raises `Refusal` into a POST that the queue can send."""

    @require_POST
    @wraps(view)
    def reply(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            require_form(request)
            done = view(request, **kwargs)
        except Refusal as refusal:
            if isinstance(refusal, Impasse) and from_script(request):
                notice = render_to_string("components/impasse.html", {"impasse": refusal})
                return _acknowledge(request, notice, 422)
            return _refused(request, str(refusal))
        go = done.go or local_url(request, param(request, "_next"))
        if not from_script(request):
            if done.sentence:
                messages.success(request, done.sentence)
            return redirect(go or _back(request))
        toast = (
            render_to_string("components/toast.html#done", {"done": done}) if done.sentence else ""
        )
        return _acknowledge(request, toast, 200, go)

    return reply


def refusal_notice(message: str) -> str:
    return render_to_string("components/toast.html#refused", {"message": message})


def refusal_fragment(request: HttpRequest, message: str, status: int) -> HttpResponse:
    """A refusal in place of the fragment that was asked for, which stays as it is."""
    if htmx_of(request).target == FORM:
        problem = render_to_string("components/toast.html#problem", {"message": message})
        return reswap(retarget(HttpResponse(problem, status=status), "#ask-error"), "innerHTML")
    # The notice is out of band: it finds its own place.
    return reswap(HttpResponse(refusal_notice(message), status=status), "none")


def _refused(request: HttpRequest, message: str) -> HttpResponse:
    if from_script(request):
        return _acknowledge(request, refusal_notice(message), 422)
    messages.error(request, message)
    return redirect(_back(request))


def _back(request: HttpRequest) -> str:
    return local_url(request, request.headers.get("Referer")) or "/"


def _acknowledge(request: HttpRequest, toast: str, status: int, go: str = "") -> HttpResponse:
    try:
        page = None if go else redraw(request)
    except (Http404, PermissionDenied):
        page, go = None, "/"
    if page is not None and page.status_code == 302:
        go, page = page["Location"], None
    content = (page.content if page is not None else b"") + toast.encode()
    if go:
        # The queue reads this header, on a page of release 1 too, and visits without a full load.
        return HttpResponseClientRedirect(go, content=content, status=status, headers={ACK: "1"})
    return HttpResponse(content, status=status, headers={ACK: "1"})
