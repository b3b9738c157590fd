"""One game's stretch of the journal, and its recap."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from rules.records import TableState
from sheets.journal.events import restoring
from sheets.journal.models import Change, Entry
from sheets.journal.reading import Reader
from sheets.journal.undo import REDONE
from sheets.tables.models import Table

_LONGEST_RECAP = 400
_TOLD = ("jet", "action", "progression", "temps", "table", "recit")
_UNTOLD = (
    "combat_suivant",
    "combat_tour",
    "combat_rang",
    "tour_finir",
    "ignorer",
    "classer",
    "ouvrir",
)


@dataclass(frozen=True)
class Evening:
    """The entries after the end of the previous game, up to the end of this one if it came."""

    number: int
    after: int
    until: int | None

    def holds(self, field: str) -> Q:
        bounds = {f"{field}__gt": self.after}
        if self.until is not None:
            bounds[f"{field}__lte"] = self.until
        return Q(**bounds)


def evening(table: Table, number: int) -> Evening:
    counted = Change.objects.filter(
        record=table.pk, kind=TableState.record_kind, before__has_key="seance"
    )
    steps = counted.order_by("entry").values_list("entry", "before__seance", "after__seance")
    ends = {before: entry for entry, before, after in steps if after > before}
    # A game that ended before the journal began, as at an imported table, has no entries.
    until = ends.get(number, 0) if number < table.seance else None
    return Evening(number, ends.get(number - 1, 0), until)


def recap(reader: Reader, evening: Evening) -> tuple[list[Entry], bool]:
    """The events neither secret nor undone, oldest first; and whether older ones were left out."""
    open = Change.objects.filter(entry=OuterRef("pk"), audience__in=("table", "sheet"))
    entries = (
        reader.table_entries()
        .filter(evening.holds("pk"), topic__in=_TOLD, secret=False, whispered=False, undone_by=None)
        .filter(Q(public=True) | Exists(open))
        .exclude(action__in=_UNTOLD)
        .filter(undone_with=None)
    )
    undos = list(entries.exclude(undoes=None).only("undoes"))
    entries = entries.filter(Q(undoes=None) | Q(pk__in=restoring(undos)))
    latest = list(entries.order_by("-pk")[: _LONGEST_RECAP + 1])
    return latest[:_LONGEST_RECAP][::-1], len(latest) > _LONGEST_RECAP


def sentence(entry: Entry) -> str:
    return entry.sentence.removeprefix(REDONE) if entry.undoes_id else entry.sentence
