"""`journal.csv`: a journal in words, oldest line first."""

from collections import deque
from collections.abc import Iterable

from rules.errors import Refusal
from rules.files import csv_text
from rules.files.archive import layout
from rules.files.archive.description import Description, Told
from rules.files.archive.limits import MAX_JOURNAL_BYTES, MAX_LINE, MAX_LINES
from rules.files.archive.members import Members
from rules.text import count, shorten, slug

_COLUMNS = ("Date", "Par", "Type", "Entrée", "Détail", "État", "Publique")
_IDS = [slug(title) for title in _COLUMNS]
_YES = "oui"


def write(lines: Iterable[Told], *, readers: bool) -> bytes:
    """`readers` adds the column that says which lines every player could read."""
    rows = [list(_COLUMNS)]
    for line in lines:
        # A cell that is too long for a spreadsheet would also be refused on its way back.
        told = [shorten(line.sentence, MAX_LINE), shorten(line.detail, MAX_LINE)]
        public = _YES if line.public else ""
        rows.append([line.when, line.author, line.topic, *told, line.state, public])
    return csv_text.write(row if readers else row[:-1] for row in rows)


def read(members: Members, table: Description) -> None:
    """The table plays on without its journal, so one that cannot be read is only set aside."""
    try:
        table.journal, older = _newest(members.text(layout.JOURNAL, MAX_JOURNAL_BYTES))
    except Refusal as refusal:
        table.aside.append(f"L’ancien journal n’est pas repris. {refusal}")
        return
    if older:
        left = count(older, "ligne plus ancienne reste", "lignes plus anciennes restent")
        table.aside.append(f"Le journal garde ses {MAX_LINES} dernières lignes : {left} de côté.")


def _score(cells: list[str]) -> int:
    found = {slug(cell) for cell in cells}
    return len(found.intersection(_IDS)) if "entree" in found else 0


def _newest(text: str) -> tuple[list[Told], int]:
    """The lines that are kept, and how many came before them."""
    rows = csv_text.rows(text, _score)
    header = next(rows, None)
    if header is None:
        raise Refusal(f"« {layout.JOURNAL} » n’a pas de colonne « Entrée ».")
    ids = [slug(cell) for cell in header.cells]
    lines: deque[Told] = deque(maxlen=MAX_LINES)
    total = 0
    for row in rows:
        cells = dict.fromkeys(_IDS, "") | dict(zip(ids, row.cells, strict=False))
        if row.cells == header.cells or not cells["entree"]:
            continue
        total += 1
        if total > 10 * MAX_LINES:
            raise Refusal(f"« {layout.JOURNAL} » a plus de {10 * MAX_LINES} lignes.")
        line = Told(
            when=shorten(cells["date"], 40),
            author=shorten(cells["par"], 120),
            topic=shorten(cells["type"], 40),
            sentence=shorten(cells["entree"], MAX_LINE),
            detail=shorten(cells["detail"], MAX_LINE),
            state=shorten(cells["etat"], 20),
            public=slug(cells["publique"]) == _YES,
        )
        lines.append(line)
    return list(lines), total - len(lines)
