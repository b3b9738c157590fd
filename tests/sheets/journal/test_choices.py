"""A dialog chooses nothing for its user, though the action keeps its default for programs."""

import pytest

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
