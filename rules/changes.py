"""Recorded changes: reading a stored one, making it again, and taking it back."""

from dataclasses import dataclass, replace
from typing import Any, TypeVar

from pydantic import BaseModel

from rules.errors import Refusal, models_in
from rules.records import Record
from rules.state import Json, Undo

Rec = TypeVar("Rec", bound=Record)
_ABSENT: Any = object()


class Conflict(Refusal):
    """A later change stands in the way of an undo."""

    def __init__(self, message: str = "", field: str = "") -> None:
        super().__init__(message or "Cela a changé depuis.")
        self.field = field
        self.kind = self.id = ""


class Outdated(Refusal):
    """A stored change names something that this version does not have."""

    def __init__(self) -> None:
        super().__init__(
            "Cette action date d’une autre version de Tablée, et porte sur une valeur qui "
            "n’existe plus : corrigez la fiche à la main."
        )


@dataclass(frozen=True)
class Change:
    """The changed fields of one record. No `before` is a creation, no `after` a deletion."""

    kind: str
    id: str
    before: Json | None
    after: Json | None
    places: Json | None = None
    """For each list that `pared` has reduced to the lines that changed, their index by `ref`."""

    @classmethod
    def between(cls, kind: str, id: str, old: Record | None, new: Record | None) -> "Change":
        if old is None or new is None:
            return cls(kind, id, old.dump() if old else None, new.dump() if new else None)
        names = {name for name, value in new.__dict__.items() if value != old.__dict__[name]}
        before, after = (state.model_dump(mode="json", include=names) for state in (old, new))
        return cls(kind, id, before, after)

    @property
    def empty(self) -> bool:
        return self.before == self.after

    def upgraded(self, model: type[Record]) -> "Change":
        """A stored change in today's fields, or `Outdated`."""
        before, after = (
            None if side is None else model.upgrade(side) for side in (self.before, self.after)
        )
        if {*(before or ()), *(after or ())} - model.model_fields.keys():
            raise Outdated
        if self.places is None or self.after is None:
            return Change(self.kind, self.id, before, after)
        places = {renamed(model, name, self.after[name]): one for name, one in self.places.items()}
        return Change(self.kind, self.id, before, after, places)

    def pared(self) -> "Change":
        """For a roll to keep: a list of lines that have a `ref` only holds those that changed.

        It may be made or taken back after other changes, so lines are found again by their `ref`.
        """
        if self.before is None or self.after is None:
            return self
        before, after = dict(self.before), dict(self.after)
        places: Json = {}
        for name in before:
            touched = _touched_lines(before[name], after[name])
            if not touched:
                continue
            places[name] = {}
            for side in (before, after):
                kept = {n: line for n, line in enumerate(side[name]) if line["ref"] in touched}
                places[name] |= {line["ref"]: n for n, line in kept.items()}
                side[name] = list(kept.values())
        return Change(self.kind, self.id, before, after, places or None)

    def among(self, current: Record) -> "Change":
        """A pared change, with the record's other lines put back around its own."""
        if not self.places or self.before is None or self.after is None:
            return self
        before, after = dict(self.before), dict(self.after)
        for name, now in current.model_dump(mode="json", include=set(self.places)).items():
            for side in (before, after):
                side[name] = _with_lines(now, side[name], self.places[name])
        return replace(self, before=before, after=after, places=None)


def renamed(model: type[Record], name: str, value: object) -> str:
    """Today's name for a stored field. It is empty where `upgrade` drops the field."""
    names = list(model.upgrade({name: value}))
    if len(names) > 1:
        raise Outdated  # A part of a list cannot be shared out between several fields.
    return next(iter(names), "")


def _touched_lines(before: Any, after: Any) -> set[str]:
    """The refs of the lines that differ. None, unless the other lines keep their order."""
    if not (isinstance(before, list) and isinstance(after, list)):
        return set()
    if not all(isinstance(line, dict) and "ref" in line for line in before + after):
        return set()
    old, new = ({line["ref"]: line for line in side} for side in (before, after))
    if len(old) < len(before) or len(new) < len(after):
        return set()
    if [ref for ref in old if ref in new] != [ref for ref in new if ref in old]:
        return set()
    return {ref for ref in old | new if old.get(ref) != new.get(ref)}


def _with_lines(now: list[Json], lines: list[Json], places: dict[str, int]) -> list[Json]:
    """`now`, in which the lines that `places` names are these ones, or are absent."""
    waiting = {line["ref"]: line for line in lines}
    found = []
    for line in now:
        if line["ref"] in waiting:
            found.append(waiting.pop(line["ref"]))
        elif line["ref"] not in places:
            found.append(line)
    for ref, line in waiting.items():
        found.insert(places[ref], line)
    return found


