"""The fields of a catalogue entry, worked out from its class: for forms, files and reference."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from rules.catalogue import Entry
from rules.modifiers import Modifier
from rules.prerequisites import Requirement
from rules.state import Labels, Ref, State

Shape = Literal[
    "text",
    "prose",
    "number",
    "switch",
    "choice",
    "reference",
    "target",
    "requirement",
    "modifier",
    "state",
    "list",
    "mapping",
    "hidden",
]
_BOOKKEEPING = ("id", "origin", "aliases", "hidden")
_LONGEST_LINE = 300


@dataclass(frozen=True)
class EntryField:
    """A `reference` is an id of the catalogue's `kind`; a `target` is one of the game's targets."""

    name: str
    label: str
    shape: Shape
    help: str = ""
    required: bool = False
    default: Any = None
    low: int | None = None
    high: int | None = None
    """The bounds of a number, or of the length of a text or a list."""
    choices: Mapping[str, str] = field(default_factory=dict)
    kind: str = ""
    parts: tuple["EntryField", ...] = ()
    """The fields of a state or a modifier, a list's item, or a mapping's `key` and `value`."""

    @property
    def item(self) -> "EntryField":
        return self.parts[-1]

    @property
    def wording(self) -> bool:
        """Whether it is only text, which no rule reads."""
        return (self.item if self.shape == "list" else self).shape in ("text", "prose")

    @property
    def fixed(self) -> bool:
        """Whether this is a list of a set length."""
        return self.shape == "list" and self.low is not None and self.low == self.high


@cache
def fields_of(model: type[State]) -> tuple[EntryField, ...]:
    """What a table may write in an entry, or in a state within one."""
    skipped = _BOOKKEEPING if issubclass(model, Entry) else ()
    return tuple(
        _field(model, name, info)
        for name, info in model.model_fields.items()
        if name not in skipped
    )


def _field(model: type[State], name: str, info: FieldInfo) -> EntryField:
    start = EntryField(name, info.title or "", "text", info.description or "")
    found = _typed(start, info.annotation, info.metadata)
    if issubclass(model, Modifier) and name == "target":
        found = replace(found, shape="target")
    if name in ("id", "ref") and not found.label and found.shape == "text":
        found = replace(found, shape="hidden")
    required = info.is_required()
    steady = not required and info.default_factory is None
    return replace(
        found,
        label=found.label or name.replace("_", " ").capitalize(),
        required=required,
        default=to_jsonable_python(info.default) if steady else None,
    )


def _typed(start: EntryField, annotation: Any, marks: list[Any]) -> EntryField:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner: list[Any] = []
        for mark in arguments[1:]:
            inner += mark.metadata if isinstance(mark, FieldInfo) else [mark]
            if isinstance(mark, FieldInfo) and mark.title and not start.label:
                start = replace(start, label=mark.title)
        return _typed(start, arguments[0], [*inner, *marks])
    if origin in (Union, UnionType):
        members = [member for member in arguments if member is not NoneType]
        if len(members) > 1 and all(get_origin(member) is Literal for member in members):
            return _choice(start, [value for one in members for value in get_args(one)], marks)
        return _typed(start, members[0], marks)
    if origin is Literal:
        return _choice(start, list(arguments), marks)
    if annotation is bool:
        return replace(start, shape="switch")
    if annotation is int:
        return replace(start, shape="number", low=_last(marks, "ge"), high=_last(marks, "le"))
    sized = replace(start, low=_last(marks, "min_length"), high=_last(marks, "max_length"))
    passed = [mark for mark in marks if isinstance(mark, Ref | Labels)]
    if origin is tuple:
        if arguments[-1] is not Ellipsis:
            sized = replace(sized, low=len(arguments), high=len(arguments))
        return replace(sized, shape="list", parts=(_typed(start, arguments[0], passed),))
    if origin is dict:
        key = _typed(EntryField("key", "Nom", "text"), arguments[0], passed)
        value = _typed(EntryField("value", "Valeur", "text"), arguments[1], [])
        return replace(sized, shape="mapping", parts=(key, value))
    if annotation is Requirement:
        return replace(start, shape="requirement")
    if isinstance(annotation, type) and issubclass(annotation, State):
        shape: Shape = "modifier" if issubclass(annotation, Modifier) else "state"
        return replace(start, shape=shape, parts=fields_of(annotation))
    if kind := _last(passed, "kind"):
        return replace(start, shape="reference", kind=kind)
    if labels := _last(passed, "names"):
        return replace(start, shape="choice", choices=labels)
    return replace(sized, shape="prose" if (sized.high or 0) > _LONGEST_LINE else "text")


def _choice(start: EntryField, values: list[Any], marks: list[Any]) -> EntryField:
    if all(type(value) is int for value in values):
        return replace(start, shape="number", low=min(values), high=max(values))
    labels = _last(marks, "names") or {}
    choices = {
        value: labels.get(value) or value.replace("_", " ").capitalize() or "—" for value in values
    }
    return replace(start, shape="choice", choices=choices)


def _last(marks: list[Any], attribute: str) -> Any:
    """The outermost mark has the last word."""
    values = [getattr(mark, attribute, None) for mark in marks]
    return next((value for value in reversed(values) if value is not None), None)
