"""Every page shows release 1's data, to those who may see it."""

import html
import re
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from sheets.characters.models import Character
from sheets.journal.models import Roll
from tests.support.party import client_of, text_of
from tests.support.release1 import GAMES, MANIFEST, OldTable, user

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("one_source")]

GM_SECRETS = ("Son frère est vivant.", "Le coupable est le notaire.", "L’Ombre sans nom")
WHISPER = "Quelqu’un vous suit depuis le pont."
PRIVATE_NOTE = "Je compte trahir le groupe."


def shown(client, url):
    response = client.get(url, follow=True)
    assert response.status_code == 200, url
    return text_of(response)


def browse(client, *starts, skip="/actions/"):
    """One page for each path that links lead to under these, but no dialog or download."""
    pages, queue = {}, list(starts)
    while queue:
        url = queue.pop()
        path = urlsplit(url).path
        if path in pages:
            continue
        pages[path] = shown(client, url)
        for link in re.findall(r'href="(/[^"#?]*/(?:\?[^"#]*)?)["#]', pages[path]):
            if link.startswith(starts) and not re.search(skip, link):
                queue.append(html.unescape(link))
    return pages


@pytest.mark.parametrize("game", GAMES)
def test_each_role_sees_its_pages_and_only_its_own_secrets(game):
    old = OldTable(game)
    hero, ally = old.hero.get_absolute_url(), old.ally.get_absolute_url()
    guest = old.characters["Le Personnage de Paul"].get_absolute_url()
    secret = old.then["secret_roll"]
    # The dock shows a roll for three minutes only.
    Roll.objects.filter(pk=secret["id"]).update(shown=timezone.now())
    gm_secrets = {*GM_SECRETS, f"roll-{secret['id']}"}
    secrets = {*gm_secrets, WHISPER, PRIVATE_NOTE}
    # Of the catalogue's editors, those of the kinds that the table has written in.
    kinds = "|".join(entry["kind"] for entry in old.then["house"])
    skip = f"/actions/|/contenu/(?!{kinds}|$)"
    for reader, starts, allowed in (
        (old.gm, (old.url, hero), {*gm_secrets, WHISPER}),
        (old.player, (old.url, hero), {WHISPER, PRIVATE_NOTE}),
        (old.guest, (old.url, guest, ally), set()),
    ):
        pages = browse(client_of(reader), *starts, skip=skip)
        assert {f"{old.url}journal/", f"{starts[1]}fiche/", f"{starts[1]}journal/"} <= set(pages)
        text = " ".join(pages.values())
        assert {one for one in secrets if one in text} == allowed, reader.name
    for url in (old.url, hero):
        assert client_of(old.outsider).get(url).status_code in (403, 404)
        assert Client().get(url).status_code == 302


def test_every_character_opens_with_its_journal():
    """Drafts, NPCs, the lone character and the sheets left impossible are among them."""
    for id in MANIFEST["characters"]:
        character = Character.objects.get(pk=id)
        client = client_of(character.owner or user("Camille"))
        for page in ("", "journal/"):
            assert character.name in shown(client, character.get_absolute_url() + page)


@pytest.mark.parametrize("game", MANIFEST["spoiled"])
def test_impossible_sheets_open_on_every_page(game):
    old = OldTable(game, spoiled=True)
    sheets = [one.get_absolute_url() for one in old.characters.values()]
    pages = browse(client_of(old.gm), old.url, *sheets, skip="/(actions|contenu|reference|regles)/")
    assert "Onze blessures sur sept cases" in pages[old.url]
    for url in sheets:
        assert client_of(old.player).get(f"{url}fiche.pdf").getvalue().startswith(b"%PDF")


def test_everything_can_be_taken_away():
    for name in ("Camille", "Léa"):
        client = client_of(user(name))
        assert "Les Chambres froides" in shown(client, "/")
        assert client.get(reverse("account-archive")).getvalue().startswith(b"PK")
    for old in map(OldTable, GAMES):
        pdf = client_of(old.player).get(reverse("character-pdf", args=[old.hero.pk]))
        assert pdf.getvalue().startswith(b"%PDF")
