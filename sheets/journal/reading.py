"""The journal's entries, as one reader sees them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import Case, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.fields.json import KT
from django.db.models.lookups import IsNull

from rules.engine import expiry
from rules.records import TableState
from rules.text import one_line, searchable
from sheets.access.audience import may_read, may_read_past, readable_changes
from sheets.access.seats import Seat
from sheets.journal import rail
from sheets.journal.events import restoring
from sheets.journal.models import Change, Entry, Roll
from sheets.storage.queries import prepared

PAGE = 30
LONGEST_SEARCH = 100
_MOST_WORDS = 12


@dataclass(frozen=True)
class Line:
    """An entry as one reader sees it, in plain values, so that its HTML can be kept."""

    ref: str
    table_id: str | None
    at: datetime
    author_id: str | None
    author: str
    topic: str
    sentence: str
    typed: bool
    undo_label: str
    details: list[str]
    secret: bool
    undone: bool
    can_undo: bool
    secret_rolls: Sequence[str] = ()
    """Those that the reader may still reveal."""


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    older: str
    """The cursor of the next page, if there is one."""
    seat: Seat = field(repr=False, compare=False)
    sources: Sequence[rail.Source] = field(repr=False, compare=False)

    @cached_property
    def rounds(self) -> list[rail.Round]:
        """The same lines in brief, for `journal/_rail.html`."""
        return rail.rounds(self.seat, self.sources)

    @cached_property
    def rolls(self) -> dict[str, rail.Event]:
        """The events of the rail that are rolls, by the roll's id."""
        return {event.roll: event for one in self.rounds for event in one.events if event.roll}


def _any(rows: QuerySet[Any]) -> IsNull:
    """Not `Exists`, which PostgreSQL works out for the whole journal to give one page of it."""
    return IsNull(Subquery(rows.values("pk")[:1]), False)


def _newest(entries: QuerySet[Entry], table: str | None, size: int) -> QuerySet[Any]:
    """One more than `size`, to know whether there is another page."""
    undone = _any(Entry.objects.filter(undoes=OuterRef("pk")))
    unrevealed = _any(Roll.objects.filter(pk=OuterRef("roll"), secret=True, table=table))
    marked = entries.annotate(undone=undone, unrevealed=unrevealed)
    return marked.select_related("author").defer("script", "words")[: size + 1]


def _of_table(table: str | None) -> QuerySet[Entry]:
    """Newest first. Given an equality, PostgreSQL may walk back through every table's entries."""
    if table is None:
        return Entry.objects.filter(table=None).order_by("-pk")
    return Entry.objects.filter(table__gte=table, table__lte=table).order_by("table_id", "-pk")


@prepared
def _latest(table: str | None, topics: list[str], size: int) -> QuerySet[Any]:
    """The GM's first page, which their screen reads again after each change."""
    entries = _of_table(table)
    return _newest(entries.filter(topic__in=topics) if topics else entries, table, size)


@prepared
def _changes(entries: list[int]) -> QuerySet[Change]:
    found = Change.objects.filter(entry__in=entries)
    # Only the table's own row is opened, for the round of the fight that this change ended.
    ended = Case(When(kind=TableState.record_kind, then=KT("before__round")))
    unread = ("before", "after", "gauges", "words", "milestones")
    return found.annotate(ended=ended).defer(*unread).order_by("pk")


