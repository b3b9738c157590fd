from playwright.sync_api import expect

from sheets.journal.replies import notify
from tests.support.audit import faults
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
    expect(phone.locator(".reply")).to_have_count(0)

    phone.set_viewport_size({"width": 360, "height": 640})
    for about in ("un", "deux", "trois"):
        notify(party.table, [party.player.pk], about, "news", about, "À lire", party.url)
    expect(phone.locator(".reply")).to_have_count(3)
    phone.wait_for_selector("html:not([data-shield])")
    assert faults(phone, axe=False) == []
    press(phone, "Ouvrir : deux")
    expect(phone).to_have_url(party.url)
    expect(phone.locator(".reply b")).to_have_text(["trois", "un"])
