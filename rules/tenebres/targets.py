"""The receiving end of an attack: a character, or an NPC in either form.

A player types the Défense that the GM announces, since the roll card must not quote another
sheet. Only the GM's own characters have it worked out for them.
"""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions
from rules.errors import Refusal
from rules.forms import Choice, Notice, Number, Option, Part
from rules.records import Npc
from rules.rolls import Offer
from rules.scene import Scene
from rules.state import Count, Id, Json
from rules.tenebres import defence, derived, figurants, health, pools
from rules.tenebres.health import Wound
from rules.tenebres.state import TenebresScene, TenebresSheet
from rules.values import Term
from rules.wounds import Severity, wounds

actions = Actions()

Announced = Annotated[Count, Field(title="Défense et armure", le=30)]


def _record(scene: TenebresScene) -> TenebresSheet | Npc:
    return scene.find(TenebresSheet, scene.id) or scene.npc


def _is_npc(scene: TenebresScene) -> bool:
    return _record(scene).audience() == "gm"


def _hidden(scene: TenebresScene) -> bool:
    return _is_npc(scene) and not _record(scene).revealed


def _visible(scene: TenebresScene) -> list[TenebresScene]:
    sheets = [one for one in scene.everyone() if one.sheet.stage == "play"]
    short: list[TenebresScene] = [Scene(scene.draft, id) for id in scene.all(Npc)]
    return [one for one in sheets + short if one.id != scene.id and not _hidden(one)]


def find(scene: TenebresScene, id: str) -> TenebresScene | None:
    target = next((one for one in _visible(scene) if one.id == id), None)
    if id and target is None:
        raise Refusal("Cette cible n’est pas en jeu à cette table.")
    return target


def meets_defence(scene: TenebresScene, skill: str) -> bool:
    return skill != defence.FIREARMS or scene.rulings.defense_contre_tirs


def opposition(
    scene: TenebresScene, id: str, announced: int, skill: str, damage: str, *, grip: bool = False
) -> tuple[list[Term], list[Part]]:
    """The dice that the target takes away, and the part of the roll card that asks for them."""
    target, parts = find(scene, id), list[Part]()
    if others := [Option(one.id, one.name) for one in _visible(scene)]:
        options = [Option("", "Aucune en particulier"), *others]
        parts.append(Choice("cible", "Cible", options=options, style="menu"))
    if not (defended := meets_defence(scene, skill)):
        origin = scene.rulings.origin("defense_contre_tirs")
        parts.append(Notice("La Défense ne compte pas contre un tir.", origin=origin))
    if target is None or not _is_npc(scene) or (grip and target.find(Npc, target.id)):
        label = "Force" if grip else "Défense et armure" if defended else "Armure"
        parts.append(Number("defense", f"{label} de la cible", "À retirer du jet", high=30))
        return [Term(f"{label} de la cible", -announced)] if announced else [], parts
    record = _record(target)
    if isinstance(record, Npc):
        guard, armour = figurants.defence(record), figurants.stat(record, "armure")
    elif grip:
        term = Term("Force de la cible", -derived.attributes(record, target.book)["force"].amount)
        return [term], [*parts, pools.fixed(term)]
    else:
        guard = defence.defence(record, target.book, skill).total
        armour = defence.armour(record, target.book, skill, damage).total
    terms = [Term("Défense de la cible", -guard)] if defended else []
    terms += [Term("Armure de la cible", -armour)] if armour else []
    return terms, [*parts, *map(pools.fixed, terms)]


def _wear_down(target: TenebresScene) -> None:
    if target.find(Npc, target.id):
        figurants.attacked(target)
    else:
        defence.attacked(target)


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
    later = defended and _hidden(scene) and not _is_npc(target)
    if defended and not later:
        _wear_down(target)
    if not amount and not later:
        return
    args: Json = {"type": severity, "nombre": amount, "balle": bullet}
    heading = f"{scene.name} {'touche' if amount else 'attaque'} {target.name}"
    if _hidden(scene) or _is_npc(target):
        label = f"Infliger {wounds(amount, severity)}" if amount else "Compter l’attaque"
        args |= {"cible": target.id, "attaque": later}
        asked, offer = TenebresScene(scene.draft), Offer(label=label, action="infliger", args=args)
    else:
        label = f"Encaisser {wounds(amount, severity)}"
        asked, offer = target, Offer(label=label, action="blesser", args=args)
    asked.propose(heading, [offer], roll=roll, fleeting=False)


class Inflict(Wound):
    nombre: Count = 0
    cible: Id = ""
    attaque: bool = False


@actions.add("infliger", on="table", who="offer", topic="compteur")
def inflict(scene: TenebresScene, args: Inflict) -> str:
    target: TenebresScene = Scene(scene.draft, args.cible)
    record = _record(target)
    if args.attaque:
        _wear_down(target)
    if not args.nombre:
        return f"{target.name} essuie une attaque"
    return (figurants.wound if isinstance(record, Npc) else health.wound)(target, args)
