"""A fight as a player follows it: whose turn it is, and whether it is theirs.

All of it comes from the public order, which holds no hidden NPC.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.cast import company
from rules.draft import Draft
from rules.engine import Intent
from rules.fight import is_down
from rules.records import Fight, Turn
from rules.scene import Scene
from rules.text import listing
from sheets.access.seats import Seat
from sheets.characters.faces import Face
from sheets.common.addresses import address
from sheets.play.dock import character_actions_url
from sheets.play.faces import face_of
from sheets.play.labels import labels
from sheets.play.views.fatal import foreseen


@dataclass(frozen=True)
class Fighter:
    turn: Turn
    label: str
    """Its name, cut short."""
    face: Face | None
    fallen: bool
    own: bool
    """One of this user's characters."""

    @property
    def waits(self) -> bool:
        return not self.turn.played and not self.fallen

    @property
    def url(self) -> str:
        return address("character", self.turn.ref)

    @property
    def actions_url(self) -> str:
        return character_actions_url(self.turn.ref)


@dataclass(frozen=True)
class Turns:
    fight: str
    """Its key, which is all that is read here of the GM's order."""
    round: int
    acting: Fighter
    others: list[Fighter]
    """In the order in which they will play, this round and then the next."""
    call: str
    """« À vous », with the character's name for a player who has several. Empty out of turn."""
    death: str = ""
    """« Maud meurt », if this user's « J'ai fini » would start a round that kills."""

    @property
    def next(self) -> Fighter | None:
        return next((one for one in self.others if not one.fallen), None)

    @property
    def may_delay(self) -> bool:
        """The last one of a round has nobody to wait for."""
        return any(one.waits and not one.turn.delayed for one in self.others)

    @property
    def own_delayers(self) -> list[Fighter]:
        return [one for one in self.others if one.own and one.turn.delayed and not one.fallen]

    @property
    def several(self) -> bool:
        """Whether this user plays more than one of the fighters."""
        return sum(one.own for one in (self.acting, *self.others)) > 1


def _own(seat: Seat) -> set[str]:
    """The ids of this user's characters in the order."""
    fighting = {turn.ref for turn in seat.scene.table.order}
    characters = seat.world.characters().values()
    return {
        one.pk
        for one in characters
        if one.owner_id == seat.user.pk and not one.npc and one.pk in fighting
    }


def is_acting(seat: Seat) -> bool:
    """Whether it is the turn of the seat's character, and this user plays it."""
    table, character = seat.scene.table, seat.subject
    return _is_on(seat) and table.turn == character.pk and seat.is_owner and not character.npc


def _is_on(seat: Seat) -> bool:
    if seat.table is None or not seat.table.round:
        return False
    table = seat.scene.table
    return any(turn.ref == table.turn for turn in table.order)


def is_unchanged(seat: Seat) -> bool:
    """Whether this request is a tap, in a fight, that has felled and raised nobody.

    The order and the targets read nothing else of a tracker, so the reply can do without them.
    The exception is a fighter whom each round wounds, for whom the tap may change `Turns.death`.
    """
    if not seat.tapped or not _is_on(seat):
        return False
    before, now = seat.before().draft, seat.scene.draft
    changed = [id for _, id in seat.world.replaced]
    if _any_in_danger(before, changed) or _any_in_danger(now, changed):
        return False
    return all(is_down(before, id) == is_down(now, id) for id in changed)


def _any_in_danger(draft: Draft, ids: Iterable[str]) -> bool:
    """Whether a new round wounds one of these, among the fighters."""
    fighting = {turn.ref for turn in Scene(draft).table.order}
    return any(draft.game.wounded_each_round(Scene(draft, id)) for id in ids if id in fighting)


def _death(seat: Seat, turns: Turns) -> str:
    """As in a preview, only of the sheets that this user reads: the others' wounds are secret."""
    if not turns.call or any(one.waits for one in turns.others):
        return ""
    readable = [id for id, one in seat.world.characters().items() if seat.reads(one)]
    if not _any_in_danger(seat.scene.draft, readable):
        return ""
    warning = foreseen(seat, Intent("tour_finir", turns.acting.turn.ref, {}))
    return listing(warning.lines) if warning else ""


def call(seat: Seat) -> str:
    """What to tell this user if it is their turn."""
    table = seat.scene.table
    if not table.round:
        return ""
    own = _own(seat)
    if table.turn not in own:
        return ""
    if len(own) == 1:
        return "À vous"
    name = next(turn.name for turn in table.order if turn.ref == table.turn)
    return f"À vous : {name}"


def watch_url(seat: Seat) -> str:
    """Where a hidden tab asks for `call`. The GM has no turn to wait for."""
    if seat.table is None or seat.is_gm or not seat.app.rules.has_initiative:
        return ""
    return address("table-turn", seat.table.pk)


def turns_of(seat: Seat) -> Turns | None:
    if not _is_on(seat):
        return None
    company(seat.scene)  # First, or each fighter would take a query.
    table, own = seat.scene.table, _own(seat)
    short = labels(turn.name for turn in table.order)
    fighters = {
        turn.ref: Fighter(
            turn,
            short[turn.name],
            face_of(seat, turn.ref),
            is_down(seat.scene.draft, turn.ref),
            turn.ref in own,
        )
        for turn in table.order
    }
    acting = fighters.pop(table.turn)
    others = sorted(fighters.values(), key=_place)
    turns = Turns(seat.scene.shared(Fight).key, table.round, acting, others, call(seat))
    return replace(turns, death=_death(seat, turns))


def _place(one: Fighter) -> tuple[bool, bool, bool]:
    return one.fallen, one.turn.played, one.turn.delayed
