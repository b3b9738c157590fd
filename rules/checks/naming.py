"""The fields of a definition that name other blocks outside any formula."""

from collections.abc import Iterator
from typing import Any

from rules.definitions.definition import Definition
from rules.definitions.marks import Named, Naming
from rules.definitions.paths import Path, at, mark
from rules.definitions.sheet import List
from rules.text import slug


def candidates(definition: Definition, path: Path) -> list[Named]:
    """What the field at `path`, which has the mark `Naming`, may name."""
    piece = at(definition, path[:-1])
    naming = mark(type(piece).model_fields[str(path[-1])], Naming)
    assert naming is not None
    found: list[Named] = []
    for collection in naming.among:
        if collection == "columns":
            lists = [piece] if isinstance(piece, List) else definition.named(piece.over)
            found += [column for one in lists if isinstance(one, List) for column in one.columns]
        elif collection in ("questions", "dice"):
            found += getattr(at(definition, path[:2]), collection, ())
        else:
            found += getattr(definition, collection)
    return found


def keys_of(block: Named) -> set[str]:
    return {block.key, slug(getattr(block, "short", ""))} - {""}


def names_in(path: Path, value: Any) -> Iterator[tuple[Path, str]]:
    if isinstance(value, tuple):
        yield from (((*path, place), name) for place, name in enumerate(value))
    elif value:
        yield path, value
