"""The receiving end of an attack: a character, or an NPC in either form.

The rules take the target's Défense and armour from the pool. A player's roll card must not quote
another sheet, so it shows the pool before them, and only the dice thrown tell what was left.
"""

from collections.abc import Container
from typing import Annotated

from pydantic import Field

from rules import aiming
from rules.actions import Actions
from rules.errors import Refusal
from rules.fight import is_hidden
from rules.forms import Checks, Choice, Notice, Number, Option, Part
from rules.records import Npc
from rules.rolls import Offer
from rules.scene import Scene
from rules.state import Count, Id, Json, Line, Short
from rules.tenebres import derived, figurants, health, pools
from rules.tenebres.guard import Threat, meets_defence, wear_down
from rules.tenebres.health import Wound
from rules.tenebres.state import TenebresScene, TenebresSheet
from rules.text import of
from rules.values import Term
from rules.wounds import Severity, wounds

actions = Actions()
UNCHOSEN = "a_choisir"
"""Where a card's menu starts, so that no Défense is skipped by an oversight."""

MOST_TAKEN = 30
OPPOSED = "opposed"
"""The code of the prompt that brings a target's answer back to the attacker."""

Announced = Annotated[Count, Field(title="Défense et armure", le=MOST_TAKEN)]
Ticked = Annotated[tuple[Line, ...], Short]


def _record(scene: TenebresScene) -> TenebresSheet | Npc:
    return scene.find(TenebresSheet, scene.id) or scene.npc


def is_npc(scene: TenebresScene) -> bool:
    return _record(scene).audience() == "gm"


def is_hidden_now(scene: TenebresScene) -> bool:
    return is_hidden(_record(scene))


def _visible(scene: TenebresScene) -> list[TenebresScene]:
    sheets = [one for one in scene.everyone() if one.sheet.stage == "play"]
    short: list[TenebresScene] = [Scene(scene.draft, id) for id in scene.all(Npc)]
    return [one for one in sheets + short if one.id != scene.id and not is_hidden_now(one)]


def find(scene: TenebresScene, id: str) -> TenebresScene | None:
    target = next((one for one in _visible(scene) if one.id == id), None)
    if id not in ("", UNCHOSEN) and target is None:
        raise Refusal("Cette cible n’est pas en jeu à cette table.")
    return target


def npc_in_sight(scene: TenebresScene) -> bool:
    return any(map(is_npc, _visible(scene)))


def is_opposed(scene: TenebresScene) -> bool:
    """Whether this attack was announced, and the target has answered with its own figure."""
    return scene.answered is not None and scene.answered.code == OPPOSED


def is_veiled(scene: TenebresScene, target: TenebresScene, threat: Threat, announced: int) -> bool:
    """Whether the target takes away dice that the roll card may not show."""
    if is_npc(scene) or announced or is_opposed(scene):
        return False
    return threat.is_known(target)


def check_known(target: TenebresScene | None, threat: Threat, announced: int) -> None:
    if target and not announced and not threat.is_known(target):
        raise Refusal(f"Saisissez la Force {of(target.name)}, que le MJ annonce.")


