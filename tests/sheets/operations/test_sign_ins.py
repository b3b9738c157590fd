"""Staying signed in, beside other instances, and being told why a sign-in fails."""

import re
import smtplib
import threading
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from sheets.accounts.models import User
from tests.support.party import PASSWORD, client_of, send, text_of

pytestmark = pytest.mark.sqlite
SIGN_IN = "/compte/connexion/"


@pytest.fixture
def lea(db):
    return User.objects.create_user("Léa", PASSWORD, email="lea@mail.test")


def browser(port, cookies=None):
    """Those that are given the same cookies are one browser, on several ports of a host."""
    client = Client(enforce_csrf_checks=True, headers={"Host": f"club.test:{port}"})
    if cookies is not None:
        client.cookies = cookies
    return client


def token_of(client, path):
    return re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(path).text)[1]


def sign_in(client, name):
    form = {"username": name, "password": PASSWORD}
    return client.post(SIGN_IN, form | {"csrfmiddlewaretoken": token_of(client, SIGN_IN)})


def sign_out(client):
    client.post("/compte/deconnexion/", {"csrfmiddlewaretoken": token_of(client, "/compte/")})


def who(client):
    return re.search(r'data-user="(\w*)"', client.get("/").text)[1]


def test_a_visit_renews_a_sign_in_once_a_day_and_a_tap_never_does(party):
    phone, hero = client_of(party.player), party.hero.get_absolute_url()
    phone.get(hero)
    soon = timezone.now() + timedelta(days=2)
    Session.objects.update(expire_date=soon)
    send(phone, f"{hero}actions/vitalite/", de=-1)
    phone.get(f"/direct{hero}")
    assert Session.objects.get().expire_date == soon

    renewed = [one for name, one in phone.get(hero).cookies.items() if "sessionid_" in name]
    assert [(one["max-age"], one["httponly"]) for one in renewed] == [(365 * 24 * 3600, True)]
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=364)
    with CaptureQueriesContext(connection) as queries:
        assert "sessionid" not in phone.get(hero).cookies
    assert not [one for one in queries if one["sql"].startswith("UPDATE")]


def test_another_instance_touches_neither_sign_in_nor_forms_nor_messages(lea, settings):
    first, key = browser(8000), settings.SECRET_KEY
    sign_in(first, "Léa")
    form = {"name": "Léa", "current": PASSWORD, "csrfmiddlewaretoken": token_of(first, "/compte/")}
    first.post("/compte/", form)
    (mine,) = Session.objects.all()
    Session.objects.all().delete()  # The other has its own database.

    settings.SECRET_KEY = "that-of-another-instance"
    other, noe = browser(8000, first.cookies), User.objects.create_user("Noé", PASSWORD)
    assert who(other) == ""
    sign_in(other, "Noé")
    assert who(other) == noe.pk
    sign_out(other)
    assert who(other) == ""

    settings.SECRET_KEY = key
    mine.save()
    assert "Votre compte est à jour" in first.get("/").text
    assert first.post("/compte/", form).url == "/"


def test_a_copy_on_another_port_starts_signed_in_then_lives_apart(lea):
    original = browser(8000)
    sign_in(original, "Léa")
    del original.cookies["sessionid"]
    backed_up, copy = Session.objects.get(), browser(8001, original.cookies)
    assert who(copy) == lea.pk
    sign_out(copy)
    assert who(copy) == ""
    backed_up.save()  # The original's database still has it.
    assert who(original) == lea.pk


def test_release_1_s_cookies_and_open_pages_go_on(party):
    phone, hero = browser(8000, client_of(party.player).cookies), party.hero.get_absolute_url()
    phone.cookies["csrftoken"] = "a" * 32

    def tap(token):
        headers = {"X-Tablee-User": party.player.pk, "X-CSRFToken": token}
        return phone.post(f"{hero}actions/vitalite/", {"de": -1}, headers=headers).status_code

    assert tap("a" * 32) == 200
    assert phone.get(hero).cookies["csrftoken"].value == "a" * 32
    assert who(phone) == party.player.pk
    # An instance that still runs release 1 replaces both.
    phone.cookies["csrftoken"], phone.cookies["sessionid"] = "b" * 32, "c" * 32
    assert [tap(letter * 32) for letter in "abz"] == [200, 200, 401]
    assert who(phone) == party.player.pk
    assert [phone.cookies[name].value[0] for name in ("csrftoken", "sessionid")] == ["b", "c"]


def test_signing_out_leaves_no_other_cookie_to_sign_in_with(lea):
    phone = browser(8000)
    sign_in(phone, "Léa")
    phone.cookies["sessionid"] = client_of(lea).cookies["sessionid"].value
    sign_out(phone)
    assert who(phone) == ""


def test_a_suspension_needs_the_password_and_a_lockout_ends_on_time(client, lea):
    def attempt(password):
        return text_of(client.post(SIGN_IN, {"username": "léa", "password": password}))

    User.objects.update(is_active=False)
    assert "Ce compte est suspendu" in attempt(PASSWORD)
    assert not any("suspendu" in attempt("perdu") for _ in range(9))
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=14))
    for page in (attempt(PASSWORD), attempt("perdu")):
        assert "Trop d’essais" in page
        assert "suspendu" not in page
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=2))
    User.objects.update(is_active=True)
    attempt(PASSWORD)
    assert who(client) == lea.pk


def test_a_suspended_guest_is_told_so_and_finds_their_seat_afterwards(db):
    guest = User.objects.create_passwordless("Inès", "une-table")
    phone = client_of(guest)
    User.objects.update(is_active=False)
    for path in ("/", "/compte/"):
        assert "Inès</b> est suspendu" in text_of(phone.get(path, follow=True))
    User.objects.update(is_active=True)
    assert who(phone) == guest.pk


def test_the_page_answers_before_the_mail_server_fails(client, lea, settings, monkeypatch, caplog):
    settings.EMAIL_BACKEND = "sheets.operations.mail.InBackground"
    settings.EMAIL_HOST, answered = "127.0.0.1", threading.Event()

    def connect(*arguments, **options):
        raise ValueError("late" if answered.wait(20) else "early")

    monkeypatch.setattr(smtplib, "SMTP", connect)
    replies = [client.post("/compte/oubli/", {"who": name}) for name in ("Léa", "Personne")]
    assert [one.url for one in replies] == ["/compte/oubli/?suite=1"] * 2
    (sender,) = [one for one in threading.enumerate() if one.name == "mail"]
    answered.set()
    sender.join()
    assert "could not be mailed: late" in caplog.text
