"""The shared screen: its link, what it shows, and all that it must not."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from sheets.campaign.models import Page, Picture, ScreenLink, Seance, Showing
from sheets.characters.models import Character
from sheets.common.codes import Link
from sheets.dossier.passages import CLOSE, OPEN
from sheets.exchange.characters import set_portrait
from sheets.journal.models import Roll
from sheets.live.hub import END, hub
from sheets.live.streams import TOPICS_HEADER
from sheets.seating import links
from sheets.tables.models import Invitation, Membership, Npc
from tests.sheets.screen.test_secrecy import plant_gm_secrets, secret_roll, shared_party
from tests.support.company import GAMES
from tests.support.exchange import upload
from tests.support.files import picture
from tests.support.party import Party, client_of, send, text_of
from tests.support.skirmish import skirmish


def linked(party, by=None):
    send(client_of(by or party.gm), reverse("make-screen-link", args=[party.table.pk]))
    return ScreenLink.objects.get(table=party.table).get_absolute_url()


def part(url, name):
    """The words of one part of the screen."""
    page = text_of(Client().get(url))
    found = re.search(rf'id="room-{name}"[^>]*>(.*?)(<\w+ id="room-|</body>)', page, re.S)
    return " ".join(strip_tags(found[1]).split())


@pytest.fixture
def heard(monkeypatch, django_capture_on_commit_callbacks):
    """Runs something, and returns the news that each topic got."""

    def run(work):
        news = {}
        monkeypatch.setattr(hub, "deliver_from_thread", news.update)
        with django_capture_on_commit_callbacks(execute=True):
            work()
        return news

    return run


def test_it_is_the_same_for_anyone_and_leaves_nothing_in_their_browser(db):
    party = skirmish("orpheus")
    secret_roll(party, party.hero)
    url = linked(party)
    assert linked(party) == url
    for path, status in ((url, 200), ("/ecran/inconnu/", 404), (f"{url}images/{'a' * 14}/", 404)):
        replies = [client.get(path) for client in (Client(), client_of(party.gm))]
        assert replies[0].content == replies[1].content
        for reply in replies:
            assert (reply.status_code, reply.cookies) == (status, {})
            assert reply["Referrer-Policy"] == "no-referrer"
            assert "noindex" in reply["X-Robots-Tag"]
            assert "no-store" in reply["Cache-Control"]


def test_a_roll_is_revised_undone_and_never_secret(db):
    party = skirmish("orpheus")
    url = linked(party)
    attack = party.act("pnj_attaquer", party.foes[0], cible=party.ally.pk, dice="9")
    assert part(url, "roll").startswith("P Le Plongeur attaque I Idris 9 ")
    assert "Touché" not in part(url, "roll")
    blow = party.answer(party.ally, "Opposer sa Défense")
    assert re.search(r"Touché \d succès Attaque", part(url, "roll"))
    assert "létaux" not in part(url, "roll") + part(url, "party")

    Character.objects.filter(pk=party.ally.pk).update(shared=True)
    wounds = f"{party.sheet(party.ally).letal} létaux"
    assert f"Touché {wounds}" in part(url, "roll")
    assert f"Idris Max {wounds}" in part(url, "party")

    before = part(url, "roll")
    secret_roll(party, party.hero)
    assert part(url, "roll") == before
    party.undo(blow)
    assert "Touché" not in part(url, "roll")
    party.undo(attack)
    assert part(url, "roll") == ""


@pytest.mark.sqlite
def test_the_order_the_date_and_the_room_left_to_a_page(db):
    party = skirmish("orpheus")
    url = linked(party)
    party.act("combat_suivant")
    party.act("recit_dater", annee=1926, mois=3, jour=14, heure="21 h")
    assert part(url, "when") == "14 mars 1926, 21 h Tour 1"
    order = "I Idris À son tour P Le Plongeur Ensuite 2 Noyé 2 M Maëlle A joué"
    assert part(url, "order") == order

    party.act("des_libres", party.hero, motif="<b>Chance</b>")
    assert "&lt;b&gt;Chance" in part(url, "roll")
    Roll.objects.update(shown=timezone.now() - timedelta(minutes=10))
    assert "Chance" in part(url, "roll")
    Page.objects.create(table=party.table, title="Lettre", text="Venez **vite**.", on_screen=True)
    assert (part(url, "roll"), part(url, "page")) == ("", "Venez vite. Lettre")


def plant_pages(party, hidden_npc):
    """Returns the id of the one picture that the screen may serve, and those of the others."""
    pages = [
        Page.objects.create(table=party.table, title=f"ZZMJ{name}", text="ZZMJtexte")
        for name in ("secret", "seul", "tous")
    ]
    Showing.objects.create(page=pages[1], user=party.player, seance=1)
    Showing.objects.create(page=pages[2], seance=1)
    shown = Page.objects.create(table=party.table, title="Plan", folder="ZZMJ", on_screen=True)
    public, inside, unused, *others = (
        Picture.objects.create(page=page, image=b"image").pk for page in [shown] * 3 + pages
    )
    for page, id in zip(pages, others, strict=True):
        Page.objects.filter(pk=page.pk).update(text=f"ZZMJtexte ![](image:{id})")
    shown.text = (
        f"ZZTEMOIN ![Bassin](image:{public}) [ZZMJlien](page:{pages[0].pk})"
        f" [ZZMJpnj](pnj:{hidden_npc}) ![ZZMJautre](image:{others[0]})\n\n"
        f"{OPEN}\nZZMJpassage ![](image:{inside})\n{CLOSE}\n"
    )
    shown.save()
    return public, [inside, unused, *others]


@pytest.mark.sqlite  # It listens at the in-memory hub.
@pytest.mark.parametrize("game", GAMES)
def test_no_secret_reaches_the_screen_its_pictures_or_its_stream(db, game, heard):
    party = shared_party(game)
    url, screen, gm = linked(party), Client(), client_of(party.gm)
    known = Npc.objects.get().pk
    followed = screen.get(f"/direct{url}")[TOPICS_HEADER].split()
    assert followed == [f"{party.table.pk}:all"]
    before, ids = screen.get(url).content, []

    def plant():
        ids.extend(plant_gm_secrets(party))
        party.act("murmurer", a=party.hero.pk, texte="ZZMJmurmure")
        send(
            client_of(party.player), f"{party.hero.get_absolute_url()}notes/privees/", texte="ZZMJ"
        )
        Seance.objects.create(table=party.table, number=1, title="ZZMJtitre", text="ZZMJ")

    news = heard(plant)
    assert news
    assert followed[0] not in news
    assert screen.get(url).content == before

    public, withheld = plant_pages(party, ids[0])
    upload(gm, f"{party.url}pnj/{known}/portrait/", picture())
    set_portrait(party.ally, b"portrait")
    page = gm.get(url).text
    assert "ZZTEMOIN" in page
    invitation = Invitation.objects.get().token
    assert [one for one in ("ZZMJ", invitation, *ids, *withheld) if one in page] == []
    sources = re.findall(r'<img src="([^"]+)"', page)
    assert f"{url}images/{public}/" in sources
    for path in (*sources, f"{url}portraits/{known}/"):
        assert path.startswith(url)
        assert screen.get(path)["Content-Type"] == "image/jpeg"
    for id in (*ids, *withheld):
        for kind in ("images", "portraits"):
            assert gm.get(f"{url}{kind}/{id}/").status_code == 404
    Page.objects.update(on_screen=False)
    assert screen.get(f"{url}images/{public}/").status_code == 404


@pytest.mark.sqlite
def test_a_link_opens_its_own_table_and_dies_at_once(db, heard):
    party, other = Party("kane"), Party("kane")
    for character in (party.hero, other.hero):
        set_portrait(character, b"portrait")
    url, gm = linked(party), client_of(party.gm)
    paths = [url, f"/direct{url}", f"{url}portraits/{party.hero.pk}/"]
    assert [Client().get(path).status_code for path in paths] == [200] * 3
    assert Client().get(f"{url}portraits/{other.hero.pk}/").status_code == 404

    ref = links.of_screen(ScreenLink.objects.get()).ref
    revoke = reverse("revoke-link", args=[party.table.pk, ref])
    for page in ("membres/", "diffusion/"):
        assert revoke in gm.get(party.url + page).text
    assert heard(lambda: send(gm, revoke)) == {f"{party.table.pk}:all": [END]}
    assert [gm.get(path).status_code for path in paths] == [404] * 3
    refused = send(gm, reverse("screen-code", args=[party.table.pk]), visible=1)
    assert "n’a plus de lien" in text_of(refused)

    renewed = linked(party)
    send(gm, revoke)  # From a tab that still shows the old one.
    assert (Client().get(url).status_code, Client().get(renewed).status_code) == (404, 200)


def test_a_link_dies_with_the_role_of_the_gm_who_made_it(db):
    party = Party("kane")
    Membership.objects.update(is_gm=True)
    url, gm = linked(party, by=party.player), client_of(party.gm)
    kept = send(gm, f"{party.url}membres/{party.fellow.pk}/joueur/")
    assert "relisez « Liens actifs »" in text_of(kept)
    assert Client().get(url).status_code == 200
    assert "1 lien révoqué" in text_of(send(gm, f"{party.url}membres/{party.player.pk}/joueur/"))
    assert Client().get(url).status_code == 404


@pytest.mark.sqlite
def test_the_code_follows_the_invitation_but_not_past_a_removal(db, heard):
    party = Party("kane")
    url, gm = linked(party), client_of(party.gm)
    allow, everyone = reverse("screen-code", args=[party.table.pk]), f"{party.table.pk}:all"

    def shows_invitation():
        page = Client().get(url).text
        if "Code QR" not in page:
            return False
        assert Link(f"http://testserver{Invitation.objects.get().get_absolute_url()}").qr in page
        return True

    assert not shows_invitation()
    for path, shown in (
        (f"{allow}?visible=1", True),
        (f"{party.url}invitation/", False),
        (f"{party.url}invitation/?ouvert=1", True),
        (allow, False),
        (f"{allow}?visible=1", True),
    ):
        assert everyone in heard(lambda path=path: send(gm, path))
        assert shows_invitation() == shown
    removed = send(gm, f"{party.url}membres/{party.fellow.pk}/retirer/")
    assert "l’écran partagé ne le montre plus" in text_of(removed)
    assert not shows_invitation()
