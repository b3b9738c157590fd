"""Spending XP on a phone: a short page, with everything else one search away."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, figure, press
from tests.support.party import Party

THREE_SCREENS = 3 * PHONE["viewport"]["height"]


def height(page):
    return page.evaluate("document.documentElement.scrollHeight")


def with_xp(site, game, xp):
    party = Party(game)
    balance = party.sheet(party.hero).xp
    if xp != balance:
        party.act("donner_xp", party.hero, by=party.gm, xp=xp - balance)
    return party, site.open(party.player, f"{party.hero.get_absolute_url()}progression/")


@pytest.mark.parametrize("game", ["orpheus", "tenebres"])
def test_the_page_holds_in_three_screens_whatever_the_balance(site, game):
    party, phone = with_xp(site, game, 4)
    for more in (0, 5, 90):
        if more:
            party.act("donner_xp", party.hero, by=party.gm, xp=more)
        phone.reload()
        assert height(phone) <= THREE_SCREENS
    # With 99 XP, every attribute that is not at its maximum is affordable, and leads.
    expect(phone.locator("#achats-ameliorer").get_by_text("Calme")).to_be_visible()


def test_the_crucible_is_as_short(site):
    _, phone = with_xp(site, "orpheus", 4)
    press(phone, "Crucible")
    expect(phone.get_by_text("Faiblesses à prendre")).to_be_visible()
    assert height(phone) <= THREE_SCREENS


def test_the_advances_of_sos_hold_in_three_screens(site):
    party = Party("sos")
    party.act("regler", reglage="livrets_exemple", valeur="true")
    hero = party.add(party.player, "Aude", xp=7)
    phone = site.open(party.player, f"{hero.get_absolute_url()}progression/")
    expect(phone.get_by_text("1 progression à prendre")).to_be_visible()
    assert height(phone) <= THREE_SCREENS


def test_a_search_unfolds_what_it_finds_and_survives_a_purchase(site):
    _, phone = with_xp(site, "orpheus", 4)
    # [814] An atout costs its new level times 2.
    atout = phone.get_by_role("button", name="Acheter Voile 1 pour 2 XP")
    expect(atout).to_be_hidden()
    search = phone.get_by_label("Chercher un achat")
    search.fill("voile")
    press(phone, "Acheter Voile 1 pour 2 XP")
    expect(figure(phone, "XP")).to_have_text("2")
    # Now that it is owned, it leads the page, and says what its next level lacks.
    expect(phone.locator("#achats-bientot-a-votre-portee")).to_contain_text("Voile 2")
    search.fill("zzz")
    expect(phone.get_by_text("Rien ne correspond")).to_be_visible()
    search.fill("")
    assert height(phone) <= THREE_SCREENS
