"""The panel of whoever acts: what they can do, against whom, and with what chances."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from rules import aiming
from rules.records import Npc
from rules.scene import Scene
from rules.tactics import Guard, Move
from rules.text import percent, slug
from sheets.characters.faces import Face
from sheets.play.dock import ShownPrompt
from sheets.screen.fighters import Fighter, Roster

MOST_TARGETS = 8
"""Each one's odds cost a form, so the others are left to the move's own dialog."""
_BEFORE_A_TARGET = {
    "Lancer": "Lancer contre",
    "Tester": "Tester contre",
    "Invoquer": "Invoquer contre",
    "Appliquer": "Appliquer à",
}
"""For the verbs whose object is not their target: « Lancer Maëlle » would throw her."""


@dataclass(frozen=True)
class Choice:
    key: str
    """Names the fighter too, so that it never picks for the next one."""
    move: Move
    url: str


@dataclass(frozen=True)
class Aim:
    """The chosen move, ready to send against one target or against nobody."""

    url: str
    ready: bool
    formula: str = ""
    """Empty if it rolls no dice."""
    chance: str = ""
    target: str = ""
    name: str = ""
    face: Face | None = None
    guard: Guard | None = None
    alike: bool = False
    """Its name must not be cut further."""


@dataclass(frozen=True)
class Acting:
    fighter: Fighter
    choices: Sequence[Choice]
    awaited: Sequence[str]
    """The headings of the open prompts about this fighter."""
    may_delay: bool
    late: bool
    """A player's « J'ai fini » has already gone past this hidden NPC."""
    note: str = ""
    other_roll: str = ""
    chosen: Choice | None = None
    has_form: bool = False
    aims: Sequence[Aim] = ()
    more_targets: bool = False

    @property
    def aimed_verb(self) -> str:
        verb = self.chosen.move.verb if self.chosen else ""
        return _BEFORE_A_TARGET.get(verb, verb)


def acting(roster: Roster, prompts: Iterable[ShownPrompt], wanted: str) -> Acting | None:
    """`wanted` is the key of the move that the GM picked, if any."""
    fighter = roster.everyone.get(roster.turn)
    if fighter is None:
        return None
    scene: Scene[Any, Any] = Scene(roster.seat.scene.draft, fighter.id)
    choices = _choices(scene, fighter)
    npc = scene.find(Npc, fighter.id)
    shown = Acting(
        fighter,
        choices,
        awaited=[one.prompt.heading for one in prompts if _awaits(one, fighter)],
        may_delay=fighter.id not in roster.fight.delayed,
        late=fighter.id in roster.fight.owed,
        note=npc.text.partition("\n")[0] if npc else "",
        other_roll=_other_roll(scene, fighter, choices),
    )
    if not fighter.npc or not choices:
        return shown
    chosen = next((one for one in choices if one.key == wanted), choices[0])
    targets = aiming.targets(scene) if chosen.move.aim else []
    likely = [roster.everyone[one.id] for one in targets if one.likely][:MOST_TARGETS]
    has_form = scene.game.all_actions[chosen.move.action].form is not None
    aims = [_aim(scene, fighter, chosen.move, one) for one in likely]
    return replace(
        shown,
        chosen=chosen,
        has_form=has_form,
        aims=aims or [_unaimed(scene, chosen)],
        more_targets=has_form and len(targets) > len(likely),
    )


def _awaits(shown: ShownPrompt, fighter: Fighter) -> bool:
    return bool(shown.offers) and shown.prompt.character == fighter.id


def _url(fighter: Fighter, move: Move, **more: str) -> str:
    query = urlencode(move.args | more, doseq=True)
    return f"{fighter.actions_url}{move.action}/" + (f"?{query}" if query else "")


def _choices(scene: Scene[Any, Any], fighter: Fighter) -> list[Choice]:
    found: dict[str, Choice] = {}
    for move in scene.game.tactics.moves(scene):
        key = f"{fighter.id}.{slug(move.label)}"
        while key in found:  # Two weapons may have one name.
            key += "_"
        found[key] = Choice(key, move, _url(fighter, move))
    return list(found.values())


def _other_roll(scene: Scene[Any, Any], fighter: Fighter, choices: list[Choice]) -> str:
    """The action for a roll that is none of its moves, if the game has one."""
    if fighter.sheet_url:
        return scene.game.usual_roll
    actions = scene.game.all_actions
    rolls = [name for name, _, asks in fighter.buttons if asks and actions[name].topic == "jet"]
    used = {choice.move.action for choice in choices}
    others = [name for name in rolls if name not in used]
    return next(iter(others or rolls), "") if choices else ""


def _odds(scene: Scene[Any, Any], move: Move, target: str = "") -> tuple[str, str]:
    throw = aiming.throw(scene, move, target)
    if throw is None:
        return "", ""
    return throw.formula, percent(float(throw.odds.success)) if throw.odds else ""


def _aim(scene: Scene[Any, Any], fighter: Fighter, move: Move, target: Fighter) -> Aim:
    url = _url(fighter, move, **{move.aim: target.id})
    formula, chance = _odds(scene, move, target.id)
    name = target.label if target.alike else target.short_name
    who = (target.id, name, target.face, target.guard, target.alike)
    return Aim(url, move.ready, formula, chance, *who)


def _unaimed(scene: Scene[Any, Any], choice: Choice) -> Aim:
    """With no likely target, a move that needs one opens its form."""
    move = choice.move
    if move.aim:
        return Aim(choice.url, ready=False)
    return Aim(choice.url, move.ready, *_odds(scene, move))
