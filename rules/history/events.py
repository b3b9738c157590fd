"""The journal's entries as undo reads them, and which of them still count."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rules.changes import Change
from rules.history.scripts import Script


@dataclass(frozen=True)
class Event:
    id: int
    action: str
    sentence: str
    changes: Sequence[Change]
    script: Script | None = None
    """None for an undo, for a change of table, and for all that release 1 wrote."""
    by_gm: bool = False
    secret: bool = False
    undoes: int | None = None
    """Only for an undo that gave the exact state. Any other counts as the changes that it made."""
    undone_with: int | None = None
    absent: Collection[str] = ()
    """Today's characters that had not yet come to the table for the last time."""


def struck_out(events: Sequence[Event], undone: Collection[int]) -> set[int]:
    """The entries that would not count once these are undone. Undoing an undo brings some back."""
    struck = set(undone)
    for event in reversed(events):
        if event.undone_with is not None and event.undone_with not in struck:
            struck.add(event.id)
        if event.undoes is not None and event.id not in struck:
            struck.add(event.undoes)
    return struck


def latest_form(events: Sequence[Event], id: int) -> int:
    """The entry that stands for this one in the journal: itself, or its latest undo or redo."""
    successors = {event.undoes: event.id for event in events if event.undoes is not None}
    successors |= {event.id: event.undone_with for event in events if event.undone_with is not None}
    while id in successors:
        id = successors[id]
    return id
