import pytest

from sheets.accounts.models import User
from sheets.tables.models import Invitation
from tests.support.party import PASSWORD, text_of

SIGN_UP, NOE = "/compte/inscription/", {"name": "Noé", "password": PASSWORD}


@pytest.fixture
def link(party, settings):
    settings.INVITE_ONLY = True
    return Invitation.objects.get(table=party.table).get_absolute_url()


@pytest.mark.parametrize("next", ["", "/tables/nouvelle/", "/rejoindre/perdu/", "/rien", "//["])
def test_without_an_invitation_sign_up_says_how_to_get_one(client, link, next):
    for response in (client.get(SIGN_UP), client.post(SIGN_UP, NOE | {"next": next})):
        assert response.status_code == 403
        assert "Demandez ce lien à votre MJ" in text_of(response)
    assert not User.objects.filter(name="Noé").exists()


def test_an_invitation_opens_sign_up_until_it_is_revoked(client, link):
    assert client.get(SIGN_UP, {"next": link}).status_code == 200
    assert client.post(SIGN_UP, NOE | {"next": link})["Location"] == link
    Invitation.objects.all().delete()
    assert client.post(SIGN_UP, NOE | {"name": "Zia", "next": link}).status_code == 403
