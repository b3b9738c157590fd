"""The play page's favourite rolls and attacks, each with its bonus as it stands."""

from dataclasses import dataclass
from typing import Any

from rules.memory import steady
from rules.orpheus import checks
from rules.orpheus.bonuses import Check
from rules.orpheus.crucible.state import Crucible
from rules.orpheus.play import attacks, gear, rolling
from rules.orpheus.state import OrpheusBook, OrpheusScene, OrpheusSheet


@dataclass(frozen=True, eq=False)
class Rolls:
    favourites: list[dict[str, Any]]
    attacks: list[dict[str, Any]]


def usual_rolls(scene: OrpheusScene) -> Rolls:
    sheet, book = scene.sheet, scene.book
    # Of the trackers, only wounds bear on a bonus.
    known = _by_wounds(sheet, book, scene.shared(Crucible))
    if (wounds := (sheet.contondant, sheet.letal, sheet.aggrave)) not in known:
        known[wounds] = Rolls(
            [
                {"favourite": one} | _rated(scene, Check(one.nom, one.traits))
                for one in sheet.favoris
            ],
            [_attack(scene, way) for way in attacks.means(sheet, book)],
        )
    return known[wounds]


@steady
def _by_wounds(sheet: OrpheusSheet, book: OrpheusBook, crucible: Crucible) -> dict[object, Rolls]:
    return {}


def _rated(scene: OrpheusScene, check: Check) -> dict[str, Any]:
    formula = rolling.formula(scene, check.traits)
    return {"formula": formula, "bonus": checks.bonus(scene, check).total}


def _attack(scene: OrpheusScene, way: attacks.Means) -> dict[str, Any]:
    rounds = gear.rounds_left(way.item, way.weapon) if way.item and way.weapon else 0
    check = attacks.check_for(scene, attacks.Attack(arme=way.id))
    return {"way": way, "rounds": rounds} | _rated(scene, check)