def applied(change: Change, model: type[Rec], current: Rec | None) -> Rec | None:
    """The record once `change` is made, on top of what has changed since it was worked out."""
    change = change.upgraded(model)
    if change.before is None:
        return None if change.after is None else model.parse(change.after)
    if current is None:
        raise Conflict
    if change.after is None:
        return None
    change = change.among(current)
    assert change.before is not None
    assert change.after is not None
    found = current.but(**change.before)
    # A flag has only one other value: the change itself, made since by another road.
    flags = {name: value for name, value in change.after.items() if isinstance(value, bool)}
    others = change.after.keys() - flags.keys()
    if all(getattr(found, name) == getattr(current, name) for name in others):
        return current.but(**change.after)
    before, after = (
        {name: side[name] for name in others} for side in (change.before, change.after)
    )
    rises = {after[name] > before[name] for name in others if isinstance(after[name], int)}
    if len(rises) > 1:
        raise Conflict  # One tracker overflowed into another, which it might no longer do.
    return inverted(Change(change.kind, change.id, after, before), model, current.but(**flags))


def inverted(change: Change, model: type[Rec], current: Rec | None) -> Rec | None:
    """The record as it stands once `change` is taken back, keeping what came after it."""
    if change.empty:
        return current
    change = change.upgraded(model)
    if change.after is None:
        if current is not None:
            raise Conflict
        return model.parse(change.before or {})
    if current is None:
        raise Conflict
    now = current.dump()
    if change.before is None:
        for name, value in model.parse(change.after).dump().items():
            if now[name] != value and _mark(model, name) not in (Undo.LOOSE, Undo.KEPT):
                raise Conflict(field=name)
        return None
    change = change.among(current)
    assert change.before is not None
    assert change.after is not None
    for name, before in change.before.items():
        try:
            now[name] = _field(model, name, before, change.after[name], now[name])
            model.model_validate({**current.__dict__, name: now[name]})
        except Conflict:
            raise Conflict(field=name) from None
        except ValueError as error:
            # Another field of the same change may yet mend a rule that spans two.
            if any(found["loc"] for found in error.errors()):  # type: ignore[attr-defined]
                raise Conflict("La valeur sortirait de ses limites.", name) from None
    return model.parse(now)


def _mark(model: type[BaseModel] | None, name: str) -> Undo | None:
    field = model.model_fields.get(name) if model else None
    return (
        next((mark for mark in field.metadata if isinstance(mark, Undo)), None) if field else None
    )


def _field(model: type[BaseModel], name: str, before: Any, after: Any, now: Any) -> Any:
    mark = _mark(model, name)
    if mark is Undo.KEPT:
        return now
    if mark is Undo.LOOSE:
        return before if now == after else now
    inner = next(models_in(model.model_fields[name].annotation), None)
    return _merge(before, after, now, inner, mark is Undo.COUNTER)


def _merge(before: Any, after: Any, now: Any, model: type[BaseModel] | None, counter: bool) -> Any:
    """Take the step from `before` to `after` out of `now`, at the finest grain that is safe."""
    if before == after:
        return now
    if now == after:
        return before
    three = (before, after, now)
    if counter and all(type(value) is int or value is _ABSENT for value in three):
        before, after, now = (0 if value is _ABSENT else value for value in three)
        return now - (after - before)
    if all(isinstance(value, dict) for value in three):
        if model and now.keys() == model.model_fields.keys() == before.keys():
            return {name: _field(model, name, before[name], after[name], now[name]) for name in now}
        return _merge_keyed(before, after, now, model, counter)
    if all(isinstance(value, list) for value in three):
        if model and "ref" in model.model_fields:
            keyed = [{item["ref"]: item for item in items} for items in three]
            return list(_merge_keyed(keyed[0], keyed[1], keyed[2], model, False).values())
        return _merge_items(before, after, now)
    raise Conflict


def _merge_keyed(
    before: Json, after: Json, now: Json, model: type[BaseModel] | None, counter: bool
) -> Json:
    merged = {}
    for key in {**now, **before, **after}:
        old, new, current = (side.get(key, _ABSENT) for side in (before, after, now))
        if (value := _merge(old, new, current, model, counter)) is not _ABSENT:
            merged[key] = value
    return merged


def _merge_items(before: list[Any], after: list[Any], now: list[Any]) -> list[Any]:
    added, removed = list(after), []
    for index, item in enumerate(before):
        if item in added:
            added.remove(item)
        else:
            removed.append((index, item))
    merged = list(now)
    for item in added:
        if item not in merged:
            raise Conflict
        merged.remove(item)
    for index, item in removed:
        if merged.count(item) >= before.count(item):
            raise Conflict
        merged.insert(index, item)
    return merged
