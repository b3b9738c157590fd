"""Live pages: drawn whole for a visit, and as one fragment for an update or after an intent."""

from collections.abc import Callable
from copy import copy
from functools import lru_cache
from typing import Any, TypeVar
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_safe

from sheets.common.games import packages, shelf
from sheets.common.htmx import DIALOG, FORM, LIVE, htmx_of

View = TypeVar("View", bound=Callable[..., HttpResponse])
_LIVE: set[Callable[..., Any]] = set()


def live_page(view: View) -> View:
    """Mark a GET view, as its outermost decorator, as one that an intent's reply may redraw."""
    _LIVE.add(safe := require_safe(view))
    return safe


def from_script(request: HttpRequest) -> bool:
    """Whether the request names the user it speaks for, and so cannot follow a sign-in."""
    return "HTTP_X_TABLEE_USER" in request.META


def wants_fragment(request: HttpRequest) -> bool:
    """htmx says so by its target. The queue and a page of release 1 ask without htmx."""
    return from_script(request) or htmx_of(request).target in (LIVE, DIALOG, FORM)


def frame(request: HttpRequest) -> dict[str, Any]:
    name = "frame/fragment.html" if wants_fragment(request) else "frame/page.html"
    return {
        "frame": name,
        "games": SimpleLazyObject(shelf),
        "game_ids": list(packages()),
        "build": settings.BUILD,
    }


@lru_cache(maxsize=2048)
def _live_view(path: str) -> ResolverMatch | None:
    try:
        match = resolve(path)
    except Resolver404:
        return None
    return match if match.func in _LIVE else None


def is_update(request: HttpRequest) -> bool:
    """Whether a live page is fetching itself, after somebody else's change.

    It is also asked before any middleware has run, of a request that has only its headers.
    """
    if request.method != "GET" or not wants_fragment(request):
        return False
    return _live_view(request.path[:200]) is not None


def redraw(request: HttpRequest) -> HttpResponse | None:
    """The page from which an intent came, through that page's own authorised view."""
    address = urlsplit(request.headers.get("X-Tablee-Page", ""))
    if (match := _live_view(address.path[:200])) is None:
        return None
    inner = copy(request)
    inner.method, inner.path, inner.resolver_match = "GET", address.path, match
    inner.GET = QueryDict(address.query)
    inner.META = request.META | {"QUERY_STRING": address.query}
    response: HttpResponse = match.func(inner, *match.args, **match.kwargs)
    return response
