"""What the journal tells of a table as its GM prepared it."""

from collections.abc import Mapping

from django.db.models import Q

from rules.cast import whole_cast
from rules.draft import Key
from rules.errors import Refusal
from rules.history.preparing import PREPARING, Step, rewound, unmet
from rules.records import Encounter, Npc, Record, Sheet
from sheets.access.seats import Seat
from sheets.journal.models import Change, Entry
from sheets.tables.models import Membership


def start_of_play(seat: Seat) -> int | None:
    """The entry of the first roll, the first fight, or the first thing that a player did."""
    gms = Membership.objects.filter(table=seat.place, is_gm=True).values("user")
    playing = Q(topic="jet") | Q(action="combat") | ~Q(author__in=gms)
    entries = Entry.objects.filter(playing, table=seat.place, undone_by=None, undoes=None)
    return entries.order_by("pk").values_list("pk", flat=True).first()


def unplayed(
    seat: Seat, id: str, now: Record | None, since: int = 0, *, wholly: bool = False
) -> Record | None:
    """A sheet or a short-form NPC. None if this table's journal knows nothing of a deleted one.

    Only the entries after `since` are taken back. With `wholly`, even the GM's corrections are.
    """
    kind = type(now) if now else Npc
    changes = Change.objects.filter(record=id, kind=kind.record_kind, entry__table=seat.place)
    changes = changes.select_related("entry").defer("entry__script").order_by("-entry")
    if since:
        changes = changes.filter(entry__gt=since)
    steps = (Step(one.stored, one.cuts or {}, one.entry.topic not in PREPARING) for one in changes)
    try:
        fields = rewound(kind, now, steps, wholly=wholly)
        return kind.parse(fields) if fields else None
    except Refusal:  # An entry of an older version holds what today's record cannot.
        return now


def prepared_cast(seat: Seat) -> dict[Key, Record]:
    """The NPCs that play has changed, and the deleted ones that an encounter still lists."""
    cast: Mapping[str, Sheet | Npc] = whole_cast(seat.scene)
    listed = [one.ref for plan in seat.scene.all(Encounter).values() for one in plan.members]
    found: dict[Key, Record] = {}
    for id in dict.fromkeys([*cast, *listed]):
        now = cast.get(id)
        prepared = unplayed(seat, id, now)
        if isinstance(prepared, Sheet | Npc):
            prepared = unmet(seat.app.rules, prepared, now or prepared)
            if prepared != now:
                found[prepared.record_kind, id] = prepared
    return found
