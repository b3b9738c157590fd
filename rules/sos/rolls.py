"""2d6 + a bonus: the three results, their odds, and what a stored roll remembers."""

from contextlib import AbstractContextManager, nullcontext

from rules.bonuses import marked
from rules.errors import Refusal
from rules.forms import Throw
from rules.odds import Odds, at_least, die, total
from rules.rolls import Die, Roll, Rung, Slip
from rules.sos.entries import Move, Outcome
from rules.sos.state import Role, SosScene
from rules.state import Json, State
from rules.text import figure, signed
from rules.values import Tone, Value

MISS, PARTIAL, HIT = range(3)
TIERS = ("6−", "7-9", "10+")
TONES: tuple[Tone, ...] = ("bad", "warn", "good")
_NAMES = ("ça tourne mal", "succès mitigé", "succès net")
_PLAIN = (
    "Ça tourne mal : le MJ agit.",
    "Vous y arrivez, mais pas sans accroc.",
    "Tout se passe comme vous l’espériez.",
)
_FLOORS = (7, 10)
_TWO_DICE = total(die(6), 2)


class Standing(State):
    """A sheet as it was when its armour took a roll's blow."""

    afflictions: int
    richesse: int


class Attempt(State):
    """A roll's own account, with a copy of its move, so that Aider can replay it a step higher."""

    move: Move
    tier: int = MISS
    seance: int = 0
    target: str = ""
    role: Role | None = None
    trajet: str = ""
    ranged: bool = False
    hired: bool = False
    helpers: tuple[str, ...] = ()
    picked: tuple[int, ...] = ()
    aids: tuple[str, ...] = ()
    """The slip's endings that tell of help. They outlive the choices, which a lift reopens."""
    ailments: tuple[str, ...] | None = None
    """What the patient suffered from at the time, so that late help heals nothing newer."""
    opening: tuple[Json, ...] = ()
    """The first result's effects. A secret roll loses its own list, yet may be applied later."""
    blow: Standing | None = None
    resisted: bool = False
    """The roll that this one called for has been made."""
    kept: tuple[str, ...] = ()
    """What lower results left behind, and `counted`, the part that stands for the present one."""
    counted: tuple[str, ...] = ()

    @property
    def outcome(self) -> Outcome:
        variant = self.role or ("pj" if self.target else "")
        outcomes = self.move.variantes.get(variant, self.move)
        return (outcomes.echec, outcomes.mitige, outcomes.succes)[self.tier]

    @property
    def text(self) -> str:
        return self.outcome.text or _PLAIN[self.tier]


def tier(result: int) -> int:
    return sum(result >= floor for floor in _FLOORS)


def odds(bonus: int) -> Odds:
    return Odds(*(at_least(_TWO_DICE, floor - bonus) for floor in _FLOORS))


def throw(bonus: int, *, teaches: bool = True) -> Throw:
    return Throw(
        _plus("2d6", bonus),
        odds(bonus),
        "Un 6− rapporte 1 XP." if teaches else "",
        [(face, tier(face + bonus) > MISS) for face in sorted(_TWO_DICE)],
        typed_hint="Les deux dés.",
        success_label="de faire 7 ou plus",
        critical_label="10 ou plus",
    )


def roll(scene: SosScene, title: str, bonus: Value, attempt: Attempt) -> str:
    """Throw the dice and show the slip. Returns the roll's id."""
    faces = [scene.dice.roll(6), scene.dice.roll(6)]
    result = sum(faces) + bonus.total
    attempt = attempt.but(tier=tier(result), seance=scene.table.seance)
    slip = Slip(
        title=title,
        headline="",
        dice=tuple(Die(sides=6, face=face) for face in faces),
        sum=f"{_plus(f'{faces[0]} + {faces[1]}', bonus.total)} = {figure(result)}",
        lines=tuple(marked(f"{one.label} {signed(one.amount)}", one.origin) for one in bonus.terms),
    )
    return scene.show(graded(slip, attempt), _account(attempt))


def graded(slip: Slip, attempt: Attempt) -> Slip:
    ladder = [
        Rung(span=span, label=name, reached=index == attempt.tier)
        for index, (span, name) in enumerate(zip(TIERS, _NAMES, strict=True))
    ]
    tone = TONES[attempt.tier]
    return slip.but(headline=TIERS[attempt.tier], tone=tone, text=attempt.text, ladder=ladder)


def attempt_of(scene: SosScene, id: str) -> Attempt:
    stored = scene.find(Roll, id)
    if stored is None or "move" not in stored.data:
        raise Refusal("Ce jet n’existe plus.")
    return Attempt.parse(stored.data)


def remember(scene: SosScene, id: str, attempt: Attempt) -> None:
    scene.put(id, scene.get(Roll, id).but(data=_account(attempt)))


def involves(scene: SosScene, id: str) -> bool:
    """Whether the subject made this roll, or is its target."""
    stored = scene.find(Roll, id) if id else None
    return stored is not None and scene.id in (stored.character, stored.data.get("target"))


def tied_to(scene: SosScene, id: str) -> AbstractContextManager[None]:
    """Count what a block changes among the effects of a roll that involves the subject."""
    return scene.effects_of(id) if involves(scene, id) else nullcontext()


def any_this_seance(scene: SosScene) -> bool:
    seance = scene.table.seance
    return any(one.data.get("seance") == seance for one in scene.all(Roll).values())


def _account(attempt: Attempt) -> dict[str, object]:
    return attempt.model_dump(mode="json", exclude_defaults=True)


def _plus(text: str, bonus: int) -> str:
    return f"{text} {'−' if bonus < 0 else '+'} {abs(bonus)}" if bonus else text
