"""Reading a stretch of the journal for undo."""

import json
from collections.abc import Sequence

from rules import changes
from rules.errors import Refusal
from rules.history.events import Event
from rules.history.scripts import Script
from rules.history.unwinding import Unwinding
from sheets.access.seats import Seat
from sheets.journal.models import Change, Entry

REACH = 1000
"""How many entries an undo goes back over at most. It plays them again under the table's lock."""
EXACT = json.dumps({"undo": "exact"})
"""The script of an undo that gave the exact state, which those of release 1 did not always do."""


class TooOld(Refusal):
    pass


def since(seat: Seat, first: int) -> list[Event]:
    if seat.table:
        found = Entry.objects.filter(table=seat.table)
    else:
        own = Change.objects.filter(character=seat.subject).values("entry")
        found = Entry.objects.filter(table=None, pk__in=own)
    found = found.filter(pk__gte=first)
    entries = list(found.order_by("pk")[: REACH + 1])
    if len(entries) > REACH:
        raise TooOld(f"Plus de {REACH} actions ont suivi celle-ci.")

    # A character's rows from before its last change of table lead to no state that is here.
    floors = {id: one.undo_floor for id, one in seat.world.characters().items()}
    rows: dict[int, list[changes.Change]] = {entry.pk: [] for entry in entries}
    unwinding = Unwinding(seat.app.rules, seat.world)
    for row in Change.objects.filter(entry__in=found).defer("summary", "gauges").order_by("-pk"):
        if not row.character_id or floors.get(row.character_id, row.entry_id) < row.entry_id:
            rows[row.entry_id].append(unwinding.whole(row.stored, row.cuts))

    events: list[Event] = []
    for entry in entries:
        at_once = bool(events) and events[-1].id == entry.undoes_id
        events.append(
            Event(
                id=entry.pk,
                action="" if entry.undoes_id else entry.action,
                sentence=entry.sentence,
                changes=rows[entry.pk][::-1],
                script=script_of(entry),
                by_gm=entry.by_gm,
                secret=entry.secret,
                undoes=entry.undoes_id if entry.script == EXACT or at_once else None,
                undone_with=entry.undone_with_id,
                absent={id for id, floor in floors.items() if floor >= entry.pk},
            )
        )
    return events


def script_of(entry: Entry) -> Script | None:
    return None if entry.script in ("", EXACT) else Script.parse(entry.script)


def restoring(entries: Sequence[Entry]) -> set[int]:
    """The undos among these that bring an entry back: every second one along a chain."""
    reached = {entry.pk: entry.undoes_id for entry in entries if entry.undoes_id}
    found: set[int] = set()
    while reached:
        undos = Entry.objects.filter(pk__in=reached.values()).exclude(undoes=None)
        earlier = {id: target for id, target in undos.values_list("pk", "undoes") if target}
        reached = {id: earlier[target] for id, target in reached.items() if target in earlier}
        found ^= reached.keys()
    return found
