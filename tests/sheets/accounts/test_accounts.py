import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core import serializers
from django.test import Client
from django.utils import timezone

from sheets.accounts import backends
from sheets.accounts.models import User
from sheets.characters.models import Character
from sheets.common.games import installed
from sheets.tables.models import Membership, Table
from tests.support.party import PASSWORD, Party, client_of, make_user, send, text_of


def sign_up(client, name="Éloïse", password=PASSWORD):
    return client.post("/compte/inscription/", {"name": name, "password": password}, follow=True)


def delete(user, password=PASSWORD):
    return client_of(user).post("/compte/supprimer/", {"current": password, "sure": "on"})


def test_a_name_and_a_password_are_enough(db, client):
    assert "Mes personnages" in text_of(sign_up(client))


def test_a_name_is_the_same_whatever_its_case_or_composition(db, client):
    sign_up(client)
    assert "déjà pris" in text_of(sign_up(Client(), "e\u0301loïse"))
    data = {"username": " ÉLOÏSE ", "password": PASSWORD}
    assert "Mes personnages" in text_of(Client().post("/compte/connexion/", data, follow=True))


def test_a_short_password_is_refused_in_french(db, client):
    assert "trop court" in text_of(sign_up(client, password="abc"))
    assert not User.objects.exists()


def test_sign_up_never_leads_to_another_site(db, client):
    data = {"name": "Zoé", "password": PASSWORD, "next": "https://example.org/"}
    assert client.post("/compte/inscription/", data)["Location"] == "/"


def test_changing_a_password_needs_the_present_one(party):
    data = {"name": "Léa", "password": "quatre-chandelles", "current": "faux"}
    assert "pas votre mot de passe" in text_of(client_of(party.player).post("/compte/", data))
    assert User.objects.get(pk=party.player.pk).check_password(PASSWORD)


def test_deletion_needs_the_password(party):
    delete(party.player, "faux")
    assert User.objects.filter(pk=party.player.pk).exists()


@pytest.mark.parametrize("game", installed())
def test_deletion_leaves_no_trace_of_the_name_or_the_notes(db, game):
    party = Party(game)
    lone = party.add(party.player, "Solitaire", seated=False)
    send(client_of(party.player), f"{lone.get_absolute_url()}notes/privees/", texte="Mon secret")
    party.act("renommer", party.hero, nom="Nora")
    delete(party.player)
    rows = [row for model in apps.get_models() for row in model._base_manager.all()]
    stored = serializers.serialize("python", rows)
    for trace in ("Léa", "Mon secret", "Solitaire"):
        assert trace not in str(stored)
    assert "par un compte supprimé" in text_of(client_of(party.gm).get(party.url))


def test_a_deleted_gms_table_passes_to_the_co_gm(party):
    Membership.objects.filter(user=party.fellow).update(is_gm=True)
    delete(party.gm)
    assert Character.objects.get(pk=party.hero.pk).table == party.table


def test_without_a_co_gm_the_characters_are_released(party):
    delete(party.gm)
    assert not Table.objects.exists()
    assert Character.objects.get(pk=party.hero.pk).table is None


@pytest.mark.parametrize("backend", [backends.NAME, "django.contrib.auth.backends.ModelBackend"])
def test_a_sign_in_lasts_until_it_expires_or_its_account_is_suspended(db, backend):
    user, client = make_user("Léa"), Client()
    client.force_login(user, backend)

    def signed_in():
        return client.get("/").wsgi_request.user == user

    assert signed_in()
    User.objects.update(is_active=False)
    assert not signed_in()
    User.objects.update(is_active=True)
    assert signed_in()
    Session.objects.update(expire_date=timezone.now())
    assert not signed_in()
