"""A sheet in words: its gauges, its alerts, and what the journal says of a change."""

from collections.abc import Callable, Iterator

from rules.sos import bonuses, booklets
from rules.sos.entries import (
    PENCHANTS,
    SPECIALISTS,
    STAT_NAMES,
)
from rules.sos.harm import threshold
from rules.sos.items import T
from rules.sos.state import XP_PER_ADVANCE, Bonus, SosBook, SosSheet
from rules.text import count, listing, signed
from rules.values import Alert, Fact, Facts, Gauge

_SUPPLIES = {
    "rations": "Rations",
    "munitions": "Munitions",
    "stock": "Stock",
    "sac": "Sac de voyage",
}


def gauges(sheet: SosSheet, book: SosBook) -> list[Gauge]:
    armour = sum(max(one.maximum, one.usages) for one in sheet.equipement if one.nature == "armure")
    limit = threshold(sheet, book).total
    return [
        Gauge("afflictions", "Afflictions", len(sheet.afflictions), limit),
        Gauge("richesse", "Richesse", sheet.richesse),
        Gauge("maitrise", "Maîtrise", sheet.maitrise),
        Gauge("xp", "XP", sheet.xp_track, XP_PER_ADVANCE, "square"),
        Gauge("armure", "Armure", sheet.uses("armure"), armour, "shield"),
    ]


def facts(sheet: SosSheet, book: SosBook | None = None) -> Facts:
    stats = sheet.caracteristiques
    found = {id: Fact(name, stats.of(id), "Caractéristiques") for id, name in STAT_NAMES.items()}
    found["richesse"] = Fact("Richesse", sheet.richesse, "Ressources")
    found["maitrise"] = Fact("Maîtrise", sheet.maitrise, "Ressources")
    found |= {id: Fact(name, sheet.uses(id), "Ressources") for id, name in _SUPPLIES.items()}
    if book is None:
        return found
    for move in booklets.basic_moves(book):
        if move.rolled:
            rating = bonuses.rating(sheet, book, move).total
            found.setdefault(move.id, Fact(move.name, rating, "Actions de base"))
    return found


def bonus_title(bonus: Bonus) -> str:
    return (
        f"{signed(bonus.valeur)} {'au prochain jet' if bonus.duree == 'jet' else 'pour la scène'}"
    )


def alerts(sheet: SosSheet, book: SosBook) -> list[Alert]:
    found = []
    if sheet.afflictions and len(sheet.afflictions) >= threshold(sheet, book).total:
        found.append(Alert("bad", "Hors combat", f"{listing(a.nom for a in sheet.afflictions)}."))
    ranged = any(one.portee == "distance" for one in sheet.equipement)
    if ranged and not sheet.uses("munitions"):
        found.append(Alert("warn", "Plus de munitions", "Le marché en vend."))
    if sheet.advances > 0:
        title = count(sheet.advances, "progression à prendre", "progressions à prendre")
        found.append(
            Alert("good", title, f"{XP_PER_ADVANCE} XP donnent une progression.", "stairs")
        )
    return found


def milestones(sheet: SosSheet, book: SosBook) -> dict[str, str]:
    told = {f"action {one.id}": f"apprend {one.name}" for one in booklets.own_moves(sheet, book)}
    for raised in sheet.augmentations:
        told[f"augmentation {raised.ref}"] = f"progresse : +1 {raised.condition}"
    for affliction in sheet.afflictions:
        told[f"affliction {affliction.ref}"] = f"garde une affliction : {affliction.nom}"
    for gear in sheet.equipement:
        if gear.nature not in _SUPPLIES:
            told[f"bien {gear.ref}"] = f"se procure : {gear.nom}"
    for hired in sheet.specialistes:
        name = hired.nom or book.get(SPECIALISTS, hired.metier).name
        told[f"specialiste {hired.ref}"] = f"engage {name}"
    return {key: f"{sheet.name} {words}" for key, words in told.items()}


def _listed(
    before: tuple[T, ...], after: tuple[T, ...], word: Callable[[T], str], gone: str
) -> Iterator[str]:
    old, new = ({one.ref: word(one) for one in side} for side in (before, after))
    yield from (text for ref, text in new.items() if old.get(ref) != text)
    yield from (f"{text} : {gone}" for ref, text in old.items() if ref not in new)


def changes(before: SosSheet, after: SosSheet, book: SosBook) -> Iterator[str]:
    """All but the gauges."""
    if before.advances != after.advances:
        yield f"Progressions à prendre de {before.advances} à {after.advances}"
    for id, name in STAT_NAMES.items():
        if (old := before.caracteristiques.of(id)) != (new := after.caracteristiques.of(id)):
            yield f"{name} de {signed(old)} à {signed(new)}"
    if after.penchant and after.penchant != before.penchant:
        yield book.get(PENCHANTS, after.penchant).name
    known, learnt = ([m.name for m in booklets.own_moves(one, book)] for one in (before, after))
    yield from (name for name in learnt if name not in known)
    yield from (f"{name} : en moins" for name in known if name not in learnt)
    yield from _listed(
        before.augmentations, after.augmentations, lambda one: f"+1 {one.condition}", "en moins"
    )
    yield from _listed(before.afflictions, after.afflictions, lambda one: one.nom, "en moins")
    yield from _listed(before.bonus, after.bonus, bonus_title, "terminé")
    yield from _listed(
        before.specialistes,
        after.specialistes,
        lambda one: one.nom or book.get(SPECIALISTS, one.metier).name,
        "s’en va",
    )
    goods = [
        tuple(g for g in one.equipement if g.nature not in _SUPPLIES) for one in (before, after)
    ]
    yield from _listed(goods[0], goods[1], lambda one: one.nom, "en moins")
    uses = {one.ref: one.usages for one in goods[0]}
    for one in goods[1]:
        if one.nature != "armure" and uses.get(one.ref, one.usages) != one.usages:
            yield f"{one.nom} de {uses[one.ref]} à {one.usages}"
    for id, name in _SUPPLIES.items():
        if before.uses(id) != after.uses(id):
            yield f"{name} de {before.uses(id)} à {after.uses(id)}"
    yield from _dettes(before, after)


def _dettes(before: SosSheet, after: SosSheet) -> Iterator[str]:
    old, new = ({one.ref: one.score for one in side.dettes} for side in (before, after))
    for ref, dette in {one.ref: one for one in (*before.dettes, *after.dettes)}.items():
        if (was := old.get(ref, 0)) != (now := new.get(ref, 0)):
            yield f"Dette envers {dette.envers} de {signed(was)} à {signed(now)}"
