import pytest
from playwright.sync_api import expect

from sheets.characters.models import Note
from tests.support.browser import DESKTOP, press, settle
from tests.support.party import Party, client_of, send


@pytest.fixture
def party(site):
    return Party("orpheus")


def test_a_live_update_leaves_the_edited_field_and_the_focus_alone(site, party):
    phone = site.open(party.player, f"{party.hero.get_absolute_url()}fiche/")
    concept = phone.get_by_label("Concept", exact=True)
    concept.fill("Veilleuse de")
    party.act("renommer", party.hero, nom="Nora", by=party.gm)
    expect(phone.get_by_role("heading", level=1)).to_have_text("Nora")
    expect(concept).to_be_focused()
    phone.keyboard.type(" nuit")
    phone.keyboard.press("Enter")
    settle(phone)
    assert (party.sheet(party.hero).concept, party.sheet(party.hero).name) == (
        "Veilleuse de nuit",
        "Nora",
    )

    # A field that only had the focus catches up when it is left.
    name = phone.get_by_label("Nom", exact=True)
    name.focus()
    party.act("renommer", party.hero, nom="Norah", by=party.gm)
    expect(phone.get_by_role("heading", level=1)).to_have_text("Norah")
    name.blur()
    expect(name).to_have_value("Norah")


def test_two_people_in_one_note_both_keep_their_text(site, party):
    url = party.hero.get_absolute_url()
    phone = site.open(party.player, f"{url}fiche/")
    notes = phone.get_by_label("Notes", exact=True)
    notes.focus()
    send(client_of(party.gm), f"{url}notes/fiche/", texte="Le liftier ment.", version=0)
    notes.fill("Chambre 12.")
    expect(phone.get_by_text("Une autre version a été écrite")).to_be_visible()
    press(phone, "Réunir les deux")
    expect(notes).to_have_value("Chambre 12.\n\nLe liftier ment.")
    assert Note.objects.get().rival == ""


def test_a_text_that_a_full_conflict_refuses_stays_in_the_browser(site, party):
    url = party.hero.get_absolute_url()
    phone = site.open(party.player, f"{url}fiche/")
    notes = phone.get_by_label("Notes", exact=True)
    notes.focus()
    send(client_of(party.gm), f"{url}notes/fiche/", texte="Le liftier ment.", version=0)
    Note.objects.update(rival="Un mot. " * 12_500)
    notes.fill("Chambre 12.")
    refusals = phone.locator("#refusals")
    expect(refusals).to_contain_text("votre texte n’est pas enregistré")
    phone.reload()
    expect(refusals).to_contain_text("Chambre 12.")
    assert Note.objects.get().text == "Le liftier ment."


def test_a_rating_goes_back_to_its_minimum_by_touch_and_by_keyboard(site, party):
    draft = party.add(party.player, stage="creation")
    phone = site.open(party.player, f"{draft.get_absolute_url()}creation/competences/")
    phone.get_by_role("button", name="Informatique 1", exact=True).tap()
    expect(phone.get_by_role("group", name="Informatique : 0 sur 5")).to_be_visible()

    laptop = site.open(party.player, f"{draft.get_absolute_url()}creation/attributs/", DESKTOP)
    dot = laptop.get_by_role("button", name="Force 2", exact=True)
    dot.press("Enter")
    expect(laptop.get_by_role("group", name="Force : 1 sur 5")).to_be_visible()
    expect(dot).to_be_focused()


def test_a_removed_members_stream_ends_and_the_table_is_gone(site, party):
    page = site.open(party.fellow, party.url)
    send(client_of(party.gm), f"{party.url}membres/{party.fellow.pk}/retirer/")
    expect(page.get_by_role("heading", name="Rien ici")).to_be_visible()
