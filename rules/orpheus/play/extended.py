"""Extended rolls with Orpheus's d10, and the three atouts that bear on them."""

import re
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.actions import Actions
from rules.dots import extended, favourites, picks
from rules.dots.entries import COMPETENCES
from rules.dots.state import Task
from rules.forms import Form, Hidden, Notice, Part
from rules.orpheus import checks, derived
from rules.orpheus.bonuses import Check
from rules.orpheus.play import rolling
from rules.orpheus.state import OrpheusScene
from rules.state import Id, Label
from rules.text import count, fold

actions = Actions(extended.actions)
_DURATION = re.compile(r"([0-9]{1,4}) ?(minute|heure|jour)s?")
_SMALLER_UNIT = {"minute": (60, "seconde"), "heure": (60, "minute"), "jour": (24, "heure")}


class Plan(extended.Goal):
    nom: Annotated[Label, Field(title="Nom")] = ""
    attribut: Id = "intelligence"
    trait: Id = "investigation"


def _plan_form(scene: OrpheusScene, args: Plan) -> Form:
    form = extended.plan_form(rolling.pickers(scene))
    if not derived.level(scene.sheet, "organise"):
        return form
    return replace(form, parts=[*form.parts, Notice("Organisé divisera cette durée par deux.")])


def _halved(interval: str) -> str:
    """The duration is free text, so one that cannot be read is only said to be halved."""
    found = _DURATION.fullmatch(interval.lower())
    if not found:
        return f"{interval[:110]} ÷ 2" if interval else ""
    amount, unit = int(found[1]), found[2]
    if amount % 2:
        factor, unit = _SMALLER_UNIT[unit]
        amount *= factor
    return count(amount // 2, unit)


@actions.add("etendu", form=_plan_form)
def begin(scene: OrpheusScene, args: Plan) -> str:
    second = "" if args.trait == rolling.NO_TRAIT else args.trait
    roll = favourites.favourite(scene.book, args.nom, args.attribut, second)
    if derived.level(scene.sheet, "organise"):
        args = args.but(intervalle=_halved(args.intervalle))
    return extended.begin(scene, roll, args)


class Push(extended.Step, checks.RollArgs):
    pass


def _with_atouts(scene: OrpheusScene, task: Task, args: Push) -> Push:
    """Patient, and the Bibliothèque on this skill, start ticked: the player may be far from it."""
    if "coches" in args.model_fields_set:
        return args
    helping = [pick for pick in scene.sheet.atouts if pick.id == "patient"]
    if task.competence:
        skill = fold(scene.book.get(COMPETENCES, task.competence).name)
        libraries = [pick for pick in scene.sheet.atouts if pick.id == "bibliotheque"]
        helping += [pick for pick in libraries if skill in fold(pick.label)]
    return args.but(coches=[effect.key for effect in picks.effects(helping, scene.book)])


def _push_form(scene: OrpheusScene, args: Push) -> Form:
    task = extended.under_way(scene, args)
    args = _with_atouts(scene, task, args)
    botch = "fait perdre" if scene.rulings.etendu_echec_critique else "laisse"
    first: list[Part] = [
        Hidden("ref"),
        Notice(f"{extended.progress(task)}."),
        Notice(
            f"Un échec critique {botch} les succès déjà réunis.",
            origin=scene.rulings.origin("etendu_echec_critique"),
        ),
    ]
    form = checks.form(scene, Check(task.nom, task.traits), args, first)
    return replace(form, start={"coches": list(args.coches)})


@actions.add("poursuivre", form=_push_form, topic="jet", applies=extended.unfinished)
def push(scene: OrpheusScene, args: Push) -> str:
    task = extended.under_way(scene, args)
    check = Check(task.nom, task.traits)
    outcome = checks.roll(scene, check, _with_atouts(scene, task, args))
    if outcome.botch and scene.rulings.etendu_echec_critique:
        task = task.but(succes=0)
    task = extended.advance(scene, task, outcome.successes)
    roll = scene.show(outcome.slip(task.nom, extended.slip_text(task)))
    checks.follow_up(scene, check, outcome, roll)
    return extended.follow(scene, task, roll, str(outcome))
