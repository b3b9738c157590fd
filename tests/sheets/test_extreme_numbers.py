"""An imported sheet may hold any stored number as an override, far beyond what a form allows."""

import re

import pytest

from rules.files import character
from rules.records import Fight
from sheets.journal.arrivals import add_character
from tests.support.company import FIGHTING, GAMES
from tests.support.party import Party, client_of, fetch, send, text_of
from tests.support.simulation import example

pytestmark = pytest.mark.django_db


def imported(party, overrides):
    data = example(party.app.label) | {"name": "Zéphyr", "stage": "play", "overrides": overrides}
    return add_character(party.player, party.app, character.parse(data).sheet, table=party.table.pk)


@pytest.mark.parametrize("game", FIGHTING)
@pytest.mark.parametrize(("override", "rank"), [(99_999, 999), (-99_999, -99)])
def test_an_extreme_initiative_takes_the_last_rank_that_the_gm_can_set(game, override, rank):
    party = Party(game)
    id = "initiative"
    if game == "kane":
        id, rank = "rapidite", max(rank, 0)  # No value of Kane's goes below 0.
    odd, gm = imported(party, {id: override}), client_of(party.gm)
    assert send(gm, f"{party.url}actions/combat/", party.url, qui=odd.pk).status_code == 200
    assert [place.score for place in party.scene().shared(Fight).order] == [rank]

    # The rank's dialog sends the score back with each of its buttons.
    url = f"{party.url}actions/combat_rang/"
    assert send(gm, url, qui=odd.pk, score=rank, retirer=1).status_code == 200
    assert party.scene().shared(Fight).order == ()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("override", [99_999, -99_999])
def test_a_sheet_of_extreme_overrides_opens_and_can_be_corrected(game, override):
    party = Party(game)
    scene = party.scene(party.hero)
    ids = list(scene.game.adjustable(scene.sheet, scene.book))
    url = imported(party, dict.fromkeys(ids, override)).get_absolute_url()
    gm = client_of(party.gm)
    for page in (party.url, url):
        assert gm.get(page).status_code == 200
    form = text_of(fetch(gm, f"{url}actions/ajuster/", valeur=ids[0]))
    # A browser does not send a form whose number is out of bounds.
    assert -20 <= int(re.search(r'name="total" value="(.*?)"', form)[1]) <= 40
