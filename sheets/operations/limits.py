"""Rate limits, by route name. They leave room for a whole club evening behind one address."""

import math
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from django.conf import settings
from django.db import OperationalError
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from rules.text import count
from sheets.common import disk
from sheets.common.errors import error
from sheets.operations.models import Tally


@dataclass(frozen=True)
class Limit:
    routes: tuple[str, ...]
    requests: int
    minutes: int
    what: str
    posts_only: bool = False
    per_account: bool = False
    """Otherwise, and for someone who is not signed in, per address."""


_DOWNLOADS = (
    "character-pdf",
    "record-pdf",
    "blank-pdf",
    "character-blank-pdf",
    "table-blank-pdf",
    "booklet",
    "table-archive",
    "account-archive",
)
LIMITS = {
    "sign-in": Limit(("sign-in",), 150, 10, "de connexions", posts_only=True),
    "sign-up": Limit(("sign-up",), 100, 60, "d’inscriptions", posts_only=True),
    "reset": Limit(("forgotten-password",), 20, 60, "de demandes", posts_only=True),
    "invitation": Limit(("join", "seat-link"), 300, 10, "d’invitations ouvertes"),
    "account": Limit(
        ("account", "delete-account"), 30, 10, "d’essais", posts_only=True, per_account=True
    ),
    "import": Limit(
        ("import", "import-content", "portrait", "npc-portrait"),
        120,
        10,
        "de fichiers envoyés",
        posts_only=True,
        per_account=True,
    ),
    "discord": Limit(
        ("discord-connect", "discord-test"), 30, 10, "d’essais", posts_only=True, per_account=True
    ),
    "replay": Limit(
        ("replay-table",), 30, 60, "de tables rejouées", posts_only=True, per_account=True
    ),
    "download": Limit(_DOWNLOADS, 120, 10, "de téléchargements", per_account=True),
}
_BY_ROUTE = {route: name for name, limit in LIMITS.items() for route in limit.routes}


class RateLimits(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        assert request.resolver_match is not None
        if (name := _BY_ROUTE.get(request.resolver_match.view_name)) is None:
            return None
        limit = LIMITS[name]
        if limit.posts_only and request.method != "POST":
            return None
        account = request.user.pk if limit.per_account else None
        try:
            seconds = _wait(f"{name} {account or _address(request)}", limit)
        except OperationalError as failure:
            if request.method == "POST" or not disk.is_full(failure):
                raise
            return None  # It cannot be counted, but this is when people need their exports.
        if not seconds:
            return None
        delay = count(math.ceil(seconds / 60), "minute")
        text = f"Trop {limit.what} en peu de temps. Réessayez dans {delay}."
        response = error(request, 429, "Un peu de patience", text)
        response["Retry-After"] = seconds
        return response


def _address(request: HttpRequest) -> str:
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        # One subscriber has a whole /64 to pick addresses from.
        return str(address.ipv4_mapped or ip_network((address.packed, 64), strict=False))
    return str(address)


def _wait(key: str, limit: Limit) -> int:
    """Counts one request. Returns 0, or the seconds until there is room for it."""
    now, allowed = timezone.now(), limit.requests * settings.RATE_FACTOR
    room = Tally.objects.filter(key=key, ends__gt=now, count__lt=allowed)
    if room.update(count=F("count") + 1):
        return 0
    Tally.objects.filter(ends__lte=now).delete()
    ends = now + timedelta(minutes=limit.minutes)
    tally, _ = Tally.objects.get_or_create(key=key, defaults={"ends": ends})
    if room.update(count=F("count") + 1):
        return 0
    return max(1, math.ceil((tally.ends - now).total_seconds()))
