from playwright.sync_api import expect

from tests.support.browser import DESKTOP, dialog, download_pdf, figure, press, roll_real_dice
from tests.support.files import pdf_text, squeezed
from tests.support.party import Party


def test_a_character_goes_from_creation_through_a_sacrifice_to_the_pdf(site):
    party = Party("teocali")
    gm = site.open(party.gm, party.url, DESKTOP)
    press(gm, "Nommer les Acquis de la table")
    dialog(gm).get_by_label("Autres Acquis").fill("Pister\nChanter")
    press(dialog(gm), "Ajouter")

    phone = site.open(party.player, f"/personnages/nouveau/?table={party.table.pk}")
    main = phone.get_by_role("main")
    phone.get_by_label("Son nom").fill("Citlali")
    press(phone, "Commencer")
    press(main, "Aspects")
    for rating in ("Corps 5", "Sens 4", "Âme 4", "Respect 6"):
        press(phone, rating)
    press(main, "Acquis")
    press(phone, "Pister 2")
    press(main, "Grâces")
    press(phone, "Écrire une Grâce")
    dialog(phone).get_by_label("Nom", exact=True).fill("Souffle de braise")
    press(dialog(phone), "Enregistrer")
    press(main, "Relecture")
    press(phone, "Entrer en jeu")

    phone.get_by_role("link", name="Se déplacer").click()
    expect(dialog(phone)).to_contain_text("5d6")
    roll_real_dice(phone, "2 4 1 3 5")
    press(phone, "Sacrifier 1 Sens", exact=False)
    expect(phone.get_by_role("region", name="Dernier jet")).to_contain_text("Réussite")
    card = gm.get_by_role("article", name="Citlali")
    expect(figure(card, "Sens")).to_have_text("3")

    press(phone, "Tabou")
    dialog(phone).get_by_label("Devant témoin").check()
    press(dialog(phone), "Briser")
    expect(card).to_contain_text("folie")
    expect(figure(phone, "Respect")).to_have_text("1")

    text = pdf_text(download_pdf(phone))
    for words in ("Citlali", "Pister", "Chanter", "Souffle de braise", "Corps 5 + Sens 3"):
        assert squeezed(words) in text
