"""What takes someone out of the game, and how a projected Skimmer avoids it."""

from rules.fates import DIES, WayOut
from rules.orpheus import derived, npc_health
from rules.orpheus.state import LOST_RANCOEUR, OrpheusBook, OrpheusScene, OrpheusSheet
from rules.records import Npc


def of_sheet(sheet: OrpheusSheet, book: OrpheusBook) -> str:
    if derived.dead(sheet, book):
        return DIES
    if sheet.rancoeur_niveau >= LOST_RANCOEUR:
        return "succombe à sa Rancœur et passe aux mains du MJ"
    return ""


def of_npc(npc: Npc) -> str:
    if npc_health.is_spirit(npc):
        return ""
    marks = npc_health.track(npc)
    return DIES if 0 < marks.boxes <= marks.aggrave else ""


def way_out(scene: OrpheusScene, action: str, doomed: list[str]) -> WayOut | None:
    """Time only kills those who pay for each hour out of their body."""
    if action == "temps_seul" and scene.sheet.projete:
        return WayOut("Regagner son corps d’abord", "revenir")
    if action != "temps":
        return None
    away = [one.id for one in scene.party() if one.id in doomed and one.sheet.projete]
    if not away:
        return None
    return WayOut("Les ramener d’abord", "groupe_revenir", {"personnages": away})
