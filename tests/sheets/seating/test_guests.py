from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from sheets.accounts.models import User
from sheets.tables.models import Membership, SeatLink
from tests.support.party import PASSWORD, Party, client_of, send, text_of


def join(party, client):
    return client.post(party.table.invitations.get().get_absolute_url(), {"name": "Tom"})


@pytest.fixture
def guest(party):
    client = Client()
    join(party, client)
    client.user = User.objects.get(name="Tom")
    return client


def issue(party, user):
    return send(client_of(party.gm), f"{party.url}membres/{user.pk}/lien/")


def test_a_name_is_enough_to_sit_for_a_year(party, guest):
    assert guest.get(party.url).status_code == 200
    assert guest.session.get_expiry_age() == 365 * 24 * 3600
    assert not guest.user.has_usable_password()


def test_a_guest_is_bound_to_one_table(party, guest):
    assert "qu’à une table" in text_of(join(Party("orpheus"), guest))
    assert guest.post("/tables/nouvelle/", {"jeu": "orpheus"}).status_code == 403
    guest.post("/personnages/nouveau/", {"jeu": "orpheus"})
    assert guest.user.characters.get().table == party.table


def test_a_guest_who_takes_a_password_keeps_everything(party, guest):
    character = party.add(guest.user)
    guest.post("/compte/", {"name": "Tom", "password": PASSWORD})
    assert guest.get(character.get_absolute_url()).status_code == 200
    elsewhere = Client()
    elsewhere.post("/compte/connexion/", {"username": "tom", "password": PASSWORD})
    assert elsewhere.get(character.get_absolute_url()).status_code == 200


def test_a_revoked_invitation_seats_nobody(party):
    url = party.table.invitations.get().get_absolute_url()
    send(client_of(party.gm), f"{party.url}invitation/", ouvert=1)
    response = Client().post(url, {"name": "Tom"})
    assert (response.status_code, User.objects.filter(name="Tom").count()) == (404, 0)
    assert "Demandez un nouveau lien" in text_of(response)


def test_a_seat_link_signs_the_old_phone_out_and_works_once(party, guest):
    issue(party, guest.user)
    assert guest.get(party.url).status_code == 302
    url, phone = SeatLink.objects.get().get_absolute_url(), Client()
    assert phone.get(url).status_code == 200  # A link preview must not use it up.
    phone.post(url)
    assert phone.get(party.url).status_code == 200
    assert Client().post(url).status_code == 404


def test_a_seat_link_never_opens_a_password_account(party, guest):
    assert "a un mot de passe" in text_of(issue(party, party.player))
    issue(party, guest.user)
    User.objects.filter(pk=guest.user.pk).update(guest_of="")
    assert Client().post(SeatLink.objects.get().get_absolute_url()).status_code == 404


def test_a_seat_link_expires(party, guest):
    issue(party, guest.user)
    SeatLink.objects.update(created=timezone.now() - timedelta(hours=25))
    assert Client().post(SeatLink.objects.get().get_absolute_url()).status_code == 404


def test_a_guest_cannot_be_made_gm(party, guest):
    response = send(client_of(party.gm), f"{party.url}membres/{guest.user.pk}/mj/")
    assert "doit d’abord choisir un mot de passe" in text_of(response)
    assert not Membership.objects.get(user=guest.user).is_gm


def test_a_pasted_link_leads_to_its_invitation_and_never_off_the_site(party, client):
    path = party.table.invitations.get().get_absolute_url()
    for pasted in (f"http://192.168.1.9:8000{path}", f"Viens : https://ailleurs.test{path[:-1]} !"):
        assert client.post("/rejoindre/", {"lien": pasted})["Location"] == path
    refused = client.post("/rejoindre/", {"lien": "https://ailleurs.test/compte/"})
    assert refused.status_code == 422
    assert "pas un lien d’invitation" in text_of(refused)
    assert "https://ailleurs.test/compte/" in text_of(refused)
