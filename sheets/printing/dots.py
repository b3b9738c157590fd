"""The printed data that dot-rated games share."""

from collections.abc import Callable

from rules.catalogue import Kind
from rules.dots.base import DotScene, dot_game
from rules.dots.entries import ATOUTS, ATTRIBUTS, COMPETENCES, GROUPS, Trait
from rules.state import Json
from rules.text import signed
from rules.values import Value
from sheets.printing import parts
from sheets.printing.options import Options


def attributes(scene: DotScene) -> list[Json]:
    """For `trait-groups`."""
    return _groups(scene, ATTRIBUTS, 0, scene.sheet.attribut)


def skills(scene: DotScene) -> list[Json]:
    """For `trait-groups`, with specialities as notes."""
    return _groups(scene, COMPETENCES, 1, scene.sheet.competence)


def atouts(scene: DotScene, options: Options) -> list[Json]:
    """For `rule-list`."""
    picks = [] if options.blank else dot_game(scene).picks(scene.sheet)
    held = [(scene.book.get(ATOUTS, pick.id), pick) for pick in picks]
    return [
        parts.entry(
            atout,
            value=pick.niveau,
            total=atout.levels[-1],
            note=pick.label,
            details=[parts.effect(scene, atout)],
        )
        for atout, pick in held
    ]


def _groups(
    scene: DotScene, kind: Kind[Trait], heading: int, rating: Callable[[str], int]
) -> list[Json]:
    traits = scene.book.catalogue.all(kind, hidden=True)
    ratings = scene.game.ratings_at_table(scene)
    return [
        {
            "id": group,
            "label": labels[heading],
            "traits": [
                _trait(scene, trait, rating(trait.id)) | _bonus(ratings.get(trait.id))
                for trait in traits
                if trait.group == group and (rating(trait.id) or not trait.hidden)
            ],
        }
        for group, labels in GROUPS.items()
    ]


def _trait(scene: DotScene, trait: Trait, rating: int) -> Json:
    specialities = [one.label for one in scene.sheet.specialites if one.competence == trait.id]
    return {
        "name": trait.name,
        "value": rating,
        "total": scene.rulings.maximum_trait,
        "note": ", ".join(specialities),
        "origin": trait.origin,
    }


def _bonus(rating: Value | None) -> Json:
    """What modifiers add to the dots, and where it comes from."""
    if rating is None or not rating.sources:
        return {}
    sources = " ; ".join(rating.sources)
    bonus = rating.total - rating.terms[0].amount
    if not bonus:
        return {"sources": sources}
    return {"bonus": signed(bonus), "sources": f"{rating.label} {rating.total} : {sources}"}
