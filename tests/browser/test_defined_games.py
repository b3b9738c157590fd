"""A defined game on a phone."""

from playwright.sync_api import expect

from tests.browser.test_at_the_table import LOADED
from tests.support.browser import DESKTOP, dialog, figure, press, settle
from tests.support.defined_party import DefinedParty


def test_what_a_player_taps_and_writes_offline_reaches_the_gm(site):
    party = DefinedParty()
    party.act("bloc_ligne_armes", party.hero, entree="piolet")
    phone = site.open(party.player, party.hero.get_absolute_url())
    phone.context.set_offline(True)
    phone.get_by_role("button", name="Chance moins 1").click()
    phone.get_by_role("button", name="Fatigue 2").click()
    phone.get_by_role("button", name="Piolet, Munitions moins 1").click()
    phone.get_by_label("Grave").fill("Jambe cassée")
    phone.get_by_role("button", name="Soupçon plus 1").click()
    expect(figure(phone, "Chance")).to_have_attribute("data-pending", "−1")
    phone.context.set_offline(False)
    expect(figure(settle(phone), "Soupçon")).to_have_text("1")
    expect(phone.locator(".entries .track .fig")).to_have_text("5")

    screen = site.open(party.gm, party.url, DESKTOP)
    card = screen.get_by_role("article", name="Maëlle Arvan")
    expect(figure(card, "Fatigue")).to_have_text("2")
    expect(card).to_contain_text("Jambe cassée")
    figure(card, "Chance").click()
    dialog(screen).get_by_label("Combien", exact=True).fill("2")
    press(dialog(screen), "Ajouter")
    expect(figure(phone, "Chance")).to_have_text("3")
    press(card, "Grave Jambe cassée")
    press(dialog(screen), "Effacer")
    expect(phone.get_by_label("Grave")).to_have_value("")


def test_the_fullest_play_page_is_light_and_a_field_rolls(site):
    party = DefinedParty("compatible_5e")
    phone = site.open(party.player, party.hero.get_absolute_url())
    phone.context.new_cdp_session(phone).send("Network.clearBrowserCache")
    phone.reload()
    assert 60_000 < sum(size for _, size in settle(phone).evaluate(LOADED)) <= 100_000
    press(phone, "Discrétion", exact=False)
    press(dialog(phone), "Lancer", exact=False)
    expect(phone.locator("[data-slip]")).to_contain_text("Discrétion")
    expect(phone.locator("[data-slip] use[href$='die-20']")).to_have_count(1)
