from playwright.sync_api import expect

from tests.support.audit import faults
from tests.support.browser import dialog, press, settle
from tests.support.party import Party


def test_the_gm_brings_skimmers_back_before_a_week_passes(site):
    party = Party("orpheus")
    away = party.add(party.player, "Zoé", lament="skimmer", projete=True)
    page = site.open(party.gm, party.url)
    page.locator("summary", has_text="Le temps").click()
    page.locator('a[href*="/actions/temps/"]').first.click()
    dialog(page).get_by_text("Des jours").click()
    dialog(page).get_by_label("Jours", exact=True).fill("7")
    expect(page.locator("#ask-fatal")).to_contain_text("Zoé meurt")
    assert faults(settle(page)) == []

    press(dialog(page), "Les ramener d’abord")
    press(dialog(page), "Revenir")
    expect(page.get_by_text("Regagner son corps : Zoé").first).to_be_attached()
    assert not party.sheet(away).projete
