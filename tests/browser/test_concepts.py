"""Starting a character from a concept, on a phone."""

from playwright.sync_api import expect

from tests.support.browser import press, settle
from tests.support.party import Party


def test_a_concept_is_chosen_reworded_and_followed(site):
    party = Party("orpheus")
    draft = party.add(
        party.player,
        "Inès",
        stage="creation",
        competences={},
        formation=[],
        specialites=[],
        atouts=[],
    )
    phone = site.open(party.player, f"{draft.get_absolute_url()}creation/identite/")
    phone.get_by_text("Partir d’un concept").click()
    expect(phone.get_by_text("celles de Tablée, pas du livre")).to_be_visible()
    press(phone, "Taxi de nuit", exact=False)
    field = phone.locator("input#concept")
    expect(field).to_have_value("Taxi de nuit")
    expect(phone.locator("#concept-strengths")).to_contain_text("Conduite")
    for typed, told in (("Fleuriste", "ne reconnaît pas"), ("Urgentiste", "Médecine")):
        field.fill(typed)
        field.blur()
        expect(settle(phone).locator("#concept-strengths")).to_contain_text(told)
    press(phone, "Compléter au hasard")
    press(phone, "Entrer en jeu")
    sheet = party.sheet(draft)
    assert sheet.concept == "Urgentiste"
    assert min(sheet.competence("medecine"), sheet.competence(sheet.approche)) >= 2
