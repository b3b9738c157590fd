from playwright.sync_api import expect

from tests.support.browser import DESKTOP, figure, press
from tests.support.party import Party


def test_the_gm_sees_a_tap_and_the_player_sees_its_undo(site):
    party = Party("orpheus")
    gm = site.open(party.gm, party.url, DESKTOP)
    phone = site.open(party.player, party.hero.get_absolute_url())
    card = gm.get_by_role("article", name="Maëlle Lecœur")

    press(phone, "Vitalité moins 1")
    expect(figure(phone, "Vitalité")).to_have_text("4")
    expect(figure(card, "Vitalité")).to_have_text("4")

    press(gm, "Annuler : Maëlle Lecœur perd 1 Vitalité")
    expect(figure(phone, "Vitalité")).to_have_text("5")

    press(card, "Volonté moins 1")
    expect(figure(phone, "Volonté")).to_have_text("5")
