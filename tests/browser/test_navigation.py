"""Links, Back, dialogs and updates, which htmx fetches and swaps in."""

from unittest.mock import patch

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from sheets.journal.models import Entry
from tests.support.browser import DESKTOP, dialog, figure, press, settle
from tests.support.party import Party

STORED = "JSON.stringify([{ ...localStorage }, { ...sessionStorage }, history.state])"


@pytest.fixture
def party(site):
    return Party("orpheus")


@pytest.fixture
def phone(site, party):
    return site.open(party.player, party.hero.get_absolute_url())


@pytest.fixture
def gm(site, party):
    return site.open(party.gm, party.url, DESKTOP)


def follow(page, path):
    """Follow a link that the page does not offer."""
    page.evaluate(
        """(href) => {
            const link = Object.assign(document.createElement("a"), { href, hidden: true });
            document.getElementById("app").append(link);
            htmx.process(link);
            link.click();
        }""",
        path,
    )


def whisper(gm):
    gm.locator("a[href*='/murmurer/']").first.dispatch_event("click")
    return dialog(gm).locator("textarea")


def test_back_and_forward_bring_a_fresh_page_where_it_was_left(party, phone):
    def scroll():
        return settle(phone).evaluate("Math.round(scrollY)")

    tab, title = phone.locator(".tabs [aria-current]"), phone.title()
    phone.evaluate("window.sameDocument = true; scrollTo(0, 300)")
    phone.get_by_role("link", name="Fiche", exact=True).dispatch_event("click")
    expect(tab).to_have_text("Fiche")
    expect(phone.locator("main")).to_be_focused()
    assert scroll() == 0
    phone.evaluate("scrollTo(0, 500)")
    party.act("vitalite", party.hero, de=-2, by=party.gm)
    entries = phone.evaluate("history.length")

    phone.go_back()
    expect(tab).to_have_text("Jeu")
    expect(figure(phone, "Vitalité")).to_have_text("3")
    assert (scroll(), phone.title()) == (300, title)
    phone.go_forward()
    expect(tab).to_have_text("Fiche")
    assert scroll() == 500
    assert phone.evaluate("[history.length, window.sameDocument]") == [entries, True]


def test_back_returns_to_where_a_page_was_left_rather_than_to_its_anchor(party, phone):
    follow(phone, f"{party.hero.get_absolute_url()}fiche/#notes-fiche")
    expect(phone.locator(".tabs [aria-current]")).to_have_text("Fiche")
    expect(phone.locator("#notes-fiche")).to_be_in_viewport()
    settle(phone).evaluate("scrollTo(0, 200)")
    follow(phone, "/aide/")
    expect(phone.locator(".tabs")).to_have_count(0)
    phone.go_back()
    expect(phone.locator(".tabs [aria-current]")).to_have_text("Fiche")
    assert settle(phone).evaluate("Math.round(scrollY)") == 200
    assert phone.url.endswith("#notes-fiche")


def test_no_page_stays_in_the_browser_after_signing_out(party, gm):
    party.act("murmurer", a=party.hero.pk, texte="Le notaire ment.")
    press(gm, "Journal")
    expect(gm.get_by_text("Le notaire ment.").first).to_be_visible()
    press(gm, "Écran")
    for kept in ("notaire", "Maëlle", "<div"):
        assert kept not in gm.evaluate(STORED)
    gm.get_by_role("button", name="Se déconnecter", include_hidden=True).dispatch_event("click")
    expect(gm.locator("#app")).to_have_attribute("data-user", "")
    for _ in range(2):
        gm.go_back()
        expect(gm.get_by_label("Mot de passe")).to_be_visible()
        assert "notaire" not in gm.content()


def test_a_missing_page_and_a_failing_one_are_shown_and_back_leaves_them(party, phone):
    follow(phone, "/tables/absente/")
    expect(phone.get_by_role("heading", name="Rien ici")).to_be_visible()
    phone.go_back()
    expect(figure(phone, "Vitalité")).to_have_text("5")
    settle(phone)

    with patch("sheets.access.seats.Seat.__init__", side_effect=ZeroDivisionError):
        follow(phone, party.url)
        expect(phone.get_by_role("heading", name="Le serveur a trébuché")).to_be_visible()
    phone.go_back()
    press(phone, "Vitalité moins 1")
    expect(figure(phone, "Vitalité")).to_have_text("4")


def test_an_update_leaves_the_scroll_the_history_and_the_typing_alone(party, phone):
    state = "[history.length, document.activeElement.selectionStart]"
    notes = phone.get_by_label("Notes", exact=True)
    notes.fill("Chambre 12.")
    notes.press("ArrowLeft")
    before = phone.evaluate(state)
    with phone.expect_request(lambda sent: sent.headers.get("hx-target") == "live"):
        party.act("vitalite", party.hero, de=-1)
    expect(figure(phone, "Vitalité")).to_have_text("4")
    expect(notes).to_be_focused()
    expect(notes).to_have_value("Chambre 12.")
    assert phone.evaluate(state) == before
    expect(notes).to_be_in_viewport()


def test_a_long_text_is_redrawn_by_post_even_after_the_token_has_changed(site, gm):
    text, entries = "é" * 4500, Entry.objects.count()
    field = whisper(gm)
    field.evaluate("field => field.removeAttribute('maxlength')")
    # As signing in again in another tab does.
    gm.context.add_cookies([{"name": "csrftoken", "value": "a" * 32, "url": site.url}])
    with gm.expect_response("**/murmurer/?redraw-only") as redrawn:
        field.fill(text)
    assert (redrawn.value.request.method, redrawn.value.status) == ("POST", 200)
    assert redrawn.value.request.post_data_json["texte"] == text
    settle(gm)
    expect(field).to_have_value(text)
    expect(field).to_be_focused()
    assert Entry.objects.count() == entries


def test_a_dialog_says_why_it_cannot_be_drawn_and_keeps_its_text(gm):
    field = whisper(gm)
    with patch("sheets.play.views.dialog.draw", side_effect=ZeroDivisionError):
        field.fill("Le liftier")
        expect(gm.locator("#ask-error")).to_contain_text("Le serveur a trébuché")
    gm.route("**/?redraw-only", lambda route: route.fulfill(status=502, body="Proxy"), times=1)
    field.fill("Le liftier ment.")
    expect(gm.locator("#ask-error")).to_contain_text("l’aperçu n’est plus à jour")
    expect(field).to_have_value("Le liftier ment.")
    gm.keyboard.press("Escape")

    opener = gm.locator("a[href*='/murmurer/']").first
    with patch("sheets.play.views.dialog.draw", side_effect=ZeroDivisionError):
        opener.dispatch_event("click")
        expect(gm.locator("#toast")).to_contain_text("Le serveur a trébuché")
    Session.objects.all().delete()
    opener.dispatch_event("click")
    expect(gm.locator("#signed-out")).to_be_visible()
    expect(gm.get_by_role("dialog")).to_have_count(0)


def test_a_filter_is_sent_without_request_submit(site, party):
    party.act("vitalite", party.hero, de=-1)
    gm = site.open(party.gm, f"{party.url}journal/", DESKTOP)
    expect(gm.locator("main")).to_contain_text("perd 1 Vitalité")
    gm.evaluate("delete HTMLFormElement.prototype.requestSubmit")
    gm.get_by_label("Personnage", exact=True).select_option(party.ally.pk)
    expect(gm.locator("main")).not_to_contain_text("perd 1 Vitalité")
    assert f"personnage={party.ally.pk}" in gm.url
