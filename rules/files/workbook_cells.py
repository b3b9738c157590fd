"""The program that reads a workbook: its bytes on standard input, its sheets out as JSON.

calamine holds a sheet as a full grid of up to 100 million cells, so two far-apart cells can take
gigabytes, or abort its process. So it runs here, under a ceiling, and imports nothing of Tablée's.

calamine gives neither formulas nor the merged cells of an .ods file: they are read from the XML.
"""

import datetime
import io
import json
import posixpath
import re
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element, fromstring, iterparse

MOST_BYTES = 1024**3
MOST_SHEETS = 30
MOST_CELLS = 1_000_000
UNSAVED = "#CALCUL"
"""With the cell's name, it stands for a formula whose value the file does not hold."""

Place = tuple[int, int]
Area = tuple[Place, Place]
"""Its first and last cells, each a row and a column from 0, as calamine gives them."""
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_VALUES = ("value", "string-value", "boolean-value", "date-value", "time-value")


@dataclass
class _Markup:
    unsaved: list[Area] = field(default_factory=list)
    merged: list[Area] = field(default_factory=list)


def _cell_name(row: int, column: int) -> str:
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{row + 1}"


def _place(name: str) -> Place:
    letters, column = name.rstrip("0123456789"), 0
    for letter in letters.upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(name.removeprefix(letters)) - 1, column - 1


def _markups(content: bytes) -> dict[str, _Markup]:
    """By sheet. The binary formats, .xls and .xlsb, give every formula a value."""
    found: dict[str, _Markup] = defaultdict(_Markup)
    if not content.startswith(b"PK"):
        return found
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        if "content.xml" in members:
            _read_ods(archive.read(members["content.xml"]), found)
        elif "xl/workbook.xml" in members:
            book = fromstring(archive.read(members["xl/workbook.xml"]))
            links = fromstring(archive.read(members["xl/_rels/workbook.xml.rels"]))
            flags = [one.get("fullCalcOnLoad") for one in book.iterfind("{*}calcPr")]
            for name, path in _xlsx_paths(book, links):
                if path in members:
                    xml = archive.read(members[path])
                    found[name].unsaved += _xlsx_unsaved(xml, stale="1" in flags or "true" in flags)
    return found


def _xlsx_paths(book: Element, links: Element) -> Iterator[tuple[str, str]]:
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        target = targets.get(link, "").removeprefix("xl/")
        yield sheet.get("name", ""), posixpath.normpath(posixpath.join("/xl", target))[1:].lower()


