"""One evening of Orpheus, from an empty table to the printed party: a laptop and two phones."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from sheets.accounts.models import User
from sheets.tables.models import Table
from tests.support.browser import (
    DESKTOP,
    dialog,
    figure,
    pick,
    press,
    roll_real_dice,
    settle,
    undo_from_rail,
)
from tests.support.files import pdf_text
from tests.support.party import Party, client_of, fetch, text_of

pytestmark = pytest.mark.full


def card(gm, name):
    return gm.get_by_role("article", name=name)


def wounds(scope, boxes, text):
    return scope.get_by_role("group", name=f"Santé, {boxes} cases : {text}")


def test_a_whole_evening(site):
    party = Party("orpheus")
    gm = site.open(party.gm, "/tables/nouvelle/", DESKTOP)
    victor = join_and_build(site, party, gm)
    skimmer = {"lament": "skimmer", "equipement": [{"arme": "revolver_lourd"}]}
    hero = party.add(party.player, "Maud", competences={"empathie": 2, "sports": 2}, **skimmer)
    party.add(party.fellow, "Salomé", vitalite_points=9, **skimmer)
    maud = site.open(party.player, hero.get_absolute_url())

    roll_and_project(gm, maud)
    give_to_the_wrong_ally(gm, maud, victor)
    roll_in_secret(gm, maud, party)
    fight_a_spectre(gm, maud, victor)
    enter_damage_twice(gm, maud)
    wager_and_turn_brute(gm, victor)
    end_the_game(gm, maud, victor)
    spend_and_print(gm, maud)


def join_and_build(site, party, gm):
    gm.get_by_label("Son nom").fill("Hôtel Bellerive")
    press(gm, "Orpheus", exact=False)
    press(gm, "Inviter des joueurs")
    expect(gm.get_by_role("img", name="Code QR de l’invitation")).to_be_visible()
    phone = site.open(path=urlsplit(gm.get_by_label("Lien d’invitation").input_value()).path)
    press(gm, "Écran")
    phone.get_by_label("Votre nom").fill("Tom")
    press(phone, "Prendre place")
    expect(phone.get_by_role("heading", name="Autour de la table")).to_be_visible()

    party.table = Table.objects.get(name="Hôtel Bellerive")
    party.url = party.table.get_absolute_url()
    souillures = ["brute", "noir_parler", "griffes"]
    draft = party.add(
        User.objects.get(name="Tom"), "Victor", stage="creation", souillures=souillures
    )
    phone.goto(f"{draft.get_absolute_url()}creation/attributs/")
    press(settle(phone), "Astuce 2")
    press(phone, "Manipulation 2")
    press(phone, "Relecture", exact=False)
    expect(phone.get_by_role("main").get_by_role("listitem").first).to_contain_text("fulgurants")
    press(phone, "Demander l’accord du MJ")
    expect(gm.locator("#drafts")).to_contain_text("Attend votre accord")
    press(gm, "Relire : Victor")
    press(gm, "Accepter l’exception et entrer en jeu")
    expect(figure(phone, "Vitalité")).to_have_text("5")
    assert "reflexes_fulgurants" in [pick.id for pick in party.sheet(draft).atouts]
    gm.goto(party.url)
    return phone


def roll_and_project(gm, maud):
    press(maud, "Lire quelqu’un", exact=False)
    dialog(maud).get_by_label("Calmer").check()
    expect(dialog(maud)).to_contain_text("80 %")
    roll_real_dice(maud, "7")
    verdict_then_sum = gm.locator(".slip :is(.fig, .result)")
    expect(verdict_then_sum).to_contain_text(["2 succès", "7 + 3 + 2 + 1 = 13"])
    press(maud, "Ranger ce jet")

    gm.get_by_text("Le groupe", exact=True).click()
    press(gm, "Se projeter")
    dialog(gm).get_by_label("Victor").uncheck()
    press(dialog(gm), "Se projeter")
    pick(gm, "time-menu", "Une heure ou plus")
    press(dialog(gm), "Heures plus 1")
    expect(dialog(gm)).to_contain_text("Maud — Vitalité de 5 à 3")
    expect(dialog(gm)).to_contain_text("Salomé — Vitalité de 9 à 7")
    press(dialog(gm), "Faire passer le temps")
    for scope in (maud.get_by_role("main"), card(gm, "Maud")):
        expect(scope).to_contain_text("Visible des Spectres")
    expect(card(gm, "Salomé")).not_to_contain_text("Visible des Spectres")


def give_to_the_wrong_ally(gm, maud, victor):
    press(maud, "Donner de la Vitalité")
    dialog(maud).get_by_label("Victor").check()
    dialog(maud).get_by_role("spinbutton", name="Vitalité").fill("2")
    press(dialog(maud), "Donner")
    expect(figure(victor, "Vitalité")).to_have_text("7")
    press(card(gm, "Maud"), "Dégâts")
    press(dialog(gm), "Encaisser")
    undo_from_rail(gm, "Maud donne 2 Vitalité à Victor")
    expect(figure(victor, "Vitalité")).to_have_text("5")
    expect(figure(maud, "Vitalité")).to_have_text("2")
    expect(wounds(maud, 7, "1 contondant")).to_be_visible()


def roll_in_secret(gm, maud, party):
    journal, player = f"{party.url}journal/", client_of(party.player)
    before = text_of(fetch(player, journal)).count('id="entry-')
    gm.locator("#secret-menu summary").click()
    press(gm.locator("#secret-menu"), "Maud")
    roll_real_dice(gm, "9")
    expect(gm.locator(".slip")).to_contain_text("Secret")
    expect(gm.locator(".slip")).to_contain_text("9 + 3 + 3 = 15")
    assert text_of(fetch(player, journal)).count('id="entry-') == before
    expect(maud.locator("body")).not_to_contain_text("= 15")


def from_menu(row, name):
    if not row.locator(".more[open]").count():
        row.locator(".more > summary").click()
    press(row, name)


def fight_a_spectre(gm, maud, victor):
    press(maud, "Dégainer Revolver lourd")
    press(gm, "Nouveau PNJ")
    dialog(gm).get_by_label("Nom", exact=True).fill("Le Liftier")
    press(dialog(gm), "Créer")
    press(gm, "Initiative")
    dialog(gm).get_by_role("group", name="Qui se bat").get_by_label("Le Liftier").check()
    press(dialog(gm), "Commencer le combat")
    # Dextérité 2 + Calme 3 + Réflexes fulgurants 2, less 2 for the revolver.
    expect(victor.get_by_role("region", name="Initiative")).to_contain_text("À vous")
    order = maud.get_by_role("region", name="Initiative").get_by_role("listitem")
    expect(order).to_contain_text(["Victor 7 · joue", "Salomé 7 · ensuite", "Maud 5"])
    expect(victor.locator("body")).not_to_contain_text("Liftier")

    for defense in ("3", "2"):
        from_menu(card(gm, "Le Liftier"), "Attaquer")
        dialog(gm).get_by_label("Maud").check()
        roll_real_dice(gm, "2")
        expect(maud.locator("#value-defense .fig")).to_have_text(defense)
    expect(order.last).to_contain_text("Le Liftier")
    for name in ("Salomé", "Maud", "Le Liftier", "Victor"):
        press(gm, "Suivant")
        expect(victor.locator("#order [aria-current]")).to_contain_text(name)
    expect(maud.locator("#value-defense .fig")).to_have_text("4")


def enter_damage_twice(gm, maud):
    for _ in range(3):
        press(card(gm, "Maud"), "Vitalité plus 1")
    for page, scope, tap in ((maud, maud, press), (gm, card(gm, "Maud"), from_menu)):
        tap(scope, "Dégâts")
        dialog(page).get_by_label("Létal").check()
        press(dialog(page), "Encaisser")
    expect(figure(maud, "Vitalité")).to_have_text("1")
    entries = gm.locator(".rail details")
    expect(entries.nth(0)).to_contain_text("Vitalité de 3 à 1")
    expect(entries.nth(1)).to_contain_text("Vitalité de 5 à 3")
    entries.nth(0).locator("summary").click()
    press(entries.nth(0), "Annuler", exact=False)
    expect(figure(maud, "Vitalité")).to_have_text("3")
    expect(wounds(maud, 7, "3 contondants")).to_be_visible()


def wager_and_turn_brute(gm, victor):
    for _ in range(3):
        press(victor, "Vitalité moins 1")
    press(victor, "Parier de la Rancœur")
    dialog(victor).get_by_role("spinbutton", name="Points pariés").fill("3")
    roll_real_dice(victor, "2, 8, 5")
    expect(figure(victor, "Vitalité")).to_have_text("5")
    press(victor, "1 contondant et 1 Rancœur")
    press(victor, "Noter un Beat")
    press(victor, "Ranger ce jet")
    expect(card(gm, "Victor").locator(".cell:has-text('Rancœur') .fig")).to_have_text("4")

    from_menu(card(gm, "Victor"), "Souillures")
    dialog(gm).get_by_label("Imposée par le MJ").check()
    press(dialog(gm), "Manifester")
    victor.locator("#value-initiative summary").click()
    expect(victor.locator("#value-initiative")).to_contain_text("Brute −5")
    expect(wounds(victor, 9, "1 contondant")).to_be_visible()
    press(victor, "Résorber Brute")
    expect(wounds(card(gm, "Victor"), 7, "1 contondant")).to_be_visible()


def end_the_game(gm, maud, victor):
    press(maud, "Utiliser Ancre")
    expect(maud.get_by_role("main")).to_contain_text("A déjà servi")
    press(maud, "Progression")
    for _ in range(4):
        press(maud, "Beats plus 1")
    pick(gm, "time-menu", "Fin de séance")
    dialog(gm).get_by_role("spinbutton", name="XP pour chaque personnage").fill("5")
    expect(dialog(gm)).to_contain_text("XP de 0 à 6")
    dialog(gm).get_by_role("button", name="Terminer la séance 1").dblclick()
    expect(settle(gm).get_by_role("banner")).to_contain_text("séance 2")
    expect(figure(maud, "XP")).to_have_text("6")
    expect(victor.get_by_role("region", name="Initiative")).to_have_count(0)
    press(maud, "Jeu")
    expect(maud.get_by_role("button", name="Utiliser Ancre")).to_be_visible()


def spend_and_print(gm, maud):
    press(maud, "Progression")
    press(maud, "Acheter Tir 1 pour 3 XP")
    press(maud, "Crucible")
    maud.get_by_text("Faiblesses à prendre").click()
    press(maud, "Prendre Tutelle, 6 points")
    press(dialog(maud), "Prendre")
    press(maud, "Miser")
    press(dialog(maud), "Miser")
    maud.get_by_label("Chercher par nom").fill("Sanctuaire")
    press(maud, "Prendre Sanctuaire, 9 points")
    press(dialog(maud), "Prendre")
    expect(gm.get_by_role("region", name="Crucible")).to_contain_text("Sanctuaire")
    expect(gm.get_by_role("banner")).to_contain_text("séance 2")

    pick(gm, "pages-menu", "Imprimer, importer, exporter")
    with gm.expect_download() as download:
        gm.get_by_role("button", name="Livret du groupe").click()
    booklet = pdf_text(download.value.path().read_bytes())
    assert all(name in booklet for name in ("Maud", "Salomé", "Victor", "Sanctuaire"))
    assert "Liftier" not in booklet
