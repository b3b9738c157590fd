"""The editor's outline: each group of fields, then each collection."""

from dataclasses import dataclass

from rules.checks.structure import OWN_TO_A_GAME
from rules.definitions.definition import Definition
from rules.definitions.paths import Path, at
from rules.definitions.sheet import Field, Group
from sheets.workshop.editor.addresses import address_of, held_by, joined, steps_of
from sheets.workshop.editor.review import COLLECTIONS, Review
from sheets.workshop.editor.saving import page_url
from sheets.workshop.editor.wording import NOUNS, Noun

_ALL_OPEN = 14
"""Up to this many blocks, the whole outline is unfolded."""


@dataclass(frozen=True)
class Line:
    name: str
    address: str
    url: str
    move_url: str
    current: bool
    errors: int
    mark: str
    inside: str = ""
    """More words for the search: a list's columns and entries."""

    @property
    def id(self) -> str:
        return "line-" + self.address.replace(".", "-")


@dataclass(frozen=True)
class Heading:
    id: str
    title: str
    icon: str
    noun: Noun
    add_url: str
    lines: list[Line]
    own: Line | None
    """A group's own settings."""
    open: bool

    @property
    def errors(self) -> int:
        return sum(line.errors for line in (*self.lines, self.own) if line)

    @property
    def changed(self) -> bool:
        return any(line.mark for line in (*self.lines, self.own) if line)


def allowed(definition: Definition) -> list[str]:
    """What a built-in game keeps to itself shows only if the draft has some, to remove it."""
    barred = OWN_TO_A_GAME if definition.extends else ()
    return [name for name in COLLECTIONS if name not in barred or getattr(definition, name)]


def headings(review: Review, current: Path | None, adding: Path | None) -> list[Heading]:
    definition = review.definition
    small = len(definition.fields) + sum(len(getattr(definition, one)) for one in COLLECTIONS)

    def heading(collection: Path, title: str, icon: str, noun: Noun, own: Line | None) -> Heading:
        holder, name = address_of(definition, collection[:-1]), str(collection[-1])
        lines = _lines(review, collection, current)
        here = any(line.current for line in (*lines, own) if line) or adding == collection
        unfolded = here or (small <= _ALL_OPEN and bool(lines or own))
        id = "heading-" + joined(holder, name).replace(".", "-")
        return Heading(
            id, title, icon, noun, review.adding_page(holder, name), lines, own, unfolded
        )

    found = [
        heading(("groups", place, "fields"), own.name, NOUNS[Group].icon, NOUNS[Field], own)
        for place, own in enumerate(_lines(review, ("groups",), current))
    ]
    for name in allowed(definition):
        if name != "groups" or not definition.groups:
            noun = NOUNS[held_by(Definition, name)]
            title = Definition.model_fields[name].title or name
            found.append(heading((name,), title, noun.icon, noun, None))
    return found


def _lines(review: Review, collection: Path, current: Path | None) -> list[Line]:
    items = at(review.definition, collection)
    holder, name = address_of(review.definition, collection[:-1]), str(collection[-1])
    found = []
    for place, (step, item) in enumerate(zip(steps_of(items), items, strict=True)):
        path, address = (*collection, place), joined(holder, name, step)
        errors, shown, inside = review.by_page.get(path, 0), current == path, ""
        if name == "lists":
            errors = sum(count for page, count in review.by_page.items() if page[:2] == path)
            shown = current is not None and current[:2] == path
            inside = " ".join(one.name for one in (*item.columns, *item.entries))
        url, move_url = page_url(review.project, address), review.url("move", address)
        mark = review.marks.get((name, item.id), "")
        found.append(Line(item.name, address, url, move_url, shown, errors, mark, inside))
    return found
