"""Addresses of this site: to link to, to return to, and to hand out."""

import re
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

LOOPBACK = ("localhost", "127.", "[::1]")
"""How the names of this computer start. So does `127.example.org`, hence the pattern."""
_LOOPBACK = re.compile(r"(localhost|127\.[\d.]+|\[::1\])(:\d+)?")


@lru_cache(maxsize=8192)
def address(route: str, *args: str) -> str:
    """`reverse`, kept: every redraw asks again for the same few dozen addresses."""
    return reverse(route, args=args)


def local_url(request: HttpRequest, url: str | None) -> str:
    """The address if it stays on this site, else nothing."""
    return url if url and url_has_allowed_host_and_scheme(url, {request.get_host()}) else ""


def public_url(request: HttpRequest, path: str) -> str:
    """An address for another device: a GM on `localhost` must not hand that out."""
    elsewhere = settings.LAN_URL or settings.SITE_URL
    if elsewhere and _is_local(request):
        return str(elsewhere + path)
    return request.build_absolute_uri(path)


def local_only(request: HttpRequest) -> bool:
    """Whether `public_url` has nothing better than an address of this computer for itself."""
    return _is_local(request) and not (settings.LAN_URL or settings.SITE_URL)


def _is_local(request: HttpRequest) -> bool:
    return _LOOPBACK.fullmatch(request.get_host()) is not None
