"""Weapons and other belongings."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.dots.state import listed, replaced, without
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Notice, Number, Option, Part, Text
from rules.orpheus import derived
from rules.orpheus.entries import ARMES, Weapon
from rules.orpheus.parts import Item
from rules.orpheus.state import OrpheusBook, OrpheusScene, in_fight, set_round
from rules.state import MAX_ITEMS, Id, Int, Label, Line
from rules.text import count, figure

actions = Actions()


def item_name(item: Item, book: OrpheusBook) -> str:
    return item.nom or (book.get(ARMES, item.arme).name if item.arme else "Objet")


def profile(weapon: Weapon) -> str:
    """A weapon's figures, on one line."""
    parts = [
        f"Dégâts {weapon.damage}",
        f"Initiative {figure(weapon.initiative)}",
        f"Force {weapon.force}",
        f"Taille {weapon.size}",
    ]
    if weapon.range:
        parts.append(f"{'/'.join(map(str, weapon.ranges))} m")
    return " · ".join(parts + ["à deux mains"] * weapon.two_handed)


def rounds_left(item: Item, weapon: Weapon) -> int:
    return max(0, weapon.magazine - item.tirees)


def find(scene: OrpheusScene, ref: str) -> Item:
    return listed(scene.sheet.equipement, ref)


def change(scene: OrpheusScene, ref: str, **fields: object) -> None:
    scene.update(equipement=replaced(scene.sheet.equipement, find(scene, ref).but(**fields)))


def _add(scene: OrpheusScene, item: Item) -> None:
    if len(scene.sheet.equipement) >= MAX_ITEMS:
        raise Refusal(f"Une fiche porte {MAX_ITEMS} objets au plus : retirez-en un d’abord.")
    scene.update(equipement=(*scene.sheet.equipement, item))


def _weapon(scene: OrpheusScene, item: Item) -> Weapon:
    if not item.arme:
        raise Refusal(f"{item_name(item, scene.book)} n’est pas une arme.")
    return scene.book.get(ARMES, item.arme)


def draw(scene: OrpheusScene, item: Item) -> None:
    """Hands hold one weapon and one shield, or one two-handed weapon."""
    weapon = _weapon(scene, item)
    for other in scene.sheet.equipement:
        if other.arme and other.degainee and other.ref != item.ref:
            held = _weapon(scene, other)
            if held.shield == weapon.shield or held.two_handed or weapon.two_handed:
                change(scene, other.ref, degainee=False)
    change(scene, item.ref, degainee=True)


class Arm(Args):
    arme: Id = ""
    nom: Annotated[Label, Field(title="Nom")] = ""

    def weapon(self, scene: OrpheusScene) -> Weapon:
        if self.arme:
            return scene.book.offered(ARMES, self.arme)
        if not scene.book.all(ARMES):
            raise Refusal("Cette table ne propose aucune arme : ajoutez un objet à la place.")
        return scene.book.all(ARMES)[0]


def _arm_form(scene: OrpheusScene, args: Arm) -> Form:
    weapon = args.weapon(scene)
    options = [
        Option(
            one.id,
            one.name,
            group="Armes à feu" if one.firearm else "Armes de mêlée",
            origin=one.origin,
        )
        for one in sorted(scene.book.all(ARMES), key=lambda one: not one.firearm)
    ]
    parts: list[Part] = [
        Choice("arme", "Arme", options=options, style="menu"),
        Notice(f"{profile(weapon)}. {weapon.text}".strip()),
    ]
    if weapon.modifiers:
        parts.append(Notice(f"En main : {scene.game.effect_of(weapon, scene.book)}."))
    if derived.attributes(scene.sheet, scene.book)["force"].total < weapon.force:
        parts.append(Notice("La Force manque : −1 aux attaques avec cette arme.", "warn"))
    parts.append(Text("nom", "Nom", "Facultatif."))
    return Form("Ajouter une arme", parts, "Ajouter", preview=False, start={"arme": weapon.id})


@actions.add("ajouter_arme", form=_arm_form, stage="any", topic="fiche", group="Donner une arme")
def add_weapon(scene: OrpheusScene, args: Arm) -> str:
    item = Item(arme=args.weapon(scene).id, nom=args.nom)
    _add(scene, item)
    return f"{scene.name} s’équipe : {item_name(item, scene.book)}"


class Which(Args):
    ref: Id = ""


class Write(Which):
    """Without `ref`, a new item. What is not given stays as it is."""

    nom: Annotated[Label, Field(title="Objet")] | None = None
    quantite: Annotated[Int, Field(title="Quantité", ge=0, le=9999)] | None = None
    note: Annotated[Line, Field(title="Note")] | None = None


def _item_form(scene: OrpheusScene, args: Write) -> Form:
    item = find(scene, args.ref) if args.ref else Item()
    parts = [
        Hidden("ref"),
        Text("nom", "Nom", "Facultatif.") if item.arme else Text("nom", "Objet"),
        Number("quantite", "Quantité", high=9999),
        Text("note", "Note"),
    ]
    start = {"nom": item.nom, "quantite": item.quantite, "note": item.note}
    title = item_name(item, scene.book) if args.ref else "Ajouter un objet"
    return Form(title, parts, "Enregistrer" if args.ref else "Ajouter", preview=False, start=start)


@actions.add("objet", form=_item_form, stage="any", topic="fiche", group="Donner un objet")
def write(scene: OrpheusScene, args: Write) -> str:
    given = args.model_dump(include={"nom", "quantite", "note"}, exclude_none=True)
    item = (find(scene, args.ref) if args.ref else Item()).but(**given)
    if not item.nom and not item.arme:
        raise Refusal("Donnez un nom à cet objet.")
    if args.ref:
        change(scene, item.ref, **given)
    else:
        _add(scene, item)
    return (
        f"{scene.name} {'met à jour' if args.ref else 's’équipe'} : {item_name(item, scene.book)}"
    )


@actions.add("retirer_objet", stage="any", topic="fiche")
def remove(scene: OrpheusScene, args: Which) -> str:
    item = find(scene, args.ref)
    scene.update(equipement=without(scene.sheet.equipement, item.ref))
    return f"{scene.name} se sépare de : {item_name(item, scene.book)}"


class Draw(Which):
    sortie: bool = True


@actions.add("degainer")
def draw_or_stow(scene: OrpheusScene, args: Draw) -> str:
    item = find(scene, args.ref)
    if args.sortie:
        draw(scene, item)
    else:
        change(scene, item.ref, degainee=False)
    return f"{scene.name} {'dégaine' if args.sortie else 'range'} : {item_name(item, scene.book)}"


@actions.add("recharger")
def reload(scene: OrpheusScene, args: Which) -> str:
    item = find(scene, args.ref)
    weapon, name = _weapon(scene, item), item_name(item, scene.book)
    if not item.tirees:
        raise Refusal(f"{name} : il n’y a rien à recharger.")
    change(scene, item.ref, tirees=0)
    if weapon.reload and in_fight(scene):
        set_round(scene, rechargement=weapon.reload)
    return f"{scene.name} recharge : {name}" + (
        f", en {count(weapon.reload, 'tour')}" if weapon.reload else ""
    )
