from playwright.sync_api import expect

from tests.support.browser import press
from tests.support.party import Party


def test_a_player_removed_while_on_their_sheet_is_told(site):
    party = Party("orpheus")
    phone = site.open(party.player, party.hero.get_absolute_url())
    screen = site.open(party.gm, f"{party.url}membres/")
    remove = f"{party.url}membres/{party.player.pk}/retirer/"
    screen.locator(f'[formaction="{remove}"]').dispatch_event("click")
    expect(phone.locator("#removed")).to_contain_text("Vous n’êtes plus à la table")
    press(phone, "Fermer cet avis")
    expect(phone.locator("#removed")).to_have_count(0)
