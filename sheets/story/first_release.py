"""What mattered in entries that release 1 wrote, which recorded no milestones.

For each record, its first and last values of the séance are laid over today's state and compared.
"""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import QuerySet

from rules import milestones
from rules.errors import Refusal
from rules.history.worlds import readable
from rules.records import Npc, Sheet
from rules.state import Json
from sheets.access.audience import may_read
from sheets.access.seats import Seat
from sheets.journal.models import Change, Entry

Told = tuple[datetime, str, bool]
"""When, the sentence, and whether every player may read it."""


def facts(seat: Seat, entries: QuerySet[Entry], struck: set[int]) -> Iterator[Told]:
    old = entries.filter(script="", final=False).exclude(topic="creation")
    kinds = [Sheet.record_kind, Npc.record_kind]
    kinds += [kind.record_kind for kind in seat.app.rules.records]
    rows = Change.objects.filter(entry__in=old, kind__in=kinds).select_related("entry")
    by_record: dict[tuple[str, str], list[Change]] = {}
    for row in rows.order_by("entry", "pk"):
        if row.entry_id in struck or not row.after:
            continue
        if row.after.get("revealed") and row.entry.public:
            yield row.entry.at, milestones.meeting(row.title), True
        if row.before and row.before.get("stage") == "creation":
            by_record[row.kind, row.record] = []
        elif row.before and not row.cuts:
            by_record.setdefault((row.kind, row.record), []).append(row)
    for (kind, id), own in by_record.items():
        for key, sentence in _reached(seat, kind, id, own).items():
            if sentence and key != milestones.MET:
                holder = seat.world.character(id)
                public = all(may_read(seat, row.audience, holder) for row in own)
                yield own[-1].entry.at, sentence, public or key in milestones.PUBLIC


def _reached(seat: Seat, kind: str, id: str, rows: list[Change]) -> Json:
    game, draft = seat.app.rules, seat.scene.draft
    today = draft.original((kind, id))
    if today is None:
        return {}
    before: Json = {}
    after: Json = {}
    for change in readable(game, (row.stored for row in rows)):
        before = (change.before or {}) | before
        after |= change.after or {}
    book = draft.book(id, today if isinstance(today, Sheet) else None)
    try:
        return milestones.between(game, today.but(**before), today.but(**after), book) or {}
    except Refusal:  # Those values name something that the table no longer has.
        return {}
