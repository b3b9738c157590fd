"""One hand, a keyboard, a first visit, and a light page."""

import json
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from sheets.common.games import installed
from tests.support.browser import DESKTOP, dialog, figure, press, settle
from tests.support.party import PASSWORD, Party

TRACKERS = {"orpheus": 4, "sos": 4, "tenebres": 2, "kane": 3, "teocali": 4}
LABEL = "e => e.ariaLabel ?? e.labels?.[0]?.innerText ?? e.innerText"
LOADED = "performance.getEntries().filter(e => e.initiatorType).map(e => [e.name, e.transferSize])"
WIDTH = "async url => (await createImageBitmap(await (await fetch(url)).blob())).width"


@pytest.mark.parametrize("game", installed())
def test_a_first_visit_reaches_a_light_play_screen_in_five_taps(site, game):
    phone = site.open()
    press(phone, "Créer un personnage")
    phone.get_by_label("Votre nom").fill("Léa")
    phone.get_by_label("Mot de passe").fill(PASSWORD)
    press(phone, "Créer mon compte")
    press(phone, installed()[game].rules.name, exact=False)
    press(phone, "Compléter au hasard")
    press(phone, "Entrer en jeu")
    expect(phone.get_by_role("navigation", name="Pages de la fiche")).to_be_visible()
    fold = phone.locator(".tabs").bounding_box()["y"]
    bottoms = phone.eval_on_selector_all(
        "main .track:visible", "all => all.map(e => e.getBoundingClientRect().bottom)"
    )
    assert len(bottoms) >= TRACKERS[game]
    assert max(bottoms[: TRACKERS[game]]) <= fold

    phone.context.new_cdp_session(phone).send("Network.clearBrowserCache")
    phone.reload()
    loaded = settle(phone).evaluate(LOADED)
    assert all(url.startswith(site.url) for url, _ in loaded)
    assert 60_000 < sum(size for _, size in loaded) <= 100_000


def test_a_sheet_is_left_only_once_the_other_pages_styles_have_come(site):
    party = Party("orpheus")
    phone = site.open(party.player, party.hero.get_absolute_url())
    press(phone, "Journal")
    assert not [url for url, _ in phone.evaluate(LOADED) if "table.css" in url or "sos.css" in url]

    phone.route("**/{table.css,long-forms.js}", lambda route: route.abort())
    phone.locator(".crumb").click()
    expect(phone.get_by_text("Ceci demande le réseau")).to_be_visible()
    expect(phone.get_by_role("navigation", name="Pages de la fiche")).to_be_visible()

    phone.unroute_all()
    phone.locator(".crumb").click()
    phone.wait_for_selector(".table-bar")
    assert phone.locator(".table-bar").evaluate("e => getComputedStyle(e).display") == "flex"
    assert phone.locator("link[href$='sos.css']").count() == 1


def test_a_phone_can_put_the_app_on_its_home_screen(site):
    phone = site.open()
    found = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert found["errors"] == []
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    icons = [urljoin(found["url"], icon["src"]) for icon in manifest["icons"]]
    icons.append(phone.locator("link[rel=apple-touch-icon]").get_attribute("href"))
    assert [phone.evaluate(WIDTH, icon) for icon in icons] == [192, 512, 192]


def test_creation_and_play_work_by_keyboard_alone(site):
    party = Party("orpheus")
    draft = party.add(party.player, stage="creation", concept="")
    page = site.open(party.player, draft.get_absolute_url(), DESKTOP)

    def reach(name):
        for _ in range(150):
            page.keyboard.press("Tab")
            if page.evaluate(f"({LABEL})(document.activeElement)").strip() == name:
                return
        raise AssertionError(f"Tab never reaches {name}")

    def use(name):
        reach(name)
        page.keyboard.press("Enter")
        settle(page)

    reach("Concept")
    page.keyboard.type("Urgentiste")
    use("Compléter au hasard")
    expect(page.get_by_text("La fiche est en règle.")).to_be_visible()
    use("Entrer en jeu")
    expect(figure(page, "Vitalité")).to_have_text("5")
    use("Vitalité moins 1")
    expect(page.get_by_role("button", name="Vitalité moins 1")).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("Vitalité 4")
    use("Annuler")
    expect(figure(page, "Vitalité")).to_have_text("5")
    expect(page.locator("#toasts")).to_be_focused()  # Its button has gone.
    page.locator("main").focus()
    use("Composer un autre jet")
    dialog(page)
    use("Lancer")
    expect(page.get_by_role("region", name="Dernier jet")).to_be_visible()
    expect(page.get_by_role("link", name="Composer un autre jet")).to_be_focused()
