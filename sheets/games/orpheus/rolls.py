"""The play page's favourite rolls and attacks, each with its bonus as it stands."""

from dataclasses import dataclass
from typing import Any

from rules.draft import Draft
from rules.engine.world import MemoryWorld
from rules.game import AnyGame
from rules.memory import steady
from rules.orpheus import checks
from rules.orpheus.bonuses import Check
from rules.orpheus.crucible.state import Crucible
from rules.orpheus.play import attacks, gear, rolling
from rules.orpheus.state import OrpheusBook, OrpheusScene, OrpheusSheet
from rules.scene import Scene


@dataclass(frozen=True, eq=False)
class Rolls:
    favourites: list[dict[str, Any]]
    attacks: list[dict[str, Any]]


class _Table(MemoryWorld):
    """As much of a table as a bonus reads: its book and its Crucible."""

    def __init__(self, book: OrpheusBook, crucible: Crucible) -> None:
        super().__init__("table", [("table", crucible)])
        self._book = book

    def book(self, game: Any) -> OrpheusBook:
        return self._book


def usual_rolls(scene: OrpheusScene) -> Rolls:
    sheet = scene.sheet
    crucible = scene.shared(Crucible) if scene.at_table else None
    wounds = (sheet.contondant, sheet.letal, sheet.aggrave)
    return _rolls(sheet, scene.game, scene.book, crucible, *wounds)


@steady
def _rolls(
    sheet: OrpheusSheet, game: AnyGame, book: OrpheusBook, crucible: Crucible | None, *wounds: int
) -> Rolls:
    """`wounds` are the only trackers that bear on a bonus: given here, they renew the result."""
    world = MemoryWorld() if crucible is None else _Table(book, crucible)
    scene: OrpheusScene = Scene(Draft(game, world), "sheet")
    scene.put(scene.id, sheet)
    favourites = [
        {"favourite": one} | _rated(scene, Check(one.nom, one.traits)) for one in sheet.favoris
    ]
    return Rolls(favourites, [_attack(scene, way) for way in attacks.means(sheet, book)])


def _rated(scene: OrpheusScene, check: Check) -> dict[str, Any]:
    formula = rolling.formula(scene, check.traits)
    return {"formula": formula, "bonus": checks.bonus(scene, check).total}


def _attack(scene: OrpheusScene, way: attacks.Means) -> dict[str, Any]:
    rounds = gear.rounds_left(way.item, way.weapon) if way.item and way.weapon else 0
    check = attacks.check_for(scene, attacks.Attack(arme=way.id))
    return {"way": way, "rounds": rounds} | _rated(scene, check)
