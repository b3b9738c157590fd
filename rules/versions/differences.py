"""What differs between two definitions, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic.fields import FieldInfo

from rules.definitions.definition import Definition
from rules.definitions.marks import Named, Piece
from rules.definitions.paths import mark
from rules.state import Labels
from rules.text import one_line, shorten


@dataclass(frozen=True)
class Difference:
    kind: Literal["added", "removed", "changed"]
    place: str
    """« Jets › Attaque › Issues »."""
    text: str


def between(old: Definition | None, new: Definition | None) -> list[Difference]:
    """Blocks are matched by id, so a renamed one is the same. None has no blocks."""
    if old is None and new is None:
        return []
    return list(_within(old or _emptied(new), new or _emptied(old), ()))


def _emptied(definition: Definition | None) -> Definition:
    assert definition is not None
    fields = Definition.model_fields.items()
    return definition.but(**{name: () for name, field in fields if field.default == ()})


def _within(old: Piece, new: Piece, place: tuple[str, ...]) -> Iterator[Difference]:
    for name, field in type(new).model_fields.items():
        was, now = getattr(old, name), getattr(new, name)
        if was == now or not field.title or (name == "name" and isinstance(new, Named)):
            continue
        if _holds_blocks(was) or _holds_blocks(now):
            yield from _among(was, now, (*place, field.title))
        else:
            yield Difference("changed", " › ".join(place), _reworded(field, was, now))


def _holds_blocks(value: object) -> bool:
    return isinstance(value, tuple) and bool(value) and isinstance(value[0], Named)


def _among(
    old: Sequence[Named], new: Sequence[Named], place: tuple[str, ...]
) -> Iterator[Difference]:
    where = " › ".join(place)
    before, after = {one.id: one for one in old}, {one.id: one for one in new}
    added = [one.name for one in new if one.id not in before]
    removed = [one.name for one in old if one.id not in after]
    if added:
        yield Difference("added", where, shorten(", ".join(added), 300))
    if removed:
        yield Difference("removed", where, shorten(", ".join(removed), 300))
    kept = [id for id in after if id in before]
    if kept != [id for id in before if id in after]:
        yield Difference("changed", where, "L’ordre change")
    for id in kept:
        was, now = before[id], after[id]
        if was.name != now.name:
            yield Difference("changed", where, f"« {was.name} » devient « {now.name} »")
        yield from _within(was, now, (*place, now.name))


def _reworded(field: FieldInfo, was: Any, now: Any) -> str:
    old, new = _said(field, was), _said(field, now)
    if old == new:
        return f"{field.title} : du nouveau"
    return f"{field.title} : {new}, au lieu de {old}"


def _said(field: FieldInfo, value: Any) -> str:
    labels = mark(field, Labels)
    if isinstance(value, bool):
        return "oui" if value else "non"
    if value in ("", (), {}, None):
        return "rien"
    if isinstance(value, dict):
        value = tuple(f"{name} {cell}" for name, cell in value.items())
    if isinstance(value, tuple):
        value = " ; ".join(map(_item, value))
    elif labels:
        value = labels.names.get(value, value)
    return f"« {shorten(one_line(str(value)), 160)} »"


def _item(item: Any) -> str:
    """An effect or a modifier has no name: its target and its figure stand for it."""
    if not isinstance(item, Piece):
        return str(item)
    parts = (getattr(item, name, "") for name in ("target", "value", "amount", "when"))
    return " ".join(str(part) for part in parts if part != "")
