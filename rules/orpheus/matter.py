"""What a Shade's weaker manifestations can do to the physical world."""

from rules.orpheus import npc_health, situation
from rules.orpheus.entries import SHADES, Shade
from rules.orpheus.state import OrpheusScene
from rules.records import Npc
from rules.values import Term

_CAPPED = ("force", "dexterite")


def _shade(scene: OrpheusScene) -> Shade | None:
    sheet = scene.sheet
    return scene.book.get(SHADES, sheet.shade) if sheet.shade and sheet.projete else None


def caps(scene: OrpheusScene, traits: tuple[str, ...]) -> list[Term]:
    """What a roll loses under the free manifestation, for a Shade such as the Poltergeist."""
    if scene.sheet.scene.manifestation != 0:
        return []
    shade = _shade(scene)
    if shade is None or not shade.free_cap:
        return []
    text, terms = f"{shade.name} manifesté à 0 Vitalité", []
    for value in (situation.trait(scene, id) for id in traits if id in _CAPPED):
        if value.total > shade.free_cap:
            label = f"{value.label} limitée à {shade.free_cap}"
            terms.append(Term(label, shade.free_cap - value.total, shade.origin, text))
    return terms


def obstacle(scene: OrpheusScene) -> str:
    """Why a Shade such as the Phantasm has no hold on matter just now; empty if it has one."""
    shade = _shade(scene)
    if shade is None or (scene.sheet.scene.manifestation or 0) >= shade.solid_from:
        return ""
    return (
        f"{shade.name} : aucune prise sur le monde physique "
        f"sans se manifester pour {shade.solid_from} Vitalité."
    )


def is_living(scene: OrpheusScene, id: str) -> bool:
    """Whether this fighter stands in the physical world."""
    npc = scene.find(Npc, id)
    if npc is not None:
        return not npc_health.is_spirit(npc)
    return not scene.of(id).sheet.projete
