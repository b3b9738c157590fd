"""Tables, rewritten as the plain lines that say the same: « Force : 3 »."""

import re
from dataclasses import replace
from itertools import groupby, takewhile

from rules.files.figures import is_none, rating
from rules.statblocks import wounds
from rules.statblocks.clauses import rated
from rules.statblocks.items import is_figure
from rules.statblocks.markup import Line
from rules.statblocks.prose import headline, pieces
from rules.statblocks.words import Words
from rules.text import slug

_UNEVEN = "il n’y a pas autant de chiffres que de noms"
_IN_ORDER = "Lu dans l’ordre de la fiche (Pouvoir, Finesse, Résistance) : {}."
_ROW_TITLES = {"pouvoir": 0, "puissance": 0, "power": 0, "finesse": 1, "resistance": 2}
_NEAR = 8
"""A stat block's attributes start within so many lines of its name."""
_END = Line(rule=True)


def flattened(lines: list[Line], words: Words) -> list[Line]:
    lines = [line for index, line in enumerate(lines) if not _parts_rows(lines, index)]
    found: list[Line] = []
    index = 0
    while index < len(lines):
        grid = _bare_grid(lines[index : index + 4], words)
        if grid:
            found += grid
            index += 4
            continue
        rows = _rows_at(lines, index, words)
        for rewrite in (_a_row_each, _a_column_each, _side_by_side, _titled_columns):
            written, used = rewrite(rows, words) if len(rows) > 1 else ([], 0)
            if used:
                break
        else:
            written, used = [_rewritten(lines[index], words)], 1
        found += written
        index += used
    return _names_and_figures(found, words)


def _parts_rows(lines: list[Line], index: int) -> bool:
    """Some pages are copied with a blank line after each row."""
    if lines[index] != Line() or not 0 < index < len(lines) - 1:
        return False
    above, below = lines[index - 1], lines[index + 1]
    return len(above.cells) == len(below.cells) > 1 and ":" not in above.text + below.text


def _rows_at(lines: list[Line], start: int, words: Words) -> list[list[str]]:
    rows: list[list[str]] = []
    for line in lines[start : start + 120]:
        if "\t" not in line.text:
            break
        cells = line.cells
        if rows and words.field(cells[0]) in words.sections and all(map(words.field, cells)):
            break  # The head of the next table.
        if rows and ":" in cells[0] and words.field(cells[0].split(":")[0]) in words.sections:
            break
        rows.append(cells)
    return rows


def _line(text: str, *, opens: bool = False, doubt: str = "") -> Line:
    return Line(text, " ".join(text.split()), opens=opens, doubt=doubt)


def _pair(label: str, value: str) -> Line:
    return _line(f"{label} : {value}")


def _is_label(cell: str, words: Words) -> bool:
    return words.takes_figure(cell) or words.field(cell) in words.sections | words.phrases


def _character(labels: list[str], values: list[str], words: Words, *, opens: bool) -> list[Line]:
    """The first cell is the character's name if it has no label."""
    found = []
    for label, value in zip(labels, values, strict=True):
        if not value or is_none(value):
            continue
        if not label and value is values[0] and not words.is_layout(value):
            label = "Nom"
        found += [_pair(label, value) if label else _line(value), _END]
    if found and opens:
        found[0] = replace(found[0], opens=True)
    return found


def _bare_grid(lines: list[Line], words: Words) -> list[Line]:
    """The official sheet's attributes with no names: only its row and column titles."""
    rows = [line.cells if "\t" in line.text else line.text.split(" ", 4) for line in lines]
    head, body = rows[0][-3:], rows[1:]
    if len(rows[0]) not in (3, 4) or [len(row) for row in body] != [4, 4, 4]:
        return []
    found = []
    for side, *cells in body:
        for top, cell in zip(head, cells, strict=True):
            names = words.attributes_of(top) or words.attributes_of(side)
            rank = _ROW_TITLES.get(slug(side), _ROW_TITLES.get(slug(top)))
            if len(names) != 3 or rank is None or not is_figure(cell):
                return []
            found.append(_pair(names[rank], cell))
    return [_END, *found]


