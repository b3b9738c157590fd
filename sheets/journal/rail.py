"""A page of the journal in brief: one line for each event, grouped by round.

It only rearranges what its reader may already read: the page's lines, and the table's slips.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from rules import rolls
from rules.cast import is_known
from rules.records import Npc, Sheet
from rules.scene import Scene
from rules.text import listing
from sheets.access.seats import Seat
from sheets.characters.faces import Face, character_face, npc_face
from sheets.journal import terse
from sheets.journal.models import Change, Entry, Roll
from sheets.storage.world import stores

if TYPE_CHECKING:
    from sheets.journal.reading import Line

HIT = "Touché"
"""How a slip's ending starts when the blow has landed."""
_TURNS = ("combat_suivant", "combat_tour", "tour_finir")
_PEOPLE = (Sheet.record_kind, Npc.record_kind)


@dataclass(frozen=True)
class Source:
    line: "Line"
    entry: Entry
    changes: Sequence[Change]
    readable: Sequence[Change]
    """Those of `changes` that have a summary for this reader."""


@dataclass(frozen=True)
class Event:
    """An entry, or a roll with the entries that answered it."""

    lines: list["Line"]
    """Oldest first."""
    text: str
    face: Face | None
    outcome: str = ""
    tone: str = "plain"
    sum: str = ""
    roll: str = ""
    hit: bool = False
    """Whether `outcome` is what a blow cost its target."""


@dataclass(frozen=True)
class Round:
    number: int
    """0 outside a fight."""
    at: datetime
    events: list[Event]


def rounds(seat: Seat, sources: Sequence[Source]) -> list[Round]:
    """Newest first, as `sources` are."""
    teller = _Teller(seat, sources)
    numbers = _round_numbers(seat, sources)
    found: list[Round] = []
    for group in teller.groups():
        latest = group[-1]
        if latest is not sources[0] and _only_passes_the_turn(latest):
            continue
        number = numbers[latest.entry.pk]
        if not found or found[-1].number != number:
            found.append(Round(number, latest.line.at, []))
        found[-1].events.append(teller.event(group))
    return found


def _only_passes_the_turn(source: Source) -> bool:
    if source.entry.action not in _TURNS or source.entry.undoes_id or source.line.undone:
        return False
    summaries = [change.summary for change in source.readable]
    return not any(terse.toll("", summary) or terse.fall(summary) for summary in summaries)


def _round_numbers(seat: Seat, sources: Sequence[Source]) -> dict[int, int]:
    """The round that the table saw for each entry, found by walking back from the present one."""
    number = seat.table.round if seat.table else 0
    numbers = {}
    for source in sources:
        numbers[source.entry.pk] = number
        for change in source.changes:
            if change.ended is not None:  # type: ignore[attr-defined]
                number = int(change.ended)  # type: ignore[attr-defined]
    return numbers


