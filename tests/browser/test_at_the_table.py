"""One hand, a keyboard, a first visit, and a light page."""

import pytest
from playwright.sync_api import expect

from sheets.common.games import installed
from tests.support.browser import DESKTOP, dialog, figure, press, settle
from tests.support.party import PASSWORD, Party

LABEL = "e => e.ariaLabel ?? e.labels?.[0]?.innerText ?? e.innerText"


@pytest.mark.parametrize("game", installed())
def test_a_first_visit_reaches_play_in_five_taps_with_the_trackers_in_sight(site, game):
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
    trackers = phone.locator("main .step button:visible").all()[:4]
    assert trackers
    assert all((box := one.bounding_box())["y"] + box["height"] <= fold for one in trackers)


@pytest.mark.parametrize("game", ["orpheus", "sos"])
def test_a_play_screen_weighs_under_100_kb_and_calls_no_other_host(site, game):
    party = Party(game)
    phone = site.open(party.player, party.hero.get_absolute_url())
    loaded = phone.evaluate(
        "performance.getEntries().filter(e => e.transferSize).map(e => [e.name, e.transferSize])"
    )
    assert all(url.startswith(site.url) for url, _ in loaded)
    assert 30_000 < sum(size for _, size in loaded) <= 100_000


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
    use("Composer un autre jet")
    dialog(page)
    use("Lancer")
    expect(page.get_by_role("region", name="Dernier jet")).to_be_visible()
