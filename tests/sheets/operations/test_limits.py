from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.urls import get_resolver

from sheets.accounts.models import User
from sheets.operations.limits import LIMITS
from sheets.operations.models import Tally
from sheets.tables.models import Invitation
from tests.support.party import PASSWORD, client_of, text_of

SIGN_UP = "/compte/inscription/"


def leave_room_for_one(name):
    assert Tally.objects.filter(key__startswith=name).update(count=LIMITS[name].requests - 1)


def test_the_limits_name_real_routes_and_cover_every_pdf():
    limited = {route for limit in LIMITS.values() for route in limit.routes}
    routes = {name: found[1] for name, found in get_resolver().reverse_dict.items()}
    pdfs = {
        name for name, pattern in routes.items() if isinstance(name, str) and r"\.pdf" in pattern
    }
    assert pdfs
    assert pdfs <= limited <= routes.keys()


@pytest.mark.parametrize(
    ("name", "method", "path"),
    [
        ("sign-in", "post", "/compte/connexion/"),
        ("sign-up", "post", SIGN_UP),
        ("reset", "post", "/compte/oubli/"),
        ("invitation", "get", "/rejoindre/perdu/"),
        ("invitation", "get", "/place/perdue/"),
        ("account", "post", "/compte/"),
        ("import", "post", "/importer/"),
        ("download", "get", "/jeux/orpheus/fiche-vierge.pdf"),
    ],
)
def test_a_limit_holds_then_lifts(party, name, method, path):
    request = getattr(client_of(party.player), method)
    usual = request(path).status_code
    leave_room_for_one(name)
    assert request(path).status_code == usual != 429
    refused = request(path)
    assert refused.status_code == 429
    assert f"Réessayez dans {LIMITS[name].minutes} minutes" in text_of(refused)
    assert 0 < int(refused["Retry-After"]) <= LIMITS[name].minutes * 60
    Tally.objects.update(ends=F("ends") - timedelta(minutes=LIMITS[name].minutes))
    assert request(path).status_code == usual


def test_a_club_of_thirty_behind_one_address_is_never_stopped(party):
    link = Invitation.objects.get(table=party.table).get_absolute_url()
    for number in range(30):
        client, name = Client(), f"Membre {number}"
        replies = [
            client.get(link),
            client.post(SIGN_UP, {"name": name, "password": "court"}),
            client.post(SIGN_UP, {"name": name, "password": PASSWORD}),
            client.post("/compte/connexion/", {"username": name, "password": "faute"}),
            client.post("/compte/connexion/", {"username": name, "password": PASSWORD}),
            client.get(link),
        ]
        assert [reply.status_code for reply in replies] == [200, 200, 302, 200, 302, 200]


def test_addresses_count_apart_but_for_one_subscriber_s_ipv6(db):
    def sign_up(address, name):
        data = {"name": name, "password": PASSWORD}
        return Client(REMOTE_ADDR=address).post(SIGN_UP, data).status_code

    assert sign_up("2001:db8::1", "Léa") == sign_up("::ffff:127.0.0.2", "Max") == 302
    Tally.objects.update(count=LIMITS["sign-up"].requests)
    assert sign_up("2001:db8::2", "Tom") == sign_up("127.0.0.2", "Tom") == 429
    assert not User.objects.filter(name="Tom").exists()
    assert sign_up("2001:db8:0:1::1", "Tom") == sign_up("::ffff:127.0.0.3", "Zoé") == 302


def test_one_player_s_imports_stop_neither_the_others_nor_reading(party, settings):
    player = client_of(party.player)
    player.post("/importer/")
    Tally.objects.update(count=LIMITS["import"].requests)
    assert player.post("/importer/").status_code == 429
    assert player.get("/importer/").status_code == 200
    assert client_of(party.fellow).post("/importer/").status_code != 429
    settings.RATE_FACTOR = 2
    assert player.post("/importer/").status_code != 429
