"""How a manifested character looks to the living."""

from dataclasses import dataclass

from rules.orpheus import derived
from rules.orpheus.reserves import VITALITE
from rules.orpheus.state import OrpheusScene


@dataclass(frozen=True)
class Look:
    label: str
    text: str = ""
    social: int = 0
    hopeless: bool = False
    """No social roll can succeed with the living."""


def look(scene: OrpheusScene, spent: int, held: int) -> Look | None:
    """Nothing for the free manifestation, which has no body."""
    if not spent:
        return None
    sustained = derived.sustained(scene.sheet, scene.book)
    disguise = sum(points for horreur, points in sustained if horreur.disguise)
    spent, held = spent + disguise, held + disguise
    if scene.rulings.apparence == "detenue":
        if held >= 8:
            return Look("Aspect plein de vie", "Un corps chaud au toucher.")
        return Look("Aspect humain") if held == 7 else Look("Aspect marqué par la mort")
    if spent <= 2:
        return Look(
            "Aspect inhumain",
            "Les jets sociaux échouent ; les témoins font un jet de terreur.",
            hopeless=True,
        )
    if spent <= 5:
        return Look(
            "Aspect décharné", "−2 aux jets sociaux ; les témoins font un jet de terreur.", -2
        )
    return (
        Look("Aspect maladif", "−1 aux jets sociaux.", -1) if spent <= 7 else Look("Aspect humain")
    )


def appearance(scene: OrpheusScene) -> Look | None:
    spent = scene.sheet.scene.manifestation
    return look(scene, spent, VITALITE.apparent(scene)) if spent else None
