from playwright.sync_api import expect

from tests.support.browser import DESKTOP, press
from tests.support.party import Party
from tests.support.seating import invitation, row


def test_a_guest_is_removed_by_mistake_and_comes_back_with_a_character_to_review(site):
    party = Party("orpheus")
    paul = site.open(path=invitation(party))
    paul.get_by_label("Votre nom").fill("Paul")
    press(paul, "Prendre place")
    expect(paul.get_by_text("Autour de la table")).to_be_visible()
    guest = party.table.memberships.get(user__name="Paul").user
    nora = party.add(guest, "Nora", beats=10)

    gm = site.open(party.gm, f"{party.url}membres/", DESKTOP)
    gm.locator(f"#menu-{guest.pk} summary").click()
    press(gm, "Retirer de la table")
    expect(gm.locator("#former-members")).to_contain_text("Paul")
    paul.goto("/personnages/nouveau/")
    expect(paul.get_by_text("Le MJ peut vous rendre votre place")).to_be_visible()
    press(gm.locator("#toast"), "Annuler")
    expect(gm.locator(f"#member-{guest.pk}")).to_contain_text("Nora")

    press(gm, "Écran")
    card = gm.locator(f"#card-{nora.pk}")
    expect(card).to_contain_text("2 XP")
    press(card, "C’est relu")
    expect(card).not_to_contain_text("À relire")
    assert row(nora).table == party.table
