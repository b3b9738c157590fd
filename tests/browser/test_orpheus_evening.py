"""The players' side of an evening. What the GM does is done behind the screen."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, dialog, figure, press
from tests.support.files import pdf_text
from tests.support.orpheus import earned
from tests.support.party import Party, client_of

pytestmark = pytest.mark.full


def type_dice(page, faces):
    press(dialog(page), "J’ai lancé mes dés")
    page.get_by_label("Vos dés").fill(faces)
    press(dialog(page), "Valider mes dés")


def test_a_roll_then_a_gift_undone_after_a_hit(site):
    party = Party("orpheus")
    maud = party.add(party.player, "Maud", lament="skimmer", competences={"empathie": 2})
    phone = site.open(party.player, maud.get_absolute_url())
    friend = site.open(party.fellow, party.ally.get_absolute_url())

    press(phone, "Lire quelqu’un", exact=False)
    expect(dialog(phone)).to_contain_text("70 %")
    dialog(phone).get_by_label("Calmer").check()
    expect(dialog(phone)).to_contain_text("80 %")
    type_dice(phone, "7")
    for page in (phone, friend):
        expect(page.locator(".slip")).to_contain_text("2 succès7 + 3 + 2 + 1 = 13")
    press(phone, "Ranger ce jet")

    press(phone, "Projeté")
    press(dialog(phone), "Se projeter")
    party.act("temps", unite="heures", nombre=2)
    expect(figure(phone, "Vitalité")).to_have_text("3")
    expect(phone.get_by_role("main")).to_contain_text("Visible des Spectres")

    press(phone, "Donner de la Vitalité")
    dialog(phone).get_by_label("Idris Valmont").check()
    dialog(phone).get_by_role("spinbutton", name="Vitalité").fill("2")
    press(dialog(phone), "Donner")
    expect(figure(friend, "Vitalité")).to_have_text("7")
    party.act("degats", maud, by=party.gm)
    press(phone, "Journal")
    press(phone, "Annuler : Maud donne 2 Vitalité à Idris Valmont")
    expect(figure(friend, "Vitalité")).to_have_text("5")
    press(phone, "Jeu")
    expect(figure(phone, "Vitalité")).to_have_text("2")

    press(phone, "Dégâts")
    dialog(phone).get_by_label("Létal").check()
    expect(dialog(phone)).to_contain_text("Vitalité de 2 à 0")
    press(dialog(phone), "Encaisser")
    expect(phone.get_by_role("group", name="Santé, 7 cases : 3 contondants")).to_be_visible()


def test_a_wager_a_souillure_and_a_fight(site):
    party = Party("orpheus")
    victor = party.add(party.player, "Victor", vitalite_points=2, souillures=["brute"])
    phone = site.open(party.player, victor.get_absolute_url())

    press(phone, "Parier de la Rancœur")
    dialog(phone).get_by_role("spinbutton", name="Points pariés").fill("3")
    type_dice(phone, "2, 8, 5")
    expect(figure(phone, "Vitalité")).to_have_text("5")
    press(phone, "1 contondant et 1 Rancœur")
    expect(figure(phone, "Rancœur")).to_have_text("4")
    press(phone, "Noter un Beat")
    press(phone, "Ranger ce jet")

    party.act("manifester_souillure", victor, by=party.gm, sans_pari=True)
    phone.locator("#value-initiative summary").click()
    expect(phone.locator("#value-initiative")).to_contain_text("Brute −5")
    expect(phone.get_by_role("group", name="Santé, 9 cases : 1 contondant")).to_be_visible()
    press(phone, "Résorber Brute")
    expect(phone.get_by_role("group", name="Santé, 7 cases : 1 contondant")).to_be_visible()

    press(phone, "Fiche")
    press(phone, "Ajouter une arme")
    dialog(phone).get_by_label("Arme", exact=True).select_option("revolver_lourd")
    expect(dialog(phone)).to_contain_text("La Force manque")
    press(dialog(phone), "Ajouter")
    press(phone, "Jeu")
    press(phone, "Dégainer Revolver lourd")
    expect(phone.locator("#value-initiative .fig")).to_have_text("5")
    press(phone, "Revolver lourd Dextérité + Tir", exact=False)
    type_dice(phone, "9")
    expect(phone.locator(".slip")).to_contain_text("Dégâts : 3 létaux")
    expect(phone.get_by_role("main")).to_contain_text("munitions : 5 sur 6")

    party.act("combat")
    party.act("attaquer", party.ally, cibles=[victor.pk], dice="10 2")
    press(phone, "Opposer sa Défense")
    expect(phone.locator("#value-defense .fig")).to_have_text("3")
    expect(phone.get_by_role("group", name="Santé, 7 cases : 2 contondants")).to_be_visible()


def test_a_skill_then_sanctuaire_against_tutelle(site):
    party = Party("orpheus")
    maud = party.add(party.player, "Maud", historique=earned(5), beats=4)
    phone = site.open(party.player, f"{maud.get_absolute_url()}progression/")
    gm = site.open(party.gm, party.url, DESKTOP)

    press(phone, "Beats plus 1")
    expect(figure(phone, "XP")).to_have_text("6")
    press(phone, "Acheter Tir 1 pour 3 XP")
    press(phone, "Crucible")
    phone.get_by_text("Faiblesses à prendre").click()
    press(phone, "Prendre Tutelle, 6 points")
    press(dialog(phone), "Prendre")
    expect(phone.locator("#offre-sanctuaire")).to_contain_text("Il manque 3 XP dans la cagnotte")
    press(phone, "Miser")
    press(dialog(phone), "Miser")
    phone.get_by_label("Chercher par nom").fill("Sanctuaire")
    press(phone, "Prendre Sanctuaire, 9 points")
    dialog(phone).get_by_label("Précision").fill("Une laverie")
    press(dialog(phone), "Prendre")
    expect(figure(phone, "Cagnotte")).to_have_text("0")
    expect(gm.get_by_role("region", name="Crucible")).to_contain_text("Une laverie")

    paper = phone.get_by_role("link", name="Imprimer le Crucible").get_attribute("href")
    assert "laverie" in pdf_text(client_of(party.player).get(paper).getvalue())


def test_the_attackers_slip_follows_the_blow_to_its_end(site):
    party = Party("orpheus")
    brawler = {"approche": "bagarre", "competences": {"bagarre": 2}, "vitalite_points": 3}
    maud = party.add(party.player, "Maud", **brawler)
    phone = site.open(party.player, maud.get_absolute_url())
    friend = site.open(party.fellow, party.ally.get_absolute_url())

    party.act("attaquer", maud, cibles=[party.ally.pk], dice="10 4")
    expect(phone.locator(".slip")).to_contain_text("À résoudre")
    expect(phone.locator(".slip")).not_to_contain_text("critique")
    press(friend, "Opposer sa Défense")
    expect(phone.locator(".slip")).to_contain_text("Touché : Idris Valmont, 2 succès")
    expect(phone.get_by_role("button", name="Regagner 1 Vitalité")).to_have_count(0)

    party.act("attaquer", maud, cibles=[party.ally.pk], dice="9")
    press(friend, "Esquiver")
    type_dice(friend, "8")
    for page in (phone, friend):
        expect(page.locator(".slip")).to_contain_text("Paré : Idris Valmont")
