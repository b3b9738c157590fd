"""What a player can do on their turn. It reads nothing of a target but its name and its face."""

from dataclasses import dataclass
from urllib.parse import urlencode

from rules import aiming
from rules.tactics import Move, Vital
from sheets.access.seats import Seat
from sheets.characters.faces import Face
from sheets.play.dock import character_actions_url
from sheets.play.faces import face_of

_IN_SIGHT = 3
"""As many moves as fit on a small phone. The others are folded."""


@dataclass(frozen=True)
class ShownTarget:
    id: str
    name: str
    face: Face | None


@dataclass(frozen=True)
class ShownMove:
    move: Move
    url: str
    """Aimed at the first target, until turn.js aims it at another."""
    ready: bool


@dataclass(frozen=True)
class Hand:
    vitals: list[Vital]
    moves: list[ShownMove]
    more: list[ShownMove]
    targets: list[ShownTarget]
    """The likely ones. A move's form offers everyone."""

    @property
    def first_aimed(self) -> ShownMove | None:
        """The targets are listed under it, and serve every move that has one."""
        return next((one for one in (*self.moves, *self.more) if one.move.aim), None)


def hand_of(seat: Seat) -> Hand:
    scene, tactics = seat.scene, seat.app.rules.tactics
    likely = [one for one in aiming.targets(scene) if one.likely]
    targets = [ShownTarget(one.id, one.name, face_of(seat, one.id)) for one in likely]
    moves = [_shown(seat, move, targets) for move in tactics.moves(scene)]
    return Hand(tactics.all_vitals(scene), moves[:_IN_SIGHT], moves[_IN_SIGHT:], targets)


def _shown(seat: Seat, move: Move, targets: list[ShownTarget]) -> ShownMove:
    args = dict(move.args)
    if move.aim and targets:
        args[move.aim] = targets[0].id
    url = f"{character_actions_url(seat.subject.pk)}{move.action}/"
    if args:
        url += f"?{urlencode(args, doseq=True)}"
    unaimed = bool(move.aim) and not targets
    return ShownMove(move, url, move.ready and not unaimed)