def _a_row_each(rows: list[list[str]], words: Words) -> tuple[list[Line], int]:
    """Labels across the top, and a character in each row below."""
    head = rows[0]
    if any(is_figure(cell) for cell in head) or sum(_is_label(c, words) for c in head) < 2:
        return [], 0
    if len(rows[1]) == len(head) + 1 and not is_figure(rows[1][0]):
        head = ["", *head]  # Copying lost the empty corner.
    filled = [cell for cell in head if cell]
    if sum(_is_label(cell, words) for cell in filled) < 0.7 * len(filled):
        return [], 0
    phrases = sum(words.field(cell) in words.phrases for cell in head)
    if phrases < 2 and not any(map(words.takes_figure, head)):
        return [], 0
    if head[0] and all(map(words.takes_figure, filled)):
        return [], 0  # Only names above figures.
    found = []
    if len(rows) > 2 and _is_units(head, rows[1], words):
        found.append(_line(" ".join(rows[1]), doubt="ligne sans niveaux, sous les titres"))
    used = 1 + len(found)
    body = []
    for row in rows[used:]:
        if len(row) != len(head) or sum(_is_label(cell, words) for cell in row) > len(row) / 2:
            break
        levels = [cell for top, cell in zip(head, row, strict=True) if words.is_attribute(top)]
        if levels and not any(map(is_figure, levels)):
            break
        body.append(row)
    if not any(map(words.kind, head)):
        body = body[:1]
    if not body or (words.field(head[0]) == "level"):
        return [], 0
    for row in body:
        if words.field(row[0]) == "level" and head[0] and words.field(head[0]) in words.phrases:
            found.append(_line(" ".join(row), doubt="ligne de totaux"))
        else:
            found += _character(head, row, words, opens=len(body) > 1)
    return found, len(body) + used


def _is_units(head: list[str], row: list[str], words: Words) -> bool:
    """« points » or « 1 à 5 » under each attribute."""
    cells = [cell for top, cell in zip(head, row, strict=False) if words.is_attribute(top)]
    if not any(cells) or any(map(words.takes_figure, cells)):
        return False
    return all(rating(cell).whole is None for cell in cells)


def _a_column_each(rows: list[list[str]], words: Words) -> tuple[list[Line], int]:
    """Labels down the side, and a character in each column."""
    head = rows[0]
    if len(head) + 1 == len(rows[1]):
        head = ["", *head]
    names = head[1:]
    if len(names) < 2 or any(not headline(n)[0] or words.field(n) or words.known(n) for n in names):
        return [], 0
    body = []
    for row in rows[1:]:
        if len(row) != len(head):
            break
        body.append(row)
    traits = [row for row in body if words.kind(row[0]) and _are_figures(row[1:])]
    if len(traits) < 3:
        return [], 0
    labels = ["Nom", *(row[0] for row in body)]
    found = []
    for column, name in enumerate(names, start=1):
        found += _character(labels, [name, *(row[column] for row in body)], words, opens=True)
    return found, len(body) + 1


def _side_by_side(rows: list[list[str]], words: Words) -> tuple[list[Line], int]:
    """A whole stat block under each name, which an attribute repeated across a row shows."""
    head = rows[0]
    if any(not headline(n)[0] or words.field(n) or words.known(n) or rated(n, words) for n in head):
        return [], 0
    body = list(takewhile(lambda row: len(row) == len(head), rows[1:]))
    if not any(_repeats_an_attribute(row, words) for row in body[:_NEAR]):
        return [], 0
    found = []
    for column, name in enumerate(head):
        found.append(_line(f"Nom : {name}", opens=True))
        found += [_line(row[column]) for row in body]
    return found, len(body) + 1


