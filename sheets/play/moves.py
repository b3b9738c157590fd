"""What a player can do on their turn. It reads nothing of a target but its name and its face."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from rules import aiming
from rules.tactics import Move, Vital
from sheets.access.seats import Seat
from sheets.characters.faces import Face
from sheets.play.dock import character_actions_url
from sheets.play.faces import face_of
from sheets.play.labels import labels

_IN_SIGHT = 3
"""As many moves as fit on a small phone. The others are folded."""


@dataclass(frozen=True)
class ShownTarget:
    id: str
    name: str
    label: str
    face: Face | None


@dataclass(frozen=True)
class ShownMove:
    move: Move
    url: str
    """Aimed at the first target, until turn.js aims it at another."""
    ready: bool


class Hand:
    """Worked out on demand, since a tap's reply seldom needs the targets."""

    def __init__(self, seat: Seat) -> None:
        self.seat, self.scene = seat, seat.scene
        self.possible = self.scene.game.tactics.moves(self.scene)

    @cached_property
    def vitals(self) -> list[Vital]:
        return self.scene.game.tactics.all_vitals(self.scene)

    @cached_property
    def targets(self) -> list[ShownTarget]:
        """The likely ones. A move's form offers everyone."""
        likely = [one for one in aiming.targets(self.scene) if one.likely]
        short = labels(one.name for one in likely)
        return [
            ShownTarget(one.id, one.name, short[one.name], face_of(self.seat, one.id))
            for one in likely
        ]

    @cached_property
    def moves(self) -> list[ShownMove]:
        return [_shown(self.seat, move, self.targets) for move in self.possible[:_IN_SIGHT]]

    @cached_property
    def more(self) -> list[ShownMove]:
        return [_shown(self.seat, move, self.targets) for move in self.possible[_IN_SIGHT:]]

    def is_unchanged(self) -> bool:
        """Whether this request's edit has left the moves as they were."""
        return self.possible == self.scene.game.tactics.moves(self.seat.before())

    @property
    def has_more(self) -> bool:
        return len(self.possible) > _IN_SIGHT

    @cached_property
    def first_aimed(self) -> ShownMove | None:
        """The targets are listed under it, and serve every move that has one."""
        return next((one for one in (*self.moves, *self.more) if one.move.aim), None)


def _shown(seat: Seat, move: Move, targets: list[ShownTarget]) -> ShownMove:
    args = dict(move.args)
    if move.aim and targets:
        args[move.aim] = targets[0].id
    url = f"{character_actions_url(seat.subject.pk)}{move.action}/"
    if args:
        url += f"?{urlencode(args, doseq=True)}"
    unaimed = bool(move.aim) and not targets
    return ShownMove(move, url, move.ready and not unaimed)
