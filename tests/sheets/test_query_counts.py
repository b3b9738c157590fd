"""Counts include the session and the user, with the table's catalogue already cached."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets.common.games import installed
from sheets.tables.models import Table
from tests.support.company import FIGHTING
from tests.support.party import Party, client_of, make_user, send


def queries(request):
    request()
    with CaptureQueriesContext(connection) as made:
        assert request().status_code == 200
    return len(made)


def page_queries(user, path):
    client = client_of(user)
    return queries(lambda: client.get(path))


def test_a_full_orpheus_sheet_takes_eight_queries_at_most(party):
    party.act("donner", party.hero, cible=party.ally.pk, points=1)
    party.act("jet", party.hero, attribut="astuce", trait="empathie")
    assert page_queries(party.player, f"{party.hero.get_absolute_url()}fiche/") <= 8


@pytest.mark.parametrize("game", installed())
def test_pages_take_as_many_queries_with_60_characters_as_with_6(db, game):
    party, counts = Party(game), []
    sheet = party.hero.get_absolute_url()
    pages = [
        (party.gm, party.url),
        (party.player, party.url),
        (party.player, sheet),
        (party.player, f"{sheet}fiche/"),
    ]
    for more in (4, 54):
        for number in range(more):
            party.add(make_user("Noé"), f"Personnage {more}-{number}")
        counts.append([page_queries(user, path) for user, path in pages])
    assert counts[0] == counts[1]


@pytest.mark.parametrize("game", FIGHTING)
def test_a_fight_takes_as_many_queries_with_more_fighters(db, game):
    party, counts = Party(game), []
    pages = [(party.gm, party.url), (party.player, party.hero.get_absolute_url())]
    for more in (1, 5):
        for number in range(more):
            party.add(make_user("Noé"), f"Personnage {more}-{number}")
            party.act("pnj_creer", visible=True)
        party.act("combat")
        while not Table.objects.filter(turn=party.hero.pk).exists():
            party.act("combat_suivant")
        counts.append([page_queries(user, path) for user, path in pages])
        party.act("combat_fin")
    assert counts[0] == counts[1]


def test_a_longer_journal_costs_no_more_queries(party):
    player, sheet, counts = client_of(party.player), party.hero.get_absolute_url(), []
    pages = [party.url, f"{party.url}journal/", f"{sheet}journal/"]
    for entries in (1, 30):
        for _ in range(entries):
            party.undo(party.act("beat", party.hero, de=1))
        tap = queries(lambda: send(player, f"{sheet}actions/vitalite/", sheet, de=-1))
        counts.append([tap, *(page_queries(party.gm, path) for path in pages)])
    assert counts[0] == counts[1]
