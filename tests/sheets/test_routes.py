"""Every route, as every role. A route that `tests/routes/` does not list fails the suite."""

import inspect
import pkgutil
from importlib import import_module

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from sheets.common.intents import require_form
from sheets.journal.models import Entry
from sheets.live.bodies import FILE_ROUTES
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


def _patterns(patterns):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from _patterns(pattern.url_patterns)
        else:
            yield pattern


def _reads_files(function, seen=()):
    """Itself, or through the site's functions that it calls by their bare name."""
    function = inspect.unwrap(function) if callable(function) else None
    if function in seen or not inspect.isfunction(function):
        return False
    names = function.__code__.co_names
    if not function.__module__.startswith("sheets.") or function is require_form:
        return False
    called = (function.__globals__.get(name) for name in names)
    return bool({"FILES", "uploaded"} & set(names)) or any(
        _reads_files(one, (*seen, function)) for one in called
    )


def test_a_route_that_takes_a_file_is_allowed_a_large_body():
    patterns = _patterns(get_resolver().url_patterns)
    assert {one.name for one in patterns if _reads_files(one.callback)} == set(FILE_ROUTES)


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
