"""The GM's side of ready-made characters: drawing them, drawing one again, and removing one."""

from rules.common.ready_mades import Drawn, draw
from rules.dice import Dice
from rules.draft import new_id
from rules.engine import Intent
from rules.errors import Refusal
from sheets.access.seats import Seat
from sheets.campaign.models import ReadyMade
from sheets.characters.models import Character
from sheets.journal import arrivals
from sheets.journal.perform import Locate, already_done, locked, perform
from sheets.play import bin, ready_mades

MAX_DRAWN = 12
"""In one go."""


def add_drawn(locate: Locate, number: int, key: str, *, instead_of: str = "") -> list[Character]:
    """Once per key: the same key again returns nothing.

    `instead_of` is a character that goes to the bin, and whose place the new one takes.
    """
    seat = locate()
    if already_done(seat, key):
        return []
    _check(seat, number, instead_of)
    # A draw can take seconds, during which the lock would hold up everybody.
    drawn, basis = _draw(seat, number), _basis(seat)
    with locked(locate) as seat:
        if already_done(seat, key):
            return []
        replaced = _check(seat, number, instead_of)
        if _basis(seat) != basis:
            drawn = _draw(seat, number)
        if replaced:
            _discard(seat, replaced)
        made = [_seat(seat, one, key if one is drawn[0] else "") for one in drawn]
        if replaced:
            ReadyMade.objects.filter(character=made[0]).update(created=replaced.created)
        bind(locate, made)
    return made


def remove(locate: Locate, character: str) -> Character:
    with locked(locate) as seat:
        removed = _discard(seat, untaken(seat, character))
        bind(locate, [])
    return removed


def bind(locate: Locate, newcomers: list[Character]) -> None:
    """Tie together those that nobody has played, in a game that has ties. It can be undone."""
    seat = locate()
    action = seat.app.rules.troupe.binding
    unplayed = ready_mades.free(seat.place).filter(played=False)
    ids = list(unplayed.values_list("character", flat=True))
    if action and ids:
        args = {"personnages": ids, "nouveaux": [one.pk for one in newcomers]}
        perform(locate, Intent(action, args=args), new_id())


def _check(seat: Seat, number: int, instead_of: str) -> ReadyMade | None:
    if instead_of:
        return untaken(seat, instead_of)
    ready_mades.check_room(seat.place, number)
    return None


def untaken(seat: Seat, character: str) -> ReadyMade:
    ready = ready_mades.present(seat.place).filter(character=character).first()
    if ready is None or ready.character is None:
        raise Refusal("Ce prétiré n’est plus proposé.")
    if ready.character.owner:
        raise Refusal(f"{ready.character.owner.name} joue déjà {ready.character.name}.")
    return ready


def _draw(seat: Seat, number: int) -> list[Drawn]:
    pitches = ready_mades.present(seat.place).values_list("pitch", flat=True)
    return draw(seat.scene, number, Dice(), list(pitches))


def _basis(seat: Seat) -> tuple[str, str, list[str]]:
    """What a draw depends on."""
    return seat.place.revision, seat.place.definition, list(seat.world.characters())


def _seat(host: Seat, drawn: Drawn, key: str) -> Character:
    character = arrivals.add_character(
        host.user, host.app, drawn.sheet, table=host.scope, owned=False, key=key
    )
    ready_mades.offer(host, character, drawn.pitch)
    return character


def _discard(host: Seat, ready: ReadyMade) -> Character:
    assert ready.character is not None
    bin.discard(Seat(host.user, host.table, ready.character, host.is_gm))
    return ready.character
