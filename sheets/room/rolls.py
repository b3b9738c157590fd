"""The latest public roll, as the shared screen tells it: who, against whom, and how it ended."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from rules import rolls
from sheets.access.seats import Seat
from sheets.journal.models import FRESH, Change, Roll
from sheets.journal.rail import HIT, Event
from sheets.journal.reading import Reader
from sheets.room.people import People, Person
from sheets.storage.world import stores

EVENING = timedelta(hours=6)
"""An older roll belongs to another séance."""
_MOST_DICE = 30
_VERBS = {"attaque": "attaque", "touche": "attaque", "contre": "contre"}
"""What the rail puts before the name of a roll's target, and what the screen says for it."""


@dataclass(frozen=True)
class Told:
    id: str
    at: datetime
    slip: rolls.Slip
    typed: bool
    roller: Person
    verb: str = ""
    target: Person | None = None
    hit: bool = False
    endings: tuple[str, ...] = ()
    """After a hit, what it did, without the word « Touché »."""

    @property
    def dice(self) -> tuple[rolls.Die, ...]:
        """All of them or none, since a part would not add up to the result."""
        if len(self.slip.dice) > _MOST_DICE:
            return ()
        return self.slip.dice

    @property
    def fresh(self) -> bool:
        return self.at > timezone.now() - FRESH


def latest(people: People) -> Told | None:
    seat = people.seat
    public = Roll.objects.filter(table=seat.place, secret=False)
    row = public.filter(shown__gt=timezone.now() - EVENING).order_by("-shown").first()
    if row is None or row.shown is None:
        return None
    roll = stores(seat.app)[rolls.Roll.record_kind].load(row)
    assert isinstance(roll, rolls.Roll)
    roller = people.person(roll.character or roll.npc, roll.roller)
    told = Told(row.pk, row.shown, roll.slip, roll.typed, roller, endings=roll.slip.endings)
    event = _event(seat, row.pk)
    if event is not None:
        told = _with_target(told, event.text, people)
    if len(told.endings) != 1 or not told.endings[0].startswith(f"{HIT} : "):
        return told
    toll = told.endings[0].removeprefix(f"{HIT} : ")
    if event is not None and told.target is not None:
        victim, _, rest = toll.partition(", ")
        if event.hit:
            toll = event.outcome
        elif people.short.get(victim, victim) == told.target.name:  # The heading names them.
            toll = rest
    return replace(told, hit=True, endings=(toll,) if toll else ())


def _event(seat: Seat, roll: str) -> Event | None:
    """Its line of the rail, which only says what a blow cost if this seat may read that."""
    made = Change.objects.filter(record=roll).order_by("entry").values("entry")[:1]
    return Reader(seat).page(among=Q(roll=roll, pk__gte=made)).rolls.get(roll)


def _with_target(told: Told, sentence: str, people: People) -> Told:
    for verb in _VERBS:
        _, found, named = sentence.rpartition(f" {verb} ")
        ids = [id for id, name in people.known.items() if people.short.get(name, name) == named]
        if found and len(ids) == 1:
            if told.slip.text == f"Contre {people.known[ids[0]]}.":  # The heading now says so.
                told = replace(told, slip=told.slip.but(text=""))
            return replace(told, verb=_VERBS[verb], target=Person(named, people.face(ids[0])))
    return told
