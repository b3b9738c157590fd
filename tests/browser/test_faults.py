"""What a player sees of a refused stream, an oversize file and a full disk."""

import errno

import pytest
from playwright.sync_api import expect

from sheets.characters.models import Note
from sheets.live import places
from sheets.play import notes
from tests.support.browser import settle
from tests.support.party import Party


@pytest.mark.full
def test_each_fault_is_named_and_nothing_is_lost(site, limit, monkeypatch):
    party = Party("orpheus")
    hero = party.hero.get_absolute_url()
    limit(upload_megabytes=1)
    phone = site.open(party.player, f"{hero}gerer/")
    photo = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": bytes(9_000_000)}
    phone.get_by_label("Image", exact=True).set_input_files(photo)
    phone.get_by_role("button", name="Enregistrer le portrait").click()
    expect(phone.locator("#toast")).to_contain_text("La limite est ici de 1 Mo")
    expect(phone.get_by_role("button", name="Enregistrer le portrait")).to_be_attached()

    def no_room(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    phone.add_init_script("Object.defineProperty(navigator, 'vendor', { value: 'Apple' })")
    phone.goto(f"{hero}fiche/")
    with monkeypatch.context() as full:
        full.setattr(notes, "_store", no_room)
        settle(phone).get_by_label("Notes", exact=True).fill("Le code du coffre")
        expect(phone.locator("#disk-full")).to_be_visible()
        expect(phone.locator("#disk-full")).to_contain_text("Safari peut effacer")
    expect(phone.locator("#disk-full")).to_be_hidden()
    assert Note.objects.get().text == "Le code du coffre"

    limit(streams=1)
    monkeypatch.setattr(places, "TENURE", 3600)
    site.open(party.gm, party.url)
    crowded = site.contexts[-1].new_page()
    crowded.goto(hero)
    expect(crowded.locator("#toast")).to_contain_text("au plus 1 page en direct par compte")
