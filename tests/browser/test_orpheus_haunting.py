"""A Crucible finds a ghost's Entrave, fights the Spectre that guards it, and frees the ghost."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, dialog, figure, press, roll_real_dice
from tests.support.party import Party

pytestmark = pytest.mark.full

WATCH = "La montre de son père"


def create(gm, name, profile):
    gm.get_by_role("link", name="Nouveau PNJ").first.click()
    dialog(gm).get_by_label(profile, exact=True).check()
    expect(dialog(gm)).to_contain_text("suggestions de Tablée")
    dialog(gm).get_by_label("Nom", exact=True).fill(name)
    dialog(gm).get_by_label("Révéler aux joueurs").check()
    press(dialog(gm), "Créer")
    return gm.get_by_role("article", name=name)


def spend(page, points):
    dialog(page).get_by_role("spinbutton", name="Vitalité dépensée").fill(str(points))


def test_a_crucible_frees_a_ghost(site):
    party = Party("orpheus")
    out = {"projete": True, "lament": "skimmer", "vitalite": 8, "vitalite_points": 8}
    maud = party.add(party.player, "Maud", horreurs=["wail"], vertus=["Loyauté"], **out)
    brawler = {"horreurs": ["juggernaut"], "souillures": ["griffes"], "rancoeur_total": 50}
    victor = party.add(party.fellow, "Victor", **brawler, **out)
    gm = site.open(party.gm, party.url, DESKTOP)
    phone = site.open(party.player, maud.get_absolute_url())
    friend = site.open(party.fellow, victor.get_absolute_url())
    table = site.open(party.fellow, party.url)

    # The GM prepares a Blip, whose Entrave no player can read.
    press(gm, "Activer les effets d’exemple")
    ghost = create(gm, "Le Liftier", "Blip")
    press(ghost, "Nature")
    dialog(gm).get_by_label("Vertu", exact=True).fill("Loyauté")
    dialog(gm).get_by_label("Vice", exact=True).fill("Rancune")
    press(dialog(gm), "Enregistrer")
    press(ghost, "Nouvelle Entrave")
    dialog(gm).get_by_label("Ce qui le retient").fill(WATCH)
    press(dialog(gm), "Ajouter")
    expect(ghost).to_contain_text("Entrave secrète")
    expect(table.get_by_role("main")).to_contain_text("Le Liftier")
    for page in (phone, friend, table):
        assert WATCH not in page.reload().text()

    # Maud gauges it, then senses what holds it.
    press(phone, "Jauger Seconde vue")
    roll_real_dice(phone, "4")  # With Astuce 3 and its niveau 2, just a success.
    expect(phone.locator(".slip")).to_contain_text("2 points de Vitalité")
    press(phone, "Ranger ce jet")
    press(phone, "Employer Sentir les Entraves")
    press(dialog(phone), "Dépenser 1 Vitalité")
    press(gm, "Répondre…")
    press(dialog(gm), "Répondre")
    expect(phone.get_by_role("region", name="Réponses")).to_contain_text(WATCH)
    press(phone, "Fermer : Le MJ a répondu")
    expect(table.get_by_role("region", name="Fantômes")).to_contain_text(WATCH)
    expect(table.locator("body")).not_to_contain_text("Rancune")

    # A Spectre has the watch. Victor helps Maud's Wail: 1 for a contondant, and 1 a point.
    spectre = create(gm, "Le Noyé", "Spectre")
    party.act("combat")
    press(friend, "Employer Juggernaut")
    spend(friend, 1)
    dialog(friend).get_by_label("Pour renforcer l’Horreur d’un allié").check()
    dialog(friend).get_by_label("Maud", exact=True).check()
    press(dialog(friend), "Aider")
    expect(phone.get_by_role("main")).to_contain_text("1 aide")
    press(phone, "Employer Wail")
    spend(phone, 2)
    dialog(phone).get_by_label("Le Noyé").check()
    expect(dialog(phone)).to_contain_text("avant Défense")
    roll_real_dice(phone, "9")
    press(gm, "Opposer sa Défense")
    expect(spectre.locator(".cell:has-text('Vitalité') .fig")).to_have_text("4")
    expect(phone.locator(".slip")).to_contain_text("Touché : Le Noyé")
    press(phone, "Ranger ce jet")

    # Griffes, for a wager: 2 for a létal, and their own 2.
    press(friend, "Manifester Griffes")
    roll_real_dice(friend, "8")
    press(friend, "Noter un Beat")
    press(friend, "Ranger ce jet")
    friend.locator("#attaque-griffes").click()
    dialog(friend).get_by_label("Le Noyé").check()
    expect(dialog(friend)).to_contain_text("avant Défense")
    roll_real_dice(friend, "10 5")
    press(gm, "Opposer sa Défense")
    expect(spectre).to_contain_text("Vitalité épuisée")
    expect(spectre.locator(".stamp")).to_have_text("À terre")

    # The watch is given back. Maud needs 10 Vitalité, and gets them back.
    ghost.locator(".more > summary").click()
    press(ghost, "Toute sa carte")
    ghost = ghost.and_(gm.locator(".pc"))
    press(ghost, f"Résoudre l’Entrave : {WATCH}")
    press(friend, "Donner de la Vitalité")
    dialog(friend).get_by_label("Maud", exact=True).check()
    dialog(friend).get_by_role("spinbutton", name="Vitalité").fill("5")
    press(dialog(friend), "Donner")
    expect(figure(phone, "Vitalité")).to_have_text("10")
    press(phone, "Employer Briser les chaînes")
    dialog(phone).get_by_label("Le Liftier").check()
    expect(dialog(phone)).to_contain_text(WATCH)
    press(dialog(phone), "Demander au MJ")
    press(gm, "Briser l’Entrave…")
    expect(dialog(gm)).to_contain_text("C’est sa dernière Entrave")
    press(dialog(gm), "Briser")
    expect(phone.get_by_role("region", name="Réponses")).to_contain_text("Maud libère Le Liftier")
    expect(ghost).to_contain_text("Transcendé")
    expect(table.get_by_role("region", name="Fantômes")).to_have_count(0)
    assert (party.sheet(maud).vitalite_points, party.sheet(maud).rancoeur_niveau) == (10, 2)
