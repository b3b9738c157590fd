from playwright.sync_api import expect

from sheets.accounts.models import User
from tests.support.browser import DESKTOP, dialog, figure, press, settle, undo_from_rail
from tests.support.files import pdf_text, squeezed
from tests.support.party import PASSWORD, client_of

ATTRIBUTS = {"Force": 2, "Dextérité": 2, "Endurance": 2, "Intelligence": 3, "Astuce": 3}
ATTRIBUTS |= {"Détermination": 3, "Présence": 3, "Calme": 2}
COMPETENCES = {"Conduite": 3, "Discrétion": 3, "Empathie": 3, "Persuasion": 3, "Médecine": 3}
COMPETENCES |= {"Science": 3, "Investigation": 3, "Informatique": 1}


def sign_up(page, name):
    page.get_by_label("Votre nom").fill(name)
    page.get_by_label("Mot de passe").fill(PASSWORD)
    press(page, "Créer mon compte")


def step(page, name):
    press(page.get_by_role("navigation", name="Étapes"), name, exact=False)
    expect(page.locator("[aria-current=step]")).to_contain_text(name)


def rate(page, levels):
    """As fast as a finger goes, without waiting for each answer."""
    for name, level in levels.items():
        page.locator(f'.dots button[aria-label="{name} {level}"]').tap()
    settle(page)


def build(phone):
    """A legal character, tap by tap, with the steps out of order."""
    step(phone, "Souillures")
    for typed, name in (("degingande", "Dégingandé"), ("OEIL", "Œil de mouche")):
        phone.get_by_label("Chercher une Souillure").fill(typed)
        expect(phone.locator(".choice:visible")).to_have_count(1)
        expect(phone.locator(".choice:visible")).to_contain_text(name)
    press(phone, "Œil de mouche", exact=False)
    phone.get_by_label("Chercher une Souillure").fill("")
    for id in ("griffes", "brute"):
        phone.locator(f"#souillure-{id}").tap()

    step(phone, "Attributs")
    rate(phone, ATTRIBUTS)
    expect(phone.locator(".budgets")).to_contain_text("Le compte est bon")

    step(phone, "Compétences")
    rate(phone, COMPETENCES)
    press(phone, "Occulte")
    press(phone, "Sports")
    for label in ("Ambulance", "Course", "Filature"):
        press(phone, "Ajouter une spécialité")
        dialog(phone).get_by_role("combobox", name="Spécialité", exact=True).fill(label)
        press(dialog(phone), "Ajouter")

    step(phone, "Shade")
    press(phone, "Banshee Dame blanche", exact=False)
    press(phone, "Empathie")
    press(phone, "Sleeper", exact=False)
    press(phone, "Forebode", exact=False)

    step(phone, "Atouts")
    rate(phone, {"Ancre": 5, "Ressources": 5})

    step(phone, "Identité")
    lines = {"Concept": "Urgentiste", "Vertu": "Espoir", "Vice": "Hâte"}
    for label, text in (lines | {f"Aspiration {n}": f"But {n}" for n in (1, 2, 3)}).items():
        phone.get_by_label(label, exact=True).fill(text)
    phone.keyboard.press("Enter")
    settle(phone)
    step(phone, "Relecture")
    expect(phone.get_by_text("La fiche est en règle.")).to_be_visible()
    press(phone, "Entrer en jeu")


def test_a_player_builds_a_character_joins_and_plays_under_the_gms_eyes(site):
    gm = site.open(device=DESKTOP)
    press(gm, "Ouvrir une table")
    sign_up(gm, "Camille")
    gm.get_by_label("Son nom").fill("Les Chambres froides")
    press(gm, "Orpheus", exact=False)
    press(gm, "Membres")
    invitation = gm.get_by_label("Lien d’invitation").input_value()
    press(gm, "Écran")

    phone = site.open()
    press(phone, "Créer un personnage")
    sign_up(phone, "Léa")
    phone.get_by_label("Son nom").fill("Maud Kerlan")
    press(phone, "Orpheus", exact=False)
    build(phone)
    expect(figure(phone, "Volonté")).to_have_text("5")
    sheet = phone.url

    phone.goto(invitation)
    press(phone, "Prendre place")
    press(phone, "Amener Maud Kerlan")
    settle(phone).goto(sheet)
    card = gm.get_by_role("article", name="Maud Kerlan")
    expect(figure(card, "Vitalité")).to_have_text("5")

    gm.evaluate("window.sameDocument = true")
    press(phone, "Vitalité moins 1")
    expect(figure(card, "Vitalité")).to_have_text("4")
    undo_from_rail(gm, "Maud Kerlan perd 1 Vitalité")
    expect(figure(phone, "Vitalité")).to_have_text("5")
    press(card, "Volonté moins 1")
    expect(figure(phone, "Volonté")).to_have_text("4")
    assert gm.evaluate("window.sameDocument")

    text = pdf_text(client_of(User.objects.get(name="Léa")).get(f"{sheet}fiche.pdf").content)
    for word in ("Maud Kerlan", "Banshee", "Forebode", "Ambulance", "Urgentiste"):
        assert squeezed(word) in text
