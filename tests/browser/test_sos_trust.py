"""S.O.S. between people and between tabs: every result is seen, and nothing typed is lost."""

import pytest
from playwright.sync_api import expect

from rules.sos.entries import ARCHETYPES
from tests.browser.test_sos import move, roll, submit, tab
from tests.support.audit import faults
from tests.support.browser import DESKTOP, dialog, figure, pick, press, settle
from tests.support.party import Party

pytestmark = pytest.mark.full

GEAR = [
    {"nom": "Cuir", "nature": "armure", "usages": 0, "maximum": 2},
    {"nom": "Écu", "nature": "armure", "usages": 0, "maximum": 1},
    {"nom": "Fioles", "usages": 1, "valeur": 4},
]


def test_a_slip_follows_its_roll_from_the_market(site):
    party = Party("sos")
    ysolde = party.add(party.player, "Ysolde", caracteristiques={}, equipement=GEAR, richesse=4)
    gm = site.open(party.gm, party.url, DESKTOP)
    hers = site.open(party.player, ysolde.get_absolute_url() + "marche/")
    his = site.open(party.fellow, party.ally.get_absolute_url())

    press(hers, "Acheter : Réparation d’armure", exact=False)
    dialog(hers).get_by_label("Écu").check()
    submit(hers, "Payer 1 Richesse")
    assert [one.usages for one in party.sheet(ysolde).equipement] == [0, 1, 1]

    press(hers, "Chercher à commercer", exact=False)
    roll(hers, "2 2")
    expect(hers.locator(".slip .fig")).to_have_text("6−")
    press(his.locator(".slip"), "Aider", exact=False)
    roll(his, "3 3")
    for page in (hers, his, gm):
        expect(page.locator(".slip .fig")).to_have_text("7-9")
        expect(page.locator(".slip .ending")).to_contain_text("3 + 3 + 2 = 8")
    press(gm, "Il faudra passer par des intermédiaires")
    expect(hers.locator(".slip")).to_contain_text("Le MJ choisit")
    assert faults(settle(hers)) == []

    press(hers, "Ranger ce jet")
    press(hers, "Troquer", exact=False)
    roll(hers, "6 6")
    press(hers, "Conclure l’échange")
    dialog(hers).get_by_label("Trois jours de rations").check()
    submit(hers, "Échanger")
    expect(hers.locator(".slip")).to_contain_text("Échange conclu")

    tab(hers, "Jeu")
    move(hers, "Convaincre", "6 6", target="Idris Valmont")
    tab(hers, "Fiche")
    press(his, "Je refuse", exact=False)
    expect(hers.locator(".slip")).to_contain_text("Idris Valmont choisit")

    press(gm, "Tour des Dettes")
    submit(gm, "Terminer la séance 1")
    expect(gm.get_by_role("link", name="Tour des Dettes")).to_have_count(0)
    pick(gm, "time-menu", "Fin de séance")
    expect(dialog(gm)).to_contain_text("La séance 1 est déjà terminée")


def test_an_object_that_ran_out_is_refilled(site):
    party = Party("sos")
    ysolde = party.add(party.player, "Ysolde", equipement=GEAR)
    phone = site.open(party.player, ysolde.get_absolute_url())
    stepper = phone.locator(".sos-supply").get_by_role("button")
    for button, left in ((stepper.first, "0"), (stepper.last, "1")):
        button.click()
        expect(figure(settle(phone), "Fioles")).to_have_text(left)


def test_a_booklet_being_typed_outlives_a_tab_and_a_reload(site):
    party = Party("sos")
    gm = site.open(party.gm, f"{party.url}archetypes/nouveau/", DESKTOP)
    name, first = gm.get_by_label("Nom de l’archétype"), gm.get_by_role("group", name="Action 1")
    third = gm.get_by_role("group", name="Objet 3")
    name.fill("Barde")
    gm.get_by_label("Vanité").check()
    first.get_by_label("Nom de l’action").fill("Complainte")
    first.get_by_label("Se lance avec").select_option("entregent")
    first.get_by_label("Acquise d’office").check()
    for rank in (2, 3):
        press(gm, "Ajouter un objet")
        gm.get_by_role("group", name=f"Objet {rank}").get_by_label("Objet").fill(f"Luth {rank}")
    third.get_by_label("Nature").select_option("arme")

    press(gm, "Marché")
    press(gm, "Archétypes")
    press(gm, "Nouvel archétype")
    expect(third.get_by_label("Nature")).to_have_value("arme")
    expect(gm.get_by_text("Votre saisie a été retrouvée")).to_be_visible()
    gm.reload()
    expect(third.get_by_label("Objet")).to_have_value("Luth 3")
    press(gm, "Ajouter un objet")
    expect(gm.get_by_role("group", name="Objet 4")).to_be_visible()
    press(gm, "Enregistrer le livret")
    expect(gm.get_by_role("listitem").filter(has_text="Barde")).to_contain_text("Complainte")
    saved = party.scene().book.get(ARCHETYPES, "Barde")
    assert (saved.penchants, len(saved.actions_imposees)) == (("vanite",), 1)
    assert [(one.nom, one.nature) for one in saved.equipement] == [
        ("Luth 2", "objet"),
        ("Luth 3", "arme"),
    ]

    # Saving forgets the draft, and so does « Annuler ».
    for _ in range(2):
        press(gm, "Nouvel archétype")
        expect(name).to_have_value("")
        name.fill("Ermite")
        press(gm.locator(".sos-save"), "Annuler")


def test_a_draft_says_when_the_saved_booklet_has_changed_since(site):
    party = Party("sos")
    gm = site.open(party.gm, f"{party.url}archetypes/", DESKTOP)
    press(gm, "Saisir", exact=False)
    gm.get_by_label("Vanité").check()
    gm.reload()
    expect(gm.get_by_text("Elle n’est pas encore enregistrée")).to_be_visible()
    party.act("regler", reglage="livrets_exemple", valeur="true")
    gm.reload()
    expect(gm.get_by_text("la version enregistrée a changé depuis")).to_be_visible()
