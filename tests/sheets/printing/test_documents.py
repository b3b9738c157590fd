import io
from concurrent.futures import ThreadPoolExecutor

import pytest
import typst
from pypdf import PdfReader, PdfWriter

from rules import registry
from rules.files import character, portrait
from sheets.printing import documents, typeset
from sheets.printing.documents import Subject
from sheets.printing.options import Options
from tests.support.files import GAMES, orpheus, pdf_text, picture, refusal, squeezed
from tests.support.simulation import Simulation, example

pytestmark = pytest.mark.sqlite  # No database is involved.

ODD = 'œ « ź » ≥ Жук #import "x": $a$ <b> *c* \\ @d // e'


def printed(data, **options):
    return documents.sheet(Subject.of(character.parse(data)), Options(**options))


def reader(content):
    return PdfReader(io.BytesIO(content))


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_is_accessible_french_and_restores_its_character(game):
    face = portrait.to_text(picture())
    data = example(game) | {"name": ODD, "notes": "e\u0301te\u0301\x00\x07", "portrait": face}
    content = printed(data)
    root = reader(content).root_object
    assert (root["/Lang"], bool(root["/MarkInfo"]["/Marked"])) == ("fr", True)
    assert b"pdfuaid:part" in root["/Metadata"].get_data()
    assert squeezed(ODD) in pdf_text(content)
    assert "été" in pdf_text(content)
    assert len(reader(content).pages[0].images) == 1
    assert character.read(content) == character.parse(data)


@pytest.mark.parametrize("game", GAMES)
def test_a_blank_sheet_has_no_name_and_no_character(game):
    content = documents.blank(registry.game(game), Options(paper="letter"))
    assert list(reader(content).pages[0].mediabox)[2:] == [612, 792]
    assert "Sansnom" not in pdf_text(content)
    assert "ne contient pas de fiche" in refusal(character.read, content)


@pytest.mark.parametrize("game", GAMES)
def test_the_booklet_sums_up_the_party_on_one_page_then_holds_everyone(game):
    table = Simulation(game)
    names = [f"Membre {letter}" for letter in "FEDCBA"]
    party = [Subject(table.scene(table.add(name))) for name in names[:-1]]
    party.append(
        Subject(table.scene(table.put("a", table.sheet(table.blank()).but(name=names[-1]))))
    )
    content = documents.booklet(table.scene(gm=True), party, Options())
    summary = squeezed(reader(content).pages[0].extract_text())
    assert all(squeezed(name) in summary for name in names)
    cues = party[0].scene.game.tactics.cues(party[0].scene)
    assert cues
    assert all(squeezed(f"{cue.label} : {cue.text}") in summary for cue in cues)
    assert [file.sheet.name for file in character.read_all(content)] == names
    assert "livret de 6 personnages" in refusal(character.read, content)


def test_empty_trackers_print_none_but_the_file_keeps_them():
    data = orpheus({"historique": [{"ref": "a", "motif": "Chapitre", "xp": 7391}]}, stage="play")
    assert "7391" in pdf_text(printed(data))
    empty = printed(data, trackers="empty")
    assert "7391" not in pdf_text(empty)
    assert character.read(empty).sheet.xp == 7391


def test_long_notes_and_long_words_stay_on_the_page():
    notes = "\n".join(f"Ligne {number} du récit." for number in range(400)) + "\n" + "W" * 600
    content = printed(orpheus(name="M" * 120, notes=notes))
    text = pdf_text(content)
    assert all(f"Ligne{number}durécit." in text for number in range(400))
    assert text.count("W") >= 600
    lines = "".join(page.extract_text() for page in reader(content).pages).splitlines()
    assert max(line.count("W") for line in lines) < 70
    assert max(line.count("M") for line in lines) < 45


def test_without_system_fonts_a_missing_glyph_is_a_visible_stand_in(monkeypatch):
    monkeypatch.setattr(typeset, "_fonts", lambda: typst.Fonts(include_system_fonts=False))
    content = printed(orpheus(notes="Début 漢 😀 \u0378 Жук ź fin"))
    assert "Début□□□Жукźfin" in pdf_text(content)
    assert character.read(content).notes == "Début 漢 😀 \u0378 Жук ź fin"
    stand_ins = reader(printed(orpheus(notes="漢字" * 300))).pages[-1].extract_text()
    assert stand_ins.count("□") == 600
    assert max(line.count("□") for line in stand_ins.splitlines()) < 150


def test_a_pile_of_accents_is_cut_short():
    notes = character.read(printed(orpheus(notes="x" + "\u0301" * 20_000))).notes
    assert notes == "x" + "\u0301" * 30


@pytest.mark.parametrize(
    "name", ["\u200b", "\u0301", "\ue000\U000f0000", "👨‍👩‍👧 שלום", "\u202ea\u2028b"]
)
def test_any_name_prints(name):
    assert character.read(printed(orpheus(name=name))).sheet.name == name


def test_problems_house_rules_and_marks_are_printed():
    talisman = {"kind": "atouts", "data": {"name": "Talisman", "text": "Porte bonheur."}}
    data = orpheus({"atouts": [{"id": "talisman"}]}, house=[talisman], rulings={"xp_attribut": 4})
    file, text = character.parse(data), pdf_text(printed(data))
    problem = file.game.problems(file.sheet, file.book)[0].message
    setting = file.game.rulings.settings()["xp_attribut"].label
    for words in ("Talisman‡", "Porte bonheur.", "‡ règle maison", problem, f"{setting} : 4"):
        assert squeezed(words) in text


def test_threads_print_their_own_sheets():
    names = [f"Fil {number}" for number in range(4)]
    with ThreadPoolExecutor(4) as pool:
        sheets = pool.map(lambda name: printed(orpheus(name=name)), names)
    assert [character.read(content).sheet.name for content in sheets] == names


def test_a_locked_pdf_and_an_oversized_attachment_are_named():
    def saved(attachment, password=""):
        writer, output = PdfWriter(), io.BytesIO()
        writer.add_blank_page(10, 10)
        writer.add_attachment("fiche.json", attachment)
        if password:
            writer.encrypt(password)
        writer.write(output)
        return output.getvalue()

    assert "mot de passe" in refusal(character.read, saved(b"{}", "secret"))
    assert "5 Mo" in refusal(character.read, saved(b" " * 6_000_000))
