"""Addresses of this site: to link to, to return to, and to hand out."""

from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

LOOPBACK = ("localhost", "127.", "[::1]")


@lru_cache(maxsize=8192)
def address(route: str, *args: str) -> str:
    """`reverse`, kept: every redraw asks again for the same few dozen addresses."""
    return reverse(route, args=args)


def local_url(request: HttpRequest, url: str | None) -> str:
    """The address if it stays on this site, else nothing."""
    return url if url and url_has_allowed_host_and_scheme(url, {request.get_host()}) else ""


def public_url(request: HttpRequest, path: str) -> str:
    """An address for another device: a GM on `localhost` must not hand that out."""
    local = request.get_host().startswith(LOOPBACK)
    return (
        settings.LAN_URL + path if settings.LAN_URL and local else request.build_absolute_uri(path)
    )
