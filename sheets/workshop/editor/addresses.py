"""Naming a piece of a draft so that the name outlives other edits: `rolls.test.outcomes.echec`.

An effect or a modifier has no id. It goes by its place and the size of its list, `effects.0-2`,
which tells when another one has been removed meanwhile.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, get_args

from rules.definitions.definition import Definition
from rules.definitions.marks import Named, Piece
from rules.definitions.paths import Path, at
from rules.errors import Refusal

GONE = "Ce bloc a été supprimé ou déplacé entre-temps, peut-être dans un autre onglet."


def held_by(model: type[Piece], attribute: str) -> Any:
    """The model of a collection's pieces; None for any other field."""
    field = model.model_fields.get(attribute)
    inner = get_args(field.annotation) if field else ()
    if inner and isinstance(inner[0], type) and issubclass(inner[0], Piece):
        return inner[0]
    return None


def steps_of(items: Sequence[Piece]) -> list[str]:
    """A file may give one id to two rows or two outcomes: the later ones get a number."""
    seen: Counter[str] = Counter()
    found = []
    for place, item in enumerate(items):
        if not isinstance(item, Named):
            found.append(f"{place}-{len(items)}")
            continue
        seen[item.id] += 1
        found.append(item.id if seen[item.id] == 1 else f"{item.id}-{seen[item.id]}")
    return found


def joined(*parts: str) -> str:
    return ".".join(filter(None, parts))


def address_of(definition: Definition, path: Path) -> str:
    parts = []
    for depth in range(0, len(path), 2):
        steps = steps_of(at(definition, path[: depth + 1]))
        parts += [str(path[depth]), steps[int(path[depth + 1])]]
    return joined(*parts)


def locate(definition: Definition, address: str) -> Path:
    """The empty address is the definition itself."""
    parts = address.split(".") if address else []
    if len(parts) % 2:
        raise Refusal(GONE)
    path: Path = ()
    for attribute, step in zip(parts[::2], parts[1::2], strict=True):
        piece = at(definition, path)
        if held_by(type(piece), attribute) is None:
            raise Refusal(GONE)
        path = (*path, attribute, _place(getattr(piece, attribute), step))
    return path


def _place(items: Sequence[Piece], step: str) -> int:
    if items and not isinstance(items[0], Named):
        # One that was added since is at the end, and has moved none of the others.
        for size in range(1, len(items) + 1):
            if step in steps_of(items[:size]):
                return steps_of(items[:size]).index(step)
    elif step in steps_of(items):
        return steps_of(items).index(step)
    raise Refusal(GONE)


def piece_path(definition: Definition, path: Path) -> Path:
    """Of the innermost piece on the way to a field, such as a fault's."""
    depth = 0
    while depth + 2 <= len(path) and isinstance(at(definition, path[: depth + 2]), Piece):
        depth += 2
    return path[:depth]


def page_path(path: Path) -> Path:
    """Of the piece whose page shows this one. Fields and catalogue entries have their own."""
    if has_page(path[:4]):
        return path[:4]
    return path[:2]


def has_page(path: Path) -> bool:
    if len(path) == 4:
        return (path[0], path[2]) in _OWN_PAGE
    return len(path) <= 2


_OWN_PAGE = {("groups", "fields"), ("lists", "columns"), ("lists", "entries")}


def element_id(definition: Definition, path: Path, *more: str) -> str:
    """It stays the same as a list grows, so that a redraw leaves the focus alone."""
    parts = address_of(definition, path).split(".") if path else []
    for depth in range(1, len(path), 2):
        if not isinstance(at(definition, path[: depth + 1]), Named):
            parts[depth] = str(path[depth])
    return "-".join(["w", *parts, *more])
