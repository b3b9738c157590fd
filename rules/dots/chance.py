"""Spending what is left of a draft at random."""

from collections.abc import Callable, Sequence

from rules.dots.base import DotScene, dot_game
from rules.dots.entries import ATOUTS, COMPETENCES
from rules.dots.picks import pick_problems, with_pick
from rules.dots.state import Speciality


def raise_ratings(
    scene: DotScene, field: str, ids: Sequence[str], points: int, cap: Callable[[str], int]
) -> None:
    """Add `points` dots to some attributes or skills, none above its `cap`."""
    ratings = dict(getattr(scene.sheet, field))
    start = 1 if field == "attributs" else 0
    for _ in range(points):
        free = [id for id in ids if ratings.get(id, start) < cap(id)]
        if not free:
            break
        # Favouring what is already known gives a character strengths, not one dot everywhere.
        id = scene.dice.pick(free + [id for id in free if ratings.get(id, 0)] * 2)
        ratings[id] = ratings.get(id, start) + 1
    scene.update(**{field: ratings})


def add_specialities(scene: DotScene, total: int) -> None:
    while len(scene.sheet.specialites) < total:
        ideas = [
            Speciality(competence=skill.id, label=label)
            for skill in scene.book.all(COMPETENCES)
            for label in skill.suggestions
        ]
        free = [idea for idea in ideas if idea not in scene.sheet.specialites]
        known = [idea for idea in free if scene.sheet.competence(idea.competence)]
        if not free:
            return
        scene.update(specialites=(*scene.sheet.specialites, scene.dice.pick(known or free)))


def add_atouts(scene: DotScene, left: Callable[[], int]) -> None:
    """Take legal steps in unlabelled atouts while `left()` says that points remain."""
    game, book = dot_game(scene), scene.book
    candidates = [atout for atout in book.all(ATOUTS) if not atout.repeatable]

    def faults() -> int:
        return len(pick_problems(game.picks(scene.sheet), book, game.facts(scene.sheet, book)))

    allowed = faults()
    while left() > 0 and candidates:
        atout, before = scene.dice.pick(candidates), scene.sheet
        level = next((n for n in atout.levels if n > game.level(before, atout.id)), 0)
        scene.update(atouts=with_pick(before, atout, "", level))
        if not level or left() < 0 or faults() > allowed:
            scene.put(scene.id, before)
            candidates.remove(atout)
