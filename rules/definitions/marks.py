"""What all blocks share, and the marks from which the workshop draws their forms."""

import zlib
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, WithJsonSchema, model_validator

from rules.formulas import limits
from rules.state import Frozen, Labels, Name, Prose
from rules.text import is_slug, one_line, slug

MAX_ID = 40


@dataclass(frozen=True)
class Worked:
    """Marks a formula, with what it has to give. In a `sentence`, formulas are between braces."""

    gives: Literal["number", "condition", "anything", "sentence", "place"]


@dataclass(frozen=True)
class Naming:
    """Marks a field that holds names of other blocks, with the collections that they come from."""

    among: tuple[str, ...]


@dataclass(frozen=True)
class Only:
    """Marks a field that means something only while its block's `kind` is one of these."""

    kinds: tuple[str, ...]


def only(*kinds: str) -> Only:
    return Only(kinds)


def _written(value: object) -> object:
    """A file may hold a plain number or a switch where a formula is expected."""
    if isinstance(value, bool):
        return "VRAI" if value else "FAUX"
    if isinstance(value, int | float):
        return str(value).replace(".", ",")
    return one_line(value) if isinstance(value, str) else value


LOOSE = WithJsonSchema({"type": ["string", "number", "boolean"], "maxLength": limits.LENGTH})
Written = Annotated[
    str,
    Field(max_length=limits.LENGTH),
    BeforeValidator(_written),
    LOOSE,
]
Amount = Annotated[Written, Worked("number")]
Condition = Annotated[Written, Worked("condition")]
Formula = Annotated[Written, Worked("anything")]
Sentence = Annotated[Written, Worked("sentence")]
Names = Annotated[tuple[Name, ...], Field(max_length=200)]
BlockId = Annotated[str, Field(max_length=MAX_ID, pattern=r"^[a-z0-9]+(_[a-z0-9]+)*$")]

Tone = Literal["plain", "good", "warn", "bad"]
TONES = Labels({"plain": "Neutre", "good": "Favorable", "warn": "Mitigé", "bad": "Défavorable"})


def titled(title: str, help: str = "", **limits: Any) -> Any:
    return Field(title=title, description=help or None, **limits)


def id_for(name: str) -> str:
    """The id that a block has unless it names another. It goes into addresses, hence ASCII."""
    stem = slug(name)
    if is_slug(stem) and len(stem) <= MAX_ID:
        return stem
    letters = slug(stem.encode("ascii", "ignore").decode()[: MAX_ID - 9])
    return slug(f"{letters} {zlib.crc32(name.encode()):08x}")


class Piece(Frozen):
    def but(self, **changes: Any) -> Self:
        """What a cached property has stored beside the fields is left behind."""
        return self.parse({name: getattr(self, name) for name in type(self).model_fields} | changes)


class Named(Piece):
    """Sheets store by `id` and formulas read by `name`, so that a renaming loses nothing."""

    id: BlockId = ""
    name: Annotated[Name, titled("Nom")]

    @model_validator(mode="before")
    @classmethod
    def _identified(cls, data: Any) -> Any:
        data = cls.expanded(data)
        if isinstance(data, dict) and not data.get("id") and isinstance(data.get("name"), str):
            return data | {"id": id_for(one_line(data["name"]))}
        return data

    @classmethod
    def expanded(cls, data: Any) -> Any:
        """A block in full, from the shorter form that a file may give it."""
        return data

    @cached_property
    def key(self) -> str:
        return slug(self.name)


Assumed = Annotated[
    bool, titled("Règle supposée", "Cochez si vous ne l’avez pas vérifiée dans le livre.")
]


class Block(Named):
    help: Annotated[Prose, titled("Aide pour les joueurs", "Deux lignes suffisent.")] = ""
    assumed: Assumed = False


class Option(Named):
    """One of the answers to a choice. A file may give its name alone."""

    help: Annotated[Prose, titled("Précision")] = ""

    @classmethod
    def expanded(cls, data: Any) -> Any:
        if isinstance(data, str | int) and not isinstance(data, bool):
            return {"name": str(data)}
        return data


def _told_apart(options: Any) -> Any:
    """Two boxes may have one name, as may « +1 » and « −1 » one id. The later id gets a number."""
    if not isinstance(options, list | tuple):
        return options
    found = []
    taken: set[str] = set()
    for option in map(Option.expanded, options):
        if (
            isinstance(option, dict)
            and not option.get("id")
            and isinstance(option.get("name"), str)
        ):
            option = option | {"id": free_id(one_line(option["name"]), taken)}
        taken.add(str(option.get("id") if isinstance(option, dict) else getattr(option, "id", "")))
        found.append(option)
    return found


def free_id(name: str, taken: set[str]) -> str:
    id, number = id_for(name), 1
    while id in taken:
        number += 1
        id = slug(f"{id_for(name)[: MAX_ID - 5]} {number}")
    return id


Options = Annotated[tuple[Option, ...], Field(max_length=100), BeforeValidator(_told_apart)]
