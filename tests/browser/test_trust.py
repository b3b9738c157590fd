"""A GM and two players: asking, refusing, accepting, tapping twice and undoing late."""

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, figure, press, settle, undo_from_rail
from tests.support.party import Party


def tap_twice(page, button):
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(300)
    settle(page)


def test_a_request_is_refused_asked_again_granted_and_undone_late(site):
    party = Party("orpheus")
    party.act("regler", reglage="accord_achats", valeur="true")
    party.act("donner_xp", party.hero, by=party.gm, xp=6)
    sheet = party.hero.get_absolute_url()
    gm = site.open(party.gm, party.url, DESKTOP)
    lea = site.open(party.player, f"{sheet}progression/")
    max = site.open(party.fellow, party.ally.get_absolute_url())
    buy = lea.get_by_role("button", name="Acheter Tir 1 pour 3 XP")

    # Asked once for two taps, and refused while Léa is on another tab.
    tap_twice(lea, buy)
    assert len(party.sheet(party.hero).demandes) == 1
    press(lea, "Fiche")
    press(gm.locator("#waiting"), "Refuser")
    expect(lea.locator("#replies")).to_contain_text("Le MJ refuse")
    expect(lea.locator("#replies")).to_contain_text("Tir 1")
    expect(gm.locator("#waiting")).to_have_count(0)
    press(lea, "Fermer : Le MJ refuse")

    # Asked again, and granted once for two taps, while Léa is on the table's page.
    press(lea, "Progression")
    buy.click()
    settle(lea).goto(party.url)
    tap_twice(gm, gm.locator("#waiting").get_by_role("button", name="Accorder"))
    expect(lea.locator("#replies")).to_contain_text("Le MJ accepte")
    expect(gm.locator("#toast .bad")).to_have_count(0)
    expect(max.locator("#replies .reply")).to_have_count(0)
    assert (party.sheet(party.hero).xp, party.sheet(party.hero).competence("tir")) == (3, 1)

    # A gift, then a stepper tapped twice: the gift is still undone in one tap.
    party.act("donner", party.hero, cible=party.ally.pk, points=2)
    expect(figure(max, "Vitalité")).to_have_text("7")
    tap_twice(max, max.get_by_role("button", name="Vitalité moins 1"))
    expect(figure(max, "Vitalité")).to_have_text("5")
    undo_from_rail(lea, "Maëlle Lecœur donne 2 Vitalité à Idris Valmont")
    expect(figure(max, "Vitalité")).to_have_text("3")

    # The award has been spent since, so the purchase is named and goes with it.
    undo_from_rail(gm, "Maëlle Lecœur reçoit 6 XP")
    expect(gm.locator("#toast")).to_contain_text("achète Tir 1")
    expect(gm.get_by_role("link", name="Corriger à la main")).to_be_visible()
    assert party.sheet(party.hero).competence("tir") == 1
    gm.locator("#toast").get_by_role("button", name="ensemble").click()
    expect(gm.locator("#toast")).to_contain_text("Annulé : Maëlle Lecœur reçoit 6 XP")
    after = party.sheet(party.hero)
    assert (after.xp, after.competence("tir"), after.demandes) == (0, 0, ())
