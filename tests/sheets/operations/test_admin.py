import re

import pytest
from django.core.management import call_command
from django.test import Client

from sheets.accounts.models import User
from sheets.characters.models import Character
from sheets.tables.models import Table
from tests.support.party import PASSWORD, client_of, text_of

ACCOUNTS = "/administration/accounts/user/"


@pytest.fixture
def admin(party):
    return client_of(User.objects.create_user("Alix", PASSWORD, is_staff=True))


def test_the_first_administrator_signs_in_through_the_site(client, db, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", interactive=False, username="Alix", verbosity=0)
    address, _ = client.get(ACCOUNTS, follow=True).redirect_chain[-1]
    assert address == f"/compte/connexion/?next={ACCOUNTS}"
    page = client.post(address, {"username": "alix", "password": PASSWORD}, follow=True)
    assert (page.status_code, page.request["PATH_INFO"]) == (200, ACCOUNTS)


def test_a_gm_is_no_administrator(party):
    gm = client_of(party.gm)
    assert gm.get(ACCOUNTS, follow=True).status_code == 403
    gm.post(f"{ACCOUNTS}{party.player.pk}/delete/", {"post": "yes"})
    assert User.objects.filter(pk=party.player.pk).exists()


def test_a_new_account_comes_with_a_link_to_choose_its_password(admin):
    page = text_of(admin.post(f"{ACCOUNTS}add/", {"name": "Noé"}, follow=True))
    noe = Client()
    form = noe.get(re.search(r"/compte/oubli/[\w/-]+", page)[0])["Location"]
    assert noe.post(form, {"password": PASSWORD}).status_code == 302
    assert User.objects.get_by_natural_key("NOÉ").check_password(PASSWORD)
    assert "déjà pris" in text_of(admin.post(f"{ACCOUNTS}add/", {"name": "noé"}))


def test_a_reset_link_is_made_for_an_account_but_not_for_a_guest(admin, party):
    def page(user):
        data = {"action": "reset_password", "_selected_action": user.pk}
        return text_of(admin.post(ACCOUNTS, data, follow=True))

    assert "/compte/oubli/" in page(party.player)
    assert "/compte/oubli/" not in page(User.objects.create_passwordless("Lia", party.table.pk))


def test_suspending_signs_out_but_nobody_suspends_themselves(admin, party):
    player = client_of(party.player)
    for user in (party.player, admin.user):
        assert admin.post(f"{ACCOUNTS}{user.pk}/change/", {"email": ""}).status_code == 302
    assert player.get(party.url).status_code == 302
    assert admin.get(ACCOUNTS).status_code == 200


@pytest.mark.parametrize("in_bulk", [False, True])
def test_deleting_its_only_gm_closes_a_table_and_spares_its_players(admin, party, in_bulk):
    party.add(party.gm, "Victor Lemay")
    path = ACCOUNTS if in_bulk else f"{ACCOUNTS}{party.gm.pk}/delete/"
    data = {"action": "delete_selected", "_selected_action": party.gm.pk, "post": "yes"}
    assert admin.post(path, data).status_code == 302
    assert not User.objects.filter(pk=party.gm.pk).exists()
    assert set(Character.with_deleted.all()) == {party.hero, party.ally}
    assert not Table.objects.exists()
