"""Reading a character from a stat block, as books and forums print it in French or English."""

import re
from collections.abc import Iterator
from typing import Any

from rules.catalogue import Entry
from rules.dots.entries import ATTRIBUTS, COMPETENCES
from rules.errors import Refusal
from rules.reading import Reading
from rules.state import Json
from rules.tenebres import derived
from rules.tenebres.entries import ARMES, ARMURES, ATOUTS, DERANGEMENTS, VERTUS, VICES
from rules.tenebres.statblock_text import Item, items, lines
from rules.tenebres.state import HIGHEST_MORALITE, TenebresBook, TenebresSheet
from rules.text import count, figure, listing, shorten, slug

LONGEST = 50_000
_FEWEST_TRAITS = 3
_MOST_REPORTED = 50
_HIGHEST = 20

_LABELS = {
    "traits": "attributs attribut attributes caracteristiques competences competence skills",
    "specialites": "specialites specialite specialisations specialties specialities",
    "atouts": "atouts atout merits merit avantages merites",
    "derangements": "derangements derangement",
    "armes": "armes arme attaques weapons weapon attacks weapons_attacks armes_attaques",
    "armure": "armure armor armour",
    "equipement": "equipement materiel equipment gear possessions",
    "name": "nom name personnage",
    "concept": "concept",
    "vertu": "vertu virtue",
    "vice": "vice",
    "moralite": "moralite morality",
    "volonte": "volonte willpower",
    "sante": "sante health",
    "defense": "defense defence",
    "initiative": "initiative init initiative_mod",
    "vitesse": "vitesse speed",
    "taille": "taille size",
}
_FIELDS = {word: field for field, words in _LABELS.items() for word in words.split()}
_SECTIONS = ("traits", "specialites", "atouts", "derangements", "armes", "equipement")
_PRINTED = ("volonte", "sante", "defense", "initiative", "vitesse", "taille")
_GROUP = re.compile(r"(?:^|_)(?:mentale?s?|mentaux|physiques?|physical|sociale?s?|sociaux)(?=_|$)")
_STYLE = re.compile(r"^(?:styles?_de_combat|fighting_styles?)_?")
_SEVERITY = re.compile(r"mild|severe|leg[eè]re?|légère?|grave|sévère|[0-9]+", re.IGNORECASE)


def read(text: str, book: TenebresBook) -> Reading:
    if len(text) > LONGEST:
        raise Refusal("Ce texte dépasse 50 000 caractères : collez un seul profil à la fois.")
    reader = _Reader(book)
    for line in reader.unwrapped(lines(text)):
        reader.read_line(line)
    return reader.result()


def _field(name: str) -> str:
    """What a label announces. « Attributs mentaux » and « Mental » alone both head traits."""
    bare = _GROUP.sub("", slug(name)).strip("_")
    return _FIELDS.get(bare, "") if bare else "group" if slug(name) else ""


def _split(notes: tuple[str, ...]) -> list[str]:
    parts = (part.strip() for note in notes for part in re.split("[,;]", note))
    return [shorten(part, 120) for part in parts if part]


