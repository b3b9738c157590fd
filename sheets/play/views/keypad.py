"""The keypad for real dice. The rules say which die comes next, by rolling on a copy."""

from dataclasses import dataclass, field

from rules import engine
from rules.dice import TrialDice
from rules.errors import Refusal
from rules.forms import Throw
from rules.rolls import Roll, Slip
from rules.text import count
from sheets.access.seats import Seat

PERCENTILE = 100


@dataclass(frozen=True)
class Key:
    """A face, to tap or already entered."""

    sides: int
    face: int
    sign: str = ""
    """Shown in place of the number."""
    mark: str = ""


@dataclass(frozen=True)
class Pad:
    sides: int
    keys: list[Key]


@dataclass(frozen=True)
class Keypad:
    status: str
    pads: list[Pad] = field(default_factory=list)
    """One for each kind of die in the roll. They share one place, which so keeps its size."""
    plan: list[int] = field(default_factory=list)
    """The sides of each die in order, with which the page follows taps faster than the server."""
    next_sides: int = 0
    entered: list[Key] = field(default_factory=list)
    enough: bool = False
    wrong: bool = False


def keypad(seat: Seat, intent: engine.Intent, throw: Throw, faces: str) -> Keypad:
    try:
        dice = TrialDice(faces)
    except Refusal as refusal:
        blank = keypad(seat, intent, throw, "")
        return Keypad(str(refusal), blank.pads, blank.plan, blank.next_sides, wrong=True)
    obstacle, slip = "", None
    try:
        slip = _only_slip(engine.run(seat.draft(dice), intent))
    except Refusal as refusal:
        obstacle = str(refusal)
    used = dice.thrown[: len(dice.thrown) - len(dice.wanted)]
    entered = [_key(throw, sides, face) for sides, face in used]
    entered += [Key(dice.sides, face, mark="miss") for face in dice.spare]
    plan = [sides for sides, _ in dice.thrown] or [dice.sides]
    pads = [_pad(throw, sides) for sides in dict.fromkeys([*plan, dice.sides]) if sides]
    if dice.wanted:
        status = _next_die(throw, len(used), dice.wanted)
        return Keypad(status, pads, plan, dice.wanted[0], entered)
    if not obstacle and dice.spare:
        obstacle = f"{count(len(dice.spare), 'dé')} de trop : touchez « Corriger »."
    if obstacle:
        return Keypad(obstacle, pads, plan, dice.sides, entered, wrong=True)
    status = "Tous les dés y sont." if used else "Ce jet ne demande aucun dé."
    # Never the verdict: trying faces would then tell a target's hidden figures.
    if slip and slip.sum:
        status = f"Tous les dés y sont : {slip.sum}."
    return Keypad(status, pads, plan, dice.sides, entered, enough=True)


def _only_slip(result: engine.Result) -> Slip | None:
    made = [row.state for row in result.rows if row.change.before is None]
    slips = [one.slip for one in made if isinstance(one, Roll)]
    return slips[0] if len(slips) == 1 else None


def _next_die(throw: Throw, done: int, wanted: list[int]) -> str:
    sides = wanted[0]
    die = "dé" if sides in throw.signs else f"d{sides}"
    what = "les dizaines et les unités" if sides == PERCENTILE else "la face"
    if done + len(wanted) == 1:
        return f"Touchez {what} de votre {die}."
    # A roll that quotes no odds hides something, such as the dice that its target takes away.
    if throw.odds is None:
        return f"Dé n° {done + 1} : touchez {what} du {die}."
    return f"Dé {done + 1} sur {done + len(wanted)} : touchez {what} du {die}."


def _key(throw: Throw, sides: int, face: int) -> Key:
    signs = throw.signs.get(sides)
    return Key(sides, face, signs[face - 1] if signs else "")


def _pad(throw: Throw, sides: int) -> Pad:
    if sides != PERCENTILE:
        return Pad(sides, [_key(throw, sides, face) for face in range(1, sides + 1)])
    tens = [Key(10, 10 * digit, f"{digit}0", "tens") for digit in range(10)]
    units = [Key(10, digit, str(digit), "units") for digit in range(10)]
    return Pad(sides, tens + units)
