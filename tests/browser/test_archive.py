"""A table moves to another server, and a player comes back to her character from a phone."""

import pytest
from django.test import override_settings
from playwright.sync_api import expect

from sheets.archive.views import importing
from sheets.tables.models import Invitation
from tests.support.archives import exported, played
from tests.support.audit import faults, illegible
from tests.support.browser import DESKTOP, press, settle
from tests.support.party import make_user


def audited(page):
    assert faults(page, axe=True) + illegible(page) == []


@pytest.mark.full
def test_a_large_archive_is_chosen_once_and_its_player_comes_back(site, monkeypatch):
    monkeypatch.setattr(importing, "_CARRIED", 0)
    with override_settings(SECRET_KEY="that-of-another-server"):
        archive = exported(played("orpheus"))
    gm = site.open(make_user("Zoé"), "/importer/table/")
    audited(gm)
    file = {"name": "table.zip", "mimeType": "application/zip", "buffer": archive}
    gm.get_by_label("Fichier").set_input_files(file)
    press(gm, "Voir l’aperçu")
    expect(gm.get_by_text("À rendre à Léa")).to_be_visible()
    gm.evaluate("document.querySelectorAll('.fold').forEach(fold => fold.open = true)")
    audited(gm)
    press(gm, "Créer la table")
    expect(gm.get_by_role("heading", name="Places à rendre")).to_be_visible()
    gm.locator("#toast [data-close-toast]").click()

    invitation = Invitation.objects.latest("created")
    lea = site.open(None, invitation.get_absolute_url(), color_scheme="dark")
    lea.locator("[name=name]").fill("Léa")
    lea.keyboard.press("Enter")
    press(settle(lea), "C’est moi : Léa")
    expect(lea.get_by_text("Le MJ doit confirmer", exact=True)).to_be_visible()
    audited(lea)
    expect(gm.get_by_role("button", name="Rendre à Léa")).to_be_visible()
    audited(gm)
    press(gm, "Rendre à Léa")
    expect(lea.get_by_text("Vous retrouvez Maud Kerlan", exact=True)).to_be_visible()

    url = invitation.table.get_absolute_url()
    gm.goto(f"{url}journal/ancien/?q=crucible")
    audited(settle(gm))
    gm.set_viewport_size(DESKTOP["viewport"])
    gm.goto(f"{url}rejouer/")
    audited(settle(gm))
    press(gm, "Créer la table")
    expect(gm.get_by_role("img", name="Code QR de l’invitation")).to_be_visible()
