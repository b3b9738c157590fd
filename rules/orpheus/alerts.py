"""What the trackers mean right now."""

from rules.orpheus import derived
from rules.orpheus.state import OrpheusBook, OrpheusScene, OrpheusSheet
from rules.text import figure
from rules.values import Alert


def visibility(points: int) -> Alert | None:
    """Who senses a projected character with this much Vitalité."""
    if points > 10:
        return Alert("bad", "Un phare dans la nuit", "Toute PLE vous sent à 800 m.", "eye")
    if points >= 7:
        return Alert(
            "good", "Camouflage", "Vivant pour les Spectres, mais attire les Drones.", "eye-off"
        )
    if points <= 4:
        return Alert("warn", "Visible des Spectres", "Vitalité à 4 ou moins.", "eye")
    return None


def abattu(sheet: OrpheusSheet, book: OrpheusBook) -> bool:
    endurance = derived.attributes(sheet, book)["endurance"].total
    serious = sheet.letal + sheet.aggrave
    if book.rulings.abattu == "faq":
        return serious > endurance or sheet.contondant > 2 * endurance
    return serious > 0 or sheet.contondant > endurance


def alerts(scene: OrpheusScene) -> list[Alert]:
    sheet, book, found = scene.sheet, scene.book, []
    if sheet.projete and (seen := visibility(sheet.vitalite_points)):
        found.append(seen)
    if abattu(sheet, book):
        found.append(Alert("bad", "Abattu", "Attaquer demande de la Volonté."))
    if penalty := derived.wound_penalty(sheet, book):
        found.append(
            Alert("warn", f"Blessures : {figure(penalty)} aux jets", "Sauf ceux d’Endurance.")
        )
    return found
