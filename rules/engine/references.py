"""The catalogue ids that a state holds, found through its `Ref` marks."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, TypeVar

from rules.catalogue import Catalogue
from rules.errors import Refusal, models_in
from rules.state import Ref, State

T = TypeVar("T", bound=State)


@cache
def _plan(model: type[State]) -> dict[str, str | None]:
    """For each field worth a visit, its catalogue kind, or None if it holds other states."""
    plan: dict[str, str | None] = {}
    for name, field in model.model_fields.items():
        if marks := [mark for mark in field.metadata if isinstance(mark, Ref)]:
            plan[name] = marks[0].kind
        elif any(models_in(field.annotation)):
            plan[name] = None
    return plan


def references(state: State) -> Iterator[tuple[str, str]]:
    """Each (kind, id) in the state."""
    yield from state.links()
    for name, kind in _plan(type(state)).items():
        value = getattr(state, name)
        if kind:
            yield from ((kind, id) for id in ([value] if isinstance(value, str) else value) if id)
            continue
        items = value.values() if isinstance(value, dict) else value
        for item in items if isinstance(value, dict | tuple) else [value]:
            if isinstance(item, State):
                yield from references(item)


def house_in_use(
    state: State, catalogue: Catalogue, kept: Iterable[tuple[str, str]] = ()
) -> list[tuple[str, str]]:
    """The house entries that a state needs: those it names, those they name, and their parts.

    `kept` ones count as named.
    """
    entries = {
        (kind, id): entry
        for kind, id in catalogue.house
        if (entry := catalogue.find(catalogue.kind(kind), id))
    }
    parts: dict[tuple[str, str] | None, list[tuple[str, str]]] = {}
    for key, entry in entries.items():
        parts.setdefault(entry.part_of(), []).append(key)
    needed = list(dict.fromkeys((*kept, *references(state))))
    seen = set(needed)
    for key in needed:  # Grows as it is read.
        named = references(entries[key]) if key in entries else ()
        for other in (*named, *parts.get(key, ())):
            if other not in seen:
                seen.add(other)
                needed.append(other)
    return [key for key in needed if key in entries]


def resolved(state: T, catalogue: Catalogue) -> T:
    """The state with names and aliases turned into ids. An unknown one is refused."""
    changes = {
        name: _resolve(getattr(state, name), kind, catalogue)
        for name, kind in _plan(type(state)).items()
    }
    if all(value == getattr(state, name) for name, value in changes.items()):
        return state
    return state.but(**changes)


def _resolve(value: Any, kind: str | None, catalogue: Catalogue) -> Any:
    if kind and isinstance(value, tuple | dict) and "" in value:
        raise Refusal(f"{catalogue.kind(kind).label} : la liste contient un nom vide.")
    if isinstance(value, tuple):
        return tuple(_resolve(item, kind, catalogue) for item in value)
    if isinstance(value, State):
        return resolved(value, catalogue)
    if isinstance(value, dict) and not kind:
        return {key: _resolve(item, None, catalogue) for key, item in value.items()}
    if isinstance(value, dict):
        result: dict[str, Any] = {}
        for key, item in value.items():
            if (id := _resolve(key, kind, catalogue)) in result:
                raise Refusal(f"« {key} » désigne « {id} », qui est déjà donné.")
            result[id] = item
        return result
    return catalogue.get(catalogue.kind(kind), value).id if kind and value else value
