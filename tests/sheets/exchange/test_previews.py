"""The preview of a character shows all that will be stored, and nothing else is stored."""

import html
import re
from pathlib import Path

import pytest

from rules.files import character
from sheets.characters.models import Character
from sheets.common.games import shelf
from tests.support.exchange import confirm, upload
from tests.support.files import as_bytes, pdf_text
from tests.support.party import Party, client_of, make_user, text_of
from tests.support.simulation import example

pytestmark = pytest.mark.sqlite
URL = "/importer/"
INPUTS = Path(__file__).parents[2] / "fixtures" / "inputs"
TWO = (INPUTS / "profil-03-deux-personnages.txt").read_text()
LOUP = (INPUTS / "maison-01-fiche.json").read_bytes()


def fields(preview):
    """What a browser would send of the preview's form."""
    text = preview.content.decode()
    form = text[text.index('name="_key"') - 30 :]
    data = {}
    for tag, name, value in re.findall(r'(<input[^>]* name="([^"]*)" value="([^"]*)"[^>]*>)', form):
        if "checkbox" not in tag or " checked" in tag:
            data.setdefault(name, []).append(html.unescape(value))
    for typed in re.findall(r'name="texte"[^>]*>\n(.*?)</textarea>', form, re.S):
        data["texte"] = html.unescape(typed).replace("\n", "\r\n")
    for chosen in re.findall(r'<option value="(\w+)" selected', form):
        data["jeu"] = chosen
    return data


def send(client, preview, **changes):
    return client.post(URL, fields(preview) | changes)


@pytest.fixture
def client(db):
    return client_of(make_user("Léa"))


@pytest.mark.parametrize("game", [*list(shelf())[:5], "fate_accelere"])
def test_every_game_is_drawn_by_its_own_sheet_with_nothing_to_tap(client, game):
    data = example(game) | {
        "stage": "play",
        "notes": "Un <b>œil</b>\n\nvif",
        "private_notes": "À moi",
    }
    page = upload(client, URL, as_bytes(data)).content.decode()
    card = page[page.index("<article") : page.rindex("</article>")]
    assert "Un &lt;b&gt;œil&lt;/b&gt;\n\nvif" in card
    assert "À moi" in card
    live = re.sub(r"<fieldset disabled>.*?</fieldset>", "", card, flags=re.S)
    assert re.findall(r'<(?:form|button|textarea|a [^>]*href="/)[^>]*>', live) == []
    ids = re.findall(r' id="([^"]*)"', page)
    assert len(ids) == len(set(ids))
    made = confirm(client, upload(client, URL, as_bytes(data)))
    sheet = client.get(f"{made.url}fiche/").content.decode()
    ratings = re.compile(r'aria-label="[0-9]+ sur [0-9]+"')
    assert set(ratings.findall(sheet)) <= set(ratings.findall(card))


def test_a_stat_block_shows_its_guesses_and_what_other_tabs_hold(client):
    text = "Tom\nForce 2, Tir 1, Conduite 1 (dimanche)\nBeats : 2"
    page = text_of(client.post(URL, {"texte": text, "jeu": "orpheus"}))
    shown = " ".join(re.sub("<[^>]*>", " ", page).split())
    assert "À vérifier Lu comme spécialité : « Conduite (dimanche) »" in shown
    assert "2 Beats sur 5" in shown


def test_a_corrected_text_is_shown_before_it_is_stored(client):
    first = client.post(URL, {"texte": TWO})
    corrected = TWO.replace("Médecine 3", "Médecine 4") + "\nHistorique\nIl est né à Brest."
    unticked = fields(first)["fiche"][1:]
    second = send(client, first, texte=corrected, fiche=unticked)
    assert "a changé depuis l’aperçu" in text_of(second)
    assert not Character.objects.exists()
    assert send(client, second).status_code == 302
    made = Character.objects.get()
    assert (made.name, made.notes.get().text) == ("Gaspard Roux", "Historique\nIl est né à Brest.")


def test_an_uploaded_text_can_be_corrected_and_its_game_changed(client):
    first = upload(client, URL, TWO.encode("cp1252"))
    assert (fields(first)["jeu"], fields(first)["texte"]) == ("tenebres", TWO.replace("\n", "\r\n"))
    second = send(client, first, jeu="orpheus", revoir="1")
    assert "ressemble à un profil pour Monde des Ténèbres" in text_of(second)
    assert "rien n’a été importé" in text_of(send(client, second, fiche=[]))
    send(client, second)
    assert [one.game for one in Character.objects.all()] == ["orpheus", "orpheus"]


def test_a_refused_correction_stays_in_its_field(client):
    refused = send(client, client.post(URL, {"texte": TWO}), texte="Une soupe", revoir="1")
    assert (refused.status_code, "Une soupe</textarea>" in text_of(refused)) == (422, True)


def test_a_crowd_is_drawn_a_few_sheets_at_a_time(client):
    text = "Nom;Force;Dextérité;Vigueur\n" + "".join(f"Garde {n};2;3;2\n" for n in range(10))
    first = client.post(URL, {"texte": text})
    assert re.findall(r'name="voir" value="(\d+)"', text_of(first)) == ["8", "9"]
    later = send(client, first, voir="8")
    assert re.findall(r'name="voir" value="(\d+)"', text_of(later)) == list("01234567")


def with_vieux_loup(party):
    client, url = client_of(party.gm), f"{party.url}fichiers/importer/"
    table = (INPUTS / "maison-01-table.csv").read_bytes()
    assert confirm(client, upload(client, url, table, type="atouts")).status_code == 302


def stored(client, done):
    file = character.read(client.get(f"{done.url}fiche.json").content)
    names = [file.book.catalogue.house["atouts", one.id].data["name"] for one in file.sheet.atouts]
    return (
        names,
        len(file.sheet.house),
        file.game.derived(file.sheet, file.book)["initiative"].total,
    )


def test_a_namesake_of_the_tables_entry_is_a_clash_to_settle(db):
    party = Party("tenebres")
    client, pour = client_of(party.player), f"{party.table.pk}:"
    early = upload(client, URL, LOUP, pour=pour)
    with_vieux_loup(party)
    preview = send(client, early)
    for words in ("de la table ont changé", "La table a déjà", "Initiative +1", "Initiative +2"):
        assert words in text_of(preview)
    assert stored(client, send(client, preview)) == (["Vieux loup"], 1, 7)

    key = "atouts.vieux_loup_aaaaa"
    kept = send(client, upload(client, URL, LOUP, pour=pour), choix=key)
    given_back = send(client, kept, rendre=key)
    assert stored(client, send(client, kept)) == (["Vieux loup (importé)"], 1, 8)
    assert stored(client, send(client, given_back)) == (["Vieux loup"], 1, 7)


def test_a_house_entrys_effect_is_under_its_name_everywhere(client):
    effect = r"Nyctalope.{0,900}?Investigation\s\+2 \(dans le noir\)"
    preview = upload(client, URL, (INPUTS / "maison-02-effet-non-imprime.json").read_bytes())
    url = confirm(client, preview).url
    for page in (preview, client.get(f"{url}fiche/")):
        assert re.search(effect, text_of(page), re.S)
    assert "Investigation+2(danslenoir)" in pdf_text(client.get(f"{url}fiche.pdf").content)
