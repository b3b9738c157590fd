"""« Rejouer cette table »: a table's description, as it was before anybody played."""

from dataclasses import replace

from rules.calendar import StoryDate
from rules.common.npcs import MAX_NPCS
from rules.files.archive.description import Description, Person, Standing, Text
from rules.records import Encounter, House, Npc, Sheet, TableState
from rules.state import Json
from sheets.access.seats import Seat
from sheets.exchange.describing import describe
from sheets.journal.before_play import unplayed
from sheets.journal.models import Change
from sheets.play.ready_mades import MAX_OFFERED

_HANDED_OUT = "Le MJ confie "


def afresh(seat: Seat) -> Description:
    """Nothing that a player wrote or did is in it."""
    played = describe(seat)
    fresh = Description(played.game, played.id, notes=Text(played.notes.text))
    state = played.table
    fresh.put(fresh.id, TableState(name=state.name, rulings=state.rulings, date=_first_date(seat)))
    for id, entry in played.all(House).items():
        fresh.put(id, entry)
    _add_cast(played, fresh)
    _add_ready_mades(seat, played, fresh)
    _restore_names(fresh)
    for page in played.pages:
        if not page.heading.of_group:
            heading = page.heading.but(shown=(), on_screen=False, author=None)
            fresh.pages.append(replace(page, heading=heading))
    return fresh


def _first_date(seat: Seat) -> StoryDate | None:
    changes = Change.objects.filter(record=seat.scope, kind=TableState.record_kind)
    dates: list[Json | None] = []
    dated = changes.filter(before__has_key="date", entry__undone_by=None, entry__undoes=None)
    for pair in dated.order_by("entry").values_list("before__date", "after__date")[:1]:
        dates += pair
    first = next(filter(None, [*dates, seat.place.date]), None)
    return StoryDate.parse(first) if first else None


def _add_cast(played: Description, fresh: Description) -> None:
    cast = played.records | played.prepared
    npcs = [(key[1], one) for key, one in cast.items() if isinstance(one, Npc)]
    for id, npc in npcs[:MAX_NPCS]:
        fresh.put(id, npc)
    fresh.portraits = played.portraits
    for person in played.people:
        if played.sheet(person).npc:
            id = person.standing.id
            fresh.put(id, cast[Sheet.record_kind, id])
            fresh.people.append(person)
    present = {id for _, id in fresh.records}
    for id, encounter in played.all(Encounter).items():
        members = [one for one in encounter.members if one.ref in present]
        fresh.put(id, encounter.but(played=False, members=members))


def _add_ready_mades(seat: Seat, played: Description, fresh: Description) -> None:
    people = {person.standing.id: person for person in played.people}
    for offered in played.offered[:MAX_OFFERED]:
        id = offered.character
        fresh.put(id, played.game.sheet.parse(offered.sheet))
        person = people.get(id, Person(Standing(id=id)))
        portrait = person.portrait if offered.same_portrait else b""
        fresh.people.append(_unowned(person, portrait, Text(offered.notes)))
        fresh.offered.append(offered.but(played=False))
    listed = {offered.character for offered in played.offered}
    for id, person in people.items():
        sheet = played.sheet(person)
        if sheet.npc or id in listed:
            continue
        handed = _handed_out(seat, id)
        if handed:
            record = unplayed(seat, id, sheet, since=handed, wholly=True)
        elif person.standing.player is None:
            record = unplayed(seat, id, sheet)
        else:
            continue  # A player's own.
        fresh.put(id, record or sheet)
        if handed:  # Its player may have changed these, which are outside the journal.
            fresh.people.append(_unowned(person, b"", Text()))
        else:
            fresh.people.append(_unowned(person, person.portrait, person.notes))


def _restore_names(fresh: Description) -> None:
    """A sheet that nobody took may know the others by the names that their players gave them."""
    table = fresh.scene()
    for one in table.everyone():
        table.game.renamed(one, one.name)
    for (_, id), record in table.draft.edits.items():
        if isinstance(record, Sheet):
            fresh.put(id, record)


def _handed_out(seat: Seat, character: str) -> int:
    """The entry by which the GM gave it to a player, if they did."""
    given = Change.objects.filter(
        character=character,
        entry__table=seat.place,
        entry__action="deplacer",
        entry__sentence__startswith=_HANDED_OUT,
    )
    return given.order_by("entry").values_list("entry", flat=True).first() or 0


def _unowned(person: Person, portrait: bytes, notes: Text) -> Person:
    standing = Standing(id=person.standing.id, colour=person.standing.colour)
    return Person(standing, portrait, notes, person.gm_notes)
