"""Placing dots, specialities and atouts in a draft."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.bonuses import marked
from rules.dots.base import DotScene, dot_game
from rules.dots.entries import ATOUTS, ATTRIBUTS, COMPETENCES
from rules.dots.picks import pick_name, with_pick
from rules.dots.state import Pick, Purchase
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Notice, Option, Part, Text
from rules.state import Id, Label, Rating
from rules.text import listing, to

actions = Actions()


class Rate(Args):
    id: Id
    niveau: Annotated[Rating, Field(title="Niveau")]


def _in_range(scene: DotScene, name: str, level: int, low: int) -> None:
    top = scene.rulings.maximum_trait
    if not low <= level <= top:
        limits = f"de {low} à {top}"
        if level > top:
            limits = marked(limits, scene.rulings.origin("maximum_trait"))
        raise Refusal(f"{name} va {limits}, pas à {level}.")


@actions.add("attribut", stage="creation", topic="creation")
def rate_attribut(scene: DotScene, args: Rate) -> str:
    trait = scene.book.get(ATTRIBUTS, args.id)
    _in_range(scene, trait.name, args.niveau, 1)
    scene.update(attributs=scene.sheet.attributs | {trait.id: args.niveau})
    return f"{scene.name} : {trait.name} {args.niveau}"


@actions.add("competence", stage="creation", topic="creation")
def rate_competence(scene: DotScene, args: Rate) -> str:
    trait = scene.book.get(COMPETENCES, args.id)
    _in_range(scene, trait.name, args.niveau, 0)
    scene.update(competences=scene.sheet.competences | {trait.id: args.niveau})
    return f"{scene.name} : {trait.name} {args.niveau}"


class Specialise(Args):
    competence: Id = ""
    label: Annotated[Label, Field(title="Spécialité")] = ""


def _speciality_form(scene: DotScene, args: Specialise) -> Form:
    skills = sorted(scene.book.all(COMPETENCES), key=lambda s: not scene.sheet.competence(s.id))
    if not skills:
        raise Refusal(
            "Aucune compétence n’est proposée à cette table : le MJ les a toutes masquées."
        )
    skill = scene.book.get(COMPETENCES, args.competence or skills[0].id)
    options = [Option(s.id, s.name, figure=str(scene.sheet.competence(s.id))) for s in skills]
    parts = [
        Choice("competence", "Compétence", options=options, style="menu"),
        Text("label", "Spécialité", suggestions=skill.suggestions),
    ]
    return Form("Nouvelle spécialité", parts, "Ajouter", preview=False)


@actions.add("specialite", form=_speciality_form, stage="creation", topic="creation")
def add_speciality(scene: DotScene, args: Specialise) -> str:
    skill = scene.book.offered(COMPETENCES, args.competence)
    if not args.label:
        raise Refusal("Donnez un nom à la spécialité.")
    dot_game(scene).set_level(scene, Purchase(cle=f"specialites.{skill.id}", label=args.label))
    return f"{scene.name} : spécialité {args.label} en {skill.name}"


@actions.add("retirer_specialite", stage="creation", topic="creation")
def remove_speciality(scene: DotScene, args: Specialise) -> str:
    step = Purchase(cle=f"specialites.{args.competence}", label=args.label, de=1, a=0)
    dot_game(scene).set_level(scene, step)
    return f"{scene.name} renonce à la spécialité {args.label}"


class Take(Args):
    id: Id = ""
    niveau: Annotated[Rating, Field(title="Niveau")] = 1
    label: Annotated[Label, Field(title="Précision")] = ""


def _atout_form(scene: DotScene, args: Take) -> Form:
    atout = scene.book.get(ATOUTS, args.id)
    levels = [Option(str(level), str(level)) for level in atout.levels]
    parts: list[Part] = [
        Hidden("id"),
        Text("label", atout.label or "Précision", atout.text),
        Choice("niveau", "Niveau", options=levels) if len(levels) > 1 else Hidden("niveau"),
    ]
    effect = scene.game.effect_of(atout, scene.book)
    if effect:
        parts.append(Notice(f"Effet : {effect}"))
    return Form(atout.name, parts, "Prendre", preview=False)


@actions.add("atout", form=_atout_form, stage="creation", topic="creation")
def set_atout(scene: DotScene, args: Take) -> str:
    atout = scene.book.get(ATOUTS, args.id)
    name = pick_name(atout, args.label)
    if args.niveau and args.niveau not in atout.levels:
        levels = listing(map(str, atout.levels), "ou")
        raise Refusal(f"{name} se prend à {levels}, pas à {args.niveau}.")
    picks = with_pick(scene.sheet, atout, args.label, args.niveau)
    if len(picks) > len(scene.sheet.atouts):
        scene.book.offered(ATOUTS, atout.id)
        if atout.repeatable and not args.label:
            raise Refusal(f"{name} : remplissez le champ « {atout.label or 'Précision'} ».")
    scene.update(atouts=picks)
    return (
        f"{scene.name} : {name} {args.niveau}"
        if args.niveau
        else f"{scene.name} renonce {to(name)}"
    )


class Relabel(Args):
    id: Id = ""
    label: Annotated[Label, Field(title="Précision")] = ""

    def pick(self, scene: DotScene) -> Pick:
        atout = scene.book.get(ATOUTS, self.id)
        # The label of a repeatable atout is how its purchases and refunds find it.
        if atout.repeatable or not atout.label:
            raise Refusal(f"{atout.name} n’a pas de précision à changer.")
        for pick in scene.sheet.atouts:
            if pick.id == atout.id:
                return pick
        raise Refusal(f"{atout.name} n’est pas sur la fiche.")


def _relabel_form(scene: DotScene, args: Relabel) -> Form:
    pick, atout = args.pick(scene), scene.book.get(ATOUTS, args.id)
    parts = [Hidden("id"), Text("label", atout.label, atout.text)]
    return Form(atout.name, parts, "Enregistrer", preview=False, start={"label": pick.label})


@actions.add("preciser_atout", form=_relabel_form, stage="any", topic="fiche")
def relabel(scene: DotScene, args: Relabel) -> str:
    pick, atout = args.pick(scene), scene.book.get(ATOUTS, args.id)
    if scene.sheet.stage == "retired":
        raise Refusal(f"{scene.name} a pris sa retraite : sa fiche ne change plus.")
    if not args.label:
        raise Refusal(f"{atout.name} : remplissez le champ « {atout.label} ».")
    dot_game(scene).relabel(scene, pick, args.label)
    return f"{scene.name} : {pick_name(atout, args.label)}"
