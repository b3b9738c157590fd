"""Vitalité, Rancœur, Beats and wounds: one tap each."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args, Shift
from rules.dots.trackers import Wounds, check_variation, moved
from rules.errors import Refusal
from rules.forms import Form, Number
from rules.orpheus.derived import track
from rules.orpheus.reserves import VITALITE
from rules.orpheus.state import (
    LOST_RANCOEUR,
    POINTS_PER_NIVEAU,
    OrpheusScene,
    add_beats,
    set_clocks,
)
from rules.state import Int
from rules.text import to
from rules.wounds import SEVERITIES, Severity, Track, wounds

actions = Actions()


def wounded(track: Track, severity: Severity, amount: int = 1, *, covers: bool = True) -> Track:
    """A worse wound overwrites a lesser one; on a full track, damage makes wounds worse.

    Without `covers`, an aggravé takes an empty box while there is one.
    """
    for _ in range(amount):
        lesser = list(SEVERITIES)[: list(SEVERITIES).index(severity)]
        covered = next((kind for kind in reversed(lesser) if track.count(kind)), None)
        if covered and (covers or severity != "aggrave" or track.full):
            track = track.shifted(**{covered: -1, severity: 1})
        elif not track.full:
            track = track.shifted(**{severity: 1})
        elif track.contondant:
            track = track.shifted(contondant=-1, letal=1)
        elif track.letal:
            track = track.shifted(letal=-1, aggrave=1)
    return track


def set_wounds(scene: OrpheusScene, after: Track) -> None:
    scene.update(**after.counts(), absorbe=min(scene.sheet.absorbe, after.contondant))


def hurt(scene: OrpheusScene, severity: Severity, amount: int) -> None:
    if amount:
        before, covers = track(scene.sheet, scene.book), scene.rulings.aggrave_recouvre
        set_wounds(scene, wounded(before, severity, amount, covers=covers))
        scene.update(stabilise=False)
        if scene.sheet.horloges.secouru:
            set_clocks(scene, secouru=False)


@actions.add("vitalite", topic="compteur")
def shift_vitalite(scene: OrpheusScene, args: Shift) -> str:
    check_variation(args.de)
    if args.de < 0:
        VITALITE.pay(scene, -args.de)
    else:
        VITALITE.receive(scene, args.de)
    return moved(scene, args.de, "Vitalité")


def _has_vitalite(scene: OrpheusScene, args: Shift) -> bool:
    return VITALITE.points(scene) > 0


@actions.add("jeuner", who="offer", applies=_has_vitalite)
def starve(scene: OrpheusScene, args: Shift) -> str:
    """Unlike the stepper, it takes what is left when that is less than what is owed."""
    lost = VITALITE.lose(scene, -args.de)
    return f"La faim coûte {lost} Vitalité {to(scene.name)}"


@actions.add("rancoeur", topic="compteur")
def shift_rancoeur(scene: OrpheusScene, args: Shift) -> str:
    check_variation(args.de)
    total = scene.sheet.rancoeur_total + args.de
    if total < 0:
        raise Refusal("La Rancœur ne descend pas sous zéro.")
    if args.de > 0 and scene.sheet.rancoeur_niveau >= LOST_RANCOEUR:
        raise Refusal("La Rancœur est déjà au niveau 10.")
    step = args.de
    if step > 0:
        step = min(step, LOST_RANCOEUR * POINTS_PER_NIVEAU - scene.sheet.rancoeur_total)
    scene.update(rancoeur_total=scene.sheet.rancoeur_total + step)
    return moved(scene, step, "Rancœur")


class Beats(Args):
    de: Annotated[Int, Field(title="Beats", ge=-20, le=20)] = 1


def _beats_form(scene: OrpheusScene, args: Beats) -> Form:
    return Form("Beats", [Number("de", "Beats", "Cinq Beats font 1 XP.", -20, 20)], "Noter")


@actions.add("beat", form=_beats_form, topic="progression", group="Donner des Beats")
def shift_beats(scene: OrpheusScene, args: Beats) -> str:
    check_variation(args.de)
    if scene.sheet.beats + args.de < 0:
        raise Refusal("Il n’y a pas tant de Beats à retirer.")
    add_beats(scene, args.de)
    if scene.sheet.xp < 0:
        raise Refusal("Ces Beats sont devenus un XP, qui est déjà dépensé.")
    return moved(scene, args.de, "Beats" if abs(args.de) > 1 else "Beat")


def _can_worsen(scene: OrpheusScene, args: Wounds) -> bool:
    before = track(scene.sheet, scene.book)
    return wounded(before, args.type) != before


@actions.add("blesser", topic="compteur", applies=_can_worsen)
def wound(scene: OrpheusScene, args: Wounds) -> str:
    if not _can_worsen(scene, args):
        raise Refusal("Toutes les cases de Santé sont déjà aggravées.")
    hurt(scene, args.type, args.nombre)
    return f"{scene.name} subit {wounds(args.nombre, args.type)}"
