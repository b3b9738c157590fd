"""Where an effect or an edit writes."""

from collections.abc import Iterable
from typing import Literal

from rules.formulas.chance import Result
from rules.formulas.values import Thing
from rules.state import State


class Place(State):
    kind: Literal["field", "tracker", "slot", "list", "stat", "answer"]
    id: str
    subject: str = ""
    """The character or the NPC; nothing for the table."""
    part: str = ""
    """A tracker's box; or for a field, the row of which it is a column."""


class Placed(Thing):
    """Something that an effect may change."""

    @property
    def place(self) -> Place | None:
        return None


class Alias(Placed):
    """Another name for something: a question for its answer, or `Points` for its field."""

    def __init__(self, thing: Thing, block: object) -> None:
        self.thing, self.label, self.block = thing, thing.label, block

    @property
    def place(self) -> Place | None:
        return place_of(self.thing)

    def value(self) -> Result:
        return self.thing.value()

    def find(self, key: str) -> Thing | None:
        return self.thing.find(key)

    def names(self) -> Iterable[str]:
        return self.thing.names()

    def choices(self) -> list[str]:
        return list(self.thing.choices())

    def members(self) -> list[Thing] | None:
        members = self.thing.members()
        return None if members is None else list(members)


class Nothing(Thing):
    """A choice that is not made. It is empty, as are all its parts."""

    label = "Aucun"

    def value(self) -> Result:
        return ""

    def find(self, key: str) -> Thing:
        return self


NOTHING = Nothing()


def place_of(thing: Thing) -> Place | None:
    return thing.place if isinstance(thing, Placed) else None
