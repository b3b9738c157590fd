from playwright.sync_api import expect

from tests.support.browser import DESKTOP, dialog, press
from tests.support.cast import short_npc
from tests.support.party import Party


def test_the_gm_prepares_an_encounter_and_starts_it_in_two_taps_before_a_player(site):
    party = Party("orpheus")
    short_npc(party, "Hélène Vasseur", reserve=True, visible=True, ligne="La cliente")
    short_npc(party, "Noyé", profil="spectre", reserve=True)
    gm = site.open(party.gm, f"{party.url}pnj/", DESKTOP)
    phone = site.open(party.player, f"{party.url}pnj/")

    press(gm, "Préparer une rencontre")
    dialog(gm).get_by_label("Nom de la rencontre").fill("Le grand bassin")
    gm.locator("#part-qui").get_by_label("Noyé").check()
    gm.locator("#part-caches").get_by_label("Noyé").check()
    press(dialog(gm), "Enregistrer")
    press(gm.get_by_role("article", name="Le grand bassin"), "Nouveau PNJ", exact=False)
    dialog(gm).get_by_label("Nom", exact=True).fill("Noyé")
    dialog(gm).get_by_label("Spectre").check()
    expect(dialog(gm).get_by_label("Adversaire")).to_be_checked()
    press(dialog(gm), "Créer")

    gm.get_by_label("Chercher un PNJ").fill("HELENE")
    expect(gm.locator("li.role:visible h4")).to_have_text(["Hélène Vasseur"])
    gm.get_by_label("Chercher un PNJ").fill("noye")
    expect(gm.locator("li.role:visible h4")).to_have_text(["Noyé", "Noyé 2"])

    press(gm, "Écran")
    gm.locator("#encounters summary").click()
    press(gm, "Révéler et commencer", exact=False)
    expect(gm.get_by_role("button", name="Suivant")).to_be_visible()
    expect(phone.locator("li.role h4")).to_have_text(["Noyé", "Hélène Vasseur"])
    press(gm.locator(".toast"), "Annuler")
    expect(phone.locator("li.role h4")).to_have_text(["Hélène Vasseur"])

    # Started from the cast, its notice follows the GM to the screen.
    press(gm, "PNJ")
    press(gm, "Révéler et commencer", exact=False)
    expect(gm.get_by_role("button", name="Suivant")).to_be_visible()
    press(gm.locator(".toast", has_text="Noyé entre en scène"), "Annuler")
    expect(gm.locator("#party")).to_be_visible()