def opposition(
    scene: TenebresScene,
    id: str,
    announced: int,
    skill: str,
    damage: str,
    *,
    grip: bool = False,
    again: bool = False,
    ticked: Container[str] = (),
) -> tuple[list[Term], list[Part]]:
    """The dice that the roll card shows the target to take away, and that part of the card."""
    target, threat = find(scene, id), Threat(skill, damage, grip, again)
    typed = Term(f"{threat.obstacle(scene)} de la cible", -announced)
    if target and is_opposed(scene):
        return [typed], [pools.fixed(typed, target.name)]
    parts: list[Part] = []
    others = [Option(one.id, one.label) for one in aiming.targets(scene)]
    if others:
        options = [Option("", "Aucune en particulier"), *others]
        if id == UNCHOSEN:
            options.insert(0, Option(UNCHOSEN, "Choisir la cible…"))
        parts.append(Choice("cible", "Cible", options=options, style="menu"))
    if others and not id:
        parts.append(Notice("Sans cible, seul le chiffre saisi est retiré du jet.", "warn"))
    if not meets_defence(scene, skill):
        origin = scene.rulings.origin("defense_contre_tirs")
        parts.append(Notice("La Défense ne compte pas contre un tir.", origin=origin))
    if target and threat.is_known(target) and is_npc(scene):
        terms = threat.terms(target, ticked)
        return terms, [*parts, *_target_boxes(threat, target), *map(pools.fixed, terms)]
    if target and threat.is_known(target):
        hint = "À 0, les règles la lisent sur sa fiche"
        parts.append(
            Number(
                "defense", f"{threat.obstacle(scene)}, si le MJ l’annonce", hint, high=MOST_TAKEN
            )
        )
    else:
        parts.append(Number("defense", typed.label, "À retirer du jet", high=MOST_TAKEN))
    return [typed] if announced else [], parts


def _target_boxes(threat: Threat, target: TenebresScene) -> list[Part]:
    options = [
        Option(one.key, one.source, one.modifier.when, one.figure, origin=one.origin)
        for one in threat.options(target)
    ]
    return [Checks("protections", "Pour la cible", options=options)] if options else []


def tell_verdict(
    scene: TenebresScene, target: TenebresScene, roll: str, successes: int, through: int
) -> None:
    ending = f"Touché : {target.name}"
    if not successes:
        ending = f"Le coup manque {target.name}"
    elif not through:
        ending = f"Arrêté par la couverture : {target.name}"
    scene.revise(roll, ending)


def strike(
    scene: TenebresScene,
    target: TenebresScene,
    roll: str,
    amount: int,
    severity: Severity,
    *,
    defended: bool,
    bullet: bool,
) -> None:
    """Wear the target's Défense down, and offer the damage to whoever holds its sheet."""
    # A hidden attacker's roll is secret and changes no sheet: the GM applies it afterwards.
    later = defended and is_hidden_now(scene) and not is_npc(target)
    if defended and not later:
        wear_down(target)
    if not amount and not later:
        return
    args: Json = {"type": severity, "nombre": amount, "balle": bullet}
    heading = f"{scene.name} {'touche' if amount else 'attaque'} {target.name}"
    if is_hidden_now(scene) or is_npc(target):
        label = f"Infliger {wounds(amount, severity)}" if amount else "Compter l’attaque"
        args |= {"cible": target.id, "attaque": later}
        asked, offer = TenebresScene(scene.draft), Offer(label=label, action="infliger", args=args)
    else:
        label = f"Encaisser {wounds(amount, severity)}"
        asked, offer = target, Offer(label=label, action="blesser", args=args)
    asked.propose(heading, [offer], roll=roll, fleeting=False, question=asked is target)


class Inflict(Wound):
    nombre: Count = 0
    cible: Id = ""
    attaque: bool = False


def _can_suffer(scene: TenebresScene, args: Inflict) -> bool:
    target: TenebresScene = Scene(scene.draft, args.cible)
    record = _record(target)
    if isinstance(record, Npc):
        return not health.dead(figurants.track(record))
    return record.stage == "play" and not health.dead(derived.track(record, target.book))


@actions.add(
    "infliger", on="table", who="offer", topic="compteur", applies=_can_suffer, wounds=True
)
def inflict(scene: TenebresScene, args: Inflict) -> str:
    target: TenebresScene = Scene(scene.draft, args.cible)
    record = _record(target)
    if args.attaque:
        wear_down(target)
    if not args.nombre:
        return f"{target.name} essuie une attaque"
    sentence = (figurants.wound if isinstance(record, Npc) else health.suffer)(target, args)
    if not is_hidden_now(target):
        health.tell_taken(target)
    return sentence
