"""The rolls and attacks of a short-form NPC."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions, Args
from rules.dots.trackers import SEVERITY
from rules.forms import Choice, Form, Number, Option, Part
from rules.state import Id
from rules.tenebres import figurants, guard, pools, rolls, targets
from rules.tenebres.defence import FIREARMS
from rules.tenebres.entries import Again
from rules.tenebres.pools import Circumstances, Pool
from rules.tenebres.state import TenebresScene
from rules.values import Term, Value
from rules.wounds import Severity, wounds

actions = Actions()
_SKILLS = {"bagarre": "À mains nues", "armes_blanches": "Arme blanche", FIREARMS: "Arme à feu"}


class Throw(Args):
    circonstances: Circumstances = 0
    relance: Again = 10


def _pool(scene: TenebresScene, args: Throw, base: Term, extra: Sequence[Term] = ()) -> Pool:
    own = [base]
    if penalty := figurants.track(scene.npc).penalty:
        own.append(Term("Blessures", penalty))
    parts: list[Part] = [
        *map(pools.fixed, own),
        Number("circonstances", "Circonstances", "", -20, 20),
    ]
    luck = [Term("Circonstances", args.circonstances)] if args.circonstances else []
    return Pool(Value.of(base.label, [*own, *extra, *luck]), [*parts, rolls.AGAIN], args.relance)


class Try(Throw):
    valeur: Id = "groupement"
    adversaire: Id = ""


def _rollable(scene: TenebresScene) -> dict[str, str]:
    """Its general pool, and any number that the GM added."""
    return {"groupement": "Groupement"} | scene.npc.labels


def _try_pool(scene: TenebresScene, args: Try) -> Pool:
    labels = _rollable(scene)
    id = args.valeur if args.valeur in labels else "groupement"
    return _pool(scene, args, Term(labels[id], figurants.stat(scene.npc, id)))


def _try_form(scene: TenebresScene, args: Try) -> Form:
    values = [Option(id, label) for id, label in _rollable(scene).items()]
    before = [Choice("valeur", "Valeur", options=values, style="menu")] if values[1:] else []
    rivals = [Option("", "Personne"), *(Option(one.id, one.name) for one in scene.allies())]
    rival = Choice("adversaire", "Jet contesté par", options=rivals, style="menu")
    # A hidden NPC's roll is secret, so no player could be asked to answer it.
    return _try_pool(scene, args).card(scene.name, before, [rival] if scene.npc.revealed else [])


@actions.add("pnj_jet", form=_try_form, on="npc", topic="jet")
def throw(scene: TenebresScene, args: Try) -> str:
    pool = _try_pool(scene, args)
    outcome = pool.roll(scene)
    roll = pool.show(scene, "Jet", outcome)
    if args.adversaire:
        rolls.challenge(scene, args.adversaire, "", roll, outcome.successes)
    return f"{scene.name} lance les dés : {outcome.verdict}"


class Attack(Throw):
    cible: Id = ""
    defense: targets.Announced = 0
    protections: targets.Ticked = ()
    avec: Annotated[Literal["bagarre", "armes_blanches", "armes_a_feu"], Field(title="Arme")] = (
        "bagarre"
    )
    type: Annotated[Severity | Literal[""], Field(title="Type de dégâts")] = ""

    @property
    def severity(self) -> Severity:
        return self.type or ("contondant" if self.avec == "bagarre" else "letal")


def _attack_pool(scene: TenebresScene, args: Attack) -> tuple[Pool, list[Part]]:
    against, parts = targets.opposition(
        scene, args.cible, args.defense, args.avec, args.severity, ticked=args.protections
    )
    return _pool(scene, args, Term("Attaque", figurants.stat(scene.npc, "attaque")), against), parts


def _attack_form(scene: TenebresScene, args: Attack) -> Form:
    pool, parts = _attack_pool(scene, args)
    weapon = Choice("avec", "Arme", options=[Option(id, name) for id, name in _SKILLS.items()])
    kinds = [Option("", "Selon l’arme"), *SEVERITY.options]
    damage = Choice("type", "Dégâts", options=kinds, style="menu")
    return pool.card(f"{scene.name} attaque", [weapon, *parts], [damage])


@actions.add("pnj_attaquer", form=_attack_form, on="npc", topic="jet")
def attack(scene: TenebresScene, args: Attack) -> str:
    pool, target = _attack_pool(scene, args)[0], targets.find(scene, args.cible)
    outcome = pool.roll(scene)
    amount = outcome.successes
    verdict = wounds(amount, args.severity) if amount else outcome.verdict
    roll = pool.show(scene, "Attaque", outcome, f"{verdict}." if amount else "")
    if target:
        targets.tell_verdict(scene, target, roll, amount, amount)
        defended, bullet = guard.meets_defence(scene, args.avec), args.avec == FIREARMS
        targets.strike(scene, target, roll, amount, args.severity, defended=defended, bullet=bullet)
    return f"{scene.name} attaque{f' {target.name}' if target else ''} : {verdict}"
