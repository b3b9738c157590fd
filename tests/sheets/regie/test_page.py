import io
from urllib.parse import urlsplit

import pytest
from django.core.management import call_command
from django.test import Client

from config import runs
from sheets.accounts.models import User
from sheets.campaign.models import ScreenLink
from sheets.characters.models import Character
from sheets.demo import seeding
from sheets.regie import access, server
from tests.support.party import PASSWORD, Party, client_of, make_user, text_of
from tests.support.regie import VIRTUALBOX, WIFI, field
from tests.support.seating import manage, seat_guest

pytestmark = [pytest.mark.sqlite, pytest.mark.usefixtures("db", "laptop")]
OPEN, CLOSE = "/regie/telephones/ouvrir/", "/regie/telephones/fermer/"


def operator(user=None):
    client = client_of(user) if user else Client()
    client.defaults["HTTP_HOST"] = "127.0.0.1:8000"
    client.get(access.link())
    return client


def test_only_this_runs_link_opens_it(settings):
    administrator = client_of(User.objects.create_superuser("Alix", PASSWORD))
    for path in ("/regie/", "/regie/?cle=", "/regie/?cle=faux", "/regie/?cle=é"):
        assert administrator.get(path, headers={"Host": "127.0.0.1"}).status_code == 403

    client = Client(enforce_csrf_checks=True)
    entry = client.get(access.link())
    assert (entry["Location"], entry["Referrer-Policy"]) == ("/regie/", "no-referrer")
    page = client.get("/regie/")
    assert "Ouvrir aux téléphones" in page.text
    assert "le-secret" not in page.text + str(client.cookies)
    assert client.post(OPEN, {"adresse": WIFI}).status_code == 403

    for secret in ("le-suivant", ""):
        settings.REGIE_SECRET = secret
        assert client.get("/regie/").status_code == 403
    assert client.get("/regie/?cle=").status_code == 403


def test_it_leads_to_a_first_table_even_when_sign_up_is_by_invitation(settings):
    settings.INVITE_ONLY = True
    client, door = operator(), "/regie/compte/?next=/tables/nouvelle/"
    assert f'href="{door}"' in client.get("/regie/").text
    assert client.post(door, {"name": "Alix", "password": PASSWORD}).url == "/tables/nouvelle/"
    assert "La régie" in client.get("/").text
    assert "La régie" not in client_of(User.objects.get()).get("/").text


def test_it_leads_to_the_demo_whose_gm_is_still_offered_an_account(monkeypatch):
    sos = seeding.shelf()["sos"]
    monkeypatch.setattr(seeding, "shelf", lambda: {"sos": sos})
    client = operator()
    for _ in range(2):
        assert "Vous êtes Camille" in client.post("/regie/demo/", follow=True).text
    assert seeding.demo_user(seeding.GM).memberships.count() == 1
    assert "/regie/compte/" in client.get("/regie/").text


def test_every_link_follows_the_phones_address(laptop):
    party = Party("sos")
    guest = seat_guest(party).user
    manage(party, guest, "lien")
    Character.objects.filter(pk=party.hero.pk).update(share_token="jeton")
    screen = ScreenLink.objects.create(table=party.table, invites=True).get_absolute_url()
    gm, player = operator(party.gm), operator(party.player)
    places = [
        (gm, f"{party.url}membres/", "invitation-url"),
        (gm, f"{party.url}places/", f"seat-{guest.pk}"),
        (gm, f"{party.url}diffusion/", "screen-url"),
        (player, f"{party.hero.get_absolute_url()}gerer/", "share-url"),
    ]
    for address in (WIFI, VIRTUALBOX):
        page = gm.post(OPEN, {"adresse": address}, follow=True)
        assert field(page, "site-url") == f"http://{address}:8000/"
        assert "Code QR de Tablée" in page.text
        for client, path, id in places:
            assert field(client.get(path), id).startswith(f"http://{address}:8000/")
    assert "Code QR" in gm.get(screen).text
    assert laptop.opened == [WIFI, VIRTUALBOX]

    gm.post(CLOSE)
    assert "Code QR" not in gm.get(screen).text
    for client, path, _ in places:
        page = client.get(path).text
        assert "Tablée est fermée aux téléphones" in page
        assert 'class="qr"' not in page


def test_only_an_offered_network_opens(laptop):
    client = operator()
    for address in ("", "0.0.0.0", "127.0.0.9"):
        page = client.post(OPEN, {"adresse": address}, follow=True)
        assert "n’est plus sur ce réseau" in page.text
    assert not laptop.opened
    laptop.networks.clear()
    assert "n’est sur aucun réseau" in client.get("/regie/").text


def test_a_new_address_is_told_until_the_usual_one_is_back():
    party = Party("sos")
    phone, gm = seat_guest(party), operator(party.gm)
    runs.Addresses(phones=f"http://{VIRTUALBOX}:8000").write()
    assert f"celle de la dernière fois, {VIRTUALBOX}" in gm.get("/regie/").text

    assert f"{party.url}places/" in gm.post(OPEN, {"adresse": WIFI}, follow=True).text
    assert f"C’est maintenant http://{WIFI}:8000" in text_of(gm.get(party.url))
    assert "a changé" not in phone.get(party.url).text

    assert "a changé" not in gm.post(OPEN, {"adresse": VIRTUALBOX}, follow=True).text
    assert "a changé" not in gm.get(party.url).text


def test_a_public_server_says_why_it_offers_less(monkeypatch, settings):
    settings.SITE_URL = "https://club.test"
    monkeypatch.setattr(server, "current", None)
    client = operator()
    page = client.get("/regie/").text
    for path, label, cause in [
        (OPEN, "Ouvrir aux téléphones", "a une adresse publique"),
        ("/regie/demo/", "Essayer la démo", "pas proposée sur un serveur public"),
        ("/regie/arreter/", "Arrêter maintenant", "s’arrête là où on l’a lancée"),
    ]:
        assert label not in page
        assert page.count(cause) == 1
        assert client.post(path, {"adresse": WIFI}, follow=True).text.count(cause) > 1
    assert not User.objects.exists()


def test_a_password_link_is_for_an_account_and_works():
    user, client = make_user("Alix"), operator()
    for wrong in (User.objects.create_passwordless("Paul", "table").pk, "", "\0"):
        page = client.post("/regie/mot-de-passe/", {"compte": wrong}, follow=True)
        assert "Choisissez un compte" in page.text
    client.post(OPEN, {"adresse": WIFI})
    link = field(client.post("/regie/mot-de-passe/", {"compte": user.pk}), "password-url")
    assert link.startswith(f"http://{WIFI}:8000/")
    phone = Client()
    phone.post(phone.get(urlsplit(link).path).url, {"password": "un autre secret"})
    assert User.objects.get(pk=user.pk).check_password("un autre secret")


def test_reset_password_prints_where_the_server_answers():
    user, client = make_user("Alix"), operator()

    def printed():
        call_command("reset_password", user.username, stdout=(output := io.StringIO()))
        return urlsplit(output.getvalue().split()[-1]).netloc

    runs.note_start("http://127.0.0.1:8123")
    assert printed() == "127.0.0.1:8123"
    client.post(OPEN, {"adresse": WIFI})
    assert printed() == f"{WIFI}:8000"
    client.post(CLOSE)
    assert printed() == "127.0.0.1:8123"
