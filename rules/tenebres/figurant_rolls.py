"""The rolls and attacks of a short-form NPC."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field

from rules import holds, records
from rules.actions import Actions, Args
from rules.dots.trackers import SEVERITY
from rules.forms import Choice, Form, Number, Option, Part
from rules.state import Id
from rules.tactics import AttackFields
from rules.tenebres import figurants, grappling, guard, pools, rolls, targets
from rules.tenebres.defence import FIREARMS
from rules.tenebres.entries import MANOEUVRES, Again, Manoeuvre
from rules.tenebres.pools import Circumstances, Pool
from rules.tenebres.state import TenebresScene
from rules.values import Term, Value
from rules.wounds import Severity, wounds

actions = Actions()
_SKILLS = {"bagarre": "À mains nues", "armes_blanches": "Arme blanche", FIREARMS: "Arme à feu"}
_KINDS = {
    "bagarre": ("À mains nues : contondants", "bagarre", "contondant"),
    "griffes": ("Griffes ou crocs : létaux", "bagarre", "letal"),
    "matraque": ("Arme contondante", "armes_blanches", "contondant"),
    "armes_blanches": ("Arme blanche : létaux", "armes_blanches", "letal"),
    FIREARMS: ("Arme à feu : létaux", FIREARMS, "letal"),
    "aggrave": ("Au contact : aggravés", "armes_blanches", "aggrave"),
}
"""For a written attack: the label, the skill and the damage."""
ATTACK_FIELDS = AttackFields(
    score="Dés, arme comprise",
    kind="Arme",
    kinds=tuple((id, label) for id, (label, _, _) in _KINDS.items()),
)


def usual_attack(npc: records.Npc) -> records.Attack:
    return records.Attack(name="Attaque", score=figurants.stat(npc, "attaque"), kind="bagarre")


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
    attaque: Id = ""
    """One of those that the GM wrote for this NPC. By default, the first."""
    cible: Id = ""
    defense: targets.Announced = 0
    protections: targets.Ticked = ()
    avec: Annotated[Literal["bagarre", "armes_blanches", "armes_a_feu"], Field(title="Arme")] = (
        "bagarre"
    )
    type: Annotated[Severity | Literal[""], Field(title="Type de dégâts")] = ""
    manoeuvre: Id = ""

    @property
    def severity(self) -> Severity:
        return self.type or ("contondant" if self.avec == "bagarre" else "letal")

    def chosen(self, scene: TenebresScene) -> records.Attack:
        return scene.game.tactics.attack(scene.npc, self.attaque)

    def as_written(self, scene: TenebresScene) -> Self:
        """A written attack says what it strikes with."""
        _, skill, severity = _KINDS[self.chosen(scene).kind]
        if not scene.npc.attacks:
            return self
        return self.but(avec=skill, type=severity)


def _wrestling(scene: TenebresScene, args: Attack) -> list[Manoeuvre]:
    if args.avec != "bagarre":
        return []
    return [one for one in scene.book.all(MANOEUVRES) if one.id in grappling.MANOEUVRES]


def _manoeuvre(scene: TenebresScene, args: Attack) -> Manoeuvre | None:
    return next((one for one in _wrestling(scene, args) if one.id == args.manoeuvre), None)


def _threat(scene: TenebresScene, args: Attack) -> guard.Threat:
    manoeuvre = _manoeuvre(scene, args)
    if manoeuvre is None:
        return guard.Threat(args.avec, args.severity)
    return guard.Threat(args.avec, manoeuvre.degats or args.severity, manoeuvre.contre_force)


def _attack_pool(scene: TenebresScene, args: Attack) -> tuple[Pool, list[Part]]:
    threat = _threat(scene, args)
    against, parts = targets.opposition(
        scene,
        args.cible,
        args.defense,
        args.avec,
        threat.damage,
        grip=threat.grip,
        ticked=args.protections,
    )
    means = args.chosen(scene)
    return _pool(scene, args, Term(means.name, means.score), against), parts


def _attack_form(scene: TenebresScene, args: Attack) -> Form:
    if "cible" not in args.model_fields_set:
        args = args.but(cible=holds.partner_id(scene))
    args = args.as_written(scene)
    pool, parts = _attack_pool(scene, args)
    ways = [Option(one.id, one.name, origin=one.origin) for one in _wrestling(scene, args)]
    chosen = _manoeuvre(scene, args)
    parts += grappling.warnings(scene, chosen.id if chosen else "", armed=args.avec != "bagarre")
    if ways:
        options = [Option("", "Attaque simple"), *ways]
        parts.insert(
            0, Choice("manoeuvre", "Manœuvre", chosen.text if chosen else "", options, "menu")
        )
    weapon = Choice("avec", "Arme", options=[Option(id, name) for id, name in _SKILLS.items()])
    kinds = [Option("", "Selon l’arme"), *SEVERITY.options]
    damage = Choice("type", "Dégâts", options=kinds, style="menu")
    after = [damage]
    if scene.npc.attacks:
        written = [Option(one.id, one.name) for one in scene.npc.attacks]
        weapon, after = Choice("attaque", "Attaque", options=written, style="menu"), []
    card = pool.card(f"{scene.name} attaque", [weapon, *parts], after)
    return replace(card, start={"cible": args.cible}) if args.cible else card


@actions.add("pnj_attaquer", form=_attack_form, on="npc", topic="jet")
def attack(scene: TenebresScene, args: Attack) -> str:
    args = args.as_written(scene)
    pool, target = _attack_pool(scene, args)[0], targets.find(scene, args.cible)
    manoeuvre, threat = _manoeuvre(scene, args), _threat(scene, args)
    way = manoeuvre.id if manoeuvre else ""
    grappling.check_able(scene, way, target)
    targets.check_known(target, threat, args.defense)
    outcome = pool.roll(scene)
    amount = 0 if threat.damage == "aucun" else outcome.successes
    verdict = wounds(amount, args.severity) if amount else outcome.verdict
    title = manoeuvre.name if manoeuvre else args.chosen(scene).name
    roll = pool.show(scene, title, outcome, f"{verdict}." if amount else "")
    if target:
        targets.tell_verdict(scene, target, roll, outcome.successes, outcome.successes)
        defended, bullet = threat.wears(scene), args.avec == FIREARMS
        targets.strike(scene, target, roll, amount, args.severity, defended=defended, bullet=bullet)
    grappling.resolve(scene, target, way, roll, outcome.successes)
    return f"{scene.name} attaque{f' {target.name}' if target else ''} : {verdict}"
