"""Every route, as every role. A route that `tests/routes/` does not list fails the suite."""

import pkgutil
from importlib import import_module

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from sheets.journal.models import Entry
from tests import routes
from tests.support.party import Party, client_of, text_of
from tests.support.routes import ROLES

ROUTES = [
    route
    for module in pkgutil.iter_modules(routes.__path__)
    for route in import_module(f"tests.routes.{module.name}").ROUTES
]


def _names(patterns):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern.name
        elif pattern.namespace == "admin":
            yield "admin:index"  # One guard covers the whole admin site.
        else:
            yield from _names(pattern.url_patterns)


def test_every_route_is_listed():
    assert set(_names(get_resolver().url_patterns)) == {route.name for route in ROUTES}


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: f"{route.name}-{route.method}")
def test_only_the_allowed_roles_get_through(db, route):
    party = Party(route.game)
    url = reverse(route.name, args=route.args(party))
    data = route.data(party) if callable(route.data) else route.data
    users = dict(zip(ROLES, (party.player, party.gm, party.fellow, party.outsider), strict=False))
    entries, through = Entry.objects.count(), set()
    for role in ROLES:
        with transaction.atomic():
            client = client_of(users[role]) if role in users else Client()
            response = getattr(client, route.method)(url, data)
            to_sign_in = "?next=" in response.get("Location", "")
            if response.status_code < 400 and not to_sign_in:
                through.add(role)
            else:
                assert to_sign_in or response.status_code in (403, 404), (role, response)
                assert party.hero.name not in text_of(response)
            if role not in through or route.method == "get":
                assert Entry.objects.count() == entries
            transaction.set_rollback(True)
    assert through == route.allowed
