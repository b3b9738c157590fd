"""A TV and two phones through an evening's troubles, and an X-card."""

import pytest
from playwright.sync_api import expect

from sheets.campaign.models import Page
from tests.support.ambush import Ambush, add_npc
from tests.support.audit import faults
from tests.support.browser import DESKTOP, pick, press, settle

TV = {"viewport": {"width": 1920, "height": 1080}}
MISFITS = """() => Array.from(document.body.querySelectorAll("*")).filter((node) => {
  const words = Array.from(node.childNodes).some((one) => one.nodeType === 3 && one.data.trim());
  if (!words || !node.checkVisibility() || node.matches(".sr")) return false;
  const { right, bottom } = node.getBoundingClientRect();
  const outside = !node.closest("[data-leaves]") && (right > innerWidth || bottom > innerHeight);
  return outside || parseFloat(getComputedStyle(node).fontSize) < (28 * innerWidth) / 1920 - 0.01;
}).map((node) => node.outerHTML)"""
KEPT = "() => JSON.stringify([localStorage, sessionStorage, document.cookie, history.length])"
TIMED = "() => performance.getEntries().every(({ name }) => !name.includes('carte-x'))"


@pytest.mark.full
def test_a_tv_follows_the_table_by_itself_and_an_x_card_names_nobody(site, settings):
    party = Ambush()
    party.act("combat_ajouter", qui=[add_npc(party, f"Ombre {n}") for n in range(1, 6)])
    letter = "L’eau ne dort jamais. " * 60 + "\n\nSigné Odile"
    Page.objects.create(table=party.table, title="La lettre", text=letter, on_screen=True)
    gm = site.open(party.gm, party.url, DESKTOP)
    pick(gm, "pages-menu", "Écran partagé et Discord")
    press(gm, "Créer le lien")
    press(gm, "Afficher le code")
    assert faults(gm) == []
    tv = site.open(None, gm.get_by_label("Lien de l’écran partagé").input_value(), TV)
    connected = tv.locator("html[data-connected]")
    expect(connected).to_be_attached()
    party.act("pnj_attaquer", party.diver, cible=party.hero.pk, dice="9")
    expect(tv.locator(".duel")).to_contain_text("Maëlle")
    expect(tv.locator(".turn-order > li")).to_have_count(13)
    assert tv.evaluate(MISFITS) == []
    assert faults(tv) == []

    # The page's end comes with nobody touching anything.
    tv.evaluate("() => { let late = 0; performance.now = () => (late += 1e6) }")
    expect(tv.get_by_text("Signé Odile")).to_be_in_viewport(ratio=0.9)

    raiser = site.open(party.player, party.hero.get_absolute_url())
    other = site.open(party.fellow, party.ally.get_absolute_url())
    kept = raiser.evaluate(KEPT)
    raiser.evaluate("() => { Storage.prototype.setItem = (key) => (window.written = key) }")
    raiser.route("**/carte-x/", lambda route: route.abort(), times=1)
    pick(raiser, "sheet-menu", "Lever la carte X (anonyme)")
    expect(raiser.locator("#toast")).to_contain_text("Ceci demande le réseau")
    pick(settle(raiser), "sheet-menu", "Lever la carte X (anonyme)")
    expect(raiser.locator("#toast")).to_be_empty()
    for page in (raiser, other, gm):
        expect(page.get_by_role("region", name="Carte X")).to_be_in_viewport()
    expect(tv.get_by_role("alert")).to_contain_text("Carte X")
    notices = raiser.inner_html("#notices").replace(party.hero.pk, party.ally.pk)
    assert notices == other.inner_html("#notices")
    expect(raiser.locator(".menu[open]")).to_have_count(0)
    assert (raiser.evaluate(KEPT), raiser.evaluate("window.written")) == (kept, None)
    raiser.wait_for_function(TIMED)
    assert faults(settle(raiser)) == []
    press(gm, "Ranger la carte X")
    expect(raiser.locator("#x-card")).to_have_count(0)
    for page in (raiser, other):
        page.close()

    site.server.stop()
    expect(tv.get_by_text("Hors ligne")).to_be_visible()
    party.act("combat_suivant")
    settings.BUILD = "0123456789ab"
    site.server.start()
    expect(tv.locator("body")).to_have_attribute("data-build", settings.BUILD)
    expect(tv.locator("[aria-current]")).not_to_contain_text("Le Plongeur")
    expect(connected).to_be_attached()

    gm.reload()
    press(settle(gm), "Révoquer le lien")
    expect(tv.get_by_role("heading")).to_have_text("Cet écran est fermé")
    assert "Chambres" not in tv.content()
    assert tv.context.cookies() == []
