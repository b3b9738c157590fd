from concurrent.futures import ThreadPoolExecutor

import pytest

from scripts.harness.site import sibling
from tests.support.party import Party
from tests.support.visitor import Visitor


@pytest.mark.postgresql
def test_error_pages_give_their_connection_back(transactional_db, tmp_path):
    party = Party("orpheus")
    errors = {
        "/favicon.ico": 404,  # No route.
        "/personnages/inconnu/": 404,  # Raised by a view, which holds a connection already.
        f"{party.url}fichiers/livret.pdf": 403,
    }
    instance = sibling(tmp_path, TABLEE_POOL_SIZE="2")
    with instance.serve() as server, Visitor(server.url, party.player) as player:
        for path, status in errors.items():
            # Together, so that several threads draw the pages.
            with ThreadPoolExecutor(6) as crowd:
                replies = list(crowd.map(player.get, [path] * 6))
            assert [reply.status_code for reply in replies] == [status] * 6
        assert player.get(party.hero.get_absolute_url()).status_code == 200