class _Teller:
    def __init__(self, seat: Seat, sources: Sequence[Source]) -> None:
        self.seat, self.sources = seat, sources
        self.rolls = self._readable_rolls()
        self.faces: dict[str, Face | None] = {}
        characters = seat.world.characters().values()
        self.short = terse.short_names(one.name for one in characters if not one.npc)

    def _readable_rolls(self) -> dict[str, Roll]:
        ids = {source.entry.roll for source in self.sources} - {""}
        if not ids:
            return {}
        rows = stores(self.seat.app)[rolls.Roll.record_kind].rows_among(sorted(ids))
        return {row.pk: row for row in rows if self.seat.is_arbiter or not row.secret}

    def _roll_of(self, source: Source) -> Roll | None:
        """No slip tells of an entry that was undone, nor of one that rolled for a whole group."""
        roll = self.rolls.get(source.entry.roll)
        if roll is None or source.line.undone or source.entry.undoes_id:
            return None
        several = sum(change.kind == rolls.Roll.record_kind for change in source.changes) > 1
        if several and not source.line.sentence.startswith(roll.roller):
            return None
        return roll

    def groups(self) -> list[list[Source]]:
        """Each event's entries, oldest first. The event that moved last comes first."""
        found: dict[str, list[Source]] = {}
        for source in self.sources:
            roll = self._roll_of(source)
            found.setdefault(roll.id if roll else source.line.ref, []).insert(0, source)
        return list(found.values())

    def event(self, group: list[Source]) -> Event:
        first, lines = group[0], [source.line for source in group]
        sentence, roll = first.line.sentence, self._roll_of(first)
        falls = _falls(group)
        if roll is None:
            text, face = self._shortened(sentence), self._face_named(first)
            toll = _lone_toll(first)
            if falls:
                subject = _subject(first)
                toll = self._fallen(toll, falls, subject.title if subject else "")
            return Event(lines, text, face, toll, "bad" if falls else "plain")
        roller, slip = roll.character_id or roll.npc, roll.slip
        sum = slip.get("sum", "")
        endings = slip.get("endings", ())
        counted = _blow(group, roller, endings)
        blow = counted or _relayed_blow(group, endings)
        if blow:
            victim, toll = blow
            text = self._shortened(f"{roll.roller} touche {victim}")
            if counted:
                toll = self._fallen(toll, falls, victim)
            return Event(lines, text, self._face(roller), toll, "bad", sum, roll.id, hit=True)
        if first.entry.topic == "jet":
            sentence = terse.without_result(sentence, slip["headline"])
        face = self._face(roller) if sentence.startswith(roll.roller) else self._face_named(first)
        text, outcome, tone = self._shortened(sentence), slip["headline"], slip.get("tone", "plain")
        if falls:
            outcome, tone = self._fallen("", falls, roll.roller), "bad"
        return Event(lines, text, face, outcome, tone, sum, roll.id)

    def _fallen(self, toll: str, falls: dict[str, str], subject: str) -> str:
        """« 2 létaux, à terre ». Who falls is named, unless it is the line's `subject`."""
        names: dict[str, list[str]] = {}
        for name, word in falls.items():
            names.setdefault(word, []).append(self._shortened(name))
        parts = [toll] if toll else []
        for word, fallen in names.items():
            parts.append(word if list(falls) == [subject] else f"{listing(fallen)} {word}")
        return ", ".join(parts)

    def _shortened(self, text: str) -> str:
        for name, short in self.short.items():
            text = text.replace(name, short)
        return text

    def _face_named(self, source: Source) -> Face | None:
        subject = _subject(source)
        return self._face(subject.record) if subject else None

    def _face(self, id: str) -> Face | None:
        if id not in self.faces:
            self.faces[id] = self._known_face(id)
        return self.faces[id]

    def _known_face(self, id: str) -> Face | None:
        seat = self.seat
        character = seat.world.character(id)
        if character is not None:
            if character.npc and not seat.is_gm and not is_known(Scene(seat.scene.draft, id).sheet):
                return None
            return character_face(character)
        npc = seat.scene.all(Npc).get(id)
        if npc is None or not (seat.is_gm or is_known(npc)):
            return None
        return npc_face(seat.scope, id, npc)


def _subject(source: Source) -> Change | None:
    """The change of whoever the sentence starts with."""
    people = [change for change in source.changes if change.kind in _PEOPLE and change.title]
    for change in sorted(people, key=lambda change: -len(change.title)):
        if source.line.sentence.startswith(change.title):
            return change
    return None


def _falls(group: list[Source]) -> dict[str, str]:
    """By name, the game's word for each one whom the event put out of the fight."""
    return {
        change.title: word
        for source in group
        for change in source.readable
        if not source.line.undone and change.kind in _PEOPLE
        if (word := terse.fall(change.summary))
    }


def _lone_toll(source: Source) -> str:
    """Only where one person changed, and the sentence says who."""
    line = source.line
    if line.undone or len(source.readable) != 1 or source.entry.topic == "message":
        return ""
    change = source.readable[0]
    if change.kind not in _PEOPLE or change.title not in line.sentence:
        return ""
    return terse.toll(line.sentence, change.summary, beside=line.sentence)


def _blow(group: list[Source], roller: str, endings: Sequence[str]) -> tuple[str, str] | None:
    """The name of the roll's only victim and what it lost, if the reader may read that."""
    hits = [ending for ending in endings if ending.startswith(HIT)]
    if len(hits) != 1:
        return None
    tolls = [
        (change.title, terse.toll(source.line.sentence, change.summary))
        for source in group
        for change in source.readable
        if change.kind in _PEOPLE and change.record != roller and change.title in hits[0]
    ]
    tolls = [(name, toll) for name, toll in tolls if toll]
    return tolls[0] if len(tolls) == 1 else None


def _relayed_blow(group: list[Source], endings: Sequence[str]) -> tuple[str, str] | None:
    """The same for a blow with no figure to read, in the words that its slip gives everyone."""
    for source in group:
        sentence = source.line.sentence
        if f"{HIT} : {sentence}" in endings and (victim := _subject(source)):
            return victim.title, sentence.removeprefix(f"{victim.title} ")
    return None
