"""States that no play leads to, which release 1's undo could leave behind."""

from rules.records import Npc
from rules.tenebres import derived, figurants
from rules.tenebres.entries import ATOUTS
from rules.tenebres.state import TenebresBook, TenebresSheet
from rules.text import count
from rules.values import Anomaly
from rules.wounds import Track


def of_sheet(sheet: TenebresSheet, book: TenebresBook) -> list[Anomaly]:
    found, track = [], derived.track(sheet, book)
    if track.marked > track.boxes and track.marked > _highest(sheet, book, "sante"):
        found.append(_overflowing(track))
    niveau, spent = derived.volonte(sheet, book)[1], sheet.volonte_depensee
    if spent > niveau and spent > _highest(sheet, book, "volonte"):
        points = count(spent, "point de Volonté dépensé", "points de Volonté dépensés")
        found.append(
            Anomaly(f"{points}, pour un niveau de {niveau}.", {"volonte_depensee": niveau})
        )
    return found


def _highest(sheet: TenebresSheet, book: TenebresBook, value: str) -> int:
    """The most that Santé or Volonté may have been, as far as the sheet remembers.

    Wounds and spent points stay when a refund, a crise or an override lowers the value.
    """
    traits, base = ("resolution", "calme"), 0
    if value == "sante":
        traits, base = ("vigueur", "taille"), derived.HUMAN_SIZE
    highest = base + sum(sheet.attribut(id) for id in traits if id != "taille")
    for effect in derived.effects(sheet, book):
        if effect.modifier.target in (value, *traits):
            highest += max(0, effect.amount)
    refunded = {line.rembourse for line in sheet.historique}
    for line in sheet.historique:
        if line.achat and line.ref in refunded:
            highest += _gain(book, line.achat.cle, (value, *traits))
    return highest


def _gain(book: TenebresBook, key: str, targets: tuple[str, ...]) -> int:
    """What a purchase added to those targets while it stood."""
    kind, _, id = key.partition(".")
    if kind == "attributs":
        return int(id in targets)
    atout = book.catalogue.find(ATOUTS, id) if kind == "atouts" else None
    modifiers = atout.modifiers if atout else ()
    return sum(max(0, one.amount) for one in modifiers if one.target in targets)


def _overflowing(track: Track) -> Anomaly:
    """The nearest track drops what sticks out on the right, which is the lightest."""
    mended = track
    while mended.marked > mended.boxes and mended.lightest:
        mended = mended.healed(mended.lightest, mended.marked - mended.boxes)
    message = f"{count(track.marked, 'blessure')} pour {count(track.boxes, 'case')} de Santé."
    return Anomaly(message, mended.counts())


def of_npc(npc: Npc) -> list[Anomaly]:
    track = figurants.track(npc)
    return [_overflowing(track)] if track.marked > track.boxes else []
