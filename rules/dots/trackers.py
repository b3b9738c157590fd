"""The Volonté stepper, asking for wounds and erasing them. How they go in is each game's rule."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args, Shift
from rules.dots.base import DotScene, dot_game
from rules.errors import Refusal
from rules.forms import Button, Choice, Form, Number, Option, Part
from rules.state import Int
from rules.text import count
from rules.wounds import SEVERITIES, Severity, wounds

actions = Actions()
_USUAL_WOUNDS = 12

SEVERITY = Choice(
    "type",
    "Type de dégâts",
    options=[Option(id, names[0].capitalize()) for id, names in SEVERITIES.items()],
)


def check_variation(amount: int) -> None:
    if not amount:
        raise Refusal("Indiquez une variation autre que zéro.")


def moved(scene: DotScene, amount: int, label: str) -> str:
    """The journal's sentence for a tap on a stepper."""
    return f"{scene.name} {'gagne' if amount > 0 else 'perd'} {abs(amount)} {label}"


@actions.add("volonte", topic="compteur")
def shift_volonte(scene: DotScene, args: Shift) -> str:
    points, niveau = dot_game(scene).volonte(scene)
    check_variation(args.de)
    if points + args.de < 0:
        left = f"que {count(points, 'point')}" if points else "aucun point"
        raise Refusal(f"Il ne reste {left} de Volonté.")
    if points + args.de > niveau:
        raise Refusal(f"La Volonté ne dépasse pas son niveau, {niveau}.")
    dot_game(scene).move_volonte(scene, args.de)
    return moved(scene, args.de, "Volonté")


class Wounds(Args):
    type: Annotated[Severity, Field(title="Type de dégâts")] = "contondant"
    nombre: Annotated[Int, Field(title="Dégâts", ge=1, le=99)] = 1


def wound_form(title: str, chosen: int, *more: Part) -> Form:
    """One tap for the amount, and one for the type, which applies it."""
    amounts = [Option(str(n), str(n)) for n in sorted({*range(1, _USUAL_WOUNDS + 1), chosen})]
    buttons = [Button(names[1].capitalize(), {"type": id}) for id, names in SEVERITIES.items()]
    parts = [Choice("nombre", "Dégâts", options=amounts), *more]
    return Form(title, parts, buttons=buttons, preview=False)


def _heal_form(scene: DotScene, args: Wounds) -> Form:
    return Form("Effacer des blessures", [SEVERITY, Number("nombre", "Cases", low=1)])


@actions.add("guerir", form=_heal_form, topic="compteur")
def heal(scene: DotScene, args: Wounds) -> str:
    game = dot_game(scene)
    before = scene.sheet.track(game.derived(scene.sheet, scene.book)["sante"].total)
    if not (marked := before.count(args.type)):
        raise Refusal(f"La fiche ne porte aucun {SEVERITIES[args.type][0]}.")
    if marked < args.nombre:
        raise Refusal(f"La fiche ne porte que {wounds(marked, args.type)}.")
    game.set_wounds(scene, before.healed(args.type, args.nombre))
    return f"{scene.name} guérit de {wounds(args.nombre, args.type)}"
