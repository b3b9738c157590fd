"""Frozen states, the types of their fields, and the marks that tell undo how to treat one."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from rules.errors import Refusal, explain
from rules.text import clean, is_slug, one_line, slug

MAX_ITEMS = 500

Json = dict[str, Any]
Origin = Literal["text", "published", "assumed", "house"]
ORIGINS: dict[Origin, str] = {
    "text": "Texte des règles",
    "published": "Jeu publié",
    "assumed": "Supposé",
    "house": "Maison",
}


class Undo(Enum):
    """How `Scene.revert` treats a field. An unmarked one must still hold the recorded value."""

    COUNTER = "moved back by the recorded amount"
    LOOSE = "restored if untouched since, and never in the way"
    KEPT = "left as it is"


@dataclass(frozen=True)
class Ref:
    """Marks a field that holds catalogue ids: one id, a tuple of ids, or a dict keyed by id."""

    kind: str


@dataclass(frozen=True, eq=False)
class Labels:
    """Marks an entry's field of choices with their French names, for the house-content forms."""

    names: Mapping[str, str]


def _whole(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("un nombre entier est attendu, pas vrai ou faux")
    return value.strip().replace("−", "-") if isinstance(value, str) else value


def _id(value: object) -> object:
    if not isinstance(value, str) or is_slug(value):
        return value
    if value.strip() and not slug(value):
        raise ValueError(f"« {one_line(value)[:40]} » n’est pas un identifiant")
    return slug(clean(value))


def _line(value: object) -> object:
    return one_line(value) if isinstance(value, str) else value


def _prose(value: object) -> object:
    return clean(value).strip() if isinstance(value, str) else value


def distinct_keys(value: object) -> object:
    """Refuse two spellings of one id, of which the last would silently win."""
    if isinstance(value, dict):
        seen: dict[str, object] = {}
        for key in value:
            if (other := seen.setdefault(slug(str(key)), key)) != key:
                raise ValueError(f"« {other} » et « {key} » désignent la même chose")
    return value


# Constraints come before the validators so that their errors keep their precise type.
Int = Annotated[int, Field(ge=-99_999, le=99_999), BeforeValidator(_whole)]
Count = Annotated[int, Field(ge=0, le=99_999), BeforeValidator(_whole)]
Rating = Annotated[int, Field(ge=0, le=20), BeforeValidator(_whole)]
Counter = Annotated[Count, Undo.COUNTER]
Id = Annotated[str, Field(max_length=80), BeforeValidator(_id)]
Name = Annotated[str, Field(min_length=1, max_length=120), BeforeValidator(_line)]
Label = Annotated[str, Field(max_length=120), BeforeValidator(_line)]
Line = Annotated[str, Field(max_length=300), BeforeValidator(_line)]
Prose = Annotated[str, Field(max_length=5000), BeforeValidator(_prose)]
Ratings = Annotated[dict[Id, Rating], Field(max_length=MAX_ITEMS), BeforeValidator(distinct_keys)]
Short = Field(max_length=MAX_ITEMS)
"""For every list a user can grow: `Annotated[tuple[Item, ...], Short]`."""

AS_ID = BeforeValidator(_id)
"""For a `Literal` of ids, so that « Sleeper » reads as `sleeper`."""


class Frozen(BaseModel):
    """An immutable value, which refuses bad data in French."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def parse(cls, data: Mapping[str, Any], *, titles: bool = True) -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise Refusal(explain(error, cls, titles=titles)) from None

    def dump(self) -> Json:
        return self.model_dump(mode="json")


class State(Frozen):
    """A part of play. Items of a list that have a `ref` field are followed by it in undo."""

    __slots__ = ("__memory__",)
    trackers: ClassVar[frozenset[str]] = frozenset()
    """Fields that change all evening. A sheet's problems, its masthead and `@steady` read none."""

    def but(self, **changes: Any) -> Self:
        """A validated copy with some fields changed."""
        changed = self.parse({**self.__dict__, **changes})
        if changes.keys() <= self.trackers:
            changed.memory()[State.steady_memory] = self.steady_memory()
        return changed

    def links(self) -> tuple[tuple[str, str], ...]:
        """The (kind, id) of catalogue entries whose kind varies, so that no `Ref` can mark them."""
        return ()

    def memory(self) -> dict[object, Any]:
        """For `rules.memory`. It is no part of the value: a copy starts without one."""
        try:
            found: dict[object, Any] = object.__getattribute__(self, "__memory__")
        except AttributeError:
            object.__setattr__(self, "__memory__", found := {})
        return found

    def steady_memory(self) -> dict[object, Any]:
        """The same, shared with the copies that differ by their trackers alone."""
        found: dict[object, Any] = self.memory().setdefault(State.steady_memory, {})
        return found
