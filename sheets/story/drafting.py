"""The draft of a séance's summary: what mattered, one sentence to a line."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from rules import milestones
from rules.common import noting
from rules.history.events import Event, struck_out
from sheets.access.audience import may_read
from sheets.access.seats import Seat, onlooker
from sheets.campaign.models import Showing
from sheets.campaign.signals import facts_wanted
from sheets.journal.models import Change, Entry
from sheets.screen.evening import Evening, evening
from sheets.story import first_release
from sheets.tables.models import Table

MOST_LINES = 200


@dataclass(frozen=True)
class Fact:
    at: datetime
    sentence: str
    public: bool = True


@dataclass(frozen=True)
class Outline:
    lines: list[str]
    """What every player may read."""
    apart: list[str]
    """What some player may not. It is for the GM, who may choose to tell it."""
    cut: bool
    """Whether earlier lines were left out."""


def outline(table: Table, number: int) -> Outline:
    bounds = evening(table, number)
    facts = [*_journalled(table, bounds), *_pages(table, bounds)]
    facts.sort(key=lambda fact: fact.at)
    lines, apart = (
        list(dict.fromkeys(_ended(fact.sentence) for fact in facts if fact.public == public))
        for public in (True, False)
    )
    cut = max(len(lines), len(apart)) > MOST_LINES
    return Outline(lines[-MOST_LINES:], apart[-MOST_LINES:], cut)


def _journalled(table: Table, bounds: Evening) -> list[Fact]:
    seat = onlooker(table)
    later = Entry.objects.filter(table=table, pk__gt=bounds.after)
    struck = _struck(later)
    standing = later.filter(bounds.holds("pk"), undoes=None)
    inherited = table.seances.filter(number=bounds.number).values_list("inherited", flat=True)
    return [
        *(Fact(table.created, *told) for told in inherited.first() or ()),
        *_noted(standing, struck),
        *_reached(seat, bounds, struck),
        *(Fact(*told) for told in first_release.facts(seat, standing, struck)),
    ]


@receiver(facts_wanted)
def _for_an_archive(table: Table, number: int, **kwargs: Any) -> list[tuple[str, bool]]:
    """Not the pages, which an archive brings back with their showings."""
    facts = sorted(_journalled(table, evening(table, number)), key=lambda fact: fact.at)
    return [(fact.sentence, fact.public) for fact in facts[-2 * MOST_LINES :]]


def _ended(sentence: str) -> str:
    return sentence if sentence.removesuffix(" »")[-1] in ".!?…" else f"{sentence}."


def _struck(entries: QuerySet[Entry]) -> set[int]:
    """Those that are undone today, even if that was done in a later séance."""
    linked = entries.exclude(undoes=None, undone_with=None).order_by("pk")
    events = [
        Event(id, "", "", (), undoes=undoes, undone_with=undone_with)
        for id, undoes, undone_with in linked.values_list("pk", "undoes", "undone_with")
    ]
    return struck_out(events, ())


def _noted(entries: QuerySet[Entry], struck: set[int]) -> Iterator[Fact]:
    noted = entries.filter(action=noting.ACTION, public=True)
    for id, at, sentence in noted.values_list("pk", "at", "sentence"):
        if id not in struck:
            yield Fact(at, sentence.removeprefix(noting.PREFIX))


def _reached(seat: Seat, bounds: Evening, struck: set[int]) -> list[Fact]:
    """The milestones that still held at the séance's end, and that no undo has removed since.

    Undoing an earlier wound brings someone back to life, although the last blow stands.
    """
    found: dict[tuple[str, str], Fact] = {}
    lost: set[tuple[str, str]] = set()
    settled: set[tuple[str, str]] = set()  # What happens to these next is another séance's story.
    for change in _marked(seat.place, bounds):
        entry = change.entry
        inside = bounds.until is None or entry.pk <= bounds.until
        if entry.pk in struck and not entry.undoes_id:
            continue
        for key, sentence in change.milestones.items():
            id = (change.record, key)
            if id in settled:
                continue
            if not inside and not entry.undoes_id:
                settled.add(id)
                if key == milestones.MET and id in found:  # The GM has made it a secret again.
                    found[id] = replace(found[id], public=False)
            elif sentence is None:
                lost.add(id)
            else:
                lost.discard(id)
                if not entry.undoes_id:
                    public = key in milestones.PUBLIC or _is_public(seat, change)
                    found[id] = Fact(entry.at, sentence, public)
    return [fact for id, fact in found.items() if id not in lost]


def _marked(table: Table, bounds: Evening) -> QuerySet[Change]:
    changes = Change.objects.filter(
        entry__table=table, entry__gt=bounds.after, milestones__isnull=False
    )
    fields = ("record", "character", "audience", "milestones", "entry__at", "entry__undoes")
    return changes.select_related("entry").only(*fields).order_by("entry", "pk")


def _is_public(seat: Seat, change: Change) -> bool:
    holder = seat.world.character(change.character_id) if change.character_id else None
    return may_read(seat, change.audience, holder)


def _pages(table: Table, bounds: Evening) -> Iterator[Fact]:
    """By their time too: undoing « Fin de séance » leaves a later number on what was shown."""
    ends = Entry.objects.filter(pk__in=[bounds.after, bounds.until or 0])
    times = dict(ends.values_list("pk", "at"))
    when = Q(seance__gte=bounds.number)
    if bounds.after:
        when &= Q(at__gt=times[bounds.after])
    if bounds.until:
        when &= Q(at__lte=times[bounds.until])
    elif bounds.until is not None:  # It ended before this table's journal began.
        when = Q(seance=bounds.number)
    shown = Showing.objects.filter(when, page__table=table, page__deleted=None, user=None)
    for at, title in shown.values_list("at", "page__title"):
        yield Fact(at, f"La table découvre « {title} »")
