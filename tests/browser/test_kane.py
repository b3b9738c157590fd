from playwright.sync_api import expect

from tests.support.browser import (
    DESKTOP,
    dialog,
    download_pdf,
    figure,
    press,
    roll_real_dice,
    settle,
)
from tests.support.files import pdf_text, squeezed
from tests.support.party import Party


def test_a_hero_goes_from_creation_through_a_fight_to_the_pdf(site):
    party = Party("kane")
    phone = site.open(party.player, f"/personnages/nouveau/?table={party.table.pk}")
    phone.get_by_label("Son nom").fill("Josiah Thorne")
    press(phone, "Commencer")
    phone.get_by_label("Armes et équipement").fill("Bâton ferré")
    phone.get_by_label("Armes et équipement").blur()
    press(settle(phone).get_by_role("main"), "Traits")
    for rating in ("Force 9", "Adresse 8", "Instinct 7", "Volonté 10"):
        press(phone, rating)
    expect(phone.get_by_role("main")).to_contain_text("Le compte est bon")
    press(phone.get_by_role("main"), "Avantages")
    press(phone, "Prendre Lutteur hors pair")
    press(phone.get_by_role("main"), "Relecture")
    press(phone, "Entrer en jeu")
    expect(figure(phone, "Endurance")).to_have_text("10")

    gm = site.open(party.gm, party.url, DESKTOP)
    card = gm.get_by_role("article", name="Josiah Thorne")
    press(phone, "Encaisser")
    expect(dialog(phone)).to_contain_text("supposé")
    dialog(phone).get_by_label("Coup de maître").check()
    expect(dialog(phone).get_by_label("Le Destin en fait une blessure")).to_be_checked()
    roll_real_dice(phone, "4 6")
    expect(figure(card, "Endurance")).to_have_text("9")
    expect(figure(card, "Destin")).to_have_text("2")
    expect(phone.locator("#test-force .die")).to_have_text("9")

    press(phone, "Fin du combat")
    expect(phone.locator("#test-force .die")).to_have_text("8")
    expect(figure(phone, "Endurance")).to_have_text("9")

    text = pdf_text(download_pdf(phone))
    for words in ("Josiah Thorne", "Lutteur hors pair", "Bâton ferré", "Force 9 − Blessures 1"):
        assert squeezed(words) in text
