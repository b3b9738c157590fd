"""Destin, wounds and Fureur guerrière: one tap each."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions, Args, Shift
from rules.errors import Refusal
from rules.kane import derived, refunds
from rules.kane.fighter import Fighter
from rules.kane.holding import Hold, hold  # noqa: F401 (release 1's paths)
from rules.kane.state import KaneScene
from rules.text import count

actions = Actions()


@actions.add("destin", topic="compteur")
def shift_destin(scene: KaneScene, args: Shift) -> str:
    points, reserve = derived.destin(scene.sheet, scene.book)
    if points + args.de < 0:
        raise Refusal(f"Il ne reste que {count(points, 'point')} de Destin.")
    if points + args.de > reserve:
        raise Refusal(f"La réserve de Destin est de {reserve} : l’agrandir est une progression.")
    scene.update(destin_depense=reserve - points - args.de)
    return f"{scene.name} {'regagne' if args.de > 0 else 'dépense'} {abs(args.de)} Destin"


def heal(scene: KaneScene, wounds: int, *, newest_first: bool = False) -> None:
    fighter = Fighter(scene)
    old, fresh = fighter.state.blessures, fighter.state.blessures_fraiches
    from_old = min(wounds, old)
    if newest_first:
        from_old = max(0, wounds - fresh)
    fighter.update(
        blessures=max(0, old - from_old), blessures_fraiches=max(0, fresh - (wounds - from_old))
    )
    if not fighter.state.wounds:
        fighter.update(convalescence=0)


@actions.add("blessures", topic="compteur")
def shift_wounds(scene: KaneScene, args: Shift) -> str:
    """Release 1's single stepper, which queued taps and programs still send."""
    if args.de > 0:
        scene.update(blessures_fraiches=scene.sheet.blessures_fraiches + args.de)
        if Fighter(scene).burn_out():
            return f"{scene.name} s’effondre, à bout de fureur"
        return f"{scene.name} reçoit {count(args.de, 'blessure')}, sans test"
    if scene.sheet.wounds < -args.de:
        raise Refusal(f"La fiche ne porte que {count(scene.sheet.wounds, 'blessure')}.")
    # « − » takes back what « + » marked, so the Traits stay where the old wounds put them.
    heal(scene, -args.de, newest_first=True)
    return f"{scene.name} guérit de {count(-args.de, 'blessure')}"


class WoundShift(Shift):
    nature: Annotated[Literal["fraiche", "ancienne"], Field(title="Nature")]


@actions.add("compter_blessures", topic="compteur")
def shift_one_kind(scene: KaneScene, args: WoundShift) -> str:
    """Each kind has its own stepper, so that « − » then « + » never changes a wound's kind."""
    fresh = args.nature == "fraiche"
    held = scene.sheet.blessures_fraiches if fresh else scene.sheet.blessures
    kind = "fraîche" if fresh else "ancienne"
    names = (f"blessure {kind}", f"blessures {kind}s")
    if held + args.de < 0:
        raise Refusal(f"La fiche ne porte que {count(held, *names)}.")
    scene.update(**{"blessures_fraiches" if fresh else "blessures": held + args.de})
    if not scene.sheet.wounds:
        scene.update(convalescence=0)
    if args.de < 0:
        return f"{scene.name} guérit de {count(-args.de, *names)}"
    if Fighter(scene).burn_out():
        return f"{scene.name} s’effondre, à bout de fureur"
    return f"{scene.name} reçoit {count(args.de, *names)}, sans test"


@actions.add("guerir", topic="compteur", group="Guérir toutes les blessures")
def heal_all(scene: KaneScene, args: Args) -> str:
    if not scene.sheet.wounds:
        return f"{scene.name} n’a aucune blessure à guérir"
    heal(scene, scene.sheet.wounds)
    return f"{scene.name} guérit de toutes ses blessures"


@actions.add("rendre_destin", who="gm", topic="compteur", group="Rendre tout le Destin")
def restore_destin(scene: KaneScene, args: Args) -> str:
    if not scene.sheet.destin_depense:
        return f"{scene.name} a déjà tout son Destin"
    refunds.refill(scene)
    return f"{scene.name} retrouve tout son Destin"


class Fury(Args):
    actif: bool = True


@actions.add("fureur")
def fury(scene: KaneScene, args: Fury) -> str:
    fighter = Fighter(scene)
    if args.actif:
        fighter.check_standing()
        if fighter.values()["endurance"].total < 1:
            raise Refusal("La Fureur guerrière demande au moins 1 en Endurance.")
    scene.update(fureur=args.actif)
    return f"{scene.name} {'entre en' if args.actif else 'sort de sa'} Fureur guerrière"