class _Reader:
    def __init__(self, book: TenebresBook) -> None:
        self.book, self.section = book, ""
        self.values: Json = {}
        self.ratings: dict[str, dict[str, int]] = {"attributs": {}, "competences": {}}
        self.lists: dict[str, list[Json]] = {name: [] for name in _SECTIONS[1:]}
        self.printed: dict[str, int] = {}
        self.ignored: list[str] = []
        self.line, self.first = "", True
        self.lost: int | None = None
        """Where the present run of items that were not understood began."""
        kinds = (ATTRIBUTS, COMPETENCES, ATOUTS, VERTUS, VICES, DERANGEMENTS, ARMES, ARMURES)
        self.names: dict[str, dict[str, Any]] = {
            kind.id: {
                slug(name): entry
                for entry in book.catalogue.all(kind, hidden=True)
                for name in (*entry.aliases, entry.name, entry.id)
            }
            for kind in kinds
        }

    def find(self, kind: str, name: str) -> Any:
        return self.names[kind].get(_STYLE.sub("", slug(name)))

    def mentioned(self, kind: str, text: str) -> Any:
        """The entry with the longest name that the text contains: « thin Kevlar vest »."""
        words = f"_{slug(text)}_"
        names = [name for name in self.names[kind] if f"_{name}_" in words]
        return self.names[kind][max(names, key=len)] if names else None

    def known(self, name: str) -> bool:
        return any(self.find(kind, name) for kind in self.names)

    def unwrapped(self, raw: list[str]) -> Iterator[str]:
        """Join the lines that a narrow column cut in the middle of an item."""
        held = ""
        for line in raw:
            if held and line and self._continues(held[-200:], line[:200]):
                held += " " + line
                continue
            if held:
                yield held
            held = line
        if held:
            yield held

    def _continues(self, before: str, after: str) -> bool:
        ends, starts = list(items(before)), next(items(after), None)
        if not ends or not starts or (starts.colon and _field(starts.name)):
            return False
        if before.endswith(",") or before.rfind("(") > before.rfind(")") or not starts.name:
            return True
        last, joined = ends[-1], f"{ends[-1].name} {starts.name}"
        if last.colon:
            return _field(last.name) in ("name", "concept", "vertu", "vice", "armure")
        whole = self.known(joined) or _field(joined) or _STYLE.fullmatch(slug(joined))
        return not last.figure and not last.notes and bool(whole)

    def skip(self, item: Item, reason: str = "", *, rest: bool = False) -> None:
        start = item.start
        if not reason and self.lost is not None:
            start = self.lost
            self.ignored.pop()
        self.lost = None if reason else start
        passage = shorten(self.line[start : None if rest else item.end], 80)
        self.ignored.append(f"« {passage} » : {reason or 'passage non compris'}.")

    def read_line(self, line: str) -> None:
        self.line, self.lost, found = line, None, list(items(line))
        first, self.first = self.first, False
        if not any(sign.isalnum() for sign in line):
            self.first = first
        elif first and not any(_field(one.name) or self._is_trait(one) for one in found):
            self.values["name"] = shorten(line, 120)
        else:
            while found:
                item = found.pop(0)
                if self._read_item(item, found):
                    self.lost = None
                else:
                    self.skip(item)

    def _is_trait(self, item: Item) -> bool:
        return bool(item.figure) and any(self.find(kind, item.name) for kind in self.ratings)

    def _read_item(self, item: Item, rest: list[Item]) -> bool:
        field = _field(item.name)
        if field in ("name", "concept", "vertu", "vice", "armure") and (item.colon or item.figure):
            self._read_phrase(field, item, rest)
        elif field in (*_PRINTED, "moralite") and item.figure:
            self._read_figure(field, item)
        elif field in _SECTIONS and not item.figure:
            self.section = field
        elif field == "group" and not item.figure:
            self.section = self.section if self.section in ("atouts", "specialites") else "traits"
        elif item.colon and _STYLE.fullmatch(slug(item.name)):
            self.section = "atouts"
        elif item.colon and rest and self.section == "specialites" and self.known(item.name):
            self._read_speciality(Item(item.name, notes=(rest.pop(0).name,)))
        elif item.colon and rest and self.section == "atouts" and self.find("atouts", item.name):
            detail = rest.pop(0)
            self._read_atout(
                Item(item.name, detail.figure, (detail.name,), False, item.start, detail.end)
            )
        elif item.colon and not self.known(item.name):
            # « Disciplines : Vigueur 2 » must not be taken for the attribute.
            self.skip(item, "rubrique inconnue", rest=True)
            self.section = "unknown" if not rest else ""
            rest.clear()
        else:
            return self._read_entry(item)
        return True

    def _read_phrase(self, field: str, item: Item, rest: list[Item]) -> None:
        """A value in words, which runs to the next label of the line."""
        end, self.section = len(self.line), ""
        while rest:
            head, _, last = rest[0].name.rpartition(" ")
            if (rest[0].colon or rest[0].figure) and (_field(rest[0].name) or _field(last)):
                if not _field(rest[0].name):
                    start = self.line.index(last, rest[0].start + len(head))
                    rest[0] = Item(last, rest[0].figure, (), rest[0].colon, start, rest[0].end)
                end = rest[0].start
                break
            rest.pop(0)
        whole = Item(start=item.start, end=end)
        text = self.line[item.start + len(item.name) : end].strip(" :=,;|")
        if field in ("name", "concept"):
            if text:
                self._set(self.values, field, shorten(text, 120), whole)
            return
        first = re.split(r"[.,;:(\[—–]| - ", text)[0]
        entry = (
            self.mentioned("armures", text) if field == "armure" else self.find(f"{field}s", first)
        )
        if entry:
            self._set(self.values, field, entry.id, whole)
        elif slug(text) not in ("", "0", "0_0", "aucune", "aucun", "none"):
            self.skip(whole, "absent du catalogue")

    def _set(self, values: Json, key: str, value: object, item: Item) -> None:
        if values.setdefault(key, value) != value:
            self.skip(item, "déjà donné plus haut, avec une autre valeur")

    def _read_figure(self, field: str, item: Item) -> None:
        self.section = ""
        # « Volonté 3/5 » gives the points left, then the niveau; « Défense 2/1 » is with armour.
        figures = item.figure.split("/")
        rating = Item(figure=figures[-1 if field in ("volonte", "sante") else 0]).rating
        if rating is None or (field == "moralite" and rating > HIGHEST_MORALITE):
            self.skip(item, "valeur impossible")
        else:
            self._set(self.values if field == "moralite" else self.printed, field, rating, item)

    def _read_entry(self, item: Item) -> bool:
        if self.section == "unknown":
            return False
        if self.section == "specialites" and self._read_speciality(item):
            return True
        if self.section == "derangements" and (entry := self.find("derangements", item.name)):
            notes = _split(item.notes)
            falls = [int(n) for n in [*notes, item.figure] if re.fullmatch("[0-9]|10", n)]
            label = shorten(", ".join(n for n in notes if not _SEVERITY.fullmatch(n)), 120)
            trouble = {"id": entry.id, "label": label, "moralite": next(iter(falls), None)}
            self.lists["derangements"].append(trouble)
        elif self.section in ("armes", "equipement") and (entry := self._weapon(item)):
            self.lists["armes"].append({"id": entry.id})
        elif self.section == "equipement" and (entry := self.find("armures", item.name)):
            self._set(self.values, "armure", entry.id, item)
        elif self.section == "equipement" and item.name and not self._is_trait(item):
            self.lists["equipement"].append({"nom": shorten(self.line[item.start : item.end], 120)})
        elif self.section != "armes" and self._is_trait(item):
            self._read_trait(item)
        elif self.find("atouts", item.name) and (item.figure or self.section == "atouts"):
            self._read_atout(item)
        else:
            return slug(item.name) in ("aucun", "aucune", "none")
        return True

    def _weapon(self, item: Item) -> Any:
        """« Couteau », or a model with its kind: « Glock 17 (light pistol) »."""
        return self.find("armes", item.name) or self.find("armes", " ".join(item.notes))

    def _read_trait(self, item: Item) -> None:
        kind = next(kind for kind in self.ratings if self.find(kind, item.name))
        if item.rating is None or item.rating > _HIGHEST:
            self.skip(item, "valeur impossible")
            return
        self._set(self.ratings[kind], self.find(kind, item.name).id, item.rating, item)
        if item.notes and not self._read_speciality(item):
            self.skip(item, "le niveau est lu, mais pas la parenthèse")

    def _read_speciality(self, item: Item) -> bool:
        """« Artisanat (Photographie) », or the other way round."""
        labels, skill = _split(item.notes), self.find("competences", item.name)
        if not skill and len(labels) == 1 and item.name and not self.known(item.name):
            labels, skill = [shorten(item.name, 120)], self.find("competences", labels[0])
        labels = [label for label in labels if any(sign.isalpha() for sign in label)]
        for label in labels if skill else ():
            if (one := {"competence": skill.id, "label": label}) not in self.lists["specialites"]:
                self.lists["specialites"].append(one)
        return bool(skill and labels)

    def _read_atout(self, item: Item) -> None:
        atout, labels = self.find("atouts", item.name), _split(item.notes)
        if item.figure and (item.rating is None or not 0 < item.rating <= _HIGHEST):
            self.skip(item, "valeur impossible")
            return
        inner = [next(items(label), Item()) for label in labels]
        picks = [(shorten(", ".join(labels), 120), item.rating)]
        if atout.repeatable and inner and all(0 < (one.rating or 0) <= _HIGHEST for one in inner):
            picks = [(one.name, one.rating) for one in inner]
        elif atout.repeatable and len(atout.levels) == 1 and len(labels) > 1:
            picks = [(label, None) for label in labels]
        for label, level in picks:
            if level is None and len(atout.levels) > 1:
                self.skip(item, f"niveau absent, compté à {atout.levels[0]}")
            pick = {"id": atout.id, "niveau": level or atout.levels[0], "label": label}
            if pick not in self.lists["atouts"]:
                self.lists["atouts"].append(pick)

    def result(self) -> Reading:
        if sum(map(len, self.ratings.values())) < _FEWEST_TRAITS:
            raise Refusal(
                "Ce texte ne ressemble pas à un profil du Monde des Ténèbres : il y faut des "
                "attributs et des compétences, comme « Attributs : Intelligence 2, Astuce 4 »."
            )
        start = {"stage": "play", "moralite": self.book.rulings.moralite_depart}
        sheet = TenebresSheet.parse(start | self.values | self.ratings | self.lists)
        ignored = self.ignored[:_MOST_REPORTED]
        if more := len(self.ignored) - len(ignored):
            ignored.append(f"Et {count(more, 'autre passage', 'autres passages')}.")
        absent: list[Entry] = [t for t in self.book.all(ATTRIBUTS) if t.id not in sheet.attributs]
        if absent:
            ignored.append(
                f"Sans niveau dans le texte, donc à 1 : {listing(t.name for t in absent)}."
            )
        ours = derived.derived(sheet, self.book)
        differences = [
            f"{ours[id].label} : le texte donne {printed}, le calcul {figure(ours[id].total)} "
            f"({ours[id].formula})."
            for id, printed in self.printed.items()
            if printed != ours[id].total
        ]
        return Reading(sheet, tuple(ignored), tuple(differences))
