"""States that no play leads to, which release 1's undo could leave behind."""

from rules.kane import derived
from rules.kane.entries import HELD
from rules.kane.fighter import as_sheet
from rules.kane.rulings import KaneRulings
from rules.kane.state import KaneBook, KaneSheet
from rules.modifiers import terms_for
from rules.records import Npc
from rules.text import count
from rules.values import Anomaly

_USUAL_DESTIN = KaneRulings().destin_depart
_DEAD_AND_DOWN = "La mort et l’état hors de combat sont cochés ensemble."
_MAY_HAVE_FALLEN = (
    "Si la réserve a baissé (ajustement retiré, Avantage ou réglage modifié), "
    "ce n’est pas une erreur, et rien n’oblige à corriger."
)
"""The sheet keeps no trace of these, so it cannot tell them from a fault."""


def of_sheet(sheet: KaneSheet, book: KaneBook) -> list[Anomaly]:
    found = []
    reserve = derived.destin(sheet, book)[1]
    if sheet.destin_depense > max(reserve, _widest_reserve(sheet, book)):
        spent = count(sheet.destin_depense, "point de Destin dépensé", "points de Destin dépensés")
        message = f"{spent}, pour une réserve de {reserve}. {_MAY_HAVE_FALLEN}"
        found.append(Anomaly(message, {"destin_depense": reserve}))
    if sheet.mort and sheet.hors_de_combat:
        found.append(Anomaly(_DEAD_AND_DOWN, {"hors_de_combat": False, "epargne": False}))
    if sheet.convalescence and not sheet.wounds:
        message = "Des jours de convalescence sont comptés, sans aucune blessure."
        found.append(Anomaly(message, {"convalescence": 0}))
    return found


def _widest_reserve(sheet: KaneSheet, book: KaneBook) -> int:
    """Points stay spent when a ruling, an override or an Avantage narrows the reserve."""
    bonuses = terms_for(HELD.effects(sheet, book), "destin")
    gains = [sheet.destin_accorde, *(term.amount for term in bonuses)]
    return max(book.rulings.destin_depart, _USUAL_DESTIN) + sum(max(0, gain) for gain in gains)


def of_npc(npc: Npc) -> list[Anomaly]:
    state, found = as_sheet(npc), []
    if state.mort and state.hors_de_combat:
        found.append(Anomaly(_DEAD_AND_DOWN, {"hors_de_combat": 0}))
    if state.tient_prise and state.subit_prise:
        message = "Une prise est à la fois tenue et subie."
        found.append(Anomaly(message, {"tient_prise": 0, "subit_prise": 0}))
    return found
