"""How a sheet falls on its pages."""

import io
from dataclasses import replace

import pytest
from pypdf import PdfReader

from rules import registry
from sheets.printing import documents
from sheets.printing.documents import Subject
from sheets.printing.options import Options
from tests.support.paper import equipped, fullness, lines_of

pytestmark = pytest.mark.sqlite  # No database is involved.


def printed(file):
    return documents.sheet(Subject.of(file), Options())


@pytest.mark.parametrize(
    ("game", "size", "pages"),
    [
        ("sos", 11, 2),
        ("orpheus", 7, 2),
        ("tenebres", 6, 2),
        ("kane", 20, 1),
        ("teocali", 16, 1),
        ("fate_accelere", 14, 1),
        ("blades", 18, 1),
    ],
)
def test_a_well_equipped_character_has_no_page_that_is_nearly_empty(game, size, pages):
    """Each has a little more than its usual pages hold."""
    found = fullness(printed(equipped(game, size)))
    assert len(found) == pages
    assert min(found[:-1], default=100) > 75
    assert found[-1] > 45


def test_a_blank_sheet_on_shorter_paper_has_none_either():
    found = fullness(documents.blank(registry.game("sos"), Options(paper="letter")))
    assert len(found) == 2
    assert min(found) > 75


def test_each_choice_of_a_move_has_its_line_and_notes_keep_their_paragraphs():
    file = replace(equipped("sos", 0), notes="Alpha\nBravo\n \n\nCharlie")
    pages = PdfReader(io.BytesIO(printed(file))).pages
    lines = [line for page in pages[1:] for line in lines_of(page)]

    def height(start):
        return next(y for text, y in lines if text.lstrip("• ").startswith(start))

    assert height("Est-ce un mensonge") < height("Quelle émotion") < height("Quelles sont ses")
    assert height("Charlie") - height("Bravo") > 1.4 * (height("Bravo") - height("Alpha")) > 0
