"""Richesse, Maîtrise, XP and carried bonuses: one tap each."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Choice, Form, Number, Option, Part, Text
from rules.sos.booklets import mastery
from rules.sos.items import Pointed, without
from rules.sos.outcomes import RIPOSTE
from rules.sos.rolls import tied_to
from rules.sos.state import XP_PER_ADVANCE, Bonus, SosScene
from rules.state import Id, Int, Label
from rules.text import count, signed

actions = Actions()


class Shift(Args):
    de: Annotated[Int, Field(title="Variation", ge=-99, le=99)] = 1


def _form(scene: SosScene, args: Shift) -> Form:
    return Form(
        "Gagner ou perdre", [Number("de", "Variation", "Négative pour une perte", low=-99, high=99)]
    )


def _shift(scene: SosScene, name: str, label: str, amount: int, floor: int = 0) -> str:
    held = getattr(scene.sheet, name)
    if amount < 0 and held + amount < floor:
        raise Refusal(f"{label} : il ne reste que {count(max(0, held - floor), 'point')}.")
    scene.update(**{name: held + amount})
    return f"{scene.name} {'gagne' if amount > 0 else 'perd'} {abs(amount)} {label}"


@actions.add("richesse", form=_form, stage="any", topic="compteur", group="Richesse")
def shift_richesse(scene: SosScene, args: Shift) -> str:
    return _shift(scene, "richesse", "Richesse", args.de)


@actions.add("maitrise", form=_form, stage="any", topic="compteur", group="Maîtrise")
def shift_maitrise(scene: SosScene, args: Shift) -> str:
    return _shift(scene, "maitrise", "Maîtrise", args.de)


@actions.add("xp", form=_form, stage="any", topic="compteur", group="Expérience")
def shift_xp(scene: SosScene, args: Shift) -> str:
    return _shift(scene, "xp", "XP", args.de, scene.sheet.progressions * XP_PER_ADVANCE)


@actions.add("maitriser")
def use_mastery(scene: SosScene, args: Args) -> str:
    action = mastery(scene.sheet, scene.book)
    if not action.nom:
        raise Refusal("Recopiez d’abord l’Action de maîtrise de votre livret.")
    if action.cout > scene.sheet.maitrise:
        raise Refusal(f"{action.nom} coûte {count(action.cout, 'point')} de Maîtrise.")
    scene.update(maitrise=scene.sheet.maitrise - action.cout)
    scene.announce()
    return f"{scene.name} déploie son Action de maîtrise : {action.nom}"


class Carry(Args):
    valeur: Annotated[Int, Field(title="Bonus", ge=-5, le=5)] = 1
    duree: Annotated[Literal["jet", "scene"], Field(title="Durée")] = "jet"
    source: Annotated[Label, Field(title="Raison")] = ""
    jet: Id = ""


def _carry_form(scene: SosScene, args: Carry) -> Form:
    spans = [Option("jet", "Le prochain jet"), Option("scene", "Toute la scène")]
    parts: list[Part] = [
        Number("valeur", "Bonus ou malus", low=-5, high=5),
        Choice("duree", "Pour", options=spans),
        Text("source", "Raison", "Facultatif."),
    ]
    return Form("Bonus passager", parts, "Noter")


@actions.add("bonus", form=_carry_form, topic="compteur", group="Bonus ou malus")
def carry(scene: SosScene, args: Carry) -> str:
    if not args.valeur:
        raise Refusal("Un bonus de 0 ne change rien.")
    bonus = Bonus(source=args.source or "Décision du MJ", valeur=args.valeur, duree=args.duree)
    with tied_to(scene, args.jet):
        scene.update(bonus=(*scene.sheet.bonus, bonus))
    span = "à son prochain jet" if args.duree == "jet" else "pour la scène"
    if scene.answered:
        scene.revise(scene.answered.roll, f"Le MJ accorde {signed(args.valeur)} {span}")
    return f"{scene.name} a {signed(args.valeur)} {span}"


@actions.add("retirer_bonus", topic="compteur")
def drop_bonus(scene: SosScene, args: Pointed) -> str:
    scene.update(bonus=without(scene.sheet.bonus, args.ref))
    return f"{scene.name} efface un bonus passager"


def end_scene(scene: SosScene) -> None:
    """Bonuses for the scene, the unnamed place searched, and what rolls left open.

    A blow to take and a cure to choose are owed, so they go on waiting.
    """
    sheet = scene.sheet
    scene.update(
        bonus=[one for one in sheet.bonus if one.duree != "scene"],
        fouilles=[one for one in sheet.fouilles if one.lieu],
    )
    owed = scene.waiting(action="encaisser") | scene.waiting(action="soigner")
    for id, prompt in scene.waiting().items():
        if prompt.roll and (id not in owed or prompt.code == RIPOSTE):
            scene.withdraw(id)