def _xlsx_unsaved(xml: bytes, *, stale: bool) -> Iterator[Area]:
    """In a `stale` workbook, which asks to be worked out on opening, 0 stands for no value."""
    if not re.search(rb"[<:]f[\s/>]", xml):
        return
    row = -1
    for _, line in iterparse(io.BytesIO(xml)):
        if line.tag.rpartition("}")[2] != "row":
            continue
        row, column = int(line.get("r", row + 2)) - 1, -1
        for cell in line.iterfind("{*}c"):
            place = _place(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
            column, formula = place[1], cell.find("{*}f")
            if formula is None or _xlsx_saved(cell, stale):
                continue
            last = formula.get("ref", "").partition(":")[2] if formula.get("t") == "array" else ""
            yield place, _place(last) if last else place
        line.clear()


def _xlsx_saved(cell: Element, stale: bool) -> bool:
    value = cell.findtext("{*}v")
    if value is None:
        return cell.find("{*}is") is not None
    if not value:
        return cell.get("t") == "str"  # A formula may well give an empty text.
    return not (stale and value == "0" and cell.get("t", "n") == "n")


def _read_ods(xml: bytes, found: dict[str, _Markup]) -> None:
    if b":formula" not in xml and b"rows-spanned" not in xml:
        return
    markup, row, depth = _Markup(), 0, 0
    for event, element in iterparse(io.BytesIO(xml), ("start", "end")):
        if element.tag == f"{_TABLE}table":  # A drawing may hold one of its own.
            depth += 1 if event == "start" else -1
            if event == "start" and depth == 1:
                markup, row = found[element.get(f"{_TABLE}name", "")], 0
        elif element.tag == f"{_TABLE}table-row" and event == "end" and depth == 1:
            _read_ods_row(element, row, markup)
            row += _times(element, "rows-repeated")
            element.clear()


def _read_ods_row(line: Element, row: int, markup: _Markup) -> None:
    column = 0
    for cell in line:
        width = _times(cell, "columns-repeated")
        if f"{_TABLE}formula" in cell.attrib and not _ods_saved(cell):
            bottom = row + max(_times(line, "rows-repeated"), _times(cell, "matrix-rows-spanned"))
            right = column + max(width, _times(cell, "matrix-columns-spanned"))
            markup.unsaved.append(((row, column), (bottom - 1, right - 1)))
        if (height := _times(cell, "rows-spanned")) > 1:
            more = _times(cell, "columns-spanned") - 1
            for left in range(column, column + width):
                markup.merged.append(((row, left), (row + height - 1, left + more)))
        column += width


def _times(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _ods_saved(cell: Element) -> bool:
    if any(f"{_OFFICE}{name}" in cell.attrib for name in _VALUES):
        return True
    shown = cell.find("{*}p")
    if shown is None:
        return False
    return cell.get(f"{_OFFICE}value-type") == "string" or not "".join(shown.itertext())


def _text(cell: Any) -> str:
    """As a French spreadsheet shows it."""
    if isinstance(cell, bool):
        return "oui" if cell else "non"
    if isinstance(cell, float):
        return f"{cell:.15g}".replace(".", ",")
    if isinstance(cell, datetime.date):
        return cell.strftime("%d/%m/%Y")
    return str(getattr(cell, "value", cell))  # An error, such as #NAME?, has its text there.


def _mark_unsaved(grid: list[list[Any]], unsaved: list[Area], height: int, width: int) -> None:
    """Such a cell may lie beyond the last one that has a value."""
    grid += [[] for _ in range(height - len(grid))]
    for cells in grid:
        cells += [""] * (width - len(cells))
    for (top, left), (bottom, right) in unsaved:
        for row in range(top, bottom + 1):
            for column in range(left, right + 1):
                grid[row][column] = f"{UNSAVED} {_cell_name(row, column)}"


def _fill_merged(grid: list[list[Any]], merged: list[Area]) -> None:
    """A cell that is merged down several rows holds its value for each of them."""
    for (top, column), (bottom, right) in merged:
        if column == right and top < len(grid) and column < len(grid[top]):
            for row in grid[top + 1 : bottom + 1]:
                row[column] = grid[top][column]


def _sheets(content: bytes, room: int) -> dict[str, Any]:
    from python_calamine import (
        CalamineWorkbook,
        MergedCellsNotSupported,
        PasswordError,
        SheetTypeEnum,
        SheetVisibleEnum,
    )

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    except PasswordError:
        return {"fault": "password"}
    listed = [one for one in workbook.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
    if len(listed) > MOST_SHEETS:
        return {"fault": "sheets"}
    sheets, markups = [], _markups(content)
    for one in listed:
        markup = markups[one.name]
        try:
            sheet = workbook.get_sheet_by_name(one.name, load_merged_cells=True)
            merged = sheet.merged_cell_ranges
        except MergedCellsNotSupported:  # In an .ods file.
            sheet = workbook.get_sheet_by_name(one.name, load_merged_cells=False)
            merged = markup.merged
        ends = [last for _, last in markup.unsaved] + ([sheet.end] if sheet.end else [])
        if not ends:
            continue
        height, width = max(end[0] for end in ends) + 1, max(end[1] for end in ends) + 1
        if height * width > MOST_CELLS:
            return {"fault": "range"}
        rows = []
        grid = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        _mark_unsaved(grid, markup.unsaved, height, width)
        _fill_merged(grid, merged)
        for cells in grid:
            row = [_text(cell) for cell in cells]
            while row and not row[-1]:
                row.pop()
            room -= sum(map(len, row)) + len(row) + 1
            if room < 0:
                return {"fault": "text"}
            rows.append(row)
        sheets.append([one.name, one.visible != SheetVisibleEnum.Visible, rows])
    return {"sheets": sheets}


def main() -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS have no such ceiling.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    try:
        found = _sheets(sys.stdin.buffer.read(), int(sys.argv[1]))
    except MemoryError:
        found = {"fault": "range"}
    except Exception as error:  # A damaged file raises errors of many classes.
        found = {"fault": "range" if "limit exceeded" in str(error) else "damaged"}
    json.dump(found, sys.stdout)


if __name__ == "__main__":
    main()
