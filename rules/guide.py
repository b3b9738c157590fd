"""A game's guide: short lessons, read from `guide.toml` and worded for a table's rulings."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict

from rules.rulings import Rulings
from rules.state import Origin
from rules.text import count, slug

_BLANK = re.compile(r"\{(\w+)(?::([^}]+))?\}")


@dataclass(frozen=True)
class Phrase:
    """Some words of a lesson, and where the rule that they state comes from."""

    text: str
    origin: Origin = "text"


class _Written(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Sentence(_Written):
    text: str
    """`{id}` stands for a ruling's value: see « Teaching the game » in docs/adding-a-game.md."""
    when: dict[str, bool | int | str] = {}
    unless: dict[str, bool | int | str] = {}
    rests_on: tuple[str, ...] = ()
    """Rulings that it does not quote, but whose mark it takes."""
    origin: Origin = "text"

    def holds(self, rulings: Rulings) -> bool:
        if any(getattr(rulings, id) == value for id, value in self.unless.items()):
            return False
        return all(getattr(rulings, id) == value for id, value in self.when.items())

    def worded(self, rulings: Rulings, phrases: Mapping[str, Phrase]) -> Phrase:
        """It is marked like the least certain of the rulings that it depends on."""
        lines = (*self.when, *self.unless, *self.rests_on)
        # An unofficial pack that is switched off brings no guess to the table.
        used = [id for id in lines if getattr(rulings, id) or not rulings.settings()[id].unofficial]
        origins = {self.origin, *(rulings.origin(id) for id in used)}

        def fill(blank: re.Match[str]) -> str:
            id, form = blank[1], blank[2]
            if id in phrases:
                origins.add(phrases[id].origin)
                return phrases[id].text
            origins.add(rulings.origin(id))
            return _shown(rulings, id, form)

        text = _BLANK.sub(fill, self.text)
        if "assumed" in origins:
            return Phrase(text, "assumed")
        if "house" in origins:
            return Phrase(text, "house")
        return Phrase(text)


def _shown(rulings: Rulings, id: str, form: str | None) -> str:
    value = getattr(rulings, id)
    shown = rulings.settings()[id].shown(value)
    if form == "lower":
        return shown[:1].lower() + shown[1:]
    if form:
        return count(value, *form.split(","))
    return shown


def _sentences(given: Any) -> Any:
    """A plain sentence needs no table, and a single one no list."""
    if isinstance(given, str):
        given = [given]
    return [{"text": one} if isinstance(one, str) else one for one in given]


Sentences = Annotated[tuple[Sentence, ...], BeforeValidator(_sentences)]


class Lesson(_Written):
    id: str
    name: str
    text: Sentences
    """The two lines that a tap shows."""
    more: Sentences = ()
    """The rest, for the reference."""
    group: str = "Questions de règle"
    terms: tuple[str, ...] = ()
    """The labels that it explains on pages, besides its name."""
    actions: tuple[str, ...] = ()
    """The actions whose dialog offers it."""
    words: str = ""
    """What else someone might type to look for it."""


class Guide(_Written):
    lessons: tuple[Lesson, ...] = ()
    two_minutes: tuple[str, ...] = ()
    """The lessons that a newcomer reads first, in order."""
    glossary: str = ""
    """A kind of the catalogue. A lesson stands in for its entry of the same id."""

    @classmethod
    def load(cls, path: Path) -> "Guide":
        if not path.is_file():
            return cls()
        return cls.model_validate(tomllib.loads(path.read_text("utf-8")))

    def about(self, term: str) -> Lesson | None:
        wanted = slug(term)
        for lesson in self.lessons:
            if wanted in (lesson.id, *map(slug, (lesson.name, *lesson.terms))):
                return lesson
        return None

    def for_action(self, action: str) -> Lesson | None:
        return next((lesson for lesson in self.lessons if action in lesson.actions), None)
