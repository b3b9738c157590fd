"""Volonté: spending it, and winning it back through the Vertu and the Vice."""

from rules.actions import Actions, Args
from rules.dots.base import dot_game
from rules.errors import Refusal
from rules.state import Id
from rules.tenebres import derived
from rules.tenebres.entries import ATOUTS
from rules.tenebres.state import TenebresScene

actions = Actions()
PERIODS = {"scene": "cette scène", "seance": "cette séance", "chapitre": "ce chapitre"}


def obstacle(scene: TenebresScene) -> str:
    """Why no Volonté can be spent now; empty if some can."""
    for derangement in derived.acting_derangements(scene.sheet, scene.book):
        if derangement.sans_volonte:
            return f"{derangement.name} empêche de dépenser de la Volonté."
    return "" if derived.volonte(scene.sheet, scene.book)[0] else "Il ne reste plus de Volonté."


def spend(scene: TenebresScene) -> None:
    if reason := obstacle(scene):
        raise Refusal(reason)
    scene.update(volonte_depensee=scene.sheet.volonte_depensee + 1)


def regain(scene: TenebresScene, amount: int | None = None) -> int:
    """Give back some points, or all of them, and say how many came back."""
    points, niveau = derived.volonte(scene.sheet, scene.book)
    gain = niveau - points if amount is None else min(amount, niveau - points)
    if gain:
        dot_game(scene).move_volonte(scene, gain)
    return gain


def use(scene: TenebresScene, id: str, name: str, period: str) -> None:
    """Mark what works once a scene, a game or a chapter."""
    if id in scene.sheet.utilises:
        raise Refusal(f"{name} a déjà servi pendant {PERIODS[period]}.")
    scene.update(utilises=(*scene.sheet.utilises, id))


def _follow(scene: TenebresScene, field: str, name: str, period: str, gain: int | None) -> None:
    if not getattr(scene.sheet, field):
        raise Refusal(f"{name} reste à choisir sur la fiche.")
    use(scene, field, name, period)
    if not regain(scene, gain):
        raise Refusal("La Volonté est déjà à son maximum.")


@actions.add("vertu")
def follow_vertu(scene: TenebresScene, args: Args) -> str:
    _follow(scene, "vertu", "La Vertu", "seance", None)
    return f"{scene.name} honore sa Vertu et retrouve toute sa Volonté"


@actions.add("vice")
def follow_vice(scene: TenebresScene, args: Args) -> str:
    _follow(scene, "vice", "Le Vice", "scene", 1)
    return f"{scene.name} cède à son Vice et regagne 1 Volonté"


class Use(Args):
    id: Id


@actions.add("utiliser")
def use_atout(scene: TenebresScene, args: Use) -> str:
    atout = scene.book.get(ATOUTS, args.id)
    if not atout.usage or all(pick.id != atout.id for pick in scene.sheet.atouts):
        raise Refusal(f"{atout.name} n’est pas un atout à usage limité de cette fiche.")
    use(scene, atout.id, atout.name, atout.usage)
    return f"{scene.name} utilise {atout.name}"
