"""CSV as spreadsheets save it, and as they can safely open it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from rules.errors import Refusal

_DELIMITERS = ";,\t|"
_LINES_ABOVE_HEADER = 30
# A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*\s*[=+\-@]")


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]
    number: int = 0
    """Its row in a spreadsheet, where a cell of several lines takes only one."""


def top(text: str) -> Iterator[Row]:
    """The rows among which a header is looked for, cut by each delimiter in turn."""
    for delimiter in _DELIMITERS:
        yield from islice(_rows(text, delimiter, strict=False), _LINES_ABOVE_HEADER)


def rows(text: str, header_score: Callable[[list[str]], int]) -> Iterator[Row]:
    """The header, then each row that holds something. The best score picks header and delimiter."""
    best, found = 0, (";", 0)
    for delimiter in _DELIMITERS:
        for row in islice(_rows(text, delimiter, strict=False), _LINES_ABOVE_HEADER):
            if (score := header_score(row.cells)) > best:
                best, found = score, (delimiter, row.line)
    if best:
        yield from (row for row in _rows(text, found[0], strict=True) if row.line >= found[1])


def write(table: Iterable[Sequence[str | int]]) -> bytes:
    """With the byte-order mark and the semicolons that a French Excel expects."""
    output = io.StringIO()
    writer = csv.writer(output, delimiter=";", quoting=csv.QUOTE_NONNUMERIC)
    for row in table:
        writer.writerow(f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in row)
    return output.getvalue().encode("utf-8-sig")


def editable(table: Iterable[Sequence[str]]) -> str:
    """As a person would type it, with quotes only where they are needed."""
    output = io.StringIO()
    writer = csv.writer(output, delimiter=";", lineterminator="\n")
    for row in table:
        writer.writerow(f"'{c}" if c.startswith("'") and _FORMULA.match(c) else c for c in row)
    return output.getvalue()


def _rows(text: str, delimiter: str, *, strict: bool) -> Iterator[Row]:
    # Padding after a closing quote would pass for a broken one.
    padded = re.compile(rf'(?<=[^"]") +(?={re.escape(delimiter)} *"|\n|$)')
    lines = io.StringIO(padded.sub("", text) if '" ' in text else text)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for number, cells in enumerate(reader, start=1):
            if "".join(cells).strip():
                yield Row(line, [_unguarded(cell.strip()) for cell in cells], number)
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            long = "limit" in str(error)
            cause = "une case est trop longue" if long else 'un guillemet (") est mal refermé'
            raise Refusal(f"Ligne {line} : {cause}.") from None


def _unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
