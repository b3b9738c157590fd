"""A definition's sections on paper."""

import io

import pytest
from pypdf import PdfReader

from rules import registry
from rules.checks.checking import checked
from rules.definitions.definition import FRIEZES, PALETTES
from rules.files import character
from sheets.printing import blocks, documents
from sheets.printing.documents import Subject
from sheets.printing.options import Options
from sheets.printing.themes import theme_of
from tests.support.defined import Defined, definition, haute_combe
from tests.support.defined_party import DefinedParty
from tests.support.files import pdf_text, squeezed
from tests.support.party import client_of

pytestmark = pytest.mark.sqlite
ODD = 'œ #import "x": $a$ <b> *c* \\ @d // e'


def pages(content):
    return PdfReader(io.BytesIO(content)).pages


def test_a_sheet_keeps_text_as_text_is_accessible_and_imports_back():
    table = Defined(haute_combe())
    hero = table.hero(rows=[("armes", ODD), ("talents", "Robuste")], metier="berger", devise=ODD)
    table.act("bloc_case", hero, id="blessures", case="grave", texte=ODD)
    subject = Subject(table.scene(hero))
    content = documents.sheet(subject, Options())
    assert pdf_text(content).count(squeezed(ODD)) == 3
    assert "RobusteSouffle+2" in pdf_text(content)
    assert b"pdfuaid:part" in PdfReader(io.BytesIO(content)).root_object["/Metadata"].get_data()
    assert character.read(content).sheet == subject.file.sheet
    assert pdf_text(documents.sheet(subject, Options(trackers="empty"))).count(squeezed(ODD)) == 2


@pytest.mark.parametrize("id", registry.shipped_ids())
def test_a_shipped_blank_sheet_names_its_fields_and_gives_its_whole_credit(id):
    game = registry.game(id)
    text = pdf_text(documents.blank(game, Options())).lower()
    assert squeezed(game.credit).lower() in text
    names = [one.name for one in (*game.definition.fields, *game.definition.trackers)]
    assert [name for name in names if squeezed(name).lower() not in text] == []


def test_paper_is_ready_for_what_play_will_bring():
    game = checked(
        definition("""
        groups = [{ name = "Arts", fields = [{ name = "Chant", kind = "dots", max = 4 }] }]
        budgets = [{ name = "Arts", over = ["Arts"], total = 1, max = 2 }]
        trackers = [{ name = "Vie", start = 5 }, { name = "Agonie", kind = "boxes", max = 3 }]
        values = [{ name = "Aura", formula = 1 }]
        sections = [
            { name = "Mourant", when = "Vie = 0", blocks = ["Agonie"] },
            { name = "Maître", when = "Chant = 4", blocks = ["Aura"] },
        ]
        """)
    )
    scene = Subject.of(character.CharacterFile(game, game.new_sheet(game.book()))).scene
    found = {one["name"]: one["pieces"] for one in blocks.data(scene, Options())["blocks"]}
    assert list(found) == ["Mourant", "Compteurs", "Arts"]
    assert found["Arts"][0]["dots"] == 4


def test_a_long_list_and_a_long_credit_lose_nothing():
    credit = " ".join(f"Auteur{number}" for number in range(300))
    table = Defined(haute_combe().but(credit=credit))
    names = [f"Arme{number:03}" for number in range(120)]
    hero = table.hero(rows=[("armes", name) for name in names])
    content = documents.sheet(Subject(table.scene(hero)), Options())
    text = pdf_text(content)
    assert [name for name in names if name not in text] == []
    assert text.count(squeezed(credit)) == 1
    assert len(pages(content)) <= 4


def test_each_palette_and_frieze_reaches_the_pdf():
    covers = zip(PALETTES, FRIEZES, strict=True)
    games = [checked(definition(f'palette = "{one}"\nfrieze = "{two}"')) for one, two in covers]
    themes = [theme_of(game) for game in games]
    assert len({one["accent"] for one in themes}) == len({one["frieze"] for one in themes}) == 10
    assert len(pages(documents.blank(games[-1], Options()))) == 1


@pytest.mark.parametrize(("game", "name"), [("haute_combe", "Fatigue"), ("vampires", "Vitae")])
def test_a_tables_own_definition_is_in_its_booklet_and_its_blank_sheets(db, game, name):
    party = DefinedParty(game)
    gm, own = client_of(party.gm), party.hero.get_absolute_url()
    for page, home in (
        (f"{own}imprimer/", own),
        (f"{party.url}fichiers/", f"{party.url}fichiers/"),
    ):
        assert f'action="{home}fiche-vierge.pdf"' in gm.get(page).text
        assert name in pdf_text(gm.get(f"{home}fiche-vierge.pdf").content)
    assert pdf_text(gm.get(f"{party.url}fichiers/livret.pdf").content).count(name) >= 2
