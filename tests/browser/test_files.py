from pathlib import Path

from playwright.sync_api import expect

from tests.support.audit import faults
from tests.support.browser import press, settle
from tests.support.files import pdf_text, picture
from tests.support.party import Party

INPUTS = Path(__file__).parents[1] / "fixtures" / "inputs"
NARROW = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def test_a_printed_sheet_is_imported_again(site):
    party = Party("orpheus")
    page = site.open(party.player, f"{party.hero.get_absolute_url()}imprimer/", NARROW)
    assert faults(settle(page)) == []
    page.get_by_label("Vides, pour le crayon").check()
    with page.expect_download() as started:
        press(page, "Télécharger le PDF")
    assert started.value.suggested_filename == "maelle-lecoeur.pdf"
    assert "MaëlleLecœur" in pdf_text(started.value.path().read_bytes())

    page.goto("/importer/")
    assert faults(settle(page)) == []
    page.get_by_label("Fichier").set_input_files(started.value.path())
    press(page, "Voir l’aperçu")
    expect(page.get_by_role("heading", name="Maëlle Lecœur")).to_be_visible()
    assert faults(settle(page)) == []
    press(page, "Créer le personnage")
    expect(page.get_by_text("1 fiche importée")).to_be_visible()
    assert party.player.characters.count() == 2

    page.goto(f"{party.hero.get_absolute_url()}gerer/")
    photo = {"name": "photo.png", "mimeType": "image/png", "buffer": picture()}
    page.get_by_label("Image").set_input_files(photo)
    press(page, "Enregistrer le portrait")
    expect(page.locator(".mast .mono img")).to_have_js_property("naturalWidth", 40)
    assert faults(settle(page)) == []


def test_pasted_characters_are_corrected_then_ticked(site):
    party = Party("tenebres")
    page = site.open(party.gm, f"/importer/?table={party.table.pk}&role=pnj", NARROW)
    text = (INPUTS / "profil-03-deux-personnages.txt").read_text() + "Pilotage 2\n"
    page.get_by_label("Ou un profil").fill(text)
    press(page, "Voir l’aperçu")
    expect(page.get_by_role("article", name="Gaspard Roux")).to_contain_text("« Pilotage 2 »")
    assert faults(settle(page)) == []
    page.get_by_label("Importer Irène Vasseur").uncheck()
    page.get_by_label("Texte à corriger").fill(text.replace("Pilotage", "Conduite"))
    press(page, "Revoir l’aperçu")
    expect(page.get_by_text("Passages laissés de côté")).to_have_count(0)
    press(page, "Créer ces personnages")
    expect(page.get_by_text("1 fiche importée")).to_be_visible()
    assert party.sheet(party.table.characters.get(npc=True)).competence("conduite") == 2


def test_the_gm_imports_a_spreadsheet(site):
    party = Party("orpheus")
    page = site.open(party.gm, f"{party.url}fichiers/", NARROW)
    assert faults(settle(page)) == []
    rows = "Nom;Description;Niveaux\r\nÉlan;Part avant les autres.;deux\r\n".encode("cp1252")
    file = {"name": "atouts.csv", "mimeType": "text/csv", "buffer": rows}
    page.get_by_label("Tableau CSV").set_input_files(file)
    press(page, "Voir l’aperçu du tableau")
    expect(page.get_by_role("alert").filter(has_text="Ligne 2")).to_contain_text("deux")
    text = page.get_by_label("Texte du fichier")
    text.fill(text.input_value().replace("deux", "1 à 2"))
    press(page, "Revoir l’aperçu")
    expect(page.get_by_text("Part avant les autres.", exact=True)).to_be_visible()
    assert faults(settle(page)) == []
    press(page, "Importer")
    expect(page.get_by_text("Le MJ importe 1 entrée maison")).to_be_visible()
