from playwright.sync_api import expect

from tests.support.browser import DESKTOP, dialog, pick, press, settle
from tests.support.party import Party


def test_an_event_noted_on_a_phone_comes_back_in_the_summary(site):
    party = Party("orpheus")
    phone = site.open(party.player, party.hero.get_absolute_url())
    desk = site.open(party.gm, f"{party.url}seances/", DESKTOP)
    pick(phone, "sheet-menu", "Noter un événement")
    dialog(phone).get_by_label("Que s’est-il passé").fill("Le gardien a menti")
    press(dialog(phone), "Noter")
    expect(desk.locator("#draft")).to_contain_text("Le gardien a menti.")

    summary = desk.get_by_label("Résumé", exact=True)
    summary.fill("Il pleuvait.")
    press(desk, "Ajouter 1 ligne au résumé")
    expect(summary).to_have_value("Il pleuvait.\nLe gardien a menti.")
    press(desk, "Donner aux joueurs")
    expect(phone.locator("#replies")).to_contain_text("Il pleuvait. Le gardien a menti.")
    press(phone, "Ouvrir : Précédemment…")
    expect(settle(phone).locator("#told")).to_contain_text("Il pleuvait.")
