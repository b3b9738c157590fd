"""Vitalité, Rancœur, Volonté and Santé: one tap each."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.orpheus.derived import track, volonte
from rules.orpheus.state import POINTS_PER_NIVEAU, OrpheusScene
from rules.state import Int
from rules.text import count
from rules.wounds import SEVERITIES, Severity, Track, wounds

actions = Actions()
LOST_RANCOEUR = 10
"""At this niveau the character belongs to the GM."""


def wounded(track: Track, severity: Severity, amount: int = 1) -> Track:
    """A worse wound overwrites a lesser one; on a full track, damage makes wounds worse."""
    for _ in range(amount):
        lesser = list(SEVERITIES)[: list(SEVERITIES).index(severity)]
        if covered := next((kind for kind in reversed(lesser) if track.count(kind)), None):
            track = track.shifted(**{covered: -1, severity: 1})
        elif not track.full:
            track = track.shifted(**{severity: 1})
        elif track.contondant:
            track = track.shifted(contondant=-1, letal=1)
        elif track.letal:
            track = track.shifted(letal=-1, aggrave=1)
    return track


class Shift(Args):
    de: Annotated[Int, Field(title="Variation", ge=-99, le=99)]


def _moved(scene: OrpheusScene, amount: int, label: str) -> str:
    return f"{scene.name} {'gagne' if amount > 0 else 'perd'} {abs(amount)} {label}"


@actions.add("vitalite", topic="compteur")
def shift_vitalite(scene: OrpheusScene, args: Shift) -> str:
    points = scene.sheet.vitalite_points
    if points + args.de < 0:
        raise Refusal(f"Il ne reste que {count(points, 'point')} de Vitalité.")
    scene.update(vitalite_points=points + args.de)
    return _moved(scene, args.de, "Vitalité")


@actions.add("rancoeur", topic="compteur")
def shift_rancoeur(scene: OrpheusScene, args: Shift) -> str:
    total = scene.sheet.rancoeur_total + args.de
    if total < 0:
        raise Refusal("La Rancœur ne descend pas sous zéro.")
    if args.de > 0 and scene.sheet.rancoeur_niveau >= LOST_RANCOEUR:
        raise Refusal("La Rancœur est déjà au niveau 10.")
    scene.update(rancoeur_total=min(total, LOST_RANCOEUR * POINTS_PER_NIVEAU))
    return _moved(scene, args.de, "Rancœur")


@actions.add("volonte", topic="compteur")
def shift_volonte(scene: OrpheusScene, args: Shift) -> str:
    points, niveau = volonte(scene.sheet, scene.book)
    if points + args.de < 0:
        raise Refusal(f"Il ne reste que {count(points, 'point')} de Volonté.")
    if points + args.de > niveau:
        raise Refusal(f"La Volonté ne dépasse pas son niveau, {niveau}.")
    scene.update(volonte_depensee=niveau - points - args.de)
    return _moved(scene, args.de, "Volonté")


class Wound(Args):
    type: Annotated[Severity, Field(title="Type de dégâts")] = "contondant"
    nombre: Annotated[Int, Field(title="Dégâts", ge=1, le=50)] = 1


@actions.add("blesser", topic="compteur")
def wound(scene: OrpheusScene, args: Wound) -> str:
    before = track(scene.sheet, scene.book)
    if (after := wounded(before, args.type, args.nombre)) == before:
        raise Refusal("Toutes les cases de Santé sont déjà aggravées.")
    scene.update(**after.counts())
    return f"{scene.name} subit {wounds(args.nombre, args.type)}"


@actions.add("guerir", topic="compteur")
def heal(scene: OrpheusScene, args: Wound) -> str:
    before = track(scene.sheet, scene.book)
    if before.count(args.type) < args.nombre:
        raise Refusal(f"La fiche ne porte que {wounds(before.count(args.type), args.type)}.")
    scene.update(**before.healed(args.type, args.nombre).counts())
    return f"{scene.name} guérit de {wounds(args.nombre, args.type)}"