def _repeats_an_attribute(row: list[str], words: Words) -> bool:
    if len({cell[:3] for cell in row}) > 1:
        return False
    names = [one.name for cell in row for one in rated(cell, words)[:1]]
    return len(names) > 1 and len(set(names)) == 1 and words.is_attribute(names[0])


def _titled_columns(rows: list[list[str]], words: Words) -> tuple[list[Line], int]:
    """« Compétence | Niveau | Spécialité », or « Atouts | Équipement »: a list at a time."""
    head = rows[0]
    fields = [words.field(cell) for cell in head]
    if fields[0] == "name" and {"level", "stat", "comment", "story"} & set(fields[1:2]):
        fields[0], head = "group", ["", *head[1:]]  # « Nom | Niveau », under a heading.
    if fields[0] not in {*words.sections, "group"} or any(map(is_figure, head)):
        return [], 0
    unknown = [n for n, cell in enumerate(head) if cell and fields[n] in {"", *words.figures}]
    if unknown and (fields[0] == "traits" or not {"level", "stat", "comment"} & set(fields)):
        return [], 0
    fields = ["stat" if n in unknown else field for n, field in enumerate(fields)]
    if fields[0] == "traits" and "niveau" in map(slug, head) and len(head) > 2:
        # « Compétence | Attribut | Niveau | Total »: the other two make a pool of dice.
        fields = [
            "stat" if slug(cell) == "total" or (n == 1 and field == "traits") else field
            for n, (cell, field) in enumerate(zip(head, fields, strict=True))
        ]
    if set(fields) <= {"", "traits", "group", "level", "row"}:
        return [], 0  # Its rows read as well from left to right.
    body = []
    for row in rows[1:]:
        if len(row) != len(head):
            break
        body.append(row)
    groups: list[list[int]] = []
    for column, field in enumerate(fields):
        beside = field in ("story", "foreign")
        if field == "specialites":
            beside = "level" in fields or not head[column].endswith("s")
        if not groups or (field in {*words.sections, "group"} and not beside):
            groups.append([])
        groups[-1].append(column)
    found = []
    for columns in groups:
        if head[columns[0]]:
            found.append(_line(head[columns[0]]))
        for row in body:
            found += _entry([(fields[n], head[n], row[n]) for n in columns])
    return [*found, _END], len(body) + 1


def _entry(cells: list[tuple[str, str, str]]) -> list[Line]:
    """One row of one list, from each cell's field, title and text."""
    name = cells[0][2]
    text, comments, others = name, [], []
    for field, title, cell in cells[1:]:
        if not cell or is_none(cell):
            continue
        if field == "specialites":
            text += f" (spécialité : {cell})"
        elif field == "detail":
            text += f" ({cell})"
        elif field in ("story", "comment"):
            comments.append(cell)
        elif field in ("level", ""):
            text += f" {cell}"
        else:
            others.append(f"{title} {cell}")
    if comments:
        # After a skill and a colon, it would pass for a speciality.
        text += (". " if cells[0][0] == "traits" else " : ") + " ".join(comments)
    found = [replace(_line(text), bullet=True)] if text else []
    if others:
        found.append(_line(f"{name} ({', '.join(others)})", doubt="ces colonnes ne sont pas lues"))
    return found


def _rewritten(line: Line, words: Words) -> Line:
    """A line that is a small table by itself."""
    three = re.fullmatch(r"([^\d:\t]+?)[ :\t]+([1-9]) ?/ ?([1-9]) ?/ ?([1-9])", line.text)
    names = words.attributes_of(three[1]) if three else []
    if three and len(names) == 3 and not slug(three[1]).startswith(("comp", "skill")):
        pairs = zip(names, three.groups()[1:], strict=True)
        text = ", ".join(f"{name} {level}" for name, level in pairs)
        return replace(line, text=text, guess=_IN_ORDER)
    if words.field(re.split(r"[ :\t]", line.text)[0]) == "sante":
        return replace(line, text=wounds.spelled(line.text))
    return _slashed(line, words)


