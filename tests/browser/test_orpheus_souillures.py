"""Souillures and labelled atouts, as a player and the GM meet them."""

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, dialog, press, roll_real_dice
from tests.support.orpheus import earned, shown
from tests.support.party import Party


def test_a_souillure_reaches_a_ghost_and_is_wagered_again(site):
    party = Party("orpheus")
    maud = party.add(
        party.player,
        "Maud",
        lament="skimmer",
        projete=True,
        **shown("infestation", "noir_parler", "enracine"),
    )
    party.act("pnj_creer", nom="Le Liftier", profil="esprit", visible=True)
    party.act("combat")
    phone = site.open(party.player, maud.get_absolute_url())
    gm = site.open(party.gm, party.url, DESKTOP)

    press(phone, "Lâcher la vermine Infestation")
    dialog(phone).get_by_label("Le Liftier").check()
    expect(dialog(phone)).not_to_contain_text("Sans cible")
    press(dialog(phone), "Lâcher la vermine")
    press(gm, "Appliquer")
    expect(gm.get_by_role("article", name="Le Liftier").locator(".plight")).to_contain_text(
        "Vermine"
    )

    party.act("combat_tour")
    expect(phone.get_by_role("main")).not_to_contain_text("Manifestée")
    phone.get_by_role("link", name="Parier à nouveau").first.click()
    roll_real_dice(phone, "8")
    expect(phone.get_by_role("main")).to_contain_text("Manifestée")


def test_contacts_asks_for_its_circles_in_creation_and_when_bought(site):
    party = Party("orpheus")
    draft = party.add(party.player, "Maud", stage="creation", atouts=[])
    phone = site.open(party.player, f"{draft.get_absolute_url()}creation/atouts/")
    press(phone, "Ajouter Contacts")
    dialog(phone).get_by_label("Milieux").fill("Police")
    press(dialog(phone), "Prendre")
    expect(phone.locator("#atout-contacts")).to_contain_text("Police")

    victor = party.add(party.player, "Victor", atouts=[], historique=earned(4))
    phone = site.open(party.player, f"{victor.get_absolute_url()}progression/")
    phone.get_by_role("searchbox").first.fill("Contacts")
    press(phone, "Acheter Contacts 1 pour 2 XP")
    dialog(phone).get_by_label("Milieux").fill("Presse")
    press(dialog(phone), "Acheter")
    press(phone, "Fiche")
    press(phone, "Préciser Contacts")
    expect(dialog(phone).get_by_label("Milieux")).to_have_value("Presse")
