"""Context for the games that advance by grants: see templates/components/grants.html."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.grants import needs_consent, requests
from rules.holdings import Boon, Holding
from rules.scene import Scene

Context = dict[str, Any]


@dataclass(frozen=True)
class Row:
    entry: Boon
    summary: str
    bonuses: str
    missing: str
    written: bool


def holding(
    scene: Scene[Any, Any],
    held: Holding[Any],
    noun: str,
    summary: Callable[[Any], str] | None = None,
) -> Context:
    """The game's actions are `<noun>`, `ecrire_<noun>` and `retirer_<noun>`."""
    sheet, book = scene.sheet, scene.book
    facts, targets = scene.game.facts(sheet, book), scene.game.target_labels(book)

    def row(entry: Boon) -> Row:
        missing = entry.requires.missing(facts) if entry.requires else ""
        written = entry in held.written(sheet)
        return Row(
            entry, summary(entry) if summary else "", entry.bonuses(targets), missing, written
        )

    return {
        "kind": held.kind,
        "rows": [row(entry) for entry in held.all(sheet, book)],
        "available": [row(entry) for entry in held.available(sheet, book)],
        "take": noun,
        "write": f"ecrire_{noun}",
        "drop": f"retirer_{noun}",
    }


def modifiers(scene: Scene[Any, Any]) -> list[str]:
    """For the GM's card, whose figures have no breakdown: « Force : Colosse +1 »."""
    labels = scene.game.target_labels(scene.book)
    return [
        f"{labels[one.modifier.target]} : {one.phrase}"
        for one in scene.game.effects(scene.sheet, scene.book)
        if one.figure and one.origin == "house" and one.modifier.target in labels
    ]


def advancement(scene: Scene[Any, Any]) -> Context:
    return {"requests": requests(scene), "needs_consent": needs_consent(scene)}


def assumed(scene: Scene[Any, Any]) -> int:
    """How many rulings are still our guess."""
    lines = scene.rulings.settings().values()
    return sum(line.confirmable and scene.rulings.origin(line.id) == "assumed" for line in lines)
