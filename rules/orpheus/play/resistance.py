"""Opposed rolls: the target's passive Résistance comes off the total, and stays its secret."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions
from rules.dots.entries import ATTRIBUTS
from rules.fight import fighter, is_hidden
from rules.forms import Choice, Form, Number, Option, Part
from rules.orpheus import checks, rolls, situation
from rules.orpheus.bonuses import Check
from rules.orpheus.play import fields, rolling, strikes
from rules.orpheus.state import OrpheusScene
from rules.records import Npc
from rules.rolls import Slip
from rules.state import Id, Int
from rules.text import figure, of
from rules.values import Term

actions = Actions()
Resistance = Literal["endurance", "determination", "calme"]
NAMES = {"endurance": "Endurance", "determination": "Détermination", "calme": "Calme"}
NPC_DEFAULT = 2
_BY_GROUP = {"physique": "endurance", "mental": "determination", "social": "calme"}


def rating(target: OrpheusScene, attribute: str) -> int:
    """A short-form NPC has one figure for all three."""
    npc = target.find(Npc, target.id)
    if npc is None:
        return situation.trait(target, attribute).total
    return max(0, npc.stats.get("resistance", NPC_DEFAULT))


def resisted(
    scene: OrpheusScene, title: str, outcome: rolls.Outcome, target: Option, attribute: str
) -> tuple[rolls.Outcome, Slip]:
    """The roll as judged after Résistance, and a slip that does not give its figure."""
    other = type(scene)(scene.draft, target.value)
    amount, name = rating(other, attribute), NAMES[attribute]
    judged = replace(outcome, bonus=outcome.bonus.plus(Term(name, -amount)))
    if not is_hidden(fighter(scene.draft, scene.id)):
        other.note(f"Jet {figure(outcome.total)} − {name} {amount} = {figure(judged.total)}")
    slip = outcome.slip(title, f"Contre {target.label}, Résistance déduite ({name}).")
    verdict = judged.slip(title)
    return judged, slip.but(headline=verdict.headline, tone=verdict.tone, ladder=())


class Opposed(rolling.Roll):
    cible: Id = ""
    resistance: Annotated[Resistance | Literal[""], Field(title="Résistance")] = ""
    """By default, that of the rolled attribute's own kind."""
    valeur: Annotated[Int, Field(title="Résistance adverse", ge=0, le=20)] = 0
    """For a target that has no card at the table."""

    def attribute(self, scene: OrpheusScene) -> str:
        group = scene.book.get(ATTRIBUTS, self.traits(scene)[0]).group
        return self.resistance or _BY_GROUP[group]

    def check(self, scene: OrpheusScene) -> Check:
        traits, terms = self.traits(scene), []
        if self.valeur and not self.cible:
            terms.append(Term("Résistance adverse", -self.valeur))
        return Check(self.titre or rolling.formula(scene, traits), traits, terms=tuple(terms))


def _form(scene: OrpheusScene, args: Opposed) -> Form:
    check, parts = args.check(scene), rolling.pickers(scene)
    if others := strikes.targets(scene):
        options = [Option("", "Quelqu’un d’autre"), *others]
        parts.append(Choice("cible", "Contre", options=options, style="menu"))
    parts.append(_resistance_part(scene, args))
    form = checks.form(scene, check, args, parts, traits=False)
    if form.throw and args.cible:
        form = replace(form, throw=replace(form.throw, success_label="avant Résistance"))
    return replace(form, title="Jet opposé", start={"attribut": check.traits[0]})


def _resistance_part(scene: OrpheusScene, args: Opposed) -> Part:
    usual = NAMES[args.but(resistance="").attribute(scene)]
    if not args.cible:
        hint = f"Son score {of(usual)}, annoncé par le MJ"
        return Number("valeur", "Résistance adverse", hint, 0, 20)
    options = [Option("", f"Selon l’attribut lancé : {usual}"), *fields.options(NAMES)]
    return Choice("resistance", "Sa Résistance", "Retirée du total.", options, "menu")


@actions.add("jet_oppose", form=_form, topic="jet")
def oppose(scene: OrpheusScene, args: Opposed) -> str:
    check = args.check(scene)
    if not args.cible:
        return checks.show(scene, check, checks.roll(scene, check, args))
    (target,) = strikes.aimed(scene, (args.cible,))
    outcome = checks.roll(scene, check, args)
    judged, slip = resisted(scene, check.title, outcome, target, args.attribute(scene))
    checks.follow_up(scene, check, judged, scene.show(slip))
    verdict = judged.headline.lower()
    return f"{scene.name}, {check.title} contre {target.label}, {outcome.sum} : {verdict}"
