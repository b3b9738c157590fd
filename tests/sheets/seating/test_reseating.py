import re
from urllib.parse import urlsplit

import pytest
from django.test import Client

from sheets.tables.models import SeatLink
from tests.support.party import Party, client_of, send, text_of
from tests.support.regie import field
from tests.support.seating import button, seat_guest


@pytest.fixture
def evening(db):
    party = Party("sos")
    party.phones = [seat_guest(party, name) for name in ("Paul", "Zoé")]
    party.screen, party.page = client_of(party.gm), f"{party.url}places/"
    for _ in range(2):
        send(party.screen, f"{party.page}codes/?ouvert=1")
    return party


def code(party, guest, query=""):
    page = party.screen.get(party.page + query)
    assert len(re.findall("/place/", page.text)) == page.text.count('class="qr"') == 1
    return urlsplit(field(page, f"seat-{guest.pk}")).path


def test_one_tap_then_each_guest_scans_in_turn(evening):
    assert SeatLink.objects.count() == 2
    assert "/place/" not in evening.screen.get(f"{evening.url}membres/").text
    for old in evening.phones:
        assert old.get(evening.url).status_code == 200
        link, new = code(evening, old.user), Client()
        new.post(link)
        assert new.session["_auth_user_id"] == old.user.pk
        assert old.get(evening.url).status_code == 302
        assert Client().post(link).status_code == 404
    assert evening.screen.get(evening.page).text.count("Place prise le") == 2


@pytest.mark.sqlite
def test_taking_anothers_seat_is_seen_and_can_be_put_right(evening):
    paul, zoe = evening.phones
    paul.post(code(evening, zoe.user, f"?qui={zoe.user.pk}"), {"remplacer": paul.user.pk})
    told = "La place de Zoé a été ouverte sur l’appareil de Paul"
    assert told in text_of(evening.screen.get(evening.url))
    send(evening.screen, button(evening.screen.get(evening.page), "redonner un code"))
    assert paul.get(evening.url).status_code == 302
    assert Client().post(code(evening, zoe.user, f"?qui={zoe.user.pk}")).url == evening.url


@pytest.mark.sqlite
def test_the_codes_of_absent_guests_can_be_cancelled(evening):
    link = code(evening, evening.phones[0].user)
    send(evening.screen, button(evening.screen.get(evening.page), "Annuler les codes"))
    assert Client().post(link).status_code == 404
    assert evening.phones[0].get(evening.url).status_code == 200
