"""A removed player is told so on their own sheet."""

from datetime import timedelta

from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from sheets.tables.models import Departure
from tests.support.party import client_of, send, text_of
from tests.support.seating import button, manage

NOTICE = "Vous n’êtes plus à la table"


def told(client, character, page=""):
    return NOTICE in text_of(client.get(character.get_absolute_url() + page, follow=True))


def remove(party):
    undo = button(manage(party, party.player, "retirer"), "Annuler")
    return lambda: send(client_of(party.gm), undo)


def test_it_is_on_the_sheets_that_left_until_the_seat_is_given_back(party):
    player = client_of(party.player)
    draft = party.add(party.player, "Maud", stage="creation")
    lone = party.add(party.player, "Solange", seated=False)
    reinstate = remove(party)
    assert all(told(player, party.hero, page) for page in ("", "fiche/", "journal/"))
    assert (told(player, draft), told(player, lone)) == (True, False)
    reinstate()
    assert not told(player, party.hero)


def test_closing_it_lasts_until_the_next_removal(party):
    player, url = client_of(party.player), party.hero.get_absolute_url()
    reinstate = remove(party)
    close = button(player.get(url), "Fermer cet avis")
    for _ in range(2):
        redrawn = text_of(send(player, close, url))
        assert ('id="main"' in redrawn, NOTICE in redrawn) == (True, False)
    assert not told(player, party.hero)
    reinstate()
    remove(party)
    assert told(player, party.hero)


def test_it_ends_with_the_thirty_days(party):
    remove(party)
    Departure.objects.update(left=F("left") - timedelta(days=30, minutes=1))
    assert not told(client_of(party.player), party.hero)


def test_whoever_leaves_by_choice_is_not_told(party):
    player = client_of(party.player)
    send(player, f"{party.url}quitter/")
    assert not told(player, party.hero)


def test_a_seated_sheet_does_not_look_for_it(party):
    player = client_of(party.player)
    with CaptureQueriesContext(connection) as queries:
        assert not told(player, party.hero)
    assert len(queries)
    assert not [one for one in queries if Departure._meta.db_table in one["sql"]]
