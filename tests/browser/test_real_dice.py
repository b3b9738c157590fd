"""An asked roll answered with real dice, by tapping their faces."""

from dataclasses import replace

from playwright.sync_api import expect

from rules.rolls import Roll
from sheets.journal.models import Entry
from tests.support.audit import faults
from tests.support.browser import DESKTOP, dialog, press, settle
from tests.support.party import Party


def key(page, face):
    return page.locator(".keys.on").get_by_role("button", name=face, exact=True)


def tap(page, *faces):
    """As fast as the browser takes them, at the places where the keys were before the first."""
    key(page, faces[0]).click(trial=True)
    for box in [key(page, face).bounding_box() for face in faces]:
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_the_gm_asks_and_a_player_taps_an_exploding_pool(site):
    party = Party("tenebres")
    size = party.sheet(party.hero).attribut("force") + 2
    gm = site.open(party.gm, party.url, DESKTOP)
    phone = site.open(party.player, party.hero.get_absolute_url(), color_scheme="dark")
    press(gm, "Demander un jet")
    dialog(gm).get_by_label("Attribut", exact=True).select_option("force")
    dialog(gm).get_by_label("Second trait").select_option("aucun")
    dialog(gm).get_by_role("spinbutton").fill("2")
    expect(dialog(gm)).to_contain_text(f"{size} dés · ")
    press(dialog(gm), "Demander")
    expect(gm.locator(".asked")).to_contain_text("2 en attente")
    expect(phone.locator(".prompt")).to_be_visible()

    press(phone.locator(".prompt"), "Mes dés")
    status, field = phone.locator("#ask-dice-status"), phone.get_by_label("Vos dés")
    expect(status).to_contain_text(f"Dé 1 sur {size}")
    key(phone, "10").click(trial=True)
    place = key(phone, "10").bounding_box()
    tap(phone, "10", "10", "10", *["3"] * size, "8")
    expect(status).to_contain_text("1 dé de trop")
    assert key(phone, "10").bounding_box() == place
    press(phone, "Corriger", exact=False)
    press(phone, "Corriger", exact=False)
    tap(phone, "9")
    expect(status).to_contain_text("Tous les dés y sont")
    expect(field).not_to_be_focused()
    assert key(phone, "10").bounding_box() == place
    assert faults(phone) == []
    press(phone, "Valider mes dés")

    slip = party.scene().get(Roll, Entry.objects.latest("pk").roll).slip
    assert [die.face for die in slip.dice] == [10, 10, 10, *[3] * (size - 1), 9]
    expect(gm.locator(".asked li").first).to_contain_text("4 succès")
    press(gm, "Lancer pour Idris Valmont")
    expect(gm.locator(".asked")).not_to_contain_text("en attente")
    assert faults(gm) == []
    press(gm, "Clore la demande")
    expect(gm.locator(".asked")).to_have_count(0)


def test_mixed_dice_a_d100_and_the_keyboard(site, monkeypatch):
    def mixed(scene, args):
        scene.announce()
        return str([scene.dice.roll(sides) for sides in (6, 100, 100, 6)])

    party = Party("orpheus")
    actions = party.app.rules.all_actions
    monkeypatch.setitem(actions._actions, "jet", replace(actions["jet"], run=mixed))
    phone = site.open(party.player, party.hero.get_absolute_url())
    phone.locator("a[href*='/actions/jet/']").first.dispatch_event("click")
    press(dialog(phone), "J’ai lancé mes dés")
    tap(phone, "5")
    tap(phone, "40", "70", "2", "0", "00")
    phone.keyboard.press("4")
    expect(phone.get_by_label("Vos dés")).to_have_value("5 72 100 4")
    phone.keyboard.press("Enter")
    expect(settle(phone).get_by_role("dialog")).to_have_count(0)
    assert Entry.objects.latest("pk").sentence == "[5, 72, 100, 4]"
