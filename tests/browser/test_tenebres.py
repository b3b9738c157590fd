from playwright.sync_api import expect

from rules.files import character
from rules.records import Npc
from tests.support.audit import faults
from tests.support.browser import DESKTOP, dialog, figure, press, settle
from tests.support.files import pdf_text
from tests.support.party import Party, make_user

NARROW = {"viewport": {"width": 360, "height": 740}}


def roll(page, faces):
    card = dialog(page)
    press(card, "J’ai lancé mes dés")
    card.get_by_label("Vos dés").fill(faces)
    press(card, "Valider mes dés")


def test_from_creation_to_the_pdf(site):
    page = site.open(make_user("Léa"), "/personnages/nouveau/", **NARROW)
    page.get_by_label("Son nom").fill("Noé Varenne")
    press(page, "Monde des Ténèbres", exact=False)
    press(page, "Justice", exact=False)
    press(page, "Attributs")
    press(page, "Présence 5")
    expect(page.locator(".budgets > div", has_text="sociaux")).to_contain_text("5 sur 5")
    assert faults(settle(page)) == []
    press(page, "Compléter au hasard")
    press(page, "Entrer en jeu")

    press(page, "Dégâts")
    press(dialog(page), "Létaux")
    expect(page.get_by_role("button", name="Case 1 : létal")).to_be_visible()

    press(page, "Pécher")
    expect(dialog(page)).to_contain_text("4 dés")
    roll(page, "1 2 3 4")
    expect(figure(page, "Moralité")).to_have_text("6")
    press(page, "Lancer sa Moralité")
    roll(page, "1 2 3 4 5 6")
    press(page, "Choisir")
    dialog(page).get_by_label("Dérangement").select_option("phobie")
    press(dialog(page), "Inscrire")
    expect(page.get_by_role("link", name="Se maîtriser : Phobie")).to_be_attached()
    assert faults(settle(page)) == []

    url = page.url
    press(page, "Fiche")
    assert faults(settle(page)) == []
    content = bytes(
        page.evaluate(
            "async url => [...new Uint8Array(await (await fetch(url)).arrayBuffer())]",
            f"{url}fiche.pdf",
        )
    )
    assert all(word in pdf_text(content) for word in ("NoéVarenne", "Justice", "Phobie"))
    sheet = character.read(content).sheet
    assert (sheet.attribut("presence"), sheet.letal, sheet.moralite) == (5, 1, 6)


def test_an_attack_reaches_the_target_and_the_gm(site):
    party = Party("tenebres")
    party.act("arme", party.hero, id="fusil_de_chasse")
    gm = site.open(party.gm, party.url, DESKTOP)
    attacker = site.open(party.player, party.hero.get_absolute_url())
    target = site.open(party.fellow, party.ally.get_absolute_url())

    press(attacker, "Attaquer")
    dialog(attacker).get_by_label("Cible", exact=True).select_option(label="Idris Valmont")
    expect(dialog(settle(attacker))).to_contain_text("6 dés")
    roll(attacker, "9 1 2 3 4 5 8")
    press(target, "Encaisser 2 létaux")
    card = gm.get_by_role("article", name="Idris Valmont")
    expect(card.get_by_role("group", name="Santé, 7 cases : 2 létaux")).to_be_visible()


def test_real_dice_wait_for_the_defense_that_the_gm_opposes(site):
    party = Party("tenebres")
    party.act("arme", party.hero, id="fusil_de_chasse")
    party.act("pnj_creer", nom="La Brute", visible=True, figurant_armure=2)
    gm = site.open(party.gm, party.url, DESKTOP)
    attacker = site.open(party.player, party.hero.get_absolute_url())

    press(attacker, "Attaquer")
    dialog(attacker).get_by_label("Cible", exact=True).select_option(label="La Brute")
    expect(dialog(settle(attacker))).to_contain_text("Armure de la cible en moins")
    dialog(attacker).get_by_role("checkbox", name="Annoncer l’attaque d’abord").check()
    press(dialog(settle(attacker)), "Annoncer l’attaque")
    press(gm, "Opposer son armure")
    expect(attacker.locator(".dock")).to_contain_text("2 dés en moins")
    press(attacker, "Lancer l’attaque")
    expect(dialog(attacker)).to_contain_text("4 dés")
    roll(attacker, "8 1 2 3")
    press(gm, "Infliger 1 létal")
    expect(attacker.locator(".slip")).to_contain_text("La Brute encaisse le coup")


def test_a_hold_is_shown_on_both_sides_until_it_is_broken(site):
    party = Party("tenebres")
    party.act("pnj_creer", nom="La Brute", visible=True)
    (brute,) = party.scene().all(Npc)
    grip = {"manoeuvre": "agripper", "circonstances": -20, "dice": "10 2"}
    party.act("pnj_attaquer", brute, cible=party.hero.pk, **grip)
    screen = site.open(party.gm, party.url, **DESKTOP)
    expect(screen.locator("#npcs")).to_contain_text("Prise tenue")
    page = site.open(party.player, party.hero.get_absolute_url(), **NARROW)
    expect(page.locator("main")).to_contain_text("Prise subie")
    assert faults(settle(page)) == []

    press(page, "Se dégager")
    dialog(page).get_by_role("spinbutton", name="Force de la cible").fill("9")
    expect(dialog(page)).to_contain_text("Dé de chance")
    roll(page, "10 2")
    expect(page.locator("#hold")).to_have_count(0)
    expect(screen.locator("#npcs")).not_to_contain_text("Prise tenue")
