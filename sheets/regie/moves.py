"""When the laptop's address changes. A phone keeps its sign-in under the old one, out of reach."""

import logging

from django.db import DatabaseError, transaction
from django.db.models import F, QuerySet
from django.urls import reverse

from config import hosts
from config.runs import Addresses
from sheets.journal import replies
from sheets.seating.seat_links import MOVED
from sheets.tables.models import Table

_log = logging.getLogger(__name__)


def note(url: str) -> None:
    """Phones are given this address from now on. If it is a new one, the GMs of guests are told."""
    addresses = Addresses.read()
    last = addresses.phones
    addresses.open_at(url)
    addresses.write()
    if last in ("", url):
        return
    try:
        _tell_gms(addresses)
    except DatabaseError as error:  # A full disk must not shut the phones out.
        _log.warning("The GMs could not be told of the new address: %s", error)


@transaction.atomic
def _tell_gms(addresses: Addresses) -> None:
    for table in tables_with_guests():
        gms = list(table.memberships.filter(is_gm=True).values_list("user", flat=True))
        if unseats_guests(addresses):
            text = f"C’est maintenant {addresses.phones}. Rendez leur place à vos invités."
            page = reverse("reseat", args=[table.pk])
            replies.notify(table, gms, MOVED, "asked", "L’adresse de Tablée a changé", text, page)
        elif addresses.former == addresses.phones:
            replies.retract(table, gms, MOVED)


def unseats_guests(addresses: Addresses) -> bool:
    """A browser keeps its cookies when only the port changes."""
    return addresses.has_moved and hosts.of(addresses.former) != hosts.of(addresses.phones)


def tables_with_guests() -> QuerySet[Table]:
    return Table.objects.filter(memberships__user__guest_of=F("pk")).distinct().order_by("name")


def warning() -> str:
    addresses = Addresses.read()
    if not (addresses.open and addresses.has_moved):
        return ""
    return f"L’adresse a changé : la dernière fois, c’était {addresses.former.removeprefix('http://')}."
