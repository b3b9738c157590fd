"""A handout, from a blank page to a player's phone and back."""

import pytest
from playwright.sync_api import expect

from sheets.campaign.models import Page
from tests.support.audit import faults, illegible
from tests.support.browser import DESKTOP, press, settle
from tests.support.cast import short_npc
from tests.support.files import picture
from tests.support.party import Party


@pytest.mark.full
def test_the_gm_writes_a_handout_shows_it_and_takes_it_back(site):
    party = Party("orpheus")
    npc = short_npc(party, "Le [Plongeur]")
    gm = site.open(party.gm, f"{party.url}dossier/", DESKTOP, color_scheme="dark")
    phone = site.open(party.player, party.hero.get_absolute_url())

    gm.get_by_label("Nouvelle page").click()
    press(gm, "Page secrète")
    gm.get_by_label("Titre", exact=True).fill("Plan des Bains")
    gm.get_by_label("Texte de la page").click()
    gm.context.set_offline(True)
    gm.get_by_role("button", name="Gras").click()
    gm.keyboard.type("Chlore")
    gm.keyboard.press("End")
    gm.keyboard.type(" ")
    gm.locator("#link-menu > summary").click()
    gm.locator("#link-menu").get_by_role("button", name="Le [Plongeur]").click()
    gm.get_by_role("button", name="Passage secret").click()
    gm.keyboard.type("La bonde")
    gm.keyboard.press("Control+End")
    expect(gm.locator("#offline")).to_be_visible()
    gm.context.set_offline(False)
    file = {"name": "plan.png", "mimeType": "image/png", "buffer": picture()}
    held, asked = [], []
    upload = gm.locator("#picture-file").get_attribute("data-upload")
    gm.route(f"**{upload}", lambda route: held.append(route))
    gm.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    gm.locator("#picture-file").set_input_files(file)
    gm.get_by_role("link", name="Journal", exact=True).click()
    assert ["en cours d’envoi" in one for one in asked] == [True]
    held[0].continue_()
    expect(gm.locator(".page-text img")).to_be_visible()
    assert faults(settle(gm)) == []
    press(gm, "Terminer")
    written = f"**Chlore** [Le \\[Plongeur\\]](pnj:{npc})\n\n:::secret\nLa bonde\n:::\n![Légende]("
    assert Page.objects.get().text.startswith(written)

    gm.get_by_text("Montrer à…").click()
    gm.get_by_role("checkbox", name=party.hero.name).check()
    assert not Page.objects.get().showings.exists()
    assert faults(gm, axe=False) == []
    press(gm, f"Montrer à {party.hero.name}")
    press(phone, "Ouvrir : Le MJ vous montre une page")
    expect(phone.locator(".page-text")).to_have_text("Chlore […] Légende")
    assert faults(phone) + illegible(phone) == []
    press(phone, "Agrandir : Légende")
    expect(phone.get_by_role("dialog", name="Légende")).to_be_visible()

    gm.get_by_text("Montrer à…").click()
    gm.get_by_role("checkbox", name=party.hero.name).uncheck()
    press(gm, f"Reprendre à {party.hero.name}")
    expect(phone.get_by_text("Le MJ ne vous a encore rien montré.")).to_be_visible()
    expect(phone.locator("#zoom")).to_have_count(0)
