import html
import io
import json
import re
import zipfile

import pytest
from django.utils.html import strip_tags

from rules.dots.entries import ATOUTS
from sheets.access.seats import load_table
from sheets.journal.arrivals import open_table
from sheets.journal.models import Entry
from tests.support.defined_party import DefinedParty
from tests.support.exchange import confirm, upload
from tests.support.party import Party, client_of, text_of
from tests.support.simulation import FIXTURES

INPUTS = FIXTURES / "inputs"
ROWS = "Nom;Niveaux;Avis\nÉlan;1, 2;bof\nAncre;1;\n".encode("cp1252")


def test_a_spreadsheet_is_previewed_then_applied_once_and_undone_whole(party):
    client = client_of(party.gm)
    preview = upload(client, f"{party.url}fichiers/importer/", ROWS, type="atouts")
    for words in ("Élan", "Ajout", "Remplacement", "La colonne « Avis »"):
        assert words in text_of(preview)
    assert not party.scene().book.catalogue.house
    confirm(client, preview)
    confirm(client, preview)
    assert party.scene().book.get(ATOUTS, "Élan").levels == (1, 2)
    party.undo(Entry.objects.get(action="maison_importer"))
    assert not party.scene().book.catalogue.house


def test_a_bad_row_stops_the_whole_import(party):
    url = f"{party.url}fichiers/importer/"
    response = upload(client_of(party.gm), url, ROWS + b"Ruse;trois;\n", type="atouts")
    assert (response.status_code, "Ligne 4" in text_of(response)) == (422, True)


def test_the_untouched_template_changes_nothing(party):
    client = client_of(party.gm)
    template = client.get(f"{party.url}fichiers/modele.csv?type=atouts").content
    preview = upload(client, f"{party.url}fichiers/importer/", template, type="atouts")
    assert "a déjà tout" in text_of(preview)


def test_a_pack_goes_to_another_table(party):
    client = client_of(party.gm)
    party.act("regler", reglage="xp_attribut", valeur="4")
    confirm(client, upload(client, f"{party.url}fichiers/importer/", ROWS, type="atouts"))
    other = open_table(party.gm, party.app, "Autre")
    content = client.get(f"{party.url}fichiers/pack.json").content
    preview = upload(client, f"{other.get_absolute_url()}fichiers/importer/", content)
    assert "1 règle change" in text_of(preview)
    confirm(client, preview)
    book = load_table(party.gm, other.pk).scene.book
    assert (book.rulings.xp_attribut, book.get(ATOUTS, "Élan").levels) == (4, (1, 2))


class Page:
    """A preview, whose form is sent as a browser would send it."""

    def __init__(self, party, content, **fields):
        self.client, self.url = client_of(party.gm), f"{party.url}fichiers/importer/"
        self.show(upload(self.client, self.url, content, **fields))

    def show(self, response):
        self.response, self.text = response, text_of(response)

    def form(self):
        source, data = self.response.text, {}
        found = re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)"', source)
        found += re.findall(r'name="(texte)"[^>]*>&#10;(.*?)</textarea', source, re.S)
        found += re.findall(r'<select[^>]* name="(type)".*?value="([^"]*)" selected', source, re.S)
        for name, value in found:
            data.setdefault(name, []).append(html.unescape(value).replace("\n", "\r\n"))
        return data

    def send(self, old="", new="", **fields):
        data = self.form() | fields
        data["texte"] = [text.replace(old, new) for text in data["texte"]]
        self.show(self.client.post(self.url, data))
        return self.response.status_code


def house(party):
    return {one.data["name"]: one.data for one in party.scene().book.catalogue.house.values()}


@pytest.mark.sqlite
@pytest.mark.parametrize("name", ["classeur.xlsx", "classeur.ods"])
def test_a_workbook_is_corrected_as_text_and_each_sheet_finds_its_kind(db, name):
    party = Party("tenebres")
    page = Page(party, (INPUTS / name).read_bytes())
    assert page.form()["type"] == ["atouts", "armes", "-"]
    for words in (
        "Feuille « Atouts ». Ligne 6. Niveaux : « 01/03/2026 » est une date",
        "« Mes atouts maison » est au-dessus de l’en-tête",
        "La feuille « Courses » n’est pas lue",
        "Niveaux 1, 2, 3, 4, 5",
        "Modificateurs Initiative +1",
        "Compétence Armes à feu",
    ):
        assert words in " ".join(strip_tags(page.text).split())
    assert "contenu" not in page.form()
    assert page.send("01/03/2026", "1 à 3", revoir="oui") == 200
    assert page.send() == 302
    entries = house(party)
    assert (entries["Mouchard"]["levels"], entries["Vieux loup"]["levels"]) == ([1, 2, 3], [2])
    assert (entries["Tromblon"]["bonus"], entries["Planque"]["text"].count("\n")) == (3, 1)


