"""A spreadsheet's header: which field each column holds, and which kind of entry they suggest."""

import difflib
import re
from collections.abc import Sequence

from rules.catalogue import Entry, Kind
from rules.content.entry_fields import fields_of
from rules.content.vocabulary import quoted
from rules.errors import Refusal
from rules.files import csv_text
from rules.text import slug

_MOST_COLUMNS = 1024
_LONGEST_TITLE = 200
_SHORTEST = 3
ADDED_UP = "modifiers"
"""The one field that several columns may fill."""
_OTHER_TITLES = {
    "name": ("Intitulé", "Désignation", "Libellé"),
    "text": ("Texte", "Desc", "Descriptif", "Définition", "Effet"),
    "levels": ("Points", "Pts", "Rangs", "Niv", "Coût"),
    "requires": ("Conditions préalables", "Préalables"),
    "modifiers": ("Bonus", "Malus", "Bonus/malus", "Modifs", "Mods"),
    "group": ("Catégorie", "Type"),
    "suggestions": ("Spécialités",),
}
# These yield to any other title of the same field.
_LAST_RESORT = ("cout", "effet", "type", "capacite", "avantage", "objet")
_EXPERIENCE = re.compile(r"\b(xp|px|exp)", re.IGNORECASE)


def _loose(title: str) -> str:
    """Without its brackets, its spaces and its plurals."""
    words = slug(re.sub(r"\(.*", "", title))
    return re.sub(r"(?<=[a-z]{2})[sx](?=_|$)", "", words).replace("_", "")


class Columns:
    def __init__(self, kind: Kind[Entry]) -> None:
        self.fields = {f.name: f for f in fields_of(kind.entry)}
        self._labels = {slug(f.label): f.name for f in self.fields.values()}
        self._exact = {name: name for name in self.fields} | self._labels
        others = [*_OTHER_TITLES.items(), *kind.entry.other_titles.items()]
        titles = [(title, name) for name, some in others for title in some]
        for word in (kind.label, kind.singular):
            titles += [
                (start + word, "name") for start in ("", "Nom de l’", "Nom du ", "Nom de la ")
            ]
        self._loose = {_loose(title): name for title, name in titles if name in self.fields}
        own = [(_loose(f.label), f.name) for f in self.fields.values()]
        keys = [key for key, _ in own]
        self._loose |= {key: name for key, name in own if keys.count(key) == 1}

    def _names(self, titles: Sequence[str]) -> list[str]:
        """A column with a field's very title comes before one that is only like it."""
        titles = [title[:_LONGEST_TITLE] for title in titles[:_MOST_COLUMNS]]
        names = [self._exact.get(slug(title), "") for title in titles]
        for place in sorted(range(len(titles)), key=lambda n: _loose(titles[n]) in _LAST_RESORT):
            title = titles[place]
            like = self._loose.get(_loose(title)) or self._shortened(title)
            if like == "levels" and _EXPERIENCE.search(title):
                continue
            # « Bonus » and « Malus » both hold modifiers.
            if like and not names[place] and (like not in names or like == ADDED_UP):
                names[place] = like
        return names

    def _shortened(self, title: str) -> str:
        """The one field whose title starts as « Init. » does."""
        start = slug(title)
        if len(start) < _SHORTEST or not title.endswith("."):
            return ""
        found = [name for label, name in self._labels.items() if label.startswith(start)]
        return found[0] if len(found) == 1 else ""

    def score(self, titles: Sequence[str]) -> int:
        """Zero for a row that is not a header."""
        names = set(self._names(titles)) - {""}
        if "name" not in names:
            return 0
        keys = {slug(title[:_LONGEST_TITLE]) for title in titles[:_MOST_COLUMNS]} - {""}
        # A lone « Atouts » is the title above a table, rather than its header.
        if len(keys) == 1 and not keys & self._exact.keys():
            return 1
        return 2 * len(names) + len(keys & self._labels.keys())

    def read(self, titles: Sequence[str]) -> list[str]:
        """Each column's field; empty for a column that is plainly the user's own."""
        if any(titles[_MOST_COLUMNS:]):
            raise Refusal(f"ce tableau est trop large, {_MOST_COLUMNS} colonnes au plus.")
        names = self._names(titles)
        missing = [label for label, name in self._labels.items() if name not in names]
        for place, (title, name) in enumerate(zip(titles, names, strict=False)):
            if name in names[:place] and name not in ("", ADDED_UP):
                raise Refusal(f"la colonne {quoted(title)} figure deux fois.")
            near = not name and difflib.get_close_matches(slug(title)[:80], missing, 1, 0.8)
            if near:
                label = self.fields[self._labels[near[0]]].label
                raise Refusal(
                    f"la colonne {quoted(title)} est inconnue. La plus proche : « {label} »."
                )
        return names


def likely_kinds(text: str, title: str, kinds: Sequence[Kind[Entry]]) -> list[Kind[Entry]]:
    """Those that fit the header best, if there is one. `title` names the sheet or the file."""
    rows = list(csv_text.top(text))
    scores = [_fit(kind, rows, title) for kind in kinds]
    best = max(scores, default=0)
    return [kind for kind, score in zip(kinds, scores, strict=True) if score == best > 0]


def _fit(kind: Kind[Entry], rows: list[csv_text.Row], title: str) -> int:
    columns = Columns(kind)
    header = max(rows, key=lambda row: columns.score(row.cells), default=None)
    if header is None or not columns.score(header.cells):
        return 0
    above = [row.cells[0] for row in rows if row.line < header.line]
    words = f"_{slug(' '.join([title, *above])[:2000])}_"
    named = any(f"_{slug(word)}_" in words for word in (kind.label, kind.singular, kind.id))
    return 2 * columns.score(header.cells) + 3 * named
