"""Weapons, armour and equipment."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.dots.entries import COMPETENCES
from rules.dots.favourites import Which
from rules.dots.state import listed, replaced, without
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Number, Option, Part, Text
from rules.state import Id, Int, Label
from rules.tenebres import dice
from rules.tenebres.entries import ARMES, ARMURES, DAMAGE, Arme, Armure
from rules.tenebres.state import Item, TenebresBook, TenebresScene, Weapon
from rules.text import count, signed

actions = Actions()


def weapon_name(weapon: Weapon, book: TenebresBook) -> str:
    return weapon.label or book.get(ARMES, weapon.id).name


def rounds(weapon: Weapon, book: TenebresBook) -> int | None:
    """What is left in it; None where nothing is counted."""
    capacity = book.get(ARMES, weapon.id).munitions
    return max(0, capacity - weapon.tirs) if capacity and book.rulings.compter_munitions else None


def weapon_summary(arme: Arme) -> str:
    parts = [f"{signed(arme.bonus)}, dégâts {DAMAGE[arme.degats].lower()}"]
    parts += [f"relance les {dice.rerolled(arme.relance)}"] if arme.relance < 10 else []
    parts += ["/".join(map(str, arme.ranges)) + " m"] if arme.portee else []
    return ", ".join(parts + ([count(arme.munitions, "coup")] if arme.munitions else []))


def armour_summary(armure: Armure) -> str:
    text = f"Armure {armure.generale}, {armure.balistique} contre les tirs"
    return text + (", rend les balles contondantes" if armure.pare_balles else "")


def _priced(text: str, price: int) -> str:
    return f"{text}. Prix : Ressources {price}." if price else f"{text}."


class Take(Args):
    id: Id = ""
    label: Annotated[Label, Field(title="Nom")] = ""


def _by_skill(book: TenebresBook) -> list[Arme]:
    return sorted(book.all(ARMES), key=lambda arme: arme.competence)


def _arme(scene: TenebresScene, args: Take) -> Arme:
    if not args.id:
        raise Refusal("Choisissez une arme.")
    return scene.book.offered(ARMES, args.id)


def _weapon_form(scene: TenebresScene, args: Take) -> Form:
    book, hint = scene.book, ""
    if args.id:
        arme = _arme(scene, args)
        hint = _priced(weapon_summary(arme), arme.prix)
    options = [
        Option(a.id, a.name, group=book.get(COMPETENCES, a.competence).name, origin=a.origin)
        for a in _by_skill(book)
    ]
    if not options:
        raise Refusal("La table masque toutes les armes.")
    parts = [
        Choice("id", "Arme", hint, [Option("", "À choisir"), *options], "menu"),
        Text("label", "Nom", "Facultatif : « Le revolver de mon père »."),
    ]
    return Form("Nouvelle arme", parts, "Ajouter", preview=False)


@actions.add("arme", form=_weapon_form, stage="any", topic="fiche")
def add_weapon(scene: TenebresScene, args: Take) -> str:
    weapon = Weapon(id=_arme(scene, args).id, label=args.label)
    scene.update(armes=(*scene.sheet.armes, weapon))
    return f"{scene.name} s’équipe : {weapon_name(weapon, scene.book)}"


@actions.add("retirer_arme", stage="any", topic="fiche")
def remove_weapon(scene: TenebresScene, args: Which) -> str:
    weapon = listed(scene.sheet.armes, args.ref)
    scene.update(armes=without(scene.sheet.armes, weapon.ref))
    return f"{scene.name} abandonne : {weapon_name(weapon, scene.book)}"


@actions.add("recharger", topic="compteur")
def reload(scene: TenebresScene, args: Which) -> str:
    weapon = listed(scene.sheet.armes, args.ref)
    if not weapon.tirs:
        raise Refusal(f"{weapon_name(weapon, scene.book)} : il n’y a rien à recharger.")
    scene.update(armes=replaced(scene.sheet.armes, weapon.but(tirs=0)))
    return f"{scene.name} recharge : {weapon_name(weapon, scene.book)}"


class Wear(Args):
    id: Id = ""


def _armour_form(scene: TenebresScene, args: Wear) -> Form:
    options = []
    for one in scene.book.all(ARMURES):
        lines = filter(None, (armour_summary(one), scene.game.effect_of(one, scene.book)))
        hint = _priced(". ".join(lines), one.prix)
        options.append(Option(one.id, one.name, hint, origin=one.origin))
    choice = Choice("id", "Armure", options=[Option("", "Aucune"), *options], style="list")
    return Form("Changer d’armure", [choice])


@actions.add("armure", form=_armour_form, stage="any", topic="fiche")
def wear(scene: TenebresScene, args: Wear) -> str:
    armure = scene.book.offered(ARMURES, args.id) if args.id else None
    scene.update(armure=armure.id if armure else "")
    return f"{scene.name} enfile : {armure.name}" if armure else f"{scene.name} ôte son armure"


class Equip(Args):
    nom: Annotated[Label, Field(title="Objet")] = ""
    competence: Id = ""
    bonus: Annotated[Int, Field(title="Dés ajoutés", ge=-5, le=5)] = 1


def _item_form(scene: TenebresScene, args: Equip) -> Form:
    skills = [Option("", "Aucune"), *(Option(s.id, s.name) for s in scene.book.all(COMPETENCES))]
    parts: list[Part] = [
        Text("nom", "Objet"),
        Choice("competence", "Compétence que l’objet facilite", options=skills, style="menu"),
        Number("bonus", "Dés ajoutés", low=-5, high=5) if args.competence else Hidden("bonus"),
    ]
    return Form("Nouvel objet", parts, "Ajouter", preview=False)


@actions.add("objet", form=_item_form, stage="any", topic="fiche")
def add_item(scene: TenebresScene, args: Equip) -> str:
    if not args.nom:
        raise Refusal("Donnez un nom à l’objet.")
    skill = scene.book.get(COMPETENCES, args.competence).id if args.competence else ""
    item = Item(nom=args.nom, competence=skill, bonus=args.bonus if skill else 0)
    scene.update(equipement=(*scene.sheet.equipement, item))
    return f"{scene.name} s’équipe : {item.nom}"


@actions.add("retirer_objet", stage="any", topic="fiche")
def remove_item(scene: TenebresScene, args: Which) -> str:
    item = listed(scene.sheet.equipement, args.ref)
    scene.update(equipement=without(scene.sheet.equipement, item.ref))
    return f"{scene.name} abandonne : {item.nom}"
