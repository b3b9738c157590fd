"""The program that reads a workbook: its bytes on standard input, its sheets out as JSON.

calamine holds a sheet as a full grid of up to 100 million cells, so two far-apart cells can take
gigabytes, or abort its process. So it runs here, under a ceiling, and imports nothing of Tablée's.
"""

import datetime
import io
import json
import sys
from contextlib import suppress
from typing import Any

MOST_BYTES = 1024**3
MOST_SHEETS = 30
MOST_CELLS = 1_000_000


def _text(cell: Any) -> str:
    """As a French spreadsheet shows it."""
    if isinstance(cell, bool):
        return "oui" if cell else "non"
    if isinstance(cell, float):
        return f"{cell:.15g}".replace(".", ",")
    if isinstance(cell, datetime.date):
        return cell.strftime("%d/%m/%Y")
    return str(getattr(cell, "value", cell))  # An error, such as #NAME?, has its text there.


def _fill_merged(grid: list[list[Any]], merged: list[Any]) -> None:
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
    sheets = []
    for one in listed:
        try:
            sheet = workbook.get_sheet_by_name(one.name, load_merged_cells=True)
            merged = sheet.merged_cell_ranges
        except MergedCellsNotSupported:  # In an .ods file.
            sheet, merged = workbook.get_sheet_by_name(one.name, load_merged_cells=False), []
        if sheet.end is None:
            continue
        if (sheet.end[0] + 1) * (sheet.end[1] + 1) > MOST_CELLS:
            return {"fault": "range"}
        rows = []
        grid = sheet.to_python(skip_empty_area=False, preserve_errors=True)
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
