"""A GM adds to a built-in game and draws a clock, while a player's sheet stays open."""

import pytest
from playwright.sync_api import expect

from sheets.workshop.models import Project
from tests.support.browser import DESKTOP, dialog, figure, pick, press, roll_real_dice
from tests.support.party import Party
from tests.support.publishing import redraft

VITAE = [{"name": "Vitae", "kind": "boxes", "max": "10", "start": "7"}]


@pytest.mark.full
def test_an_open_sheet_follows_a_version_a_clock_and_free_dice(site):
    party = Party("tenebres")
    phone = site.open(party.player, party.hero.get_absolute_url())
    gm = site.open(party.gm, party.url, DESKTOP)

    pick(gm, "time-menu", "Nouvelle horloge")
    dialog(gm).get_by_label("Nom", exact=True).fill("L’aube")
    press(gm, "Créer l’horloge")
    press(gm, "L’aube plus 1")
    expect(phone.locator("#clocks")).to_contain_text("1 sur 4")

    press(phone, "Dés libres")
    dialog(phone).get_by_label("Ou une formule").fill("2d8 + 1")
    expect(phone.locator("#ask-details")).to_contain_text("De 3 à 17")
    roll_real_dice(phone, "8 5")
    expect(gm.locator("#dock")).to_contain_text("14")

    pick(gm, "pages-menu", "Le jeu et ses versions")
    press(gm, "Ajouter des compteurs, des sections et des jets")
    gm.wait_for_url("**/atelier/*/")
    project = Project.objects.get()
    redraft(project, lambda data: data.update(trackers=VITAE))
    gm.goto(f"{project.get_absolute_url()}publier/")
    press(gm, "Publier la version 1")
    expect(figure(phone, "Vitae")).to_have_text("7")
    expect(phone.locator(".added .boxed > .grow")).to_have_css("flex-basis", "110px")

    gm.goto(f"{party.url}jeu/")
    press(gm, "Retirer les ajouts")
    press(gm, "Passer à cette version")
    expect(gm.get_by_role("heading", name="sans ajouts")).to_be_visible()
    expect(figure(phone, "Vitae")).to_have_count(0)
