"""Help on a tap, and a newcomer's questions in the reference."""

import pytest
from playwright.sync_api import expect

from rules.text import fold
from tests.support.audit import faults
from tests.support.browser import DESKTOP, dialog, figure, press, settle
from tests.support.party import Party
from tests.support.questions import QUESTIONS

# Each question's first three answers, typed as a user would.
_ASK = """(questions) => questions.map((question) => {
  const field = document.querySelector("[data-search]");
  field.value = question;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  const shown = [...document.querySelectorAll(".reference")].filter((one) => one.checkVisibility());
  return shown.slice(0, 3).map((one) => one.textContent.replace(/\\s+/g, " "));
})"""


def test_a_tap_on_a_tracker_explains_it_and_changes_nothing(site):
    party = Party("orpheus")
    page = site.open(party.player, party.hero.get_absolute_url())
    before = party.sheet(party.hero)
    page.get_by_role("link", name="Rancœur", exact=True).tap()
    expect(page.get_by_role("dialog", name="Rancœur")).to_contain_text("Dix points font un niveau")
    assert not faults(page)
    press(page, "Fermer l’aide")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert party.sheet(party.hero) == before
    page.locator(".track .step button").first.click()
    expect(figure(settle(page), "Vitalité")).to_have_text("4")


def test_help_opens_over_a_form_which_keeps_its_place(site):
    party = Party("orpheus")
    page = site.open(party.player, party.hero.get_absolute_url())
    press(page, "Parier de la Rancœur")
    press(dialog(page), "Aide : Parier de la Rancœur")
    expect(page.locator("#help")).to_contain_text("À 7 ou plus, rien.")
    page.keyboard.press("Escape")
    expect(page.locator("#help")).to_be_hidden()
    expect(page.locator("#ask")).to_be_visible()


def test_creation_is_explained_by_keyboard(site):
    party = Party("tenebres")
    draft = party.add(party.player, stage="creation")
    page = site.open(party.player, f"{draft.get_absolute_url()}creation/attributs/", DESKTOP)
    term = page.locator("main").get_by_role("link", name="Astuce")
    term.press("Enter")
    expect(page.get_by_role("dialog", name="Astuce")).to_be_visible()
    page.keyboard.press("Escape")
    expect(term).to_be_focused()
    press(page, "Les règles en deux minutes")
    expect(page.locator("main")).to_contain_text("Chaque 8, 9 ou 10 est un succès")
    assert not faults(page)
    press(page, "Reprendre la création")
    expect(page.get_by_role("navigation", name="Étapes")).to_be_visible()


def test_a_trait_still_rolls_and_its_help_leads_to_the_reference(site):
    party = Party("orpheus")
    page = site.open(party.player, f"{party.hero.get_absolute_url()}fiche/")
    page.locator("a.trait", has_text="Larcin").click()
    expect(page.locator("#ask")).to_be_visible()
    page.keyboard.press("Escape")
    press(page, "Aide : Occulte")
    press(dialog(page), "Dans la référence")
    expect(page.locator("#competences-occulte")).to_be_in_viewport()


def test_a_tap_on_the_mark_of_a_guess_explains_it(site):
    party = Party("kane")
    page = site.open(party.player, party.hero.get_absolute_url())
    page.locator(".track .origin").first.tap()
    expect(page.get_by_role("dialog", name="supposé")).to_contain_text("supposition de Tablée")
    assert not faults(page)
    press(page, "Fermer l’aide")
    page.get_by_role("link", name="Endurance", exact=True).first.tap()
    help = page.get_by_role("dialog", name="Endurance")
    help.locator(".origin").tap()
    expect(help).to_contain_text("supposition de Tablée")
    expect(help).to_contain_text("Ce qui vous tient debout")


def test_without_a_network_a_tap_says_so(site):
    party = Party("kane")
    page = site.open(party.player, party.hero.get_absolute_url())
    page.route("**/aide/?terme=*", lambda route: route.fulfill(status=502, body="Bad gateway"))
    page.get_by_role("link", name="Destin", exact=True).click()
    expect(page.locator("#toast")).to_contain_text("Ceci demande le réseau")
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("game", QUESTIONS)
def test_the_reference_answers_a_newcomer(site, game):
    page = site.open(None, f"/jeux/{game}/reference/")
    headings = page.locator(".reference h3")
    order = headings.all_text_contents()
    wanted = QUESTIONS[game]
    assert len(wanted) >= 23
    missed = {}
    for spelling in (str, fold):
        found = page.evaluate(_ASK, [spelling(question) for question in wanted])
        for (question, fact), answers in zip(wanted.items(), found, strict=True):
            if not any(fact in answer for answer in answers):
                missed[spelling(question)] = [answer[:30] for answer in answers]
    assert not missed, missed
    page.get_by_role("searchbox").fill("xyzzy")
    expect(page.get_by_text("Rien ne correspond")).to_be_visible()
    page.get_by_role("searchbox").fill("")
    assert headings.all_text_contents() == order
    assert page.locator(".filtered").count() == 0
