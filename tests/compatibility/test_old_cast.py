"""Release 1 had no cast: its NPCs are all on stage, as secret as they were."""

import pytest
from django.utils.html import escape

from rules.cast import presence, whole_cast
from sheets.characters.faces import COLOURS
from tests.support.party import client_of, send, text_of
from tests.support.release1 import GAMES, OldTable

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("one_source")]


def listed(old):
    page = client_of(old.player).get(f"{old.url}pnj/")
    return {one.id for one in page.context["known"]}, text_of(page)


@pytest.mark.parametrize("game", GAMES)
def test_its_npcs_are_on_stage_and_players_know_only_the_revealed(game):
    old = OldTable(game)
    cast = whole_cast(old.scene())
    revealed = {id for id, one in cast.items() if one.revealed}
    hidden = cast.keys() - revealed
    assert {presence(one) for one in cast.values()} == {"scene"}
    assert revealed
    assert hidden
    known, text = listed(old)
    assert known == revealed
    assert not any(id in text for id in hidden)
    screen = text_of(client_of(old.gm).get(old.url))
    assert all(escape(one.name) in screen for one in cast.values())

    hide = f"{old.url}actions/pnj_cacher/"
    assert send(client_of(old.gm), hide, pnj=min(revealed)).status_code == 200
    assert listed(old)[0] == revealed


@pytest.mark.parametrize("game", GAMES)
def test_its_characters_have_distinct_colours(game):
    colours = [one.colour for one in OldTable(game).characters.values() if not one.npc]
    assert len(set(colours) & set(COLOURS)) == min(len(colours), len(COLOURS))
