"""The workshop's editor, under the fingers of an author."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_screen import LONG, audit
from tests.support.browser import DESKTOP, PHONE, press, roll_real_dice, settle
from tests.support.defined import HAUTE_COMBE, haute_combe
from tests.support.workshop import Author


def field(page, label):
    return page.locator("#w-bench").get_by_label(label, exact=True).first


def test_a_formula_is_written_with_suggestions_mended_and_tried(site):
    author = Author(haute_combe())
    page = site.open(author.user, f"{author.url}?bloc=values.esquive", DESKTOP)
    formula, options = field(page, "Formule"), page.get_by_role("listbox").get_by_role("option")
    formula.fill("")
    formula.press_sequentially("sang-")
    expect(options).to_have_text(["Sang-froidcaractéristiques1"])
    listed, result = page.get_by_role("listbox").bounding_box(), page.locator(".large .result")
    assert result.bounding_box()["x"] + result.bounding_box()["width"] <= listed["x"]
    formula.press("Enter")
    press(page.locator(".large"), "Multiplié par")
    formula.press_sequentially("4 + Adresse.mo")
    options.get_by_text("Mod").click()
    expect(formula).to_have_value("Sang-froid × 4 + Adresse.Mod")
    expect(result).to_contain_text("1 × 4 + −1 = 3")
    expect(formula).to_be_focused()

    field(page, "Au plus").fill("Soufle")
    press(page, "Remplacer par Souffle")
    expect(field(page, "Au plus")).to_have_value("Souffle")
    expect(page.get_by_role("link", name="Publier")).to_be_visible()

    phone = page.locator("#w-phone")
    press(phone, "Chance moins 1")
    press(phone, "Pistage", exact=False)
    roll_real_dice(page, "6 5")
    expect(phone.locator(".slip")).to_contain_text("Réussite")
    assert author.project.trial["sheet"]["essai"]["block_trackers"]["chance"] == 1

    page.get_by_role("button", name="Monter Esquive").press("Enter")
    expect(page.locator("#heading-values .line").first).to_contain_text("Esquive")
    expect(page.get_by_role("button", name="Monter Esquive")).to_be_focused()
    page.locator("#line-values-poigne a").drag_to(page.locator("#line-values-esquive a"))
    expect(page.locator("#heading-values .line").first).to_contain_text("Poigne")
    press(page, "Supprimer")
    expect(page.locator("#toast")).to_contain_text("Attaque")
    press(page, "Annuler")
    expect(formula).to_have_value("Sang-froid × 4 + Adresse.Mod")


def test_nothing_typed_is_lost(site):
    author = Author(haute_combe())
    page = site.open(author.user, f"{author.url}?bloc=values.souffle", DESKTOP)
    other = page.context.new_page()
    other.goto(page.url)

    field(page, "Nom").fill("Adresse")
    field(page, "Aide pour les joueurs").press_sequentially("Ce que vous endurez.", delay=15)
    expect(page.locator("#refusals")).to_contain_text("déjà pris")
    expect(page.locator("#refusals [data-text]")).to_have_text("Adresse")

    field(other, "Nom").fill("Haleine")
    press(other.locator("#w-outline"), "Esquive")
    expect(other.locator("#w-title")).to_have_text("Esquive")
    expect(other.locator("#line-values-souffle")).to_contain_text("Haleine")

    page.context.set_offline(True)
    field(page, "Au moins").fill("2")
    page.get_by_label("Écrire le signe").check()
    expect(page.locator("#status")).to_have_text("Hors ligne")
    page.context.set_offline(False)
    expect(page.locator("#status")).to_have_text("Brouillon enregistré")
    souffle = author.draft.values[0]
    assert (souffle.name, souffle.help) == ("Haleine", "Ce que vous endurez.")
    assert (souffle.min, souffle.signed) == ("2", True)

    page.goto(f"{author.url}?bloc=groups.savoirs")
    names = field(settle(page), "Champ à ajouter")
    names.press_sequentially("Nage\nGuet\n")
    expect(page.locator("#w-bench .child")).to_have_count(4)
    names.press_sequentially("Nage\n")
    expect(page.locator("#toast")).to_contain_text("déjà pris")
    expect(names).to_have_value("Nage")

    # The refused name waits in its project. Elsewhere, a link asks before it cancels an upload.
    expect(page.locator("#refusals")).to_contain_text("Adresse")
    page.goto("/atelier/nouveau/")
    expect(settle(page).locator("#refusals")).to_be_empty()
    held, asked = [], []
    page.route("**/atelier/nouveau/", lambda route: held.append(route))
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.locator("#game-file").set_input_files(HAUTE_COMBE)
    page.locator("#game-file-form button").click()
    expect(page.get_by_text("Envoi du fichier")).to_be_visible()
    page.locator("a[href='/']:visible").first.click()
    held[0].continue_()
    expect(page.locator("[data-editor]")).to_be_visible()
    assert len(asked) == 1
    assert "en cours d’envoi" in asked[0]


@pytest.mark.full
def test_a_phone_shows_one_pane_at_a_time(site):
    author = Author(haute_combe())
    page = site.open(author.user, author.url, PHONE)
    page.get_by_label("Chercher un bloc").fill("poi")
    press(page, "Poigne")
    field(page, "Formule").fill("2 × adr")
    page.get_by_role("listbox").get_by_text("Adresse").tap()
    page.get_by_label("Aperçu", exact=True).check()
    expect(settle(page).locator("#w-phone .edited")).to_contain_text(re.compile(r"Poigne\s*2"))


PAGES = {
    360: ["", "?bloc=values.esquive", "?bloc=tables.metiers", "?apercu=fiche", "couverture/"],
    768: ["?bloc=lists.armes", "?ajout=rolls", "?ajout=bloc"],
    1440: ["?bloc=rolls.attaque", "?erreurs=1", "?bloc=purchases.talent"],
}


@pytest.mark.full
@pytest.mark.parametrize("width", PAGES)
def test_the_editors_screens(site, width):
    author = Author(haute_combe())
    author.publish()
    author.set("", "name", LONG)
    author.set("values.poigne", "name", LONG)
    author.set("values.esquive", "max", "Adrese")
    found = audit(site, width, author.user, [author.url + query for query in PAGES[width]])
    assert not found, found
