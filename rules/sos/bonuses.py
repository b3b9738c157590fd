"""Lasting bonuses to a stat, each for one move, and the cap on them."""

from collections import defaultdict

from rules.bonuses import marked
from rules.memory import remembered
from rules.modifiers import Effect, Modifier, aimed_at, with_ticked
from rules.sos.booklets import all_moves
from rules.sos.entries import STAT_NAMES, Move
from rules.sos.state import SosBook, SosSheet
from rules.text import signed, slug
from rules.values import Problem, Term, Value


@remembered
def all_effects(sheet: SosSheet, book: SosBook) -> list[Effect]:
    effects = [
        Effect(f"{own.id}_{index}", own.name, modifier, origin=own.origin)
        for own in all_moves(sheet, book).values()
        for index, modifier in enumerate(own.modifiers)
    ]
    effects += [
        Effect(one.ref, "Augmentation", Modifier(target=one.action, amount=1, when=one.condition))
        for one in sheet.augmentations
    ]
    return [effect for effect in effects if effect.figure]


def lasting(sheet: SosSheet, book: SosBook, move: Move) -> list[Effect]:
    return aimed_at(all_effects(sheet, book), {move.id})


def sources(sheet: SosSheet, book: SosBook, move: Move) -> list[str]:
    """Each lasting bonus to a move, with where it comes from and its condition, if any."""
    found = []
    for effect in lasting(sheet, book, move):
        line = f"{marked(effect.source, effect.origin)} {effect.figure}"
        found.append(f"{line} {effect.modifier.when}".strip())
    return found


def capped(value: Value, book: SosBook) -> Value:
    cap = book.rulings.plafond
    reason = f"Plafond de {signed(cap)}"
    return value.forced(min(value.total, cap), reason, book.rulings.origin("plafond"))


def rating(sheet: SosSheet, book: SosBook, move: Move, ticked: tuple[str, ...] = ()) -> Value:
    """The move's stat with the lasting bonuses that always apply, or that are `ticked`."""
    stat = move.caracteristique
    terms = [Term(STAT_NAMES[stat], sheet.caracteristiques.of(stat))] if stat else []
    active = [
        effect
        for effect in lasting(sheet, book, move)
        if not effect.modifier.when or effect.key in ticked
    ]
    return capped(with_ticked(Value.of(move.name, terms), active), book)


def over_cap(sheet: SosSheet, book: SosBook) -> list[Problem]:
    """Each move and condition for which bonuses take the stat past the cap."""
    found, cap = [], book.rulings.plafond
    for move in all_moves(sheet, book).values():
        amounts: dict[str, int] = defaultdict(int)
        worded = {}
        for effect in lasting(sheet, book, move):
            amounts[key := slug(effect.modifier.when)] += effect.amount
            worded[key] = f" ({effect.modifier.when})" if key else ""
        stat = sheet.caracteristiques.of(move.caracteristique) if move.caracteristique else 0
        for key, amount in amounts.items():
            total = stat + amount + (amounts.get("", 0) if key else 0)
            if total > cap:
                message = (
                    f"{move.name}{worded[key]} monte à {signed(total)} : "
                    f"le plafond est de {signed(cap)} par action et par condition."
                )
                found.append(Problem("actions", message, f"plafond:{move.id}:{key}"))
    return found
