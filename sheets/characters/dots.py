"""Context for the templates that dot-rated games share, in `templates/dots/`."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from rules.book import Book
from rules.dots.advancement import refundable, request_obstacle
from rules.dots.base import DotGame, DotScene, dot_game
from rules.dots.entries import ATOUTS, ATTRIBUTS, COMPETENCES, GROUPS, Atout, Trait
from rules.dots.picks import pick_name
from rules.dots.state import DotSheet, Pick
from rules.memory import steady
from rules.values import Value
from sheets.characters import shop


@dataclass(frozen=True)
class Rated:
    trait: Trait
    value: int
    free: int
    specialities: list[str]
    modified: Value | None = None
    """Where a modifier aims at it. `value` stays the dots that were placed or bought."""

    @property
    def bonus(self) -> int:
        return self.modified.total - self.value if self.modified else 0


@dataclass(frozen=True)
class Offered:
    """An atout, the character's picks of it, and where its prerequisite stands."""

    atout: Atout
    picks: list[tuple[str, Pick]]
    free: int
    needs: str
    missing: str


def traits(scene: DotScene, free: tuple[str, ...] = ()) -> dict[str, Any]:
    """Attributes and skills in their three columns. `free` names the skills given a dot."""
    sheet, book = scene.sheet, scene.book
    ratings = scene.game.ratings_at_table(scene)
    columns: dict[str, Any] = {}
    for index, (kind, rating) in enumerate(
        ((ATTRIBUTS, sheet.attribut), (COMPETENCES, sheet.competence))
    ):
        rows = [
            Rated(
                trait,
                rating(trait.id),
                int(trait.id in free),
                [one.label for one in sheet.specialites if one.competence == trait.id],
                ratings.get(trait.id),
            )
            for trait in book.catalogue.all(kind, hidden=True)
            if not trait.hidden or rating(trait.id)
        ]
        order = dict.fromkeys(trait.group for trait in book.all(ATTRIBUTS))
        columns[kind.id] = [
            (GROUPS[group][index], [row for row in rows if row.trait.group == group])
            for group in order
        ]
    named = [(book.get(COMPETENCES, one.competence).name, one) for one in sheet.specialites]
    return columns | {"specialites": named}


def atouts(scene: DotScene, *, held_only: bool = False) -> list[Offered]:
    return _atouts(scene.sheet, dot_game(scene), scene.book, held_only)


@steady
def _atouts(
    sheet: DotSheet, game: DotGame[Any, Any], book: Book[Any], held_only: bool
) -> list[Offered]:
    facts, picks, free = game.facts(sheet, book), game.picks(sheet), game.free_levels(sheet)
    offered = []
    for atout in book.catalogue.all(ATOUTS, hidden=True):
        held = [(pick_name(atout, pick.label), pick) for pick in picks if pick.id == atout.id]
        if held or not (held_only or atout.hidden):
            needs = atout.requires.describe(facts) if atout.requires else ""
            missing = atout.requires.missing(facts) if atout.requires else ""
            offered.append(Offered(atout, held, free.get(atout.id, 0), needs, missing))
    return offered


def advancement(scene: DotScene) -> dict[str, Any]:
    sheet = scene.sheet
    offers = dot_game(scene).offers(sheet, scene.book)
    quotes = dot_game(scene).quotes(sheet, scene.book)
    return {
        **shop.arrange(offers, quotes, sheet),
        "market": [(group, list(found)) for group, found in groupby(quotes, lambda q: q.group)],
        "requests": [(one, request_obstacle(scene, one)) for one in sheet.demandes],
        "history": list(reversed(sheet.historique)),
        "refundable": {line.ref for line in refundable(sheet.historique)},
    }
