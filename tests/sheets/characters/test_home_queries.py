import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets.common.games import installed
from sheets.journal.arrivals import open_table
from tests.support.party import Party, client_of, text_of


@pytest.mark.parametrize("game", installed())
def test_the_home_page_takes_as_many_queries_with_eight_tables_as_with_two(db, game):
    party, counts = Party(game), []
    client = client_of(party.player)
    for more in (1, 6):
        for number in range(more):
            party.table = open_table(party.gm, party.app, f"Table {more}-{number}")
            party.add(party.player, f"Assise {more}-{number}")
            party.add(party.player, f"Seule {more}-{number}", seated=False)
        client.get("/")
        with CaptureQueriesContext(connection) as made:
            page = text_of(client.get("/"))
        counts.append(len(made))
    assert counts[0] == counts[1]
    assert all(name in page for name in ("Table 6-5", "Assise 6-5", "Seule 1-0"))
