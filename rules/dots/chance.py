"""Spending what is left of a draft at random, as its concept and its choices lean."""

from collections import Counter
from collections.abc import Callable, Sequence

from rules.concepts import Leaning
from rules.dots.base import DotScene, dot_game
from rules.dots.entries import ATOUTS, COMPETENCES
from rules.dots.picks import pick_problems, with_pick
from rules.dots.state import DotSheet, Speciality

GOOD = {"attributs": 3, "competences": 2}
"""What a character has at least in the traits of their trade, if the points allow."""
MODEST_ATOUT = 3


def spent(sheet: DotSheet) -> Counter[str]:
    """The dots that the player has placed, by catalogue id."""
    dots = Counter(sheet.competences)
    dots.update({id: level - 1 for id, level in sheet.attributs.items()})
    dots.update(one.competence for one in sheet.specialites)
    dots.update({pick.id: pick.niveau for pick in sheet.atouts})
    return dots


def raise_ratings(
    scene: DotScene,
    field: str,
    ids: Sequence[str],
    points: int,
    cap: Callable[[str], int],
    leaning: Leaning | None = None,
) -> None:
    """Add `points` dots to some attributes or skills, none above its `cap`."""
    leaning = leaning or Leaning(scene.dice)
    start = 1 if field == "attributs" else 0

    def levels() -> dict[str, int]:
        return {id: getattr(scene.sheet, field).get(id, start) for id in ids}

    def store(new: dict[str, int]) -> None:
        raised = {id: level for id, level in new.items() if level > start}
        scene.update(**{field: getattr(scene.sheet, field) | raised})

    while points > 0:
        due, now = owed(scene), levels()
        short = [id for id in ids if now[id] < due.get(id, 0) <= cap(id)]
        if not short:
            break
        # Of « Astuce 3 ou Calme 3 », only the nearer is raised.
        nearest = min(short, key=lambda id: (due[id] - now[id], -leaning.weight(id)))
        store({nearest: now[nearest] + 1})
        points -= 1
    store(leaning.spread(levels(), points, cap, GOOD[field]))


def owed(scene: DotScene) -> dict[str, int]:
    """The ratings that the specialities and atouts already chosen call for."""
    trained = {one.competence: 1 for one in scene.sheet.specialites}
    return trained | dot_game(scene).shortfalls(scene.sheet, scene.book)


def add_specialities(scene: DotScene, total: int, leaning: Leaning | None = None) -> None:
    """One for each of the character's best skills, those of their trade first."""
    leaning = leaning or Leaning(scene.dice)
    while len(scene.sheet.specialites) < total:
        sheet = scene.sheet
        labels, ranks = {}, {}
        for skill in scene.book.all(COMPETENCES):
            taken = [one.label for one in sheet.specialites if one.competence == skill.id]
            if any(label not in taken for label in (*leaning.ideas(skill.id), *skill.suggestions)):
                level = sheet.competence(skill.id)
                labels[skill.id] = (skill.suggestions, taken)
                ranks[skill.id] = (level > 0, -len(taken), skill.id in leaning.core, level)
        if not ranks:
            return
        id = leaning.pick(id for id, rank in ranks.items() if rank == max(ranks.values()))
        added = Speciality(competence=id, label=leaning.idea(id, *labels[id]))
        scene.update(specialites=(*sheet.specialites, added))


def add_atouts(scene: DotScene, left: Callable[[], int], leaning: Leaning | None = None) -> None:
    """Take legal steps in atouts while `left()` says that points remain."""
    leaning = leaning or Leaning(scene.dice)
    # One that can be taken several times needs a label, which only a concept can give.
    ids = [one.id for one in scene.book.all(ATOUTS) if not one.repeatable or leaning.ideas(one.id)]
    _take_atouts(scene, left, leaning, leaning.favoured(ids), MODEST_ATOUT)
    _take_atouts(scene, left, leaning, ids, scene.rulings.maximum_trait)


def _take_atouts(
    scene: DotScene, left: Callable[[], int], leaning: Leaning, ids: Sequence[str], top: int
) -> None:
    game, book, candidates = dot_game(scene), scene.book, list(ids)

    def faults() -> int:
        return len(pick_problems(game.picks(scene.sheet), book, game.facts(scene.sheet, book)))

    allowed = faults()
    while left() > 0 and candidates:
        atout, before = book.get(ATOUTS, leaning.pick(candidates)), scene.sheet
        held = next((pick for pick in game.picks(before) if pick.id == atout.id), None)
        level = next((n for n in atout.levels if (held.niveau if held else 0) < n <= top), 0)
        if level:
            label = held.label if held else leaning.idea(atout.id)
            scene.update(atouts=with_pick(before, atout, label, level))
        if not level or left() < 0 or faults() > allowed:
            scene.put(scene.id, before)
            candidates.remove(atout.id)
