"""A GM who cannot program builds a game, plays it, changes it and prints it."""

import pytest
from playwright.sync_api import expect

from sheets.tables.models import Membership, Table
from tests.support.browser import (
    DESKTOP,
    dialog,
    download_pdf,
    figure,
    press,
    roll_real_dice,
    settle,
)
from tests.support.files import pdf_text
from tests.support.party import make_user


def write(page, label, text):
    page.locator("#w-bench").get_by_label(label, exact=True).first.fill(text)


def add(page, kind, name):
    press(page, "Ajouter un bloc")
    press(page.locator("#w-bench"), kind, exact=False)
    write(page, "Nom", name)
    press(page, "Ajouter")
    expect(page.locator("#w-title")).to_have_text(name)


def open_block(page, name):
    page.get_by_label("Chercher un bloc").fill(name)
    press(page.locator("#w-outline"), name, exact=False)
    expect(page.locator("#w-title")).to_have_text(name)


def build(gm):
    gm.get_by_label("Nom du jeu").fill("Marais")
    press(gm, "Partir de zéro")
    add(gm, "Groupe de champs", "Traits")
    write(gm, "Champ à ajouter", "Force, Ruse, Chance")
    gm.keyboard.press("Enter")
    open_block(gm, "Force")
    gm.get_by_label("Sorte").select_option("dots")
    write(gm, "Au plus", "5")
    press(gm, "Donner ces réglages à tout le groupe")
    add(gm, "Compteur", "Souffle")
    write(gm, "Au plus", "4 + Force × 2")
    write(gm, "Au départ", "Max")
    add(gm, "Jet", "Test")
    expect(gm.locator("#w-odds")).to_contain_text("55")  # 10 or more on a d20.
    press(gm, "Publier")
    press(gm, "Publier la version 1")


def create(phone):
    press(phone, "Créer un personnage")
    phone.get_by_label("Son nom").fill("Maëlle")
    press(phone, "Commencer")
    for level in ("Force 3", "Ruse 2", "Chance 4"):
        press(phone, level)
    press(phone.get_by_role("navigation", name="Étapes"), "Relecture", exact=False)
    press(phone, "Entrer en jeu")


@pytest.mark.full
def test_a_game_is_built_played_changed_and_printed(site):
    gm = site.open(make_user("Camille"), "/atelier/", DESKTOP)
    build(gm)
    editor = gm.url.split("versions/")[0]
    press(gm, "Ouvrir une table", exact=False)
    expect(gm.get_by_role("link", name="Membres")).to_be_visible()

    table, player = Table.objects.get(), make_user("Léa")
    Membership.objects.create(table=table, user=player)
    phone = site.open(player, table.get_absolute_url())
    create(phone)
    expect(figure(phone, "Souffle")).to_have_text("10")
    press(phone, "Souffle moins 1")
    expect(figure(gm.get_by_role("article", name="Maëlle"), "Souffle")).to_have_text("9")
    press(phone.locator("main"), "Force", exact=False)
    expect(dialog(phone).locator("#ask-odds")).to_contain_text("70")
    roll_real_dice(phone, "7")
    expect(phone.locator(".dock .slip")).to_contain_text("Réussite")

    gm.goto(editor)
    open_block(settle(gm), "Force")
    write(gm, "Nom", "Vigueur")
    open_block(gm, "Chance")
    press(gm, "Supprimer")
    expect(gm.locator("#w-bar")).to_contain_text("Chance (retrait)")
    press(gm, "Publier")
    expect(gm.get_by_role("checkbox")).to_be_checked()
    press(gm, "Publier la version 2")

    expect(phone.locator("main")).to_contain_text("Vigueur")
    expect(phone.locator("main")).not_to_contain_text("Chance")
    expect(figure(phone, "Souffle")).to_have_text("9")
    printed = pdf_text(download_pdf(phone))
    assert all(word in printed for word in ("Maëlle", "Vigueur", "Ruse", "Souffle"))
    assert "Force" not in printed
    assert "Chance" not in printed
