from playwright.sync_api import expect

from tests.support.browser import DESKTOP, dialog, press
from tests.support.party import Party


def test_the_gm_writes_an_atout_then_whispers_and_filters_the_journal(site):
    party = Party("orpheus")
    gm = site.open(party.gm, f"{party.url}contenu/", DESKTOP)
    phone = site.open(party.player, f"{party.hero.get_absolute_url()}progression/")

    press(gm, "Ajouter : atout")
    gm.get_by_label("Nom", exact=True).fill("Sixième sens")
    press(gm, "Ajouter : Modificateurs")
    expect(gm.get_by_label("Cible")).to_be_focused()
    gm.get_by_label("Cible").select_option(label="Initiative")
    gm.get_by_label("Bonus ou malus").fill("2")
    gm.get_by_label("Bonus ou malus").press("Enter")
    expect(gm.locator("#house-atouts")).to_contain_text("Sixième sens")
    expect(phone.get_by_role("main")).to_contain_text("Sixième sens")

    press(gm, "Écran")
    press(gm.locator("#secrets"), "Murmurer")
    dialog(gm).get_by_label(party.hero.name).check()
    dialog(gm).get_by_label("Message").fill("Il ment.")
    press(dialog(gm), "Envoyer")
    expect(phone.locator(".prompt")).to_contain_text("Il ment.")

    press(gm, "Journal")
    gm.get_by_label("Type").select_option("message")
    expect(gm.locator(".log > li")).to_have_count(1)
    party.act("murmurer", a=party.ally.pk, texte="Elle sait.")
    expect(gm.locator(".log > li")).to_contain_text(["Elle sait.", "Il ment."])
