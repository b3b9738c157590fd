from rules.dots.entries import ATOUTS
from sheets.access.seats import load_table
from sheets.journal.arrivals import open_table
from sheets.journal.models import Entry
from tests.support.exchange import confirm, upload
from tests.support.party import client_of, text_of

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
