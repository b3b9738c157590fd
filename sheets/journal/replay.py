"""Rebuilding a record from its changes, to prove that the journal and the state agree."""

from rules.records import Record
from rules.state import Json
from sheets.journal.models import Change


def replay(kind: type[Record], id: str) -> Record | None:
    state: Json | None = {} if kind.one_per_table else None
    for change in Change.objects.filter(record=id, kind=kind.record_kind).order_by("entry", "pk"):
        if change.before is None or change.after is None:
            state = change.after
        elif state is not None:
            state |= change.after
    return None if state is None else kind.parse(state)
