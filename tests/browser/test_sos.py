import pytest
from playwright.sync_api import expect

from rules.sos.state import Presages
from tests.support.audit import faults
from tests.support.browser import DESKTOP, dialog, figure, press, settle
from tests.support.files import pdf_text
from tests.support.party import Party, client_of

pytestmark = pytest.mark.full

NARROW = {"width": 360, "height": 740}


def roll(page, dice):
    """Finish the open roll card with real dice."""
    card = dialog(page)
    press(card, "J’ai lancé mes dés")
    card.get_by_label("Vos dés").fill(dice)
    submit(page, "Valider mes dés")


def move(page, name, dice, **choices):
    press(page.locator(".sos-moves"), name, exact=False)
    for choice in choices.values():
        dialog(page).get_by_label(choice).check()
    roll(page, dice)


def submit(page, label):
    press(dialog(page), label, exact=False)
    expect(page.get_by_role("dialog")).to_be_hidden()
    settle(page)


def tab(page, name):
    tabs = page.get_by_role("navigation", name="Pages de la fiche")
    press(tabs, name)
    expect(tabs.get_by_role("link", name=name)).to_have_attribute("aria-current", "page")
    settle(page)


def onward(page, step):
    press(page.locator(".onward"), step)
    expect(page.locator("[aria-current=step]")).to_contain_text(step)
    settle(page)


def test_from_a_typed_booklet_through_creation_to_the_pdf(site):
    """The evening's first step."""
    party = Party("sos")
    gm = site.open(party.gm, f"{party.url}archetypes/", DESKTOP)
    press(gm, "Activer les livrets d’exemple")
    press(gm, "Nouvel archétype")
    gm.get_by_label("Nom de l’archétype").fill("Barde")
    gm.get_by_label("Vanité").check()
    first = gm.get_by_role("group", name="Action 1")
    first.get_by_label("Nom de l’action").fill("Complainte")
    first.get_by_label("Se lance avec").select_option("entregent")
    first.get_by_label("Sur 10+").fill("Les pièces pleuvent.")
    gm.get_by_label("Objet", exact=True).fill("Luth")
    press(gm, "Ajouter un objet")
    second = gm.get_by_role("group", name="Objet 2").get_by_label("Objet")
    expect(second).to_be_focused()
    second.fill("Plumet")
    gm.get_by_label("Richesse", exact=True).fill("plein")
    press(gm, "Enregistrer le livret")
    expect(gm.locator(".toast.bad")).to_contain_text("Richesse de départ")
    gm.get_by_label("Richesse", exact=True).fill("4")
    press(gm, "Enregistrer le livret")
    expect(gm.get_by_role("listitem").filter(has_text="Barde")).to_contain_text("Complainte")

    blank = {"archetype": "", "caracteristiques": {}, "penchant": "", "actions": [], "dettes": []}
    url = party.add(party.player, "Mahaut", stage="creation", **blank).get_absolute_url()
    phone = site.open(party.player, url, viewport=NARROW)
    press(phone, "Barde", exact=False)
    onward(phone, "Caractéristiques")
    press(phone, "Entregent +2")
    press(phone, "Foi +1")
    assert faults(settle(phone)) == []
    onward(phone, "Penchant")
    press(phone, "Vanité", exact=False)
    onward(phone, "Actions")
    press(phone, "Complainte", exact=False)
    onward(phone, "Équipement")
    expect(figure(phone.get_by_role("main"), "Richesse")).to_have_text("4")
    expect(phone.get_by_role("main").locator("[id^=gear-] b")).to_have_text(["Luth", "Plumet"])
    onward(phone, "Dettes")
    press(phone, "Dette envers Idris Valmont 2")
    phone.get_by_label("Ce que vous devez à Idris Valmont").fill("Un luth racheté")
    onward(phone, "Relecture")
    press(phone, "Entrer en jeu")
    expect(phone.locator(".sos-owed")).to_contain_text("Idris Valmont +2")
    move(phone, "Complainte", "4 4")
    expect(phone.locator(".slip")).to_contain_text("4 + 4 + 2 = 10")
    expect(phone.locator(".slip")).to_contain_text("Les pièces pleuvent.")
    assert faults(settle(phone)) == []

    gm.goto(party.url)
    grid = gm.get_by_role("region", name="Grille des Dettes")
    expect(grid.locator("tbody tr").filter(has_text="Mahaut")).to_contain_text("Un luth racheté")
    assert faults(settle(gm)) == []
    printed = pdf_text(client_of(party.player).get(f"{url}fiche.pdf").content)
    assert all(word in printed for word in ("Barde", "Complainte", "Unluthracheté"))


