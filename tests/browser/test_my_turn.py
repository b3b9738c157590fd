"""A player's turn: on a small phone, on a bad network, in a hidden tab, and on a desktop."""

import pytest
from playwright.sync_api import expect

from rules.rolls import Roll
from sheets.journal.replies import notify
from tests.browser.test_at_the_table import LOADED
from tests.support.audit import faults
from tests.support.browser import (
    DESKTOP,
    PHONE,
    dialog,
    double_tap,
    figure,
    press,
    settle,
    stopped_clock,
)
from tests.support.company import FIGHTING
from tests.support.party import Party
from tests.support.skirmish import skirmish, start

SMALL = PHONE | {"viewport": {"width": 360, "height": 640}}
SHORT = {"width": 360, "height": 740}
ACTIONS = "#order [form], .tile, #hand > :is(.head, .moves) .btn, #hand summary"
READY = ".ready > .actions .btn, .ready summary"
_REACHABLE = """(all) => all.map((control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  const free = (top) => control.contains(document.elementFromPoint(x + width / 2, top));
  return free(y + 2) && free(y + height - 2);
})"""
_HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
_TO_THE_FOOT = """(control) =>
  scrollBy(0, control.getBoundingClientRect().bottom - tray.getBoundingClientRect().top)"""
_COUNT_BUZZES = "() => { window.buzzes = 0; navigator.vibrate = () => ++window.buzzes }"


def in_reach(page, selector):
    """Whether a finger can tap each of these, without scrolling."""
    page.wait_for_selector("html:not([data-shield])")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    found = page.eval_on_selector_all(selector, _REACHABLE)
    return bool(found) and all(found)


@pytest.mark.parametrize("game", FIGHTING)
def test_a_turn_fits_a_small_phone_and_a_light_page(site, game):
    party = skirmish(game, ["Noyé 1", "Noyé 3", "La Baigneuse", "Capitaine Ortega de Salamanque"])
    for about in ("un", "deux", "trois"):
        notify(party.table, [party.player.pk], about, "news", "À lire", about, party.url)
    phone = site.open(party.player, party.hero.get_absolute_url(), SMALL)
    expect(phone.locator(".reply .cap")).to_have_text(["trois", "deux", "un"])
    assert in_reach(phone, "#order [form], .tile, #hand > .head .btn, #hand > .moves [data-aim]")
    loaded = phone.evaluate(LOADED)
    assert 60_000 < sum(size for _, size in loaded) <= 100_000
    assert not [url for url, _ in loaded if "feed" in url or "/fil/" in url]

    expect(phone.locator("[data-target]")).to_have_count(6)
    phone.set_viewport_size(SHORT)
    assert in_reach(phone, ".mast h1, .mast .mono")
    phone.locator("button.tile").first.tap()
    assert in_reach(phone, ACTIONS)
    phone.locator("button.tile").first.tap()
    for text in ("Il ment.", "Il a peur."):
        party.act("murmurer", a=party.hero.pk, texte=text)
        notify(party.table, [party.player.pk], text[-5:], "news", "À lire", text, party.url)
    party.act("demander_jet", personnages=[party.hero.pk])
    expect(phone.locator(".ready")).to_be_visible()
    for size in (SHORT, PHONE["viewport"]):
        phone.set_viewport_size(size)
        assert in_reach(phone, f"{ACTIONS}, {READY}, #tray-more")
    phone.set_viewport_size({"width": 740, "height": 360})
    assert in_reach(phone, f"#order [form], {READY}, #tray-more")


