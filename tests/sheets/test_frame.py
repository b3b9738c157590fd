"""What the pages of every game share."""

import re

import pytest
from django.test import Client

from rules.rolls import Die
from sheets.characters.models import Character
from sheets.common.templatetags.marks import die
from sheets.common.templatetags.text import tied
from tests.support.party import Party, client_of, fetch, make_user, text_of


def test_a_line_breaks_neither_within_a_sum_nor_after_a_number():
    shown = tied("Maud, Lire quelqu’un, 7 + 3 − 1 = 9 : 1 succès")
    assert shown.replace("\u00a0", "~") == "Maud, Lire quelqu’un, 7~+~3~−~1~=~9~: 1~succès"


@pytest.mark.parametrize("face", range(1, 7))
def test_a_d6_shows_its_spots_and_says_its_number(face):
    drawn = die(Die(sides=6, face=face))
    assert len(set(re.findall(r"M\d+ \d+h0", drawn))) == face
    assert f'class="sr">{face}<' in drawn


def test_a_prompt_follows_the_player_to_other_tabs_without_the_slip(db):
    party = Party("orpheus")
    party.act("murmurer", a=party.hero.pk, texte="Il ment.")
    party.act("jet", party.hero, dice="7", attribut="astuce", trait="empathie")
    client, url = client_of(party.player), party.hero.get_absolute_url()
    assert 'class="slip"' in text_of(client.get(url))
    page = text_of(client.get(f"{url}fiche/"))
    assert "Il ment." in page
    assert 'class="slip"' not in page


def test_an_empty_home_starts_a_character_once(db):
    client = client_of(make_user("Léa"))
    page = text_of(client.get("/"))
    url, key = re.search(r'action="([^"]+/nouveau/)".*?"_key" value="(\w+)"', page, re.S).groups()
    assert 'name="jeu" value="kane"' in page
    for _ in range(2):
        client.post(url, {"_key": key, "jeu": "kane"})
    assert Character.objects.get().game == "kane"


def test_home_and_table_put_first_what_their_reader_comes_for(db):
    party = Party("orpheus")
    for user, order in (
        (party.gm, ["tables", "personnages"]),
        (party.player, ["personnages", "tables"]),
    ):
        assert re.findall(r">Mes (\w+)</h", text_of(client_of(user).get("/"))) == order
    for user, own in ((party.player, party.hero), (party.fellow, party.ally)):
        assert (
            re.search(r"<h3[^>]*>([^<]+)", text_of(client_of(user).get(party.url)))[1] == own.name
        )


def test_a_dialog_focuses_its_first_text_after_a_hidden_part(db):
    party = Party("teocali")
    url = f"{party.hero.get_absolute_url()}actions/ecrire_grace/"
    page = text_of(fetch(client_of(party.player), url))
    assert re.findall(r'name="(\w+)"[^>]* data-first', page) == ["nom"]


@pytest.mark.parametrize(("host", "offered"), [("testserver", True), ("ailleurs.test", False)])
def test_a_stale_form_leads_back_to_its_page_on_this_site_only(db, host, offered):
    headers = {"Referer": f"http://{host}/compte/connexion/"}
    response = Client(enforce_csrf_checks=True).post("/compte/connexion/", headers=headers)
    assert response.status_code == 403
    assert ("Rouvrir le formulaire" in text_of(response)) is offered
