"""The texts that an import of house content reads: from a file, or corrected in its preview."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from django.http import QueryDict

from rules.catalogue import Entry, Kind
from rules.content.entry_fields import fields_of
from rules.errors import Refusal
from rules.files import json_text, workbook
from rules.files.columns import likely_kinds
from rules.files.decoding import decode
from rules.files.limits import MAX_TEXT_BYTES, check_size
from rules.files.spreadsheet import NO_HEADER
from rules.files.workbook_cells import MOST_SHEETS
from rules.text import clean, listing, one_line

ASIDE = "-"
"""In place of a kind's id: this sheet is not to be read."""


@dataclass(frozen=True)
class Source:
    """A pack, a CSV file, or one sheet of a workbook, which alone has a `title`."""

    text: str
    title: str = ""
    kind: Kind[Entry] | None = None
    likely: Sequence[Kind[Entry]] = ()
    """The kinds that its columns suggest."""
    aside: bool = False
    is_pack: bool = False

    @property
    def prefix(self) -> str:
        return f"Feuille « {self.title} ». " if self.title else ""

    @property
    def column_titles(self) -> list[str]:
        fields = fields_of(self.kind.entry) if self.kind else ()
        return [field.label for field in fields if field.shape != "hidden"]

    @property
    def doubtful(self) -> bool:
        return bool(self.kind and self.likely) and self.kind not in self.likely

    @property
    def why_unread(self) -> str:
        if not self.likely and (fault := workbook.unsaved_formula(self.text)):
            return f"La feuille « {self.title} » n’est pas lue, faute de colonne « Nom ». {fault}"
        if self.aside:
            cause = "" if self.likely else " : elle n’a pas de colonne « Nom »"
            return f"La feuille « {self.title} » n’est pas lue{cause}."
        if not self.likely:
            return self.prefix + NO_HEADER
        return f"{self.prefix}Ses colonnes vont à plusieurs types de contenu : choisissez le sien."

    @property
    def suggestion(self) -> str:
        return listing((f"« {kind.label} »" for kind in self.likely[:3]), "ou")


def of_file(content: bytes, name: str, chosen: str, kinds: Sequence[Kind[Entry]]) -> list[Source]:
    if not workbook.is_workbook(content):
        return [_alone(decode(content, "un tableau ou un pack"), name, chosen, kinds)]
    sheets = workbook.sheets(content)
    if len(sheets) == 1:
        title = sheets[0].name
        return [_table(sheets[0].text, title, f"{title} {name}", chosen, kinds)]
    found = []
    for sheet in sheets:
        likely = likely_kinds(sheet.text, sheet.name, kinds)
        # One choice cannot be meant for sheets that plainly differ.
        own = chosen if len(likely) > 1 else ""
        if sheet.hidden or not likely:
            own = ASIDE
        found.append(_table(sheet.text, sheet.name, sheet.name, own, kinds))
    return found


def of_form(form: QueryDict, kinds: Sequence[Kind[Entry]]) -> list[Source]:
    texts = [clean(text) for text in form.getlist("texte")[:MOST_SHEETS]]
    check_size(sum(map(len, texts)), MAX_TEXT_BYTES, "Ce texte")
    found = []
    rows = zip_longest(texts, form.getlist("feuille"), form.getlist("type"), fillvalue="")
    for text, title, chosen in list(rows)[: len(texts)]:
        title = one_line(title)[:120]
        if title or len(texts) > 1:
            found.append(_table(text, title, title, chosen, kinds))
        else:
            found.append(_alone(text, "", chosen, kinds))
    if not found:
        raise Refusal("Choisissez d’abord un fichier.")
    return found


def _alone(text: str, name: str, chosen: str, kinds: Sequence[Kind[Entry]]) -> Source:
    if json_text.looks_like_json(text):
        return Source(text, is_pack=True)
    return _table(text, "", name, chosen, kinds)


def _table(text: str, title: str, hint: str, chosen: str, kinds: Sequence[Kind[Entry]]) -> Source:
    likely = likely_kinds(text, hint, kinds)
    if chosen == ASIDE and title:
        return Source(text, title, None, likely, aside=True)
    kind = next((one for one in kinds if one.id == chosen), None)
    if kind is None and len(likely) == 1:
        kind = likely[0]
    return Source(text, title, kind, likely)
