"""A character while it is being read, with what was kept as notes and what was set aside."""

from typing import TYPE_CHECKING, Any

from rules.book import Book
from rules.catalogue import Entry
from rules.statblocks.words import Words
from rules.state import MAX_ITEMS, Json
from rules.text import shorten

if TYPE_CHECKING:
    from rules.statblocks.vocabulary import Vocabulary

NOT_UNDERSTOOD = "passage non compris"
IMPOSSIBLE = "valeur impossible"
UNLISTED = "absent du catalogue"
TWICE = "déjà donné plus haut, avec une autre valeur"
LONGEST_LABEL = 120
HIGHEST = 20


class Profile:
    def __init__(self, vocabulary: "Vocabulary", words: Words, book: Book[Any]) -> None:
        self.vocabulary, self.words, self.book = vocabulary, words, book
        self.values: Json = {}
        """The sheet's fields."""
        self.printed: dict[str, tuple[int, int | None, str]] = {}
        """For a value that the rules work out: its figure, the one after a slash, its passage."""
        self.ignored: list[str] = []
        self.differences: list[str] = []
        self.defaults: list[str] = []
        self.guesses: dict[str, list[str]] = {}
        """Under each doubt, the passages that raise it."""
        self.wounds: dict[str, tuple[int, str]] = {}
        """By type, their number and their passage."""
        self.recognised = 0
        self.last_skill = ""
        """The skill that a speciality given alone would belong to."""
        self.paragraphs: list[list[str]] = []

    def find(self, kind: str, name: str) -> Any:
        entry: Entry | None = self.words.find(kind, name)
        return entry

    def set_aside(self, passage: str, reason: str = NOT_UNDERSTOOD) -> None:
        passage = " ".join(passage.split())
        if any(sign.isalnum() for sign in passage) or passage.strip(" .,;:-–—/()"):
            self.ignored.append(f"« {shorten(passage, 300)} » : {reason}.")

    def guess(self, passage: str, doubt: str) -> None:
        """`doubt` is a sentence, with `{}` for its passages."""
        quoted = f"« {shorten(' '.join(passage.split()), LONGEST_LABEL)} »"
        if quoted not in self.guesses.setdefault(doubt, []):
            self.guesses[doubt].append(quoted)

    def note(self, text: str, *, apart: bool = True) -> None:
        """`apart` starts a paragraph."""
        if apart or not self.paragraphs:
            self.paragraphs.append([])
        self.paragraphs[-1].append(" ".join(text.split()))

    def comment(self, subject: str, text: str) -> None:
        """Keep what the text says about something that the sheet holds."""
        text = text.strip(" \t:,;-–—").lstrip(". ")
        if text:
            self.note(f"{subject} : {text}")

    def set(self, key: str, value: object, passage: str, within: str = "") -> None:
        """The first value stays, and another one is a contradiction."""
        values = self.values.setdefault(within, {}) if within else self.values
        if isinstance(value, str) and len(value) > LONGEST_LABEL:
            self.set_aside(passage, "trop long pour la fiche, gardé dans les notes")
            self.note(passage)
        elif values.setdefault(key, value) != value:
            self.set_aside(passage, TWICE)
        else:
            self.recognised += 1

    def add(self, key: str, value: object, passage: str, most: int = MAX_ITEMS) -> None:
        held = self.values.setdefault(key, [])
        if len(held) >= most:
            self.set_aside(passage, f"la fiche en garde {most} au plus")
        else:
            held.append(value)
            self.recognised += 1

    def add_once(self, key: str, value: object, passage: str, most: int = MAX_ITEMS) -> None:
        if value not in self.values.get(key, ()):
            self.add(key, value, passage, most)
