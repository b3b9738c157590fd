"""The Défense that Volonté buys: +2 for one turn, against one opponent."""

from rules.errors import Refusal
from rules.orpheus.state import OrpheusScene, set_round

BONUS = 2
UNNAMED = "inconnu"
"""The author of an attack entered by hand, whom nothing tells from the next one's."""


def bonus(scene: OrpheusScene, opponent: str) -> int:
    """What is already paid for. A guard bought against nobody yet meets the first to attack."""
    turn = scene.sheet.tour
    if turn.assomme:
        return 0
    known = opponent != UNNAMED and opponent in turn.gardes
    return BONUS if known or turn.garde else 0


def is_paid(scene: OrpheusScene, opponent: str) -> bool:
    return scene.sheet.tour.garde or opponent in scene.sheet.tour.gardes


def hold(scene: OrpheusScene, opponent: str) -> None:
    """Turn the guard towards this opponent, for the rest of the turn."""
    held = scene.sheet.tour.gardes
    if opponent not in held:
        set_round(scene, garde=False, gardes=(*held, opponent))
    elif opponent == UNNAMED:
        set_round(scene, garde=False)


def take(scene: OrpheusScene, opponent: str = "") -> None:
    """Raise it ahead of an attack."""
    if not opponent:
        set_round(scene, garde=True)
    elif opponent in scene.sheet.tour.gardes:
        raise Refusal("La Défense est déjà renforcée contre cet adversaire, pour ce tour.")
    else:
        set_round(scene, gardes=(*scene.sheet.tour.gardes, opponent))