def test_a_player_aims_taps_a_tile_answers_and_ends_their_turn_once(site):
    party = skirmish("orpheus", projete=True)
    plongeur, noye = party.foes
    phone = site.open(party.player, party.hero.get_absolute_url(), SMALL)
    press(phone, "Noyé 2")
    tile = phone.locator("[data-tile=volonte]")
    tile.click()
    for _ in range(2):
        press(phone.locator("#hand"), "Volonté moins 1")
    expect(tile).to_contain_text("4 sur 6")
    tile.click()
    assert in_reach(phone, f"{ACTIONS}, #toast .btn")

    party.act("pnj_attaquer", plongeur, cible=party.hero.pk, dice="9")
    expect(phone.locator(".prompt")).to_be_visible()
    assert in_reach(phone, "#order [form], .tile, #hand .main, [aria-pressed=true][data-target]")
    assert in_reach(phone, ".prompt .btn")
    press(phone, "Ne pas compter ce coup")
    press(phone, "Attaquer : Mains nues")
    expect(dialog(phone).locator(f"[value='{noye}']")).to_be_checked()
    expect(dialog(phone).locator(f"[value='{plongeur}']")).not_to_be_checked()
    phone.keyboard.press("Escape")

    press(phone, "Retarder")
    expect(phone.locator("#hand")).to_have_count(0)
    press(phone, "Intervenir")
    phone.evaluate("scrollTo(0, 900)")
    expect(phone.get_by_role("button", name="Agir")).to_be_visible()
    assert in_reach(phone, "#order button")
    press(phone, "Agir")
    assert in_reach(phone, ".tile, #hand .main")
    double_tap(phone.get_by_role("button", name="J’ai fini"))
    assert party.scene().table.turn == party.ally.pk
    expect(phone.locator(".toast.bad")).to_have_count(0)
    expect(phone).to_have_title("Nina Sorel · Tablée")

    # Out of turn, a tracker at the foot of the screen is not left under its own notice.
    phone.reload()
    less = settle(phone).get_by_role("button", name="Volonté moins 1")
    less.evaluate(_TO_THE_FOOT)
    box = less.bounding_box()
    phone.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(figure(phone, "Volonté")).to_have_text("3")
    assert in_reach(phone, "[aria-label='Volonté moins 1'], #toast .btn")

    phone.set_viewport_size(SHORT)
    for total, foe in enumerate((plongeur, noye, plongeur), 7):
        party.act("pnj_attaquer", foe, cible=party.hero.pk, dice=str(total))
    expect(phone.locator(".prompt")).to_have_count(3)
    for left in (2, 1, 0):
        assert in_reach(phone, ".prompt:not([data-folded]) .btn")
        press(phone, "Ne pas compter ce coup")
        expect(phone.locator(".prompt")).to_have_count(left)


def test_a_roll_asked_in_the_middle_of_a_turn_takes_one_tap_and_moves_nothing(site):
    party = skirmish("orpheus")
    phone = site.open(party.player, party.hero.get_absolute_url(), SMALL)
    for text in ("Il ment.", "Il a peur.", "Il va fuir."):
        party.act("murmurer", a=party.hero.pk, texte=text)
    party.act("demander_jet", personnages=[party.hero.pk])
    ready = phone.locator(".ready .btn").first
    expect(ready).to_contain_text("Lancer")
    assert in_reach(phone, f"{ACTIONS}, {READY}")
    place = ready.bounding_box()
    for controls in (".ready .btn", ACTIONS):  # The other answers unfold, then fold again.
        box = phone.get_by_label("Autres réponses").bounding_box()
        phone.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        assert in_reach(phone, controls)
        assert ready.bounding_box() == place
    box = ready.bounding_box()
    phone.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(phone.locator(".slip")).to_be_visible()
    assert in_reach(phone, "#order [form], .tile, #hand .main")
    assert phone.evaluate("scrollY") == 0

    expect(phone.get_by_text("Il ment.")).to_be_hidden()
    press(phone, "Voir aussi 3 messages")
    expect(phone.get_by_text("Il ment.")).to_be_visible()
    press(phone, "Replier")
    expect(phone.get_by_text("Il ment.")).to_be_hidden()


def test_out_of_a_fight_the_tray_gives_way_to_the_sheet(site):
    party = Party("orpheus")
    phone = site.open(party.player, party.hero.get_absolute_url(), SMALL)
    ready, more = phone.locator(".ready .btn").first, phone.locator("#tray-more")
    with stopped_clock(phone):
        party.act("demander_jet", personnages=[party.hero.pk])
        box = ready.bounding_box()
        phone.touchscreen.tap(box["x"] + 20, box["y"] + 20)  # Meant for what was there before.
    for _ in range(2):
        party.act("murmurer", a=party.hero.pk, texte="Il ment.")
    expect(phone.locator(".prompt .tag")).to_have_text("1 sur 2")
    assert in_reach(phone, READY)
    assert not party.scene().all(Roll)

    swipe = phone.context.new_cdp_session(phone)
    # A thumb starts low, on the tray itself.
    for kind, heights in (("Start", [560]), ("Move", [520]), ("Move", [480]), ("End", [])):
        points = [{"x": 180, "y": y} for y in heights]
        swipe.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(more).to_have_text("Voir 1 question, 2 messages")
    expect(more).to_have_class("awaited")
    assert phone.locator("#tray").bounding_box() == more.bounding_box()
    more.press("Enter")
    expect(phone.locator(".ready")).to_be_focused()
    assert in_reach(phone, READY)

    notes = phone.locator("#jotter textarea").first
    phone.evaluate("scrollTo(0, document.body.scrollHeight)")
    place = notes.bounding_box()
    notes.evaluate("(field) => field.focus({ preventScroll: true })")
    expect(ready).to_be_hidden()
    assert notes.bounding_box() == place
    notes.evaluate(_TO_THE_FOOT)
    party.act("murmurer", a=party.hero.pk, texte="Il va fuir.")
    expect(phone.get_by_text("Il va fuir.")).to_be_visible()
    expect(more).to_have_text("Voir aussi 1 question, 2 messages")
    assert in_reach(phone, "#jotter textarea:focus")


