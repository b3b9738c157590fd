"""What no play can have left on a sheet, and the nearest sheet that it can.

Wounds and spent Volonté stay when their maximum falls, so exceeding it is not enough to tell. Such
a fall is recorded on the sheet. An older sheet has no such record, and is given the benefit of all
that its Souillures, weapons and refunded purchases could have added.
"""

from rules.orpheus import derived
from rules.orpheus.entries import ARMES, SOUILLURES
from rules.orpheus.play.gear import item_name
from rules.orpheus.state import (
    LOST_RANCOEUR,
    POINTS_PER_NIVEAU,
    OrpheusBook,
    OrpheusScene,
    OrpheusSheet,
    set_clocks,
)
from rules.values import Anomaly

_SOURCES = {
    "sante": {"sante", "endurance", "taille"},
    "volonte": {"volonte", "determination", "calme"},
}
_FIELDS = {"sante": ("contondant", "letal", "aggrave"), "volonte": ("volonte_depensee",)}


def _used(sheet: OrpheusSheet) -> dict[str, int]:
    return {"sante": sheet.track(0).marked, "volonte": sheet.volonte_depensee}


def _excused(sheet: OrpheusSheet) -> dict[str, int]:
    return {"sante": sheet.horloges.surplus_blessures, "volonte": sheet.horloges.surplus_volonte}


def record_surplus(scene: OrpheusScene, before: OrpheusSheet) -> None:
    """Remember what the action has left above a maximum, for as long as it stays there."""
    sheet, book = scene.sheet, scene.book
    values, excused = derived.derived(sheet, book), {}
    for id, used in _used(sheet).items():
        excused[id] = 0
        if used > values[id].total:
            allowed = max(_excused(sheet)[id], derived.derived(before, book)[id].total)
            if allowed > values[id].total:
                excused[id] = min(used, allowed)
    if excused != _excused(sheet):
        set_clocks(scene, surplus_blessures=excused["sante"], surplus_volonte=excused["volonte"])


def without_excused(sheet: OrpheusSheet, book: OrpheusBook) -> OrpheusSheet:
    """The sheet less any excess that Orpheus's own rules explain, for the shared check."""
    values = derived.derived(sheet, book)
    cleared: dict[str, int] = {}
    for id, used in _used(sheet).items():
        if used > values[id].total and used <= _ceiling(sheet, book, id):
            cleared |= dict.fromkeys(_FIELDS[id], 0)
    return sheet.but(**cleared) if cleared else sheet


def anomalies(sheet: OrpheusSheet, book: OrpheusBook) -> list[Anomaly]:
    found = []
    if sheet.absorbe > sheet.contondant:
        message = "Le corps porte plus de Rancœur absorbée que de contondants."
        found.append(Anomaly(message, {"absorbe": sheet.contondant}))
    top = LOST_RANCOEUR * POINTS_PER_NIVEAU
    if sheet.rancoeur_total > top:
        found.append(Anomaly("La Rancœur dépasse le niveau 10.", {"rancoeur_total": top}))
    return found + _supplies(sheet, book)


def _supplies(sheet: OrpheusSheet, book: OrpheusBook) -> list[Anomaly]:
    found = []
    for id, spent in sheet.doses.items():
        entry = book.catalogue.find(SOUILLURES, id)
        if entry and spent > entry.doses:
            message = f"{entry.name} : {spent} doses employées sur {entry.doses}."
            found.append(Anomaly(message, {"doses": sheet.doses | {id: entry.doses}}))
    for item in sheet.equipement:
        weapon = book.catalogue.find(ARMES, item.arme)
        if weapon and item.tirees > weapon.magazine:
            name = item_name(item, book)
            message = f"{name} : {item.tirees} munitions tirées sur {weapon.magazine}."
            emptied = item.but(tirees=weapon.magazine)
            gear = [(emptied if one == item else one).dump() for one in sheet.equipement]
            found.append(Anomaly(message, {"equipement": gear}))
    return found


def _ceiling(sheet: OrpheusSheet, book: OrpheusBook, id: str) -> int:
    """The most that this value can have been."""
    bare = sheet.but(manifestees=(), scene={})
    top = max(derived.derived(one, book)[id].total for one in (sheet, bare))
    souillures = [book.get(SOUILLURES, one) for one in sheet.souillures]
    weapons = [book.get(ARMES, item.arme) for item in sheet.equipement if item.arme]
    modifiers = [one for entry in souillures for one in entry.modifiers]
    modifiers += [one for entry in weapons for one in entry.modifiers]
    top += sum(max(0, one.amount) for one in modifiers if one.target in _SOURCES[id])
    if id == "sante":
        top += sum(entry.swap for entry in souillures)
    refunded = {line.rembourse for line in sheet.historique}
    for line in sheet.historique:
        if line.achat and line.ref in refunded:
            top += line.achat.cle.partition(".")[2] in _SOURCES[id]
    return max(top, _excused(sheet)[id])
