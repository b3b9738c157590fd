"""One tap is one act, wherever the second half of a double tap lands."""

import pytest
from playwright.sync_api import expect

from rules.records import Fight
from sheets.accounts.models import User
from sheets.journal.models import Entry
from sheets.tables.models import Invitation
from tests.support.browser import DESKTOP, dialog, double_tap, figure, press, settle, stopped_clock
from tests.support.party import Party


@pytest.fixture
def party(site):
    return Party("orpheus")


def button(page, name, exact=True):
    return page.get_by_role("button", name=name, exact=exact).first


def done(action):
    return Entry.objects.filter(action=action).count()


def test_a_double_tap_buys_refunds_and_deletes_one_row(site, party):
    party.act("donner_xp", party.hero, by=party.gm, xp=90)
    for name in ("Corde", "Lampe", "Craie"):
        party.act("objet", party.hero, nom=name)
    url = party.hero.get_absolute_url()
    phone = site.open(party.player, f"{url}progression/")
    phone.get_by_label("Chercher un achat").fill("Tir")
    double_tap(button(phone, "Acheter Tir 1", exact=False), 200)
    assert done("acheter") == 1
    press(phone, "Acheter Tir 2", exact=False)
    double_tap(button(phone, "Rembourser", exact=False), 400)
    assert (done("acheter"), done("rembourser")) == (2, 1)

    phone.goto(f"{url}fiche/")
    double_tap(button(settle(phone), "Retirer Corde"))
    assert done("retirer_objet") == 1
    double_tap(button(phone, "Annuler"))
    expect(button(phone, "Retirer Corde")).to_be_visible()
    assert Entry.objects.filter(undoes__isnull=False).count() == 1


def test_suivant_ends_one_turn_by_mouse_by_keyboard_and_offline(site, party):
    party.add(party.player, "Salomé")
    party.add(party.fellow, "Victor")
    party.act("combat")
    gm = site.open(party.gm, party.url, DESKTOP)
    double_tap(button(gm, "Suivant"), touch=False)
    assert len(party.scene().shared(Fight).played) == 1

    button(gm, "Suivant").focus()
    with stopped_clock(gm) as advance:
        for _ in range(2):
            advance(400)
            gm.keyboard.press("Enter")
            settle(gm)
    assert len(party.scene().shared(Fight).played) == 2

    gm.context.set_offline(True)
    for _ in range(2):
        button(gm, "Suivant").click()
    expect(gm.locator("#toast")).to_contain_text("Déjà en attente : Suivant")
    expect(gm.locator("#offline")).to_contain_text("1 en attente")
    party.act("combat_suivant")  # A co-GM has ended that turn meanwhile.
    gm.context.set_offline(False)
    expect(gm.locator("#refusals")).to_contain_text("L’initiative a déjà bougé")
    assert len(party.scene().shared(Fight).played) == 3


def test_fast_controls_count_every_tap_and_others_are_not_lost(site, party):
    phone = site.open(party.player, party.hero.get_absolute_url())
    double_tap(button(phone, "Vitalité moins 1"), 200)
    expect(figure(phone, "Vitalité")).to_have_text("3")
    double_tap(button(phone, "Case 1 : vide, cocher"), 200)
    expect(phone.get_by_role("group", name="Santé, 7 cases : 1 létal")).to_be_visible()
    party.act("blesser", party.hero, type="letal")
    double_tap(button(phone, "Guérir une blessure"), 200)
    assert done("guerir") == 2

    # Something comes over the stepper between two taps, as a notice or a prompt may.
    box = button(phone, "Volonté moins 1").bounding_box()
    with stopped_clock(phone):
        phone.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        phone.evaluate("document.querySelector('#toasts').style = 'position: fixed; inset: 0'")
        expect(settle(phone).locator("html[data-shield]")).to_have_count(1)
        phone.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        settle(phone).evaluate("document.querySelector('#toasts').style = ''")
    assert done("volonte") == 2

    press(phone, "Donner de la Vitalité")
    double_tap(dialog(phone).locator("[data-nudge='1']").first, 200)
    expect(dialog(phone).get_by_role("spinbutton").first).to_have_value("3")
    press(dialog(phone), "Fermer")

    first, other = button(phone, "Utiliser Ancre"), button(phone, "Utiliser Alliés", exact=False)
    first.click(trial=True)
    with stopped_clock(phone):
        first.tap()
        other.tap()
    settle(phone)
    assert done("utiliser_atout") == 2


def test_nothing_is_tapped_under_a_dialog_or_on_the_next_page(site, party):
    phone = site.open(party.player, party.hero.get_absolute_url())
    double_tap(phone.get_by_role("link", name="Dégâts", exact=True))
    expect(dialog(phone)).to_be_visible()  # Neither its backdrop nor one of its buttons was hit.
    phone.evaluate("document.addEventListener('click', () => (window.clicks += 1), true)")

    for name in ("Contondants", "Progression"):
        phone.evaluate("window.clicks = 0")
        double_tap(phone.locator("a, dialog button").filter(has_text=name).last)
        assert phone.evaluate("window.clicks") == 1
    expect(phone.locator(".tabs [aria-current]")).to_have_text("Progression")


def test_a_form_says_that_its_figures_changed_and_follows_them(site):
    party = Party("sos")
    party.act("partir", rations=2, intendant=party.hero.pk)
    gm = site.open(party.gm, party.url)
    gm.locator("a[href*='/arriver/']").first.dispatch_event("click")
    rations = dialog(gm).get_by_role("spinbutton")
    expect(rations).to_have_value("2")
    party.act("lancer", party.hero, action="entreprendre_un_voyage_perilleux", dice="6 6")

    gm.wait_for_timeout(600)  # Any sooner, Enter would pass for the second half of a double tap.
    rations.press("Enter")
    expect(dialog(gm).get_by_role("alert")).to_contain_text("Les chiffres ont changé")
    expect(rations).to_have_value("1")
    expect(dialog(gm)).to_contain_text("Vivres épargnés")
    assert done("arriver") == 0
    press(dialog(gm), "Arriver")
    expect(gm.locator("#toast")).to_contain_text("1 ration par personne")


def test_joining_is_sent_once_and_guards_the_next_page(site, party):
    token = Invitation.objects.get(table=party.table).token
    phone = site.open(path=f"/rejoindre/{token}/")
    phone.get_by_label("Votre nom").fill("Paul")
    # The next page is a whole new document, which must raise the shield by itself.
    phone.add_init_script(
        """addEventListener("DOMContentLoaded", () => {
            window.shielded = document.documentElement.hasAttribute("data-shield");
        });
        Date.now = () => 1e12;"""
    )
    phone.evaluate("() => { Date.now = () => 1e12 }")
    # The second sending stands for a tap that comes after the shield has gone.
    sent = phone.evaluate(
        """() => {
            const form = document.querySelector("main form");
            const sent = [];
            addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
            form.querySelector("button").click();
            form.requestSubmit();
            return sent;
        }"""
    )
    assert sent == [True, False]
    expect(phone.get_by_role("heading", name="Autour de la table")).to_be_visible()
    assert phone.evaluate("window.shielded") is True
    assert User.objects.filter(name="Paul").count() == 1
