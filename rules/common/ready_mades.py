"""Drawing finished characters that differ from each other, and from those of a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.book import Book
from rules.dice import Dice
from rules.draft import Actor, Draft, new_id
from rules.engine.world import MemoryWorld
from rules.errors import Refusal
from rules.records import Sheet
from rules.scene import Scene
from rules.text import fold
from rules.troupe import Troupe, least_used

AnyScene = Scene[Any, Any]
_TRIES = 14
"""For one character. The last two leave every choice to `Game.complete`."""
_PASSES = 3
"""A large definition does not complete a sheet in one go."""
_PATIENCE = 250
"""Random picks spent on one character, after which a sheet that is nobody's twin will do."""
_MOST_PICKS = 1500
"""The same, after which any legal sheet will do, or none."""
_TWISTS = (
    "Fonce d’abord, et s’excuse ensuite.",
    "N’a jamais abandonné personne, et le paie encore.",
    "Ment très bien, sauf à ses amis.",
    "A un plan. A toujours un plan.",
    "Rit quand la peur vient, et rit souvent.",
    "Parle peu, mais n’oublie rien.",
    "Ne résiste à aucune porte fermée.",
    "Jure que cette fois est la dernière.",
    "Cherche quelqu’un, et ne dit pas qui.",
    "Tient ses promesses, même les plus sottes.",
    "Compte les sorties avant de s’asseoir.",
    "Porte une lettre qui n’a jamais été ouverte.",
    "Prend toujours le parti du plus faible.",
    "A fui une fois, et ne fuira plus.",
    "Fait confiance trop vite, et pardonne trop tard.",
    "Doit la vie à quelqu’un de détestable.",
    "Voyage sous un nom qui n’est pas le sien.",
    "Pose la question que tout le monde évitait.",
    "Veut qu’on se souvienne de son nom.",
    "Ne dort bien que lorsque les autres sont à l’abri.",
    "Parie sur tout, et surtout sur le pire.",
    "Négocierait avec un incendie.",
    "Obéit volontiers, jusqu’au premier ordre injuste.",
    "Voit des signes partout, et a parfois raison.",
)


@dataclass(frozen=True)
class Drawn:
    sheet: Sheet
    pitch: str


class _Alone(MemoryWorld):
    """A table's rules with nobody at it, so that a draw leans on no character that may leave."""

    def __init__(self, table: AnyScene) -> None:
        super().__init__(table.draft.world.table, [(table.draft.world.table, table.table)])
        self._book = table.draft.book()

    def book(self, game: Any) -> Book[Any]:
        return self._book


def draw(table: AnyScene, number: int, dice: Dice, pitches: Sequence[str] = ()) -> list[Drawn]:
    """`number` legal sheets in play. `pitches` are those that the table already offers."""
    others = [one for one in table.everyone() if not one.sheet.npc]
    names = [one.name for one in table.everyone()]
    troupe: Troupe = table.game.troupe
    pitches, drawn = list(pitches), []
    for _ in range(number):
        scene = _most_different(table, dice, _name(troupe, dice, names), others)
        pitch = _pitch(scene, pitches)
        drawn.append(Drawn(scene.sheet, pitch))
        others.append(scene)
        names.append(scene.name)
        pitches.append(pitch)
    return drawn


def _name(troupe: Troupe, dice: Dice, taken: Sequence[str]) -> str:
    """With an initial of its own while there is one, since a face shows nothing else."""
    firsts = least_used(troupe.first_names, (name.partition(" ")[0] for name in taken))
    initials = {fold(name)[:1] for name in taken}
    first = dice.pick([name for name in firsts if fold(name)[:1] not in initials] or firsts)
    lasts = [last for last in troupe.last_names if f"{first} {last}" not in taken]
    lasts = least_used(lasts or troupe.last_names, (name.partition(" ")[2] for name in taken))
    return f"{first} {dice.pick(lasts)}"


def _pitch(scene: AnyScene, pitches: Sequence[str]) -> str:
    troupe: Troupe = scene.game.troupe
    opening = troupe.background(scene)
    if not opening or any(opening in pitch for pitch in pitches):
        opening = _twist(troupe, scene.dice, pitches)
    return f"{opening} {_twist(troupe, scene.dice, [*pitches, opening])}"


def _twist(troupe: Troupe, dice: Dice, pitches: Sequence[str]) -> str:
    told = " ".join(pitches)
    for twists in (troupe.twists, _TWISTS):
        fresh = [twist for twist in twists if twist not in told]
        if fresh:
            return dice.pick(fresh)
    return dice.pick([twist for twist in _TWISTS if twist != pitches[-1]])


def _most_different(table: AnyScene, dice: Dice, name: str, others: list[AnyScene]) -> AnyScene:
    troupe: Troupe = table.game.troupe
    theirs = [_strong_points(other) for other in others]
    cards = [set(troupe.strengths(other)) for other in others]
    figures = [other.game.facts(other.sheet, other.book) for other in others]
    candidates: list[tuple[tuple[int, ...], AnyScene]] = []
    obstacle, start = "", len(dice.picked)
    for attempt in range(_TRIES):
        sketched = attempt < _TRIES - 2
        if (candidates and not sketched) or len(dice.picked) - start > _MOST_PICKS:
            break
        scene = _blank(table, dice, name)
        try:
            if sketched:
                troupe.sketch(scene, others)
            _finish(scene)
        except Refusal as refusal:
            obstacle = str(refusal)
            continue
        own = _strong_points(scene)
        shared = [len(own & other) for other in theirs]
        twins = theirs.count(own) if own else 0
        clones = figures.count(scene.game.facts(scene.sheet, scene.book))
        # With few traits, the same two are bound to come again: their figures can still differ.
        same_card = cards.count(set(troupe.strengths(scene)))
        overlap = sum(number**2 for number in shared)
        candidates.append(((clones, same_card, twins, overlap), scene))
        if not any(shared) or (not twins and len(dice.picked) - start > _PATIENCE):
            break
    if not candidates:
        raise Refusal(f"Le hasard ne trouve pas de fiche en règle à cette table. {obstacle}")
    return min(candidates, key=lambda candidate: candidate[0])[1]


def _strong_points(scene: AnyScene) -> set[str]:
    return {strength.label for strength in scene.game.troupe.strengths(scene)}


def _blank(table: AnyScene, dice: Dice, name: str) -> AnyScene:
    world, id = _Alone(table), new_id()
    world.records[Sheet.record_kind, id] = table.game.new_sheet(world.book(table.game), name=name)
    return Scene(Draft(table.game, world, Actor(is_gm=True, plays_subject=True), dice), id)


def _finish(scene: AnyScene) -> None:
    game = scene.game
    for _ in range(_PASSES):
        before = scene.sheet
        game.complete(scene)
        if game.definition:
            # Imported here, since a server that has only built-in games need not load blocks.
            from rules.blocks import ready_mades

            ready_mades.complete(scene)
        problems = game.open_problems(scene.sheet, scene.book)
        if not problems:
            scene.update(stage="play")
            game.start_play(scene)
            return
        if scene.sheet == before:
            break
    raise Refusal(problems[0].message)
