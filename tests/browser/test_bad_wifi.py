"""A dropped connection loses nothing. Every page here is plain HTTP, outside a secure context."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from sheets.characters.models import Note
from sheets.journal.models import Entry
from tests.support.browser import DESKTOP, dialog, figure, press, settle
from tests.support.party import PASSWORD, Party, client_of, send


@pytest.fixture
def party(site):
    return Party("orpheus")


@pytest.fixture
def phone(site, party):
    return site.open(party.player, party.hero.get_absolute_url())


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def hold(page, pattern):
    """A slow network: the next such request waits. Returns a function that gives its route."""
    held = []
    page.route(pattern, lambda route: held.append(route), times=1)

    def caught():
        for _ in range(1000):
            if held:
                return held[0]
            page.wait_for_timeout(20)
        raise AssertionError(f"No request for {pattern}")

    return caught


def test_the_wifi_drops_and_all_four_changes_hold_once_each(site, party, phone):
    assert phone.evaluate("isSecureContext") is False
    gm = site.open(party.gm, party.url, DESKTOP)
    card = gm.get_by_role("article", name=party.hero.name)

    phone.context.set_offline(True)
    tap(phone, "Vitalité moins 1")
    tap(phone, "Vitalité moins 1")
    phone.get_by_label("Notes", exact=True).fill("Le liftier ment.")
    expect(phone.locator("#offline")).to_contain_text("3 en attente")
    expect(figure(phone, "Vitalité")).to_have_attribute("data-pending", "−2")
    press(card, "Case 1 : vide, cocher")

    phone.context.set_offline(False)
    expect(figure(card, "Vitalité")).to_have_text("3")
    expect(phone.get_by_role("group", name="Santé, 7 cases : 1 contondant")).to_be_visible()
    settle(phone)
    assert Note.objects.get().text == "Le liftier ment."
    assert Entry.objects.filter(action__in=("vitalite", "blesser")).count() == 3


def test_queued_taps_survive_closing_the_page_and_leave_in_order(party, phone):
    context, url = phone.context, phone.url
    context.set_offline(True)
    for name in ("Volonté moins 1", "Volonté plus 1", "Rancœur plus 1"):
        tap(phone, name)
    phone.close()
    context.set_offline(False)
    page = context.new_page()
    page.goto(url)
    expect(figure(page, "Rancœur")).to_have_text("4")
    sent = Entry.objects.filter(topic="compteur").order_by("pk").values_list("sentence", flat=True)
    assert [line.split(" ", 2)[2] for line in sent] == [
        "perd 1 Volonté",
        "gagne 1 Volonté",
        "gagne 1 Rancœur",
    ]


def test_a_lost_reply_does_not_apply_a_tap_twice_even_without_storage(site, party, phone):
    phone.evaluate(
        "void Object.defineProperty(window, 'localStorage', { get() { throw Error('blocked') } })"
    )
    slow = hold(phone, "**/actions/vitalite/**")
    tap(phone, "Vitalité moins 1")
    expect(phone.locator("#offline")).to_contain_text("Gardez cette page ouverte")
    sent = slow().request
    send(client_of(party.player), sent.url.removeprefix(site.url), **sent.post_data_json)
    assert party.sheet(party.hero).vitalite_points == 4
    slow().abort()
    expect(phone.locator("#toast")).to_contain_text("perd 1 Vitalité")
    assert party.sheet(party.hero).vitalite_points == 4


def test_a_tab_follows_a_note_that_another_tab_sent_for_it(party, phone):
    other = phone.context.new_page()
    other.goto("/aide/")
    phone.route("**/notes/fiche/", lambda route: route.abort())
    notes = phone.get_by_label("Notes", exact=True)
    notes.fill("Chambre 12.")
    notes.blur()
    expect(notes).to_have_attribute("data-waiting", "")
    expect(other.locator("#offline")).to_contain_text("1 en attente")
    other.evaluate("dispatchEvent(new Event('online'))")
    expect(notes).not_to_have_attribute("data-waiting", "")
    assert Note.objects.get().text == "Chambre 12."

    url = f"{party.hero.get_absolute_url()}notes/fiche/"
    send(client_of(party.gm), url, texte="Chambre 13.", version=1)
    expect(notes).to_have_value("Chambre 13.")


def test_a_queued_action_that_the_rules_refuse_is_shown(party, phone):
    phone.context.set_offline(True)
    tap(phone, "Vitalité moins 1")
    expect(phone.locator("#offline")).to_contain_text("1 en attente")
    party.act("vitalite", party.hero, de=-5, by=party.gm)
    phone.context.set_offline(False)
    refusals = phone.locator("#refusals")
    expect(refusals).to_contain_text("Non appliqué : Vitalité moins 1")
    phone.reload()
    expect(refusals).to_contain_text("Il ne reste aucun point de Vitalité")
    press(refusals, "Fermer")
    expect(refusals).to_be_empty()


def test_an_expired_sign_in_loses_nothing_and_another_user_sends_nothing(party, phone):
    def sign_in(user):
        phone.get_by_label("Votre nom").fill(user.username)
        phone.get_by_label("Mot de passe").fill(PASSWORD)
        press(phone.get_by_role("main"), "Se connecter")

    url = phone.url
    Session.objects.all().delete()
    tap(phone, "Vitalité moins 1")
    phone.get_by_role("link", name="Se reconnecter").tap()
    sign_in(party.gm)
    expect(figure(phone, "Vitalité")).to_have_text("5")

    phone.context.clear_cookies()
    phone.goto(url)
    sign_in(party.player)
    expect(figure(phone, "Vitalité")).to_have_text("4")
    assert Entry.objects.get(action="vitalite").author == party.player


def test_a_restarted_server_loses_nothing_and_pages_catch_up(site, party, phone):
    gm = site.open(party.gm, party.url, DESKTOP)
    site.server.stop()
    tap(phone, "Vitalité moins 1")
    expect(phone.locator("#offline")).to_be_visible()
    party.act("volonte", party.ally, de=-2)
    site.server.start()
    expect(figure(gm.get_by_role("article", name=party.hero.name), "Vitalité")).to_have_text("4")
    expect(figure(gm.get_by_role("article", name=party.ally.name), "Volonté")).to_have_text("4")


def test_neither_a_link_nor_back_takes_the_sheet_away_on_a_bad_network(party, phone):
    url, tab = phone.url, phone.locator(".tabs [aria-current]")
    slow = hold(phone, "**/journal/")
    phone.get_by_role("link", name="Journal", exact=True).tap()
    expect(phone.locator("body.busy")).to_have_count(1)
    overtaken = slow().request
    with phone.expect_event("requestfailed", lambda sent: sent == overtaken):
        press(phone, "Progression")
    phone.go_back()
    expect(tab).to_have_text("Jeu")

    settle(phone).route("**/fiche/", lambda route: route.fulfill(body="Box sans ligne"), times=1)
    phone.get_by_role("link", name="Fiche", exact=True).tap()
    expect(phone.locator("#toast")).to_contain_text("Ceci demande le réseau")

    phone.context.set_offline(True)
    with phone.expect_event("requestfailed", lambda sent: sent.url.endswith("/journal/")):
        phone.get_by_role("link", name="Journal", exact=True).tap()
    with phone.expect_event("requestfailed", lambda sent: sent.url.endswith("/progression/")):
        phone.go_forward()
    expect(phone).to_have_url(url)
    expect(phone.locator("#offline")).to_be_visible()
    expect(figure(phone, "Vitalité")).to_have_text("5")


def test_files_show_progress_and_fail_without_leaving_the_page(site, party):
    phone = site.open(party.player, f"{party.hero.get_absolute_url()}imprimer/")
    notices, button = phone.locator("#toasts"), phone.get_by_role("button", name="le PDF")
    slow = hold(phone, "**/fiche.pdf*")
    button.tap()
    expect(notices).to_contain_text("Préparation du fichier")
    slow().abort()
    expect(notices).to_contain_text("Ceci demande le réseau")
    expect(notices).not_to_contain_text("Préparation")
    expect(button).to_be_visible()

    phone.goto("/importer/")
    phone.get_by_label("Ou un profil").fill("Force 2")
    phone.context.set_offline(True)
    phone.get_by_role("button", name="Voir l’aperçu").tap()
    expect(notices).to_contain_text("Ceci demande le réseau")
    expect(phone.get_by_label("Ou un profil")).to_have_value("Force 2")
    phone.context.set_offline(False)
    expect(phone.locator("#offline")).to_be_hidden()


def test_the_party_view_is_fresh_after_a_wake_up(site, party):
    gm = site.open(party.gm, party.url)

    def set_hidden(hidden):
        gm.evaluate(
            """(hidden) => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    set_hidden(True)
    expect(gm.locator("html[data-connected]")).to_have_count(0)
    party.act("vitalite", party.hero, de=-3)
    vitalite = figure(gm.get_by_role("article", name=party.hero.name), "Vitalité")
    expect(vitalite).to_have_text("5")
    set_hidden(False)
    expect(vitalite).to_have_text("2")


def test_a_dialog_keeps_its_text_and_a_slow_refusal_gives_it_back(site, party):
    gm = site.open(party.gm, party.url, DESKTOP)
    opener, text = gm.locator("a[href*='/murmurer/']").first, gm.locator("dialog textarea")
    opener.dispatch_event("click")
    text.fill("Le liftier ment.")
    gm.reload()
    opener.dispatch_event("click")
    expect(text).to_have_value("Le liftier ment.")
    gm.mouse.click(5, 5)
    slow = hold(gm, "**/actions/murmurer/")
    gm.get_by_role("button", name="Envoyer").click()
    expect(dialog(gm)).to_contain_text("Envoi en cours")
    gm.keyboard.press("Escape")
    for character in (party.hero, party.ally):
        party.act("retraite", character)
    slow().continue_()
    expect(gm.locator("#refusals")).to_contain_text("Le liftier ment.")
    assert gm.evaluate("Object.keys(localStorage).filter(key => key.includes(':draft:'))") == []
