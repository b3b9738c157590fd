"""What the trackers mean right now."""

from rules.bonuses import marked
from rules.records import Npc
from rules.tenebres import conditions, derived, figurants, health
from rules.tenebres.entries import DERANGEMENTS
from rules.tenebres.morality import trouble_name
from rules.tenebres.rulings import TenebresRulings
from rules.tenebres.state import TenebresBook, TenebresSheet
from rules.text import figure
from rules.values import Alert
from rules.wounds import Track, wounds


def _bleeding(rulings: TenebresRulings | None) -> str:
    if rulings is None:
        return "Un succès aux premiers secours l’arrête."
    loss = wounds(rulings.letaux_hemorragie, "letal")
    return marked(f"Sans secours, {loss} de plus par minute.", rulings.origin("letaux_hemorragie"))


def _fainting(rulings: TenebresRulings | None) -> str:
    if rulings is None or not rulings.jet_evanouissement:
        return "Toutes les cases de Santé sont cochées."
    return marked("Un jet de Vigueur par tour.", rulings.origin("jet_evanouissement"))


def _wounds(
    track: Track, penalty: int, stable: bool, rulings: TenebresRulings | None = None
) -> list[Alert]:
    """An NPC's card has no `rulings` at hand, so it quotes none."""
    if health.dead(track):
        return [Alert("bad", "Mort", "Toutes les cases sont aggravées.")]
    if health.dying(track):
        if stable:
            return [Alert("bad", "Coma", "L’hémorragie est arrêtée ; il faut des soins.")]
        return [Alert("bad", "Hémorragie", _bleeding(rulings))]
    found = []
    if track.full:
        found.append(Alert("bad", "Au bord de l’évanouissement", _fainting(rulings)))
    if penalty:
        title = f"Blessures : {figure(penalty)} aux jets"
        text = "La Vitesse baisse d’autant."
        if penalty != track.penalty:
            text += f" Un effet de sa fiche corrige le {figure(track.penalty)} des cases."
        found.append(Alert("warn", title, text))
    return found


def _conditions(record: TenebresSheet | Npc, track: Track) -> list[Alert]:
    """They no longer matter to the dying."""
    return [] if health.dying(track) or health.dead(track) else conditions.alerts(record)


def alerts(sheet: TenebresSheet, book: TenebresBook, *, brief: bool = False) -> list[Alert]:
    """`brief` leaves out the wound penalty when the Santé track already shows it."""
    figures = derived.Figures(sheet, book)
    track, penalty = figures.track(), figures.wound_penalty()
    found = _wounds(
        track, 0 if brief and penalty == track.penalty else penalty, sheet.stabilise, book.rulings
    )
    found += _conditions(sheet, track)
    if not sheet.moralite:
        text = marked("Le personnage revient au MJ.", book.rulings.origin("moralite_zero"))
        found.append(Alert("bad", "Plus aucune Moralité", text))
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
    found = _wounds(track, track.penalty, bool(figurants.stat(npc, "stabilise")))
    found += _conditions(npc, track)
    if (left := figurants.defence(npc)) < (full := figurants.stat(npc, "defense")):
        found.append(Alert("plain", f"Défense {left} sur {full}", "Jusqu’au prochain tour."))
    return found
