import io

import pytest
from pypdf import PdfReader

from sheets.printing import documents
from sheets.printing.documents import Subject
from sheets.printing.options import Options
from tests.support.orpheus import house
from tests.support.simulation import Simulation

pytestmark = pytest.mark.sqlite  # No database is involved.


def printed(label):
    table = Simulation("tenebres")
    house(
        table,
        "atouts",
        "flair",
        group="mental",
        modifiers=[{"target": "investigation", "amount": 2}],
    )
    id = table.add(specialites=[{"competence": "investigation", "label": label}])
    table.put(id, table.sheet(id).but(atouts=[{"id": "flair", "niveau": 1}]))
    return documents.sheet(Subject(table.scene(id)), Options())


@pytest.mark.parametrize("label", ["Vol", "Scènes de crime anciennes"])
def test_a_skills_dots_stay_on_the_line_of_its_name(label):
    text = PdfReader(io.BytesIO(printed(label))).pages[0].extract_text(extraction_mode="layout")
    line = next(line for line in text.splitlines() if "Investigation" in line)
    assert "+2" in line  # The modifier is tied to the dots.
    assert label.replace(" ", "") in text.replace(" ", "")
