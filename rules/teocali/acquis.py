"""A character's Acquis: the kit's three, the table's, the sheet's own, then the unofficial set."""

from dataclasses import dataclass

from rules.errors import Refusal
from rules.memory import steady
from rules.state import Origin
from rules.teocali.entries import ACQUIS, Acquis
from rules.teocali.state import TeocaliBook, TeocaliScene, TeocaliSheet
from rules.text import fold, slug


@dataclass(frozen=True)
class Skill:
    id: str
    name: str
    level: int
    origin: Origin = "house"
    aspect: str = ""
    text: str = ""
    own: bool = False
    """Named on the sheet, which holds its level under its name."""


def _from_entry(sheet: TeocaliSheet, entry: Acquis) -> Skill:
    level = sheet.acquis.get(entry.id, 1)
    return Skill(entry.id, entry.name, level, entry.origin, entry.aspect, entry.text)


@steady
def skills(sheet: TeocaliSheet, book: TeocaliBook) -> dict[str, Skill]:
    """By id, in French order. An Acquis that has a level on the sheet never leaves it."""
    # Of two tables' namesakes, the one that has a level comes last, and wins.
    entries = sorted(book.catalogue.all(ACQUIS, hidden=True), key=lambda e: e.id in sheet.acquis)
    found = {
        slug(entry.name): _from_entry(sheet, entry)
        for entry in entries
        if entry.id in sheet.acquis or not (entry.hidden or entry.optional)
    }
    for name, level in sheet.acquis_libres.items():
        # A character may join a table that has an Acquis of the same name: they are one.
        twin = found.get(slug(name)) or Skill(slug(name), name, level)
        level = max(level, twin.level)
        found[slug(name)] = Skill(twin.id, name, level, twin.origin, twin.aspect, twin.text, True)
    if book.rulings.acquis_suggeres:
        for entry in book.all(ACQUIS):
            if len(found) < book.rulings.nombre_acquis:
                found.setdefault(slug(entry.name), _from_entry(sheet, entry))
    return {one.id: one for one in sorted(found.values(), key=lambda one: fold(one.name))}


def unnamed(sheet: TeocaliSheet, book: TeocaliBook) -> int:
    return max(0, book.rulings.nombre_acquis - len(skills(sheet, book)))


def skill(scene: TeocaliScene, id: str) -> Skill:
    known = skills(scene.sheet, scene.book)
    if id not in known:
        raise Refusal("Cet Acquis n’est pas sur la fiche, ou n’y est plus.")
    return known[id]


def set_level(scene: TeocaliScene, one: Skill, level: int) -> None:
    sheet = scene.sheet
    if one.own:
        scene.update(acquis_libres=sheet.acquis_libres | {one.name: level})
    if not one.own or one.id in sheet.acquis:
        scene.update(acquis=sheet.acquis | {one.id: level})


def keep_table_names(scene: TeocaliScene) -> None:
    """Write the table's Acquis on the sheet, even at 1, so that they travel with it."""
    for one in skills(scene.sheet, scene.book).values():
        if one.origin == "house":
            set_level(scene, one, one.level)