def test_a_turn_ended_without_a_network_never_ends_another(site):
    party = skirmish("orpheus")
    party.act("murmurer", a=party.hero.pk, texte="Il ment.")
    phone = site.open(party.player, party.url)
    notice, page = (phone.locator(one).first.bounding_box() for one in (".reply", "main .sheet"))
    assert notice["y"] + notice["height"] <= page["y"]
    done = phone.get_by_role("button", name="J’ai fini")
    phone.context.set_offline(True)
    done.click()
    expect(done).to_have_attribute("data-waiting", "")
    for _ in range(4):
        party.act("combat_suivant")
    phone.context.set_offline(False)
    expect(phone.locator("#refusals")).to_contain_text("rien n’a été passé")
    table = party.scene().table
    assert (table.round, table.turn) == (2, party.hero.pk)

    expect(phone.locator("#order")).to_contain_text("Tour 2")
    phone.context.set_offline(True)
    done.click()
    party.act("combat_fin")
    start(party, party.hero.pk, party.ally.pk)
    party.act("combat_tour")
    phone.context.set_offline(False)
    expect(phone.locator("#refusals")).to_contain_text("combat terminé")
    assert party.scene().table.turn == party.hero.pk

    settle(phone).context.set_offline(True)
    done.click()
    phone.context.set_offline(False)
    expect(done).to_have_count(0)
    assert party.scene().table.turn == party.ally.pk


def test_a_hidden_tab_tells_of_the_turn_and_buzzes_only_if_asked(site):
    party = skirmish("orpheus")
    phone = site.open(party.fellow, f"{party.ally.get_absolute_url()}fiche/")
    phone.evaluate(_COUNT_BUZZES)
    party.act("tour_finir", party.hero)
    expect(phone).to_have_title("▶ À vous · Idris Valmont · Tablée")
    assert phone.evaluate("buzzes") == 0

    phone.locator("#sheet-menu summary").click()
    phone.get_by_label("Vibrer à mon tour").check()
    phone.get_by_label("Sonner à mon tour").check()
    phone.keyboard.press("Escape")
    press(phone, "J’ai fini")
    phone.reload()
    expect(settle(phone).get_by_label("Vibrer à mon tour")).to_be_checked()
    phone.evaluate(_COUNT_BUZZES)
    phone.evaluate(_HIDE, True)
    for _ in range(3):
        party.act("combat_suivant")
    expect(phone).to_have_title("▶ À vous · Idris Valmont · Tablée")
    expect(phone.locator("#order")).to_contain_text("Tour 1")  # The page itself has not moved.
    phone.evaluate(_HIDE, False)
    expect(phone.locator("#order")).to_contain_text("Tour 2")
    assert phone.evaluate("buzzes") == 1


def test_a_desktop_has_the_tables_feed_and_the_dock_beside_the_sheet(site):
    party = skirmish("orpheus")
    desk = site.open(party.player, party.hero.get_absolute_url(), DESKTOP)
    feed = desk.locator("#feed")
    expect(feed).to_contain_text("Le combat commence")
    party.act("pnj_attaquer", party.foes[0], cible=party.hero.pk, dice="9")
    expect(feed).to_contain_text("Le Plongeur attaque")
    main, side, dock = (desk.locator(one).bounding_box() for one in ("main", "#feed", "#dock"))
    assert main["x"] + main["width"] <= min(side["x"], dock["x"])
    assert side["y"] + side["height"] <= dock["y"] + 1

    press(desk, "Volonté moins 1")
    feed.locator("summary", has_text="Volonté").click()
    feed.get_by_role("button", name="Annuler").click()
    expect(figure(desk, "Volonté")).to_have_text("6")
    press(desk, "Journal")
    expect(feed).to_contain_text("Le Plongeur attaque")
    assert faults(desk, axe=False) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_projection_changes_the_tone_of_the_sheet_and_of_its_dialogs(site, scheme):
    party = skirmish("orpheus", projete=True)
    party.act("pnj_attaquer", party.foes[0], cible=party.hero.pk, dice="9")
    phone = site.open(party.player, party.hero.get_absolute_url(), color_scheme=scheme)
    tones = "all => all.map(e => getComputedStyle(e).backgroundColor)"
    surfaces = "body, .leaf, .mast, #dialog"
    projected = phone.eval_on_selector_all(surfaces, tones)
    assert faults(phone) == []
    press(phone, "Attaquer : Mains nues")
    dialog(phone)
    assert faults(phone) == []

    party.act("revenir", party.hero)
    expect(phone.locator(".aura")).to_have_count(0)
    incarnate = phone.eval_on_selector_all(surfaces, tones)
    assert all(one != other for one, other in zip(projected, incarnate, strict=True))