def test_the_evening(site):
    party = Party("sos")
    for one in (party.hero, party.ally):
        party.act("retraite", one)
    gear = [
        {"nom": "Arc", "nature": "arme", "portee": "distance"},
        {"nom": "Flèches", "nature": "munitions", "usages": 3},
        {"nom": "Cuir", "nature": "armure", "usages": 1, "maximum": 2},
    ]
    archer = {"caracteristiques": {}, "penchant": "avarice", "actions": [], "dettes": []}
    ysolde = party.add(party.fellow, "Ysolde", equipement=gear, **archer)
    food = [{"nom": "Rations", "nature": "rations", "usages": 3}]
    aubin = party.add(party.player, "Aubin", equipement=food, actions=[], xp=5)
    gm = site.open(party.gm, party.url, DESKTOP)
    hers = site.open(party.fellow, ysolde.get_absolute_url() + "marche/")
    his = site.open(party.player, aubin.get_absolute_url())
    card = gm.get_by_role("article", name="Ysolde")

    # The market: one tap, one undo.
    press(hers, "Acheter : Trois jours de rations", exact=False)
    expect(figure(card, "Rations")).to_have_text("3")
    press(hers, "Annuler")
    expect(figure(hers, "Richesse")).to_have_text("2")
    assert party.sheet(ysolde).uses("rations") == 0
    press(hers, "Acheter : Trois jours de rations", exact=False)
    tab(hers, "Jeu")

    # The journey: two rations each, less one for a fine steward.
    press(gm, "Distribuer les rôles")
    dialog(gm).get_by_label("Guide").select_option(label="Ysolde")
    dialog(gm).get_by_label("Intendant").select_option(label="Aubin")
    dialog(gm).get_by_role("spinbutton").fill("2")
    submit(gm, "Partir")
    for phone, dice in ((hers, "5 5"), (his, "4 4")):
        press(phone, "Tenir mon rôle")
        roll(phone, dice)
    press(gm, "Terminer le voyage")
    submit(gm, "Arriver")
    expect(figure(his, "Rations")).to_have_text("2")
    expect(figure(hers, "Rations")).to_have_text("2")

    # The watch gives a +1, which a roll uses and its undo returns.
    move(his, "Monter la garde", "5 5")
    move(hers, "Faire face à l’horreur", "5 4")
    expect(hers.locator(".slip")).to_contain_text("5 + 4 + 1 = 10")
    expect(hers.locator("[id^=bonus-]")).to_have_count(0)
    press(hers, "Annuler ce jet")
    expect(hers.locator("[id^=bonus-]")).to_contain_text("+1 au prochain jet")

    # The archer rolls 5, and an ally's 8 makes it a 7-9.
    move(hers, "Monter au combat", "2 2")
    expect(figure(hers, "Flèches")).to_have_text("2")
    expect(figure(hers, "Expérience")).to_have_text("1")
    press(his.locator(".slip"), "Aider", exact=False)
    roll(his, "2 3")
    expect(figure(hers, "Flèches")).to_have_text("3")
    expect(figure(hers, "Expérience")).to_have_text("0")
    expect(his.locator(".sos-owed")).to_contain_text("Ysolde +1")
    press(hers, "J’évite son coup", exact=False)

    # Three hits.
    for afflictions in "012":
        press(card, "Coup")
        submit(gm, "Encaisser")
        expect(figure(hers, "Afflictions")).to_have_text(afflictions)
    expect(figure(hers, "Armure")).to_have_text("0")
    expect(hers.get_by_text("Hors combat", exact=True).first).to_be_visible()

    # A private temptation.
    press(card, "Tenter")
    dialog(gm).get_by_label("Ce que vous proposez").fill("Le tronc est ouvert")
    submit(gm, "Proposer en privé")
    expect(hers.locator(".prompt")).to_contain_text("Le tronc est ouvert")
    press(hers, "Céder", exact=False)
    expect(figure(card, "Maîtrise")).to_have_text("2")
    assert "tronc" not in his.content()

    # Convaincre waits for its target, while a prayer fails.
    move(his, "Convaincre", "5 5", target="Ysolde")
    move(his, "Prier son dieu", "1 2")
    press(hers, "J’accepte", exact=False)
    expect(figure(hers, "Maîtrise")).to_have_text("3")
    expect(figure(gm, "Sombres présages")).to_have_text("1")
    press(gm, "Dépenser un présage")
    assert party.scene().shared(Presages).jetons == 0

    # The round of Dettes gives the seventh XP.
    press(gm, "Tour des Dettes")
    submit(gm, "Terminer la séance")
    for phone, mark, name in ((his, "J’ai payé", "Ysolde"), (hers, "redevable", "Aubin")):
        press(phone, "Faire le point")
        dialog(phone).get_by_role("group", name=mark).get_by_label(name).check()
        submit(phone, "Envoyer au MJ")
        press(gm, "Confirmer")
    expect(hers.locator(".sos-owed")).to_contain_text("Aubin +1")
    tab(his, "Progression")
    press(his, "Prendre : Soigneur")
    sheet = party.sheet(aubin)
    assert (sheet.actions, sheet.xp, sheet.advances, sheet.dettes[0].score) == (
        ("soigneur",),
        7,
        0,
        0,
    )
