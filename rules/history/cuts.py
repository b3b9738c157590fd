"""Storing only the part of a long list or mapping that a change touches.

The two sides keep the field's own shape, without the items that they share, so that
`Record.upgrade` reads them as it reads whole values. A `cut` says where those parts belong. For
one line added to a history of 100:

    before  []
    after   [{"ref": "k3", "motif": "Séance", "xp": 2}]
    cut     {"length": 100, "runs": [[100, 0, 1]]}

A list's cut has its length before the change, and a run for each place that differs: the index
before the change, how many items go, and how many come. A mapping's cut is `{"keys": {…}}`, with
the cut of each value that is itself shortened. A run of one long item ends with such a cut too.
"""

import json
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from rules.changes import Change, Conflict
from rules.state import Json

_SHORT = 300
"""In characters. Up to this size a value is stored whole, since a cut would save little."""


def shortened(change: Change) -> tuple[Change, Json]:
    """The change as it is stored, and the cut of each field that is not whole."""
    if change.before is None or change.after is None:
        return change, {}
    before, after, cuts = _shorten_values(change.before, change.after)
    return Change(change.kind, change.id, before, after), cuts


def _shorten_values(before: Json, after: Json) -> tuple[Json, Json, Json]:
    before, after, cuts = dict(before), dict(after), {}
    for key in before.keys() & after.keys():
        old, new = before[key], after[key]
        if isinstance(old, list) and isinstance(new, list) and len(repr(old)) > _SHORT:
            before[key], after[key], cuts[key] = _shorten_list(old, new)
        elif isinstance(old, dict) and isinstance(new, dict) and len(repr(old)) > _SHORT:
            before[key], after[key], cuts[key] = _shorten_mapping(old, new)
    return before, after, cuts


def _shorten_mapping(old: Json, new: Json) -> tuple[Json, Json, Json]:
    same = {key for key in old.keys() & new.keys() if old[key] == new[key]}
    before, after, cuts = _shorten_values(
        {key: value for key, value in old.items() if key not in same},
        {key: value for key, value in new.items() if key not in same},
    )
    return before, after, {"keys": cuts}


def _shorten_list(old: list[Any], new: list[Any]) -> tuple[list[Any], list[Any], Json]:
    before, after, runs = [], [], []
    for start, gone, come in _differing(old, new):
        run: list[Any] = [start, len(gone), len(come)]
        if len(gone) == len(come) == 1 and isinstance(gone[0], dict) and isinstance(come[0], dict):
            # An item keeps all its keys, and only loses the bulk of its own long lists.
            one, other, cuts = _shorten_values(gone[0], come[0])
            if cuts:
                gone, come = [one], [other]
                run.append({"keys": cuts})
        before += gone
        after += come
        runs.append(run)
    return before, after, {"length": len(old), "runs": runs}


def _differing(old: list[Any], new: list[Any]) -> Iterator[tuple[int, list[Any], list[Any]]]:
    """Each index of `old` where items go or come, with those items."""
    # The ends are skipped first: it is all that an added line needs, and much quicker.
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    texts = [[json.dumps(item, sort_keys=True) for item in side] for side in (old, new)]
    matcher = SequenceMatcher(None, texts[0], texts[1], autojunk=False)
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        if tag == "equal":
            continue
        gone, come = old[start:end], new[new_start:new_end]
        if len(gone) != len(come):
            yield head + start, gone, come
            continue
        for offset, (one, other) in enumerate(zip(gone, come, strict=True)):
            yield head + start + offset, [one], [other]


def _shared_start(one: list[Any], other: list[Any]) -> int:
    for index, (mine, theirs) in enumerate(zip(one, other, strict=False)):
        if mine != theirs:
            return index
    return min(len(one), len(other))


def made(fields: Json, change: Change, cuts: Json) -> Json:
    """The whole values that a stored change leaves, given the record's `fields` before it.

    Raises `Conflict` if the change was not made on those.
    """
    return _whole(fields, change.before or {}, change.after or {}, cuts, backwards=False)


def unmade(fields: Json, change: Change, cuts: Json) -> Json:
    """The whole values that a stored change found, given the record's `fields` after it."""
    return _whole(fields, change.after or {}, change.before or {}, cuts, backwards=True)


def _whole(fields: Json, source: Json, target: Json, cuts: Json, backwards: bool) -> Json:
    values = dict(target)
    for key in cuts.keys() & target.keys():
        rebuild = _rebuild_list if "runs" in cuts[key] else _rebuild_mapping
        values[key] = rebuild(fields.get(key), source[key], target[key], cuts[key], backwards)
    return values


def _rebuild_mapping(now: Any, source: Json, target: Json, cut: Json, backwards: bool) -> Json:
    if not isinstance(now, dict):
        raise Conflict
    whole = {key: value for key, value in source.items() if key not in cut["keys"]}
    if not _agree(now, whole):
        raise Conflict
    kept = {key: value for key, value in now.items() if key in target or key not in source}
    return kept | _whole(now, source, target, cut["keys"], backwards)


def _rebuild_list(
    now: Any, source: list[Any], target: list[Any], cut: Json, backwards: bool
) -> list[Any]:
    length, runs = cut["length"], cut["runs"]
    if backwards:
        length, runs = length + len(source) - len(target), _reversed_runs(runs)
    if not isinstance(now, list) or len(now) != length:
        raise Conflict
    items: list[Any] = []
    leaving, coming, place = iter(source), iter(target), 0
    for start, gone, come, *inner in runs:
        items += now[place:start]
        place = start + gone
        if inner:
            one, other = next(leaving), next(coming)
            items.append(_rebuild_mapping(now[start], one, other, inner[0], backwards))
            continue
        if not all(_agree(item, next(leaving)) for item in now[start:place]):
            raise Conflict
        items += [next(coming) for _ in range(come)]
    return items + now[place:]


def _reversed_runs(runs: list[list[Any]]) -> list[list[Any]]:
    found, shift = [], 0
    for start, gone, come, *inner in runs:
        found.append([start + shift, come, gone, *inner])
        shift += come - gone
    return found


def _agree(one: Any, other: Any) -> bool:
    """Equal, but for the keys that a later version has added to an item or dropped from it."""
    if isinstance(one, dict) and isinstance(other, dict):
        return all(_agree(one[key], other[key]) for key in one.keys() & other.keys())
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_agree, one, other))
    return bool(one == other)