def _slashed(line: Line, words: Words) -> Line:
    """« Force/Dextérité/Vigueur : 2/3/2 » and « Vertu et Vice : Foi, Envie »."""
    head, _, tail = line.text.partition(":")
    labels = pieces(head, "[/,]| et | & ")
    values = pieces(tail, "[/,]| et | & | [-–] ")
    if len(labels) < 2 or not values:
        return line
    figured = all(map(words.takes_figure, labels))
    if not figured and (
        words.field(head) or any(words.field(one) not in words.phrases for one in labels)
    ):
        return line
    if len(labels) != len(values):
        return replace(line, doubt=_UNEVEN)
    pairs = (f"{label} : {value}" for label, value in zip(labels, values, strict=True))
    return replace(line, text="\t".join(pairs))


def _names_and_figures(lines: list[Line], words: Words) -> list[Line]:
    """Lines of names alone and lines of figures alone, as web pages and PDFs are copied."""
    found: list[Line] = []
    block: list[tuple[bool, list[str], Line]] = []
    waiting: list[Line] = []
    for line in [*lines, _END]:
        names, figures = _names(line, words), _figures(line)
        if names or figures:
            block.append((bool(names), names or figures, line))
            waiting.append(line)
        elif block and not line.text and not line.rule:
            waiting.append(line)
        else:
            paired = _paired(block, words)
            found += (
                [*paired, *(one for one in waiting[-1:] if not one.text)] if paired else waiting
            )
            found.append(line)
            block, waiting = [], []
    return found


def _names(line: Line, words: Words) -> list[str]:
    if line.doubt or re.search(r"[0-9(]|[^\w\s’'.:,;/-]", line.text):
        return []
    found = []
    for cell in pieces(line.text.rstrip(" :"), "[\t,;/:]"):
        names = words.segments(cell)
        if not names:
            return []
        found += [name for name in names if not words.is_layout(name)]
    return found


def _figures(line: Line) -> list[str]:
    text = line.text.strip("\t")
    if is_figure(text) and text.count("/") < 2 and not re.search(r"\S\S \S|\S \S\S|\t", text):
        return [text]
    cells = text.split("\t") if "\t" in text else pieces(text, "[ ,;/]")
    return cells if _are_figures(cells) else []


def _are_figures(cells: list[str]) -> bool:
    """Some may be blank."""
    return any(map(is_figure, cells)) and all(not c or is_figure(c) or is_none(c) for c in cells)


def _paired(block: list[tuple[bool, list[str], Line]], words: Words) -> list[Line]:
    runs = [list(run) for _, run in groupby(block, key=lambda row: row[0])]
    if len(runs) < 2:
        return []
    found = []
    if not runs[0][0][0] and runs[-1][0][0]:
        runs = [runs[index ^ 1] for index in range(len(runs))]  # The figures come first.
    elif not runs[0][0][0]:
        found += [line for _, _, line in runs.pop(0)]
    for index in range(0, len(runs) - 1, 2):
        above, below = runs[index], runs[index + 1]
        # A skill with no dot is copied with no figure.
        skipped = [name for row in above[:-1] for name in row[1]]
        fits = len(below) == 1 and len(below[0][1]) == len(above[-1][1])
        if fits and not any(map(words.is_attribute, skipped)):
            found += [line for _, _, line in above[:-1]]
            above = above[-1:]
        names = [name for row in above for name in row[1]]
        figures = [figure for row in below for figure in row[1]]
        alike = [len(row[1]) for row in above] == [len(row[1]) for row in below]
        if len(names) == len(figures) and (alike or 1 in (len(above), len(below))):
            pairs = zip(names, figures, strict=True)
            found += [_pair(name, figure) for name, figure in pairs if is_figure(figure)]
        else:
            found.append(_line(" ".join(row[2].text for row in above + below), doubt=_UNEVEN))
    if len(runs) % 2:
        found += [line for _, _, line in runs[-1]]
    return found
