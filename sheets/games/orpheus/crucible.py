"""What every member of a table may read of its Crucible, on a page or on paper."""

from dataclasses import dataclass, field
from typing import Any

from rules.orpheus.crucible.actions import CAMPS, requests
from rules.orpheus.crucible.market import deal, effect_line
from rules.orpheus.crucible.state import Crucible, Holding, degree, house_effects, superseded
from rules.orpheus.entries import CRUCIBLE
from rules.orpheus.reserves import VITALITE, VOLONTE
from rules.orpheus.state import OrpheusScene
from rules.state import Origin

_LEAD = 5
"""How many affordable atouts show before the folded lists."""


@dataclass(frozen=True)
class Member:
    id: str
    name: str
    share: int
    camp: str = ""


@dataclass(frozen=True)
class Held:
    holding: Holding
    text: str
    origin: Origin
    options: list["Held"] = field(default_factory=list)
    effect: str = ""


def _held(scene: OrpheusScene, holding: Holding) -> Held:
    entry = scene.book.catalogue.find(CRUCIBLE, holding.entree)
    gone = superseded(scene)
    options = [
        _held(scene, one)
        for one in scene.shared(Crucible).acquis
        if not holding.parent and one.parent == holding.entree and one.entree not in gone
    ]
    if entry is None:
        return Held(holding, "", "house", options)
    return Held(holding, entry.text, entry.origin, options, effect_line(scene, entry))


def acting(scene: OrpheusScene) -> list[Held]:
    """The house holdings whose modifiers bear on the subject, for its own sheet."""
    if not house_effects(scene):
        return []
    gone = superseded(scene)
    held = [_held(scene, one) for one in scene.shared(Crucible).acquis if one.entree not in gone]
    return [one for one in held if one.effect and one.origin == "house"]


def sheet(scene: OrpheusScene) -> dict[str, Any]:
    table, crucible = type(scene)(scene.draft), scene.shared(Crucible)
    divided = bool(degree(table, "schisme"))
    members = [
        Member(
            one.id,
            one.name,
            crucible.parts.get(one.id, 0),
            CAMPS[crucible.camps.get(one.id, "aucun")] * divided,
        )
        for one in table.party()
    ]
    if rest := crucible.cagnotte - sum(member.share for member in members):
        members.append(Member("anciens", "Anciens membres", rest))
    held = [_held(table, one) for one in crucible.acquis if not one.parent]
    return {
        "crucible": crucible,
        "members": members,
        "stake": scene.rulings.mise_crucible,
        "waives": scene.rulings.faiblesse_dispense,
        "waiver_origin": scene.rulings.origin("faiblesse_dispense"),
        "divided": divided,
        "pools": [
            (one.label, *one.state(table)) for one in (VITALITE, VOLONTE) if one.pooled(table)
        ],
        "ressources": degree(table, "ressources"),
        "crucible_atouts": [one for one in held if not one.holding.faiblesse],
        "crucible_faiblesses": [one for one in held if one.holding.faiblesse],
    }


def market(scene: OrpheusScene) -> dict[str, Any]:
    """Every atout and faiblesse with its options, those of what is already held first."""
    crucible, gone = scene.shared(Crucible), superseded(scene)
    entries = scene.book.all(CRUCIBLE)
    groups: dict[bool, list[dict[str, Any]]] = {False: [], True: []}
    parents = [one for one in entries if not one.parent]
    for parent in sorted(parents, key=lambda one: not crucible.holding(one.id)):
        for entry in (parent, *(one for one in entries if one.parent == parent.id)):
            if not crucible.holding(entry.id) and entry.id not in gone:
                alone = bool(scene.id) and not deal(scene, entry, alone=True).obstacle
                line = {
                    "deal": deal(scene, entry),
                    "parent": parent if entry.parent else None,
                    "nested": entry.parent and not crucible.holding(parent.id),
                    "alone": alone,
                    "asked": bool(scene.id and requests(scene, entry.id)),
                    "effect": effect_line(scene, entry),
                }
                groups[parent.faiblesse].append(line)
    lead = [line for line in groups[False] if line["alone"] or not line["deal"].obstacle][:_LEAD]
    return {
        "crucible_lead": lead,
        "crucible_market": [
            ("Atouts à prendre", [line for line in groups[False] if line not in lead]),
            ("Faiblesses à prendre", groups[True]),
        ],
    }
