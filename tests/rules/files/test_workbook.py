"""Formulas, in the forms that the two formats allow, put into a workbook's own XML."""

import io
import re
import zipfile

import pytest

from rules.dots.entries import ATOUTS
from rules.errors import Refusal
from rules.files import spreadsheet, workbook
from tests.support.simulation import FIXTURES, Simulation

_PARTS = {
    "xlsx": (
        "xl/worksheets/sheet1.xml",
        "<sheetData>.*</worksheet>",
        "<sheetData>{}</sheetData></worksheet>",
    ),
    "ods": ("content.xml", "<table:table-row>.*</table:table-row>", "{}"),
}


def text_with(format, rows):
    part, pattern, frame = _PARTS[format]
    content = io.BytesIO()
    source = zipfile.ZipFile(FIXTURES / "inputs" / f"formule.{format}")
    with source, zipfile.ZipFile(content, "w") as archive:
        for name in source.namelist():
            data = source.read(name)
            if name == part:
                data = re.sub(pattern, frame.format(rows), data.decode(), flags=re.DOTALL)
            archive.writestr(name, data)
    return workbook.sheets(content.getvalue())[0].text


def test_an_xlsx_formula_that_gave_an_empty_text_has_its_value():
    rows = (
        '<row><c t="str"><f>""</f><v></v></c><c><f>1+1</f><v>2</v></c><c><f>1+2</f></c></row>'
        '<row r="3"><c r="B3"><f t="array" ref="B3:B4">A1:A2</f><v/></c></row>'
    )
    assert text_with("xlsx", rows) == ";2;#CALCUL C1\n\n;#CALCUL B3\n;#CALCUL B4\n"


def test_repeated_ods_rows_and_cells_are_counted():
    rows = (
        '<table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>'
        '<table:table-row><table:table-cell table:formula="of:=[.A1]"><text:p/></table:table-cell>'
        '<table:table-cell table:formula="of:=2" office:value-type="float" office:value="2"/>'
        '<table:table-cell table:number-columns-repeated="23"/>'
        '<table:table-cell table:formula="of:=3" table:number-columns-repeated="2"/>'
        "</table:table-row>"
    )
    assert text_with("ods", rows) == f"\n\n;2{';' * 24}#CALCUL Z3;#CALCUL AA3\n"


def test_a_formula_does_not_stretch_a_sheet_past_its_limit():
    with pytest.raises(Refusal, match="trop étendue"):
        text_with("xlsx", '<row><c r="A1"><f t="array" ref="A1:XFD1048576">1</f></c></row>')


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("#CALCUL A1;Niveaux\nÉlan;1", "A1"),
        ("Nom;#CALCUL B1\nÉlan;1", "B1"),
        ("Nom;Niveaux\n#CALCUL A2\nÉlan;1", "A2"),
        ("Nom;Description\nÉlan;#CALCUL B2", "B2"),
        ("Nom;Niveaux;Avis\nGuet;1;#CALCUL C2\nTotal;#CALCUL B3\nÉlan;#CALCUL B4", "B4"),
    ],
)
def test_a_missing_value_is_refused_wherever_it_would_be_read(text, cell):
    sim = Simulation("orpheus")
    with pytest.raises(Refusal, match=f"La case {cell} contient une formule"):
        spreadsheet.read(text.encode(), ATOUTS, sim.draft().book(), sim.game)
