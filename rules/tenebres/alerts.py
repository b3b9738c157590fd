"""What the trackers mean right now."""

from rules.bonuses import marked
from rules.records import Npc
from rules.tenebres import derived, figurants, health
from rules.tenebres.entries import DERANGEMENTS
from rules.tenebres.morality import trouble_name
from rules.tenebres.state import TenebresBook, TenebresSheet
from rules.text import figure
from rules.values import Alert
from rules.wounds import Track


def _wounds(track: Track, penalty: int, stable: bool = False) -> list[Alert]:
    if health.dead(track):
        return [Alert("bad", "Mort", "Toutes les cases sont aggravées.")]
    if health.dying(track):
        if stable:
            return [Alert("bad", "Coma", "L’hémorragie est arrêtée ; il faut des soins.")]
        return [Alert("bad", "Hémorragie", "Sans secours, un létal de plus par minute (supposé).")]
    found = []
    if track.full:
        found.append(
            Alert("bad", "Au bord de l’évanouissement", "Un jet de Vigueur par tour (supposé).")
        )
    if penalty:
        title = f"Blessures : {figure(penalty)} aux jets"
        text = "Et en Vitesse."
        if penalty != track.penalty:
            text += f" Un effet de sa fiche corrige le {figure(track.penalty)} des cases."
        found.append(Alert("warn", title, text))
    return found


def alerts(sheet: TenebresSheet, book: TenebresBook, *, brief: bool = False) -> list[Alert]:
    """`brief` leaves out the wound penalty when the Santé track already shows it."""
    figures = derived.Figures(sheet, book)
    track, penalty = figures.track(), figures.wound_penalty()
    found = _wounds(track, 0 if brief and penalty == track.penalty else penalty, sheet.stabilise)
    if not sheet.moralite:
        found.append(Alert("bad", "Plus aucune Moralité", "Le personnage revient au MJ (supposé)."))
    for one in sheet.derangements:
        if one.crise:
            entry = book.get(DERANGEMENTS, one.id)
            text = marked(entry.text, entry.origin)
            found.append(Alert("warn", f"Crise : {trouble_name(one, book)}", text))
    if sheet.volonte_depensee >= figures.volonte().total:
        found.append(Alert("warn", "Volonté épuisée", "Sa Vertu ou son Vice peut en rendre."))
    return found


def npc_alerts(npc: Npc) -> list[Alert]:
    track = figurants.track(npc)
    found = _wounds(track, track.penalty)
    if (left := figurants.defence(npc)) < (full := figurants.stat(npc, "defense")):
        found.append(Alert("plain", f"Défense {left} sur {full}", "Jusqu’au prochain tour."))
    return found
