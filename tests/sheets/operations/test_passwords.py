import io
import re
from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core.management import call_command
from django.test import Client

from rules.errors import Refusal
from sheets.accounts.models import User
from sheets.operations import passwords
from tests.support.party import PASSWORD, client_of, text_of

FORGOTTEN, NEW = "/compte/oubli/", "quatre-bougies"


@pytest.fixture
def lea(db, settings):
    settings.SITE_URL, settings.EMAIL_HOST = "https://tablee.test", "mail.test"
    return User.objects.create_user("Léa", PASSWORD, email="lea@mail.test")


def path_in(text):
    return re.search(r"https://tablee\.test(/\S+)", text)[1]


def choose(client, path, password=NEW):
    return client.post(client.get(path).get("Location", path), {"password": password})


def sign_in(password):
    return Client().post("/compte/connexion/", {"username": "Léa", "password": password})


@pytest.mark.parametrize("who", ["léa", "LEA@mail.test"])
def test_a_mailed_link_works_once_and_closes_other_sessions(client, lea, mailoutbox, who):
    elsewhere = client_of(lea)
    client.post(FORGOTTEN, {"who": who}, headers={"Host": "other.test"})
    (mail,) = mailoutbox
    assert mail.to == ["lea@mail.test"]
    assert "trop court" in text_of(choose(client, path_in(mail.body), "abc"))
    assert choose(client, path_in(mail.body))["Location"] == "/"
    assert (client.get("/compte/").status_code, elsewhere.get("/compte/").status_code) == (200, 302)
    assert "ne sert plus" in text_of(choose(Client(), path_in(mail.body), "cinq-chandelles"))
    assert (sign_in(PASSWORD).status_code, sign_in(NEW).status_code) == (200, 302)


def test_the_reply_does_not_tell_who_has_an_account(client, lea, mailoutbox, monkeypatch):
    def fail(*args):
        raise ConnectionRefusedError

    User.objects.create_user("Max", PASSWORD)
    replies = {client.post(FORGOTTEN, {"who": who})["Location"] for who in ("Max", "Personne")}
    assert not mailoutbox
    monkeypatch.setattr(passwords, "send_mail", fail)
    assert replies == {client.post(FORGOTTEN, {"who": "Léa"})["Location"]}


def test_without_mail_the_page_points_to_the_operator(client, lea, settings, mailoutbox):
    settings.EMAIL_HOST = ""
    assert "n’envoie pas de courrier" in text_of(client.post(FORGOTTEN, {"who": "Léa"}))
    assert not mailoutbox


def test_the_operator_s_link_also_lifts_a_lockout(client, lea):
    assert [sign_in("faute").status_code for _ in range(10)][-1] == 429
    call_command("reset_password", "LÉA", stdout=(output := io.StringIO()))
    choose(client, path_in(output.getvalue()))
    assert sign_in(NEW).status_code == 302


def test_the_command_names_the_nearest_account_and_knows_no_guest(lea):
    guest = User.objects.create_passwordless("Lia", guest_of="table")
    for name in ("Lia", guest.username):
        with pytest.raises(Refusal, match="Le plus proche : « Léa »"):
            call_command("reset_password", name)


def test_a_link_dies_after_a_day_or_with_its_account(client, lea, monkeypatch):
    path = passwords.reset_path(lea)
    with monkeypatch.context() as patch:
        patch.setattr(default_token_generator, "_now", lambda: datetime.now() + timedelta(hours=25))
        assert "ne sert plus" in text_of(client.get(path))
    assert client.get(path).status_code == 302
    User.objects.update(is_active=False)
    assert "ne sert plus" in text_of(client.get(path))