@pytest.mark.sqlite
@pytest.mark.parametrize("name", ["formule.xlsx", "formule-zero.xlsx", "formule.ods"])
def test_a_formula_without_a_value_is_named_and_a_merged_cell_counts_for_each_row(party, name):
    """Written by openpyxl, XlsxWriter and odfdo: B2 is `=1+1`, and C3 is merged with C4."""
    page = Page(party, (INPUTS / name).read_bytes())
    assert "La case B2 contient une formule dont le résultat n’est pas enregistré" in page.text
    assert "contenu" not in page.form()
    assert page.send("#CALCUL B2", "2", revoir="oui") == 200
    assert page.send() == 302
    assert {name: (one["levels"], one["text"]) for name, one in house(party).items()} == {
        "Élan": ([2], "Vif"),
        "Amarre": ([1], "Lourd"),
        "Guet": ([2], "Lourd"),
    }


@pytest.mark.sqlite
def test_a_workbook_is_bounded(party):
    swollen = io.BytesIO()
    with zipfile.ZipFile(swollen, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", b" " * (50 * 1024 * 1024 + 1))
    for content, cause in (
        ((INPUTS / "classeur-etendu.xlsx").read_bytes(), "trop étendue"),
        (swollen.getvalue(), "50 Mo au plus"),
        ((INPUTS / "classeur.xlsx").read_bytes()[:-200], "pas un classeur lisible"),
    ):
        assert cause in Page(party, content).text


@pytest.mark.sqlite
def test_refused_rows_are_all_named_and_left_out_only_on_request(party):
    rows = "Nom;Niveaux;Prérequis\nA;trois;\nB;1;A\nC;1;C\nD;2;\n"
    page = Page(party, rows.encode())
    assert all(f"Ligne {number}." in page.text for number in (2, 3, 4))
    assert page.send(revoir="laisser") == 200
    assert "Ligne 3." in page.text
    assert (page.send(), list(house(party))) == (302, ["D"])


@pytest.mark.sqlite
def test_the_kind_is_asked_when_the_columns_do_not_tell(party):
    page = Page(party, b"Nom;Description\nA;b\n")
    assert "choisissez le sien" in page.text
    assert page.send(revoir="oui", type="lexique") == 200
    assert "ressemblent plutôt à « Atouts »" in Page(party, ROWS, type="armes").text


@pytest.mark.sqlite
def test_a_clash_is_settled_entry_by_entry(party):
    Page(party, b"Nom;Niveaux\nA;1\nB;1\n").send()
    entries = [
        {"id": "a", "name": "A", "levels": [2]},
        {"id": "b", "name": "B", "levels": [2]},
        {"id": "c", "name": "C", "requires": {"trait": "a"}},
    ]
    file = {"format": "tablee.pack", "version": 1, "game": "orpheus"}
    file["house"] = [{"kind": "atouts", "data": data} for data in entries]
    page = Page(party, json.dumps(file).encode())
    assert "2 noms déjà pris" in page.text
    assert (page.send(), "choisissez la version" in page.text) == (422, True)
    form = page.form() | {"version": "fichier", "version-0": "table"}
    for _ in range(2):  # A double tap.
        assert page.client.post(page.url, form).status_code == 302
    found = house(party)
    assert (found["A"]["levels"], found["B"]["levels"]) == ([1], [2])
    assert found["C"]["requires"]["trait"] == found["A"]["id"]
    assert Entry.objects.filter(action="maison_importer").count() == 2


@pytest.mark.sqlite
def test_only_what_was_previewed_is_imported(party):
    page = Page(party, b"Nom;Niveaux\nA;1\n")
    assert (page.send("A;1", "A;2"), house(party)) == (422, {})
    assert "relisez ce nouvel aperçu" in page.text
    Page(party, b"Nom;Niveaux\nA;3\n").send()  # In another tab.
    assert (page.send(), house(party)["A"]["levels"]) == (422, [3])
    assert "1 nom déjà pris" in page.text


@pytest.mark.sqlite
def test_a_definitions_list_is_read_and_shown_like_any_other(db):
    page = Page(DefinedParty(), "Nom;Prérequis\nTêtu;Vigueur ●●●\n".encode(), type="talents")
    assert "Prérequis Vigueur ≥ 3" in " ".join(strip_tags(page.text).split())
    assert page.send() == 302
