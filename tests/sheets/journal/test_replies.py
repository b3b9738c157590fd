"""Whoever asked is told how it ended, on whatever page they are."""

import re

import pytest

from rules.errors import Refusal
from sheets.journal.models import Entry, Reply
from tests.support.party import Party, client_of, send, text_of


@pytest.fixture
def kane(db):
    party = Party("kane")
    party.act("regler", reglage="accord_progression", valeur="true")
    return party


def request(party):
    """The hero asks the GM for something. Returns the prompt's id."""
    party.act("ecrire_avantage", party.hero, nom="Vieux loup", motif="Dix ans de mer")
    return list(party.prompts(party.hero))[-1]


def pages(party):
    sheet = party.hero.get_absolute_url()
    return [sheet, f"{sheet}fiche/", f"{sheet}journal/", party.url, f"{party.url}journal/"]


def replies(user, url):
    found = re.findall(r'id="reply-\w+" data-announce="([^"]*)"', text_of(client_of(user).get(url)))
    return [one.split(" : ")[0] for one in found]


def test_a_refusal_reaches_the_asker_on_every_page_and_nobody_else(kane):
    url = f"{kane.hero.get_absolute_url()}actions/ignorer/"
    assert send(client_of(kane.gm), url, proposition=request(kane)).status_code == 200
    assert [replies(kane.player, page) for page in pages(kane)] == [["Le MJ refuse"]] * 5
    assert replies(kane.fellow, kane.url) == replies(kane.gm, kane.url) == []
    journal = text_of(client_of(kane.player).get(pages(kane)[2]))
    assert "Le MJ refuse une demande" in journal


def test_an_acceptance_stays_until_its_reader_closes_it(kane):
    request(kane)
    kane.answer(kane.hero, "Accorder")
    url = f"{kane.url}reponses/{Reply.objects.get().pk}/lue/"
    send(client_of(kane.gm), url)
    assert replies(kane.player, kane.url) == ["Le MJ accepte"]
    assert [send(client_of(kane.player), url).status_code for _ in range(2)] == [200, 200]
    assert replies(kane.player, kane.url) == []


def test_undoing_an_answer_tells_the_asker_that_it_waits_again(kane):
    request(kane)
    answer = kane.answer(kane.hero, "Accorder")
    undone = kane.undo(answer)
    assert replies(kane.player, kane.url) == ["De nouveau en attente"]
    kane.undo(undone)
    assert replies(kane.player, kane.url) == ["Le MJ accepte"]


def test_a_request_that_the_gm_undoes_is_withdrawn(kane):
    kane.undo(kane.act("ecrire_avantage", kane.hero, nom="Vieux loup"))
    assert replies(kane.player, kane.url) == ["Demande retirée"]


def test_a_prompt_is_not_refused_once_it_is_accepted(kane):
    id = request(kane)
    kane.answer(kane.hero, "Accorder")
    with pytest.raises(Refusal, match="déjà reçu sa réponse"):
        kane.act("ignorer", kane.hero, by=kane.gm, proposition=id)


def test_the_gms_vu_leaves_a_whisper_to_its_reader(party):
    party.act("murmurer", a=party.hero.pk, texte="Il ment.")
    [id] = party.prompts(party.hero)
    gm, player = client_of(party.gm), client_of(party.player)
    assert "Pas encore lu" in text_of(gm.get(party.url))
    party.act("ignorer", party.hero, by=party.gm, proposition=id)
    assert f"prompt-{id}" not in text_of(gm.get(party.url))
    assert f"prompt-{id}" in text_of(player.get(party.hero.get_absolute_url()))
    party.act("ignorer", party.hero, proposition=id)
    assert party.prompts(party.hero) == {}


def test_a_player_is_told_when_the_gm_answers_in_their_place(party):
    party.act("jet", party.hero, attribut="force", dice="2")
    [id] = party.prompts(party.hero)
    party.act("ignorer", party.hero, by=party.gm, proposition=id)
    assert replies(party.player, party.url) == ["Le MJ ne donne pas suite"]


def test_a_retired_characters_offers_are_withdrawn(party):
    party.act("jet", party.hero, attribut="force", dice="2")
    party.act("retraite", party.hero)
    assert party.prompts(party.hero) == {}


def test_a_roll_made_from_another_tab_shows_there_and_on_everyones_play_page(party):
    sheet = party.hero.get_absolute_url()
    reply = send(
        client_of(party.player), f"{sheet}actions/jet/", f"{sheet}fiche/", attribut="force"
    )
    entry = Entry.objects.latest("pk")
    assert f"roll-{entry.roll}" in text_of(reply)
    for user, character, expected in (
        (party.player, party.hero, [True, True]),
        (party.fellow, party.ally, [True, False]),
    ):
        client, url = client_of(user), character.get_absolute_url()
        shown = [f"roll-{entry.roll}" in text_of(client.get(url + tab)) for tab in ("", "fiche/")]
        assert shown == expected
    party.act("jet", party.ally, attribut="force", dice="7")
    page = client_of(party.player).get(f"{party.hero.get_absolute_url()}fiche/")
    assert f"roll-{entry.roll}" in text_of(page)


def test_the_end_of_an_attack_reaches_the_attacker_on_another_tab(party):
    party.act("attaquer", party.hero, cibles=[party.ally.pk], dice="9")
    client, page = client_of(party.player), f"{party.hero.get_absolute_url()}fiche/"
    assert 'class="slip"' not in text_of(client.get(page))
    party.answer(party.ally, "Opposer sa Défense")
    assert re.search("(Touché|Paré) : Idris Valmont", text_of(client.get(page)))
