"""What the server does differently when htmx asks."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django_htmx.http import HttpResponseClientRedirect, HttpResponseLocation
from django_htmx.middleware import HtmxDetails

LIVE, DIALOG, FORM = "live", "dialog", "ask"
"""The ids that htmx targets to update a page, to open a dialog and to redraw its form."""
_ANY_BUILD = "any"
"""Sent as its build by a page that must not be unloaded, because its queue is only in memory."""


def htmx_of(request: HttpRequest) -> HtmxDetails:
    """`request.htmx`, typed. An error page may be drawn before `HtmxMiddleware` has set it."""
    details: HtmxDetails | None = getattr(request, "htmx", None)
    if details is None:
        return HtmxDetails(request)
    return details


class Navigation:
    """Tells htmx to leave the open page, where swapping the reply into it would be wrong."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        htmx = htmx_of(request)
        if not htmx or request.method != "GET":
            return self.get_response(request)
        if _leaves_another_build(request):
            # A full load brings the new scripts. The view has not run, so its messages wait.
            return HttpResponseClientRedirect(request.get_full_path())
        response = self.get_response(request)
        if htmx.target == LIVE and isinstance(response, HttpResponseRedirect):
            # The page has moved, as a sheet does when it goes back to creation.
            return HttpResponseLocation(response.url)
        return response


def _leaves_another_build(request: HttpRequest) -> bool:
    """A page names its build when it asks for another page. One of release 1 names none."""
    if request.path.startswith("//"):
        return False  # No page has such a path, and a browser would take it for another host.
    build = request.headers.get("X-Tablee-Build")
    if build is None:
        return htmx_of(request).boosted
    return build not in (str(settings.BUILD), _ANY_BUILD)
