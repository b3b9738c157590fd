"""Places within a definition: `("rolls", 2, "outcomes", 0, "when")`."""

from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic.fields import FieldInfo

from rules.definitions.definition import Definition
from rules.definitions.marks import Named, Piece

Path = tuple[str | int, ...]
M = TypeVar("M")


def mark(field: FieldInfo, kind: type[M]) -> M | None:
    return next((one for one in field.metadata if isinstance(one, kind)), None)


def pieces(piece: Piece, path: Path = ()) -> Iterator[tuple[Path, Piece]]:
    """This one, then all that it holds."""
    yield path, piece
    for name in type(piece).model_fields:
        value = getattr(piece, name)
        for place, item in enumerate(value if isinstance(value, tuple) else ()):
            if isinstance(item, Piece):
                yield from pieces(item, (*path, name, place))


def at(root: Any, path: Path) -> Any:
    """In a definition, or in its data. Raises `LookupError` for a place that it lacks."""
    for step in path:
        if isinstance(root, Piece):
            if step not in type(root).model_fields:
                raise LookupError(step)
            root = getattr(root, str(step))
        else:
            root = root[step]
    return root


def replaced(definition: Definition, changes: dict[Path, Any]) -> Definition:
    data = definition.dump()
    for path, value in changes.items():
        at(data, path[:-1])[path[-1]] = value
    return Definition.parse(data)


def worded(definition: Definition, path: Path) -> str:
    """« Jets › Attaque › Issues › Touché › Si »."""
    words: list[str] = []
    here: Any = definition
    for step in path:
        if isinstance(here, Piece):
            words.append(type(here).model_fields[str(step)].title or str(step))
        elif isinstance(here, dict):
            words.append(str(step))
        here = at(here, (step,))
        if isinstance(here, Named):
            words.append(here.name)
        elif isinstance(step, int):
            words.append(f"n° {step + 1}")
    return " › ".join(words)
