"""A game's guide and its catalogue, as one table reads them."""

from dataclasses import dataclass, field
from typing import Any

from rules.book import Book
from rules.catalogue import Entry, Kind
from rules.content.described import Reference
from rules.engine.references import house_in_use
from rules.game import AnyGame
from rules.guide import Lesson, Phrase, Sentence
from rules.records import Sheet
from rules.text import shorten, slug

_TWO_LINES = 300  # In characters. A house entry may run to pages.


@dataclass(frozen=True)
class Answer:
    name: str
    text: list[Phrase]
    anchor: str = ""
    """Its place in the reference, if it has one."""
    more: list[Phrase] = field(default_factory=list)
    words: str = ""


class Teacher:
    def __init__(self, game: AnyGame, book: Book[Any], sheet: Sheet | None = None) -> None:
        self.game, self.book, self.sheet = game, book, sheet
        self.guide = game.guide
        self.phrases = game.guide_phrases(book)

    def two_minutes(self) -> list[Answer]:
        lessons = {lesson.id: lesson for lesson in self.guide.lessons}
        answers = [self._teach(lessons[id]) for id in self.guide.two_minutes]
        return [answer for answer in answers if answer]

    def groups(self) -> dict[str, list[Answer]]:
        groups: dict[str, list[Answer]] = {}
        for lesson in self.guide.lessons:
            answer = self._teach(lesson)
            if answer:
                groups.setdefault(lesson.group, []).append(answer)
        return groups

    def taught_entries(self) -> set[tuple[str, str]]:
        """The (kind, id) of the glossary's entries that a lesson stands in for."""
        return {(self.guide.glossary, lesson.id) for lesson in self.guide.lessons}

    def explain(self, term: str) -> Answer | None:
        """For a page's word, or an entry's `kind.id`. Its kind may be left empty."""
        kind_id, dot, id = term.partition(".")
        kinds = list(self.book.catalogue.kinds.values())
        if dot:
            return self._find([kind for kind in kinds if kind_id in ("", kind.id)], id)
        lesson = self.guide.about(term)
        if lesson:
            return self._teach(lesson)
        return self._find(kinds, slug(term))

    def _find(self, kinds: list[Kind[Entry]], id: str) -> Answer | None:
        for kind in kinds:
            entry = self.book.catalogue.find(kind, id)
            if entry is None or (entry.hidden and not self._holds(kind, entry)):
                continue
            if (kind.id, id) in self.taught_entries():
                return self.explain(id)
            return self._summarise(kind, entry)
        return None

    def _holds(self, kind: Kind[Entry], entry: Entry) -> bool:
        """A hidden entry stays on the sheets that have it, so their readers know it already."""
        if self.sheet is None:
            return False
        return (kind.id, entry.id) in house_in_use(self.sheet, self.book.catalogue)

    def _summarise(self, kind: Kind[Entry], entry: Entry) -> Answer:
        text = entry.text
        if not text:
            details = Reference(self.game, self.book).describe(entry).details
            text = " · ".join(f"{label} : {value}" for label, value in details)
        text = shorten(text, _TWO_LINES) or "Tablée n’en a pas le texte : le MJ peut l’écrire."
        anchor = "" if entry.hidden else f"{kind.id}-{entry.id}"
        return Answer(entry.name, [Phrase(text, entry.origin)], anchor)

    def _teach(self, lesson: Lesson) -> Answer | None:
        """A table that has hidden or rewritten the glossary's entry has the last word."""
        anchor = f"regle-{lesson.id}"
        words = " ".join([*lesson.terms, lesson.words])
        entry = None
        if self.guide.glossary:
            catalogue = self.book.catalogue
            entry = catalogue.find(catalogue.kind(self.guide.glossary), lesson.id)
        if entry and entry.hidden:
            return None
        if entry:
            words = " ".join([words, *entry.aliases])
        if entry and entry.origin == "house":
            return Answer(entry.name, [Phrase(entry.text, "house")], anchor, words=words)
        return Answer(lesson.name, self._word(lesson.text), anchor, self._word(lesson.more), words)

    def _word(self, sentences: tuple[Sentence, ...]) -> list[Phrase]:
        rulings = self.book.rulings
        return [one.worded(rulings, self.phrases) for one in sentences if one.holds(rulings)]
