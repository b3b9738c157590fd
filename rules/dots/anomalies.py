"""What no play can have left on a dot-rated sheet, each with the nearest sheet that it can."""

from typing import TYPE_CHECKING

from rules.book import Book
from rules.dots.entries import ATOUTS
from rules.dots.history import refundable
from rules.dots.picks import with_pick
from rules.dots.state import DotRulings, DotSheet, Purchase, XpLine
from rules.text import count, fold
from rules.values import Anomaly
from rules.wounds import SEVERITIES

if TYPE_CHECKING:
    from rules.dots.base import AnyDotGame

_MADE_OF = {
    "sante": {"sante", "taille", "vigueur", "endurance"},
    "volonte": {"volonte", "calme", "resolution", "determination"},
}
_MAY_HAVE_FALLEN = (
    "Si ce maximum a baissé (ajustement retiré, contenu maison modifié, création rouverte), "
    "ce n’est pas une erreur, et rien n’oblige à corriger."
)
"""The sheet keeps no trace of these, so it cannot tell them from a fault."""


def overflows(game: "AnyDotGame", sheet: DotSheet, book: Book[DotRulings]) -> list[Anomaly]:
    """Wounds and spent Volonté stay when their maximum falls, so exceeding it is not enough."""
    if not sheet.contondant + sheet.letal + sheet.aggrave + sheet.volonte_depensee:
        return []
    found, values = [], game.derived(sheet, book)
    track, niveau = sheet.track(values["sante"].total), values["volonte"].total
    if track.marked > max(0, track.boxes) and track.marked > _highest(game, sheet, book, "sante"):
        mended = track
        for severity in SEVERITIES:
            mended = mended.healed(severity, mended.marked - max(0, track.boxes))
        message = f"{count(track.marked, 'blessure')} pour {count(track.boxes, 'case')} de Santé."
        found.append(Anomaly(f"{message} {_MAY_HAVE_FALLEN}", mended.counts()))
    spent = sheet.volonte_depensee
    if spent > max(0, niveau) and spent > _highest(game, sheet, book, "volonte"):
        points = count(spent, "point de Volonté dépensé", "points de Volonté dépensés")
        message = f"{points}, pour un niveau de {niveau}. {_MAY_HAVE_FALLEN}"
        found.append(Anomaly(message, {"volonte_depensee": max(0, niveau)}))
    return found


def _highest(game: "AnyDotGame", sheet: DotSheet, book: Book[DotRulings], id: str) -> int:
    """The most that a derived value can have been, as far as the sheet remembers."""
    bare = sheet.but(overrides={})
    richest = bare
    for line in sheet.historique:
        if line.achat:
            richest = _with_step(richest, book, line.achat)
    highest = max(game.derived(one, book)[id].total for one in (bare, richest))
    # A penalty may have come after the wounds: a crisis, an armour, an atout that shrinks.
    for effect in game.effects(richest, book):
        if effect.modifier.target in _MADE_OF[id] and not effect.modifier.when:
            highest = (highest + 1) * effect.modifier.divisor - 1 - min(0, effect.amount)
    return highest


def _with_step(sheet: DotSheet, book: Book[DotRulings], step: Purchase) -> DotSheet:
    field, _, id = step.cle.partition(".")
    level = min(step.a, 20)
    if field == "attributs" and sheet.attribut(id) < level:
        return sheet.but(attributs=sheet.attributs | {id: level})
    atout = book.catalogue.find(ATOUTS, id) if field == "atouts" else None
    if atout and atout.modifiers and not _has(sheet, step):
        return sheet.but(atouts=with_pick(sheet, atout, step.label, level))
    return sheet


def unbacked(sheet: DotSheet) -> list[XpLine]:
    """The purchases that are still paid for, though the sheet no longer has what they bought."""
    found, seen = [], set()
    for line in reversed(refundable(sheet.historique)):
        assert line.achat is not None
        held = _has(sheet, line.achat)
        key = (line.achat.cle, fold(line.achat.label), line.achat.a)
        if held is False or (held and key in seen):
            found.append(line)
        seen.add(key)
    return found[::-1]


def _has(sheet: DotSheet, step: Purchase) -> bool | None:
    """None for what play itself may take away, such as Moralité."""
    field, _, id = step.cle.partition(".")
    if field == "attributs":
        return sheet.attribut(id) >= step.a
    if field == "competences":
        return sheet.competence(id) >= step.a
    if field == "specialites":
        label = fold(step.label)
        return any(one.competence == id and fold(one.label) == label for one in sheet.specialites)
    if field == "atouts":
        picks = [one for one in sheet.atouts if not step.label or one.same(id, step.label)]
        return any(one.id == id and one.niveau >= step.a for one in picks)
    held = getattr(sheet, field, None)
    if id and isinstance(held, tuple):  # A game's own list of ids.
        return id in held
    return None


def false_history(sheet: DotSheet) -> list[Anomaly]:
    """XP from nothing, or paid for nothing. One anomaly, since each mends the same field."""
    # While creation is open again, traits come and go freely.
    lost = [] if sheet.stage == "creation" else unbacked(sheet)
    unfounded = _unfounded_refunds(sheet)
    if not lost and not unfounded:
        return []
    faults = [f"« {one.motif} » rend {one.xp} XP qui n’ont pas été payés." for one in unfounded]
    faults += [
        f"« {one.motif} » a coûté {-one.xp} XP sans rien laisser sur la fiche." for one in lost
    ]
    wrong = [*unfounded, *lost]
    kept = [line for line in sheet.historique if all(line is not one for one in wrong)]
    balance = sum(line.xp for line in kept)
    if balance < 0:
        # A balance is never negative, and which purchase to give up is the table's choice.
        reason = "XP déjà dépensés, laissés au personnage"
        kept.append(XpLine(ref=wrong[0].ref, motif=reason, xp=min(-balance, 99_999)))
    return [Anomaly(" ".join(faults[:5]), {"historique": [line.dump() for line in kept]})]


def _unfounded_refunds(sheet: DotSheet) -> list[XpLine]:
    found, paid = [], {line.ref for line in sheet.historique}
    for line in sheet.historique:
        if line.rembourse and line.rembourse not in paid:
            found.append(line)
        paid.discard(line.rembourse)
    return found
