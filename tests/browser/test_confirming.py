"""A GM who owns the book confirms a ruling and an entry, and a player's page follows."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, press, settle
from tests.support.party import Party


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_gm_confirms_a_ruling_then_an_entry(site, device):
    party = Party("orpheus")
    gm = site.open(party.gm, f"{party.url}regles/", device)
    player = site.open(party.player, f"{party.url}regles/")
    for id in ("maximum_trait", "jet_volonte"):
        line = gm.locator(f"#ruling-{id}")
        press(line, "Mon livre le confirme", exact=False)
        expect(line.locator(".origin")).to_have_text("confirmé")
        expect(player.locator(f"#ruling-{id} .origin")).to_have_text("confirmé")
    press(line, "Retirer la confirmation", exact=False)
    expect(line.locator(".origin")).to_have_text("supposé")

    # Enter saves a typed value, and must not press the line's confirming button.
    speed = gm.locator("#ruling-base_vitesse")
    speed.locator("input[type=number]").fill("6")
    speed.locator("input[type=number]").press("Enter")
    expect(speed.locator(".origin")).to_have_text("maison")
    expect(settle(gm).get_by_text("vient de changer")).to_have_count(0)

    gm.goto(f"{party.url}contenu/atouts/")
    giant = gm.locator("#atouts-geant")
    giant.locator("summary").click()
    press(giant, "Mon livre le confirme")
    expect(giant.locator(".origin")).to_have_text("confirmé")
