"""Rebuilding a record from its changes, to prove that the journal and the state agree."""

from rules.history.cuts import made
from rules.records import Record
from rules.state import Json
from sheets.journal.models import Change


def replay(kind: type[Record], id: str) -> Record | None:
    state: Json | None = {} if kind.one_per_table else None
    for row in Change.objects.filter(record=id, kind=kind.record_kind).order_by("entry", "pk"):
        if row.before is None or row.after is None:
            state = row.after
        elif state is not None:
            if row.cuts and row.cuts.keys() - state.keys():
                state = kind.parse(state).dump()  # That field was still at its default.
            state |= made(state, row.stored, row.cuts or {})
    return None if state is None else kind.parse(state)
