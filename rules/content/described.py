"""A catalogue in readers' words, worked out from each kind's fields."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from rules.book import Book
from rules.catalogue import Entry, Kind
from rules.content.entry_fields import EntryField, fields_of
from rules.content.entry_phrases import shown_modifier
from rules.game import AnyGame
from rules.state import State
from rules.text import figure


@dataclass(frozen=True)
class Described:
    entry: Entry
    details: list[tuple[str, str]]


def _says_something(field: EntryField, value: Any) -> bool:
    """A zero or a « non » does, where the field would otherwise hold something else."""
    if field.shape in ("number", "switch") and value is not None:
        return bool(value or value != field.default)
    return bool(value)


class Reference:
    def __init__(self, game: AnyGame, book: Book[Any]) -> None:
        self.game, self.book = game, book
        self.facts = game.facts(game.new_sheet(book), book)
        self.targets = game.target_labels(book)

    def sections(
        self, without: Container[tuple[str, str]] = ()
    ) -> list[tuple[Kind[Entry], list[Described]]]:
        sections = []
        for kind in self.book.catalogue.kinds.values():
            entries = [one for one in self.book.all(kind) if (kind.id, one.id) not in without]
            if entries:
                sections.append((kind, [self.describe(entry) for entry in entries]))
        return sections

    def describe(self, entry: Entry) -> Described:
        if (details := self.game.entry_details(entry, self.book)) is None:
            details = self.fields(entry)
        return Described(entry, details)

    def fields(self, entry: Entry) -> list[tuple[str, str]]:
        """Field by field, where a game's own wording may pass over some."""
        return self._details(entry, skip=("name", "text"))

    def _details(self, state: State, skip: tuple[str, ...] = ()) -> list[tuple[str, str]]:
        """The titled fields that hold something. An untitled one is the rules' own business."""
        titles = type(state).model_fields
        return [
            (field.label.partition(" (")[0], text)
            for field in fields_of(type(state))
            if field.name not in skip and titles[field.name].title and field.shape != "hidden"
            if _says_something(field, value := getattr(state, field.name))
            if (text := self._text(field, value))
        ]

    def _text(self, field: EntryField, value: Any) -> str:
        match field.shape:
            case "switch":
                return "oui" if value else "non"
            case "number":
                return figure(value)
            case "choice":
                return field.choices.get(value, "")
            case "target":
                return str(self.targets.get(value, ""))
            case "reference":
                return (
                    self.book.get(self.book.catalogue.kind(field.kind), value).name if value else ""
                )
            case "requirement":
                return str(value.describe(self.facts))
            case "modifier":
                return shown_modifier(value, self.targets)
            case "state":
                return " ; ".join(f"{label} : {text}" for label, text in self._details(value))
            case "mapping":
                key, item = field.parts
                return ", ".join(
                    f"{self._text(key, k)} {self._text(item, v)}" for k, v in value.items()
                )
            case "list":
                texts = [text for item in value if (text := self._text(field.item, item))]
                return ("\n" if any(len(text) > 40 for text in texts) else ", ").join(texts)
        return str(value)
