"""A few minutes of play in each game, in WebKit and in Firefox."""

import random

import pytest

from rules.dice import Dice
from sheets.common.games import installed
from sheets.journal import perform
from sheets.journal.models import Roll
from tests.support.engines import WIDTH
from tests.support.party import Party, client_of, send, text_of

PLAY = {
    # A tracker, its figure on the example sheet, and the action that rolls.
    "orpheus": ("Vitalité", 5, "jet"),
    "sos": ("Richesse", 2, "lancer"),
    "tenebres": ("Volonté", 4, "jet"),
    "kane": ("Destin", 3, "test"),
    "teocali": ("Corps", 5, "test"),
}
NOTE = "Se méfier du « maître » d’hôtel"


@pytest.mark.parametrize("game", installed())
def test_a_tap_a_live_update_a_roll_and_a_note(phone, monkeypatch, game):
    monkeypatch.setattr(perform, "Dice", lambda: Dice(random.Random(0)))
    tracker, start, roll = PLAY[game]
    party = Party(game)
    url, gm = party.hero.get_absolute_url(), client_of(party.gm)
    minus, plus = (f'button[aria-label="{tracker} {way} 1"]' for way in ("moins", "plus"))
    figure = f".track:has({minus}) .fig"
    phone.sign_in(party.player)
    phone.open(url)
    phone.reads("h1", party.sheet(party.hero).name)
    phone.reads(figure, str(start))
    assert phone.driver.execute_script("return [innerWidth, isSecureContext]") == [WIDTH, False]
    assert phone.overflow == 0

    phone.tap(minus)
    phone.reads(figure, str(start - 1))

    assert send(gm, phone.find(plus).get_dom_attribute("formaction")).status_code == 200
    phone.reads(figure, str(start))

    phone.tap(f'main a[href*="/actions/{roll}/"]')
    phone.tap("dialog .main.server-only")
    shown = phone.find(".slip").get_dom_attribute("id")
    assert shown == f"roll-{Roll.objects.get().pk}"
    phone.tap("[data-close-slip]")

    phone.type("#notes-fiche", NOTE)
    phone.until(lambda: NOTE in text_of(gm.get(url)), "The note never reaches the GM.")
    phone.settle()
    assert phone.errors == []
    phone.open(url)
    assert phone.find("#notes-fiche").get_property("value") == NOTE


def test_a_long_option_does_not_widen_the_page(phone):
    party = Party("orpheus")
    phone.sign_in(party.gm)
    phone.open(f"{party.url}regles/")
    phone.find("select")
    assert phone.overflow == 0