class Reader:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.table = seat.table.pk if seat.table else None

    def sees_change(self, entry: Entry, change: Change) -> bool:
        here = entry.table_id == self.table
        # Asking first without the character spares most pages from loading the whole table's.
        if here and may_read(self.seat, change.audience, None):
            return True
        holder = self.seat.world.character(change.character_id) if change.character_id else None
        if here:
            return may_read(self.seat, change.audience, holder)
        return may_read_past(self.seat, change.audience, holder)

    def sees(self, entry: Entry, changes: Iterable[Change]) -> bool:
        if entry.table_id == self.table and (entry.public or self.seat.is_arbiter):
            return True
        return any(self.sees_change(entry, change) for change in changes)

    def may_undo(self, entry: Entry) -> bool:
        mine = entry.author_id == self.seat.user.pk and not entry.by_gm
        return self.seat.is_gm or mine

    def has_moved(self, entry: Entry, changes: Iterable[Change]) -> bool:
        """Whether one of its characters has changed tables since, which undo never crosses."""
        for id in {change.character_id for change in changes if change.character_id}:
            character = self.seat.world.character(id)
            if character is None or character.undo_floor > entry.pk:
                return True
        return False

    def table_entries(self) -> QuerySet[Entry]:
        entries = _of_table(self.table)
        if self.seat.is_gm:
            return entries
        visible = Change.objects.filter(readable_changes(self.seat), entry=OuterRef("pk"))
        return entries.filter(Q(public=True) | _any(visible))

    def changes_of(self, character: str) -> QuerySet[Change]:
        """A character's history, which follows it from table to table."""
        return Change.objects.filter(readable_changes(self.seat), character=character)

    def page(
        self,
        *,
        character: str = "",
        topics: Iterable[str] = (),
        before: str = "",
        size: int = PAGE,
        among: Q | None = None,
        search: str = "",
    ) -> Page:
        """The newest entries of the table, or of one character, older than the cursor `before`."""
        topics = list(topics)
        if self.seat.is_gm and not (character or before or among or search):
            listed = _latest(self.table, topics, size)
        else:
            matching = self._matching(character, topics, before, size, among, search)
            listed = list(_newest(matching, self.table, size))
        changes: dict[int, list[Change]] = {}
        for change in _changes([entry.pk for entry in listed[:size]]):
            changes.setdefault(change.entry_id, []).append(change)
        sources, redone = [], restoring(listed[:size])
        for entry in listed[:size]:
            undone = entry.undone or entry.undone_with_id is not None
            own = changes.get(entry.pk, [])
            told = self._told(entry, own)
            line = self._line(entry, own, told, undone, entry.pk in redone)
            if entry.secret and entry.unrevealed and self.seat.is_gm and not undone:
                rolls = [row.record for row in changes[entry.pk] if row.kind == "roll"]
                line = replace(line, secret_rolls=rolls)
            sources.append(rail.Source(line, entry, own, told))
        older = listed[size - 1].ref if len(listed) > size else ""
        return Page([source.line for source in sources], older, self.seat, sources)

    def _told(self, entry: Entry, changes: list[Change]) -> list[Change]:
        return [change for change in changes if change.summary and self.sees_change(entry, change)]

    def _matching(
        self,
        character: str,
        topics: list[str],
        before: str,
        size: int,
        among: Q | None,
        search: str,
    ) -> QuerySet[Entry]:
        limit = Entry.objects.filter(ref=before).values("pk")[:1]
        if character:
            found = self.changes_of(character).filter(self._saying(search, "entry__"))
            found = found.filter(entry__topic__in=topics) if topics else found
            found = found.filter(entry__lt=limit) if before else found
            if among:
                found = found.filter(entry__in=self.table_entries().filter(among).values("pk"))
            ids = found.order_by("-entry").values("entry").distinct()[: size + 1]
            return Entry.objects.filter(pk__in=ids).order_by("-pk")
        entries = self.table_entries().filter(among or Q(), self._saying(search))
        entries = entries.filter(topic__in=topics) if topics else entries
        return entries.filter(pk__lt=limit) if before else entries

    def _saying(self, search: str, path: str = "") -> Q:
        """Each word is in the sentence, or in a detail that this reader may read."""
        words = searchable(one_line(search[:LONGEST_SEARCH])).split()[:_MOST_WORDS]
        found = Q()
        for word in words:
            details = Change.objects.filter(
                readable_changes(self.seat), entry=OuterRef(f"{path}pk"), words__contains=word
            )
            found &= Q(**{f"{path}words__contains": word}) | Q(_any(details))
        return found

    def line(
        self, entry: Entry, changes: list[Change], undone: bool = False, restores: bool = False
    ) -> Line:
        return self._line(entry, changes, self._told(entry, changes), undone, restores)

    def _line(
        self, entry: Entry, changes: list[Change], told: list[Change], undone: bool, restores: bool
    ) -> Line:
        alone = len(told) == 1 and told[0].title in entry.sentence
        details = [c.summary if alone or not c.title else f"{c.title} — {c.summary}" for c in told]
        secret = entry.secret or (not entry.public and {c.audience for c in changes} == {"gm"})
        open = entry.table_id == self.table and not entry.final and not undone
        redoes = entry.undoes_id and not restores
        author_id, author = entry.author_id, entry.author.name if entry.author else ""
        if entry.action == expiry.ACTION and not entry.undoes_id:
            author_id, author = None, "Tablée"  # It only followed that user's action.
        return Line(
            ref=entry.ref,
            table_id=entry.table_id,
            at=entry.at,
            author_id=author_id,
            author=author,
            topic=entry.topic,
            sentence=entry.sentence,
            typed=entry.typed,
            undo_label="Rétablir" if redoes else "Annuler",
            details=details,
            secret=secret,
            undone=undone,
            can_undo=open and self.may_undo(entry) and not self.has_moved(entry, changes),
        )
