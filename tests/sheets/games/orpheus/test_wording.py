"""A button names its action in full, and a tally reads « 1 sur 5 »."""

import re

from django.utils.html import strip_tags

from tests.support.party import client_of, text_of


def words(user, url):
    return strip_tags(text_of(client_of(user).get(url))).replace("&nbsp;", " ")


def test_buttons_say_what_they_act_on(party):
    sheet = party.hero.get_absolute_url()
    play = words(party.player, sheet)
    assert "Parier de la Rancœur" in play
    assert "Donner de la Vitalité" in play
    assert "Marquer accomplie" in words(party.player, f"{sheet}progression/")


def test_no_tally_is_written_as_a_fraction(party):
    armed = party.add(party.player, beats=1, equipement=[{"arme": "fusil_d_assaut", "tirees": 3}])
    screen = words(party.gm, party.url)
    assert "Beats : 1 sur 5" in screen
    for text in (screen, words(party.player, armed.get_absolute_url())):
        assert re.findall(r"\d+/\d+", text) == []
