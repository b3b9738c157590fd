"""Ratings and atouts on a sheet: their effects, and the rules that hold at every stage."""

from collections.abc import Iterable, Mapping

from rules.bonuses import marked
from rules.book import Book
from rules.dots.entries import ATOUTS, ATTRIBUTS, COMPETENCES, Atout
from rules.dots.state import DotRulings, DotSheet, Pick
from rules.modifiers import Effect
from rules.text import fold, listing, slug
from rules.values import Facts, Problem


def with_free(sheet: DotSheet, free: Mapping[str, int]) -> list[Pick]:
    picks = [
        pick.but(niveau=free[pick.id]) if pick.niveau < free.get(pick.id, 0) else pick
        for pick in sheet.atouts
    ]
    taken = {pick.id for pick in picks}
    return picks + [Pick(id=id, niveau=level) for id, level in free.items() if id not in taken]


def pick_name(atout: Atout, label: str) -> str:
    return f"{atout.name} ({label})" if label else atout.name


def with_pick(sheet: DotSheet, atout: Atout, label: str, level: int) -> tuple[Pick, ...]:
    """The sheet's atouts with one of them at `level`; zero removes it."""
    picks = list(sheet.atouts)
    for index, pick in enumerate(picks):
        if pick.same(atout.id, label if atout.repeatable else pick.label):
            picks[index : index + 1] = (
                [pick.but(niveau=level, label=pick.label or label)] if level else []
            )
            return tuple(picks)
    return (*picks, Pick(id=atout.id, niveau=level, label=label)) if level else sheet.atouts


def label_question(atout: Atout, label: str, level: int) -> str:
    """What to ask of someone who takes or raises this atout; empty if there is nothing to ask."""
    if atout.repeatable:
        return "" if level else atout.label or "Précision"
    return "" if label else atout.label


def effects(picks: list[Pick], book: Book[DotRulings]) -> list[Effect]:
    found = []
    for pick in picks:
        atout = book.get(ATOUTS, pick.id)
        for index, modifier in enumerate(atout.modifiers):
            key, name = slug(f"{pick.id} {pick.label[:30]} {index}"), pick_name(atout, pick.label)
            found.append(Effect(key, name, modifier, pick.niveau, atout.origin))
    return found


def trait_problems(sheet: DotSheet, book: Book[DotRulings]) -> list[Problem]:
    problems, top = [], book.rulings.maximum_trait
    for kind, ratings, low in (
        (ATTRIBUTS, sheet.attributs, 1),
        (COMPETENCES, sheet.competences, 0),
    ):
        for id, level in ratings.items():
            if not low <= level <= top:
                message = f"{book.get(kind, id).name} à {level} : ce trait va de {low} à {top}."
                shown = message
                if level > top:
                    shown = marked(message, book.rulings.origin("maximum_trait"))
                code = f"range.{id}:{level}/{low}-{top}"
                problems.append(Problem(kind.id, shown, code, former=message))
    seen = set()
    for one in sheet.specialites:
        if (key := (one.competence, fold(one.label))) in seen:
            message = f"La spécialité {one.label} est prise deux fois."
            problems.append(Problem("specialites", message, f"twice.{key[0]}:{key[1]}"))
        seen.add(key)
    return problems


def shortfalls(picks: Iterable[Pick], book: Book[DotRulings], facts: Facts) -> dict[str, int]:
    """The traits that keep a prerequisite unmet, each with the highest rating asked of it."""
    found: dict[str, int] = {}
    pending = [need for pick in picks if (need := book.get(ATOUTS, pick.id).requires)]
    while pending:
        if not (need := pending.pop()).met(facts):
            pending += need.all + need.any
            if need.trait:
                found[need.trait] = max(need.min, found.get(need.trait, 0))
    return found


def pick_problems(picks: list[Pick], book: Book[DotRulings], facts: Facts) -> list[Problem]:
    problems, seen = [], set()
    for pick in picks:
        atout = book.get(ATOUTS, pick.id)
        name = pick_name(atout, pick.label)
        which = f"{pick.id}:{fold(pick.label)}"
        if pick.niveau not in atout.levels:
            levels = listing(map(str, atout.levels), "ou")
            message = f"{name} se prend à {levels}, pas à {pick.niveau}."
            code = f"level.{which}:{pick.niveau}/{','.join(map(str, atout.levels))}"
            problems.append(Problem("atouts", message, code))
        if atout.requires and (missing := atout.requires.missing(facts)):
            message = f"{name} : prérequis manquant, {missing}."
            problems.append(Problem("atouts", message, f"prerequis.{pick.id}"))
        if (key := (pick.id, fold(pick.label) if atout.repeatable else "")) in seen:
            problems.append(Problem("atouts", f"{name} est pris deux fois.", f"twice.{which}"))
        seen.add(key)
    return problems
