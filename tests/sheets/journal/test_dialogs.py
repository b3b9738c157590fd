"""A dialog chooses nothing for its user, and drawing it performs nothing."""

import pytest

from sheets.journal.models import Entry
from tests.support.party import Party, client_of, fetch, send, text_of


@pytest.mark.parametrize(("game", "action"), [("kane", "progresser"), ("teocali", "evenement")])
def test_a_list_with_no_choice_is_refused_and_previews_nothing(db, game, action):
    party = Party(game)
    gm, url = client_of(party.gm), f"{party.hero.get_absolute_url()}actions/{action}/"
    form = text_of(fetch(gm, url))
    assert '<input type="hidden" name="id" value="">' in form
    assert "Ce qui va changer" not in form
    assert "Choisissez ce qui" in text_of(send(gm, url, id=""))
    assert send(gm, url).status_code == 200


def test_a_form_is_redrawn_by_post_and_nothing_is_performed(party):
    text, entries = "é" * 4500, Entry.objects.count()
    url = f"{party.url}actions/murmurer/?redraw-only"
    response = send(client_of(party.gm), url, a=party.hero.pk, texte=text, _key="the-same-key")
    assert text in text_of(response)
    assert 'name="_key" value="the-same-key"' in text_of(response)
    assert Entry.objects.count() == entries


def test_an_attack_with_an_npc_in_sight_names_its_target_or_none(db):
    party = Party("tenebres")
    party.act("pnj_creer", nom="Brute", visible=True)
    player, url = client_of(party.player), f"{party.hero.get_absolute_url()}actions/attaquer/"
    assert '<option value="a_choisir" selected>' in text_of(fetch(player, url))
    assert "Choisissez la cible" in text_of(send(player, url, cible="a_choisir"))
    assert send(player, url, cible="").status_code == 200
