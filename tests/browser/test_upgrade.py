"""A page that stays open through an upgrade reloads, once nothing would be lost."""

import json

import pytest
from playwright.sync_api import expect

from sheets.characters.models import Note
from sheets.journal.models import Entry
from tests.support.browser import DESKTOP, dialog, figure, press, settle
from tests.support.party import Party

pytestmark = pytest.mark.full

NEW = "0123456789ab"
LONG_ENOUGH = 3000
"""In ms. A page that is free to reload has done so within 2.5 s of the last touch."""


@pytest.fixture
def party(site):
    return Party("orpheus")


@pytest.fixture
def phone(site, party):
    return site.open(party.player, party.hero.get_absolute_url())


@pytest.fixture
def upgrade(site, settings):
    def restart():
        site.server.stop()
        settings.BUILD = NEW
        site.server.start()

    return restart


def loads(page):
    """A list that grows each time the browser loads a whole document."""
    seen = []
    page.on("request", lambda sent: sent.is_navigation_request() and seen.append(sent.url))
    return seen


def expect_new_scripts(page):
    expect(page.locator(f"script[src*='/{NEW}/js/app.js']")).to_have_count(1)
    expect(page.locator(f"script[src]:not([src*='/{NEW}/'])")).to_have_count(0)
    settle(page)


def test_an_idle_page_reloads_once_when_its_stream_comes_back(phone, upgrade):
    seen = loads(phone)
    upgrade()
    expect_new_scripts(phone)
    phone.wait_for_timeout(1000)
    assert seen == [phone.url]


def test_a_page_waits_for_its_queue_to_empty(party, phone, upgrade):
    seen = loads(phone)
    phone.route("**/actions/vitalite/**", lambda route: route.abort())
    phone.context.set_offline(True)
    for name in ("Volonté moins 1", "Vitalité moins 1"):
        phone.get_by_role("button", name=name).tap()
    upgrade()
    # The first tap's reply names the new build, while the second tap still waits.
    with phone.expect_response(lambda reply: reply.headers.get("x-tablee-build") == NEW):
        phone.context.set_offline(False)
    phone.wait_for_timeout(LONG_ENOUGH)
    assert seen == []
    phone.unroute("**/actions/vitalite/**")
    expect_new_scripts(phone)
    expect(figure(phone, "Vitalité")).to_have_text("4")
    assert Entry.objects.filter(action="vitalite").count() == 1


def test_a_page_waits_for_a_dialog_and_for_a_note(site, party, phone, upgrade):
    gm = site.open(party.gm, party.url, DESKTOP)
    gm.locator("a[href*='/murmurer/']").first.dispatch_event("click")
    dialog(gm).locator("textarea").fill("Le liftier ment.")
    notes = phone.get_by_label("Notes", exact=True)
    notes.fill("Chambre")
    seen = [loads(gm), loads(phone)]
    with phone.expect_response(lambda reply: reply.headers.get("x-tablee-build") == NEW):
        upgrade()
    settle(gm).wait_for_timeout(LONG_ENOUGH)
    assert seen == [[], []]

    notes.fill("Chambre 12.")
    notes.blur()
    expect_new_scripts(phone)
    expect(notes).to_have_value("Chambre 12.")
    assert Note.objects.get().text == "Chambre 12."
    gm.get_by_role("button", name="Envoyer").click()
    expect_new_scripts(gm)
    expect(phone.get_by_text("Le liftier ment.").first).to_be_visible()


def test_a_page_waits_for_a_form_that_was_filled_in_and_left(site, party, upgrade):
    gm = site.open(party.gm, f"{party.url}fichiers/", DESKTOP)
    kind, seen = gm.get_by_label("Type de contenu"), loads(gm)
    first = kind.input_value()
    kind.select_option(index=1)
    with gm.expect_response(lambda reply: reply.headers.get("x-tablee-build") == NEW):
        upgrade()
    gm.wait_for_timeout(LONG_ENOUGH)
    assert seen == []
    kind.select_option(first)
    expect_new_scripts(gm)


def test_a_link_brings_the_new_build_and_no_reload_overtakes_it(site, party, settings):
    page = site.open(party.player, "/aide/")
    settings.BUILD = NEW
    seen, held = loads(page), []

    def hold_full_load(route):
        if route.request.is_navigation_request():
            held.append(route)
        else:
            route.continue_()

    page.route(f"{site.url}/", hold_full_load)
    page.locator("a[href='/']").first.dispatch_event("click")
    page.wait_for_timeout(1500)
    held[0].continue_()
    expect_new_scripts(page)
    assert seen == [f"{site.url}/"]


def test_two_builds_behind_one_address_cause_no_loop(site, party, phone):
    def from_the_other_worker(route):
        if route.request.is_navigation_request():
            route.continue_()
        else:
            body = '<div id="live"></div>'
            route.fulfill(body=body, headers={"X-Tablee-Build": NEW})

    seen = loads(phone)
    phone.route(phone.url, from_the_other_worker)
    with phone.expect_event("load"):
        party.act("vitalite", party.hero, de=-1, by=party.gm)
    settle(phone).wait_for_timeout(1500)
    assert seen == [phone.url]


def test_what_release_1_left_in_the_queue_is_sent_once(site, party):
    url, stamp = party.hero.get_absolute_url(), 1_700_000_000_000
    key = f"tablee:{party.player.pk}:queue:{stamp}:00112233445566778899aabb"
    item = {
        "url": f"{url}actions/vitalite/?de=-1",
        "body": "_key=ffeeddccbbaa998877665544",
        "page": url,
        "label": "Vitalité moins 1",
        "typed": "",
        "by": -1,
        "form": "act",
        "stamp": stamp,
        "id": key,
    }
    page = site.open(party.player, "/aide/")
    # The second time stands for a reply that never came.
    for _ in range(2):
        page.evaluate("([key, item]) => localStorage.setItem(key, item)", [key, json.dumps(item)])
        page.goto(url)
        page.wait_for_function("key => !localStorage.getItem(key)", arg=key)
        expect(figure(page, "Vitalité")).to_have_text("4")
    press(page, "Vitalité moins 1")
    assert party.sheet(party.hero).vitalite_points == 3


def test_a_page_of_release_1_keeps_its_notices_through_a_taps_reply(phone):
    # Release 1 had no element around them.
    phone.locator("#notices").evaluate("node => node.replaceWith(node.querySelector('#toasts'))")
    press(phone, "Vitalité moins 1")
    expect(phone.locator("#toast")).to_contain_text("perd 1 Vitalité")
    phone.context.set_offline(True)
    expect(phone.locator("#offline")).to_be_visible()
