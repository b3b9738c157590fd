"""Grâces and their Oa, which the GM grants in play; and weapons, which anyone may pick up."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Notice, Number, Part, Text
from rules.grants import GrantArgs, grant, grant_parts, while_available, while_held
from rules.holdings import boon_option
from rules.state import Count, Id, Json, Label, Prose, Rating
from rules.teocali.entries import HELD_ARMES, HELD_GRACES, Arme, Grace
from rules.teocali.state import MAX_OA, TeocaliScene
from rules.text import of

actions = Actions()


def summary(held: Grace | Arme) -> str:
    if isinstance(held, Arme):
        return f"Létalité {held.letalite}"
    return f"Puissance {held.puissance}" + (f", facette {held.facette}" if held.facette else "")


def _catalogue(scene: TeocaliScene, label: str, entries: Sequence[Grace | Arme]) -> list[Part]:
    options = [boon_option(scene, one, summary(one)) for one in entries]
    if not options:
        return [Notice("La liste de la table n’a rien de plus à offrir.")]
    return [Choice("id", label, options=options, style="list")]


class Pick(GrantArgs):
    id: Id = ""


def _grace_form(scene: TeocaliScene, args: Pick) -> Form:
    parts = _catalogue(scene, "Grâce", HELD_GRACES.available(scene.sheet, scene.book))
    return Form("Recevoir une Grâce", parts + grant_parts(scene), "Prendre", preview=False)


@actions.add(
    "grace",
    form=_grace_form,
    stage="any",
    topic="progression",
    applies=while_available(HELD_GRACES),
)
def take_grace(scene: TeocaliScene, args: Pick) -> str:
    if not args.id:
        raise Refusal("Choisissez une Grâce dans la liste.")
    return grant(scene, "grace", args, f"Grâce {HELD_GRACES.take(scene, args.id).name}")


@actions.add("retirer_grace", stage="any", topic="progression", applies=while_held(HELD_GRACES))
def drop_grace(scene: TeocaliScene, args: Pick) -> str:
    name = HELD_GRACES.drop(scene, args.id).name
    return grant(scene, "retirer_grace", args, f"Abandon {of(name)}")


class WriteGrace(Pick):
    nom: Annotated[Label, Field(title="Nom")] = ""
    facette: Annotated[Label, Field(title="Facette")] = ""
    puissance: Annotated[Rating, Field(title="Puissance")] = 1
    texte: Annotated[Prose, Field(title="Description")] = ""


def _write_grace_form(scene: TeocaliScene, args: WriteGrace) -> Form:
    parts: list[Part] = [
        Hidden("id"),
        Text("nom", "Nom"),
        Text("facette", "Facette"),
        Number("puissance", "Puissance", "Ses dégâts, quand elle en fait", 0, 20),
        Text("texte", "Description", long=True),
    ]
    start: Json = {}
    if args.id:
        old = HELD_GRACES.get(scene.sheet, scene.book, args.id)
        start = {
            "nom": old.name,
            "facette": old.facette,
            "puissance": old.puissance,
            "texte": old.text,
        }
    parts += grant_parts(scene)
    return Form("Écrire une Grâce", parts, "Enregistrer", preview=False, start=start)


@actions.add(
    "ecrire_grace",
    form=_write_grace_form,
    stage="any",
    topic="progression",
    applies=while_held(HELD_GRACES),
)
def write_grace(scene: TeocaliScene, args: WriteGrace) -> str:
    fields = args.model_dump(include={"facette", "puissance"})
    HELD_GRACES.write(scene, args.id, name=args.nom, text=args.texte, **fields)
    return grant(scene, "ecrire_grace", args, f"Grâce {args.nom}, puissance {args.puissance}")


class Reserve(GrantArgs):
    niveau: Annotated[Count, Field(title="Réserve d’Oa", le=MAX_OA)] | None = None


def _reserve_form(scene: TeocaliScene, args: Reserve) -> Form:
    parts: list[Part] = [Number("niveau", "Réserve d’Oa", high=MAX_OA, start=scene.sheet.oa)]
    return Form("Réserve d’Oa", parts + grant_parts(scene), "Valider", preview=False)


def _differs(scene: TeocaliScene, args: Reserve) -> bool:
    return args.niveau != scene.sheet.oa


@actions.add("reserve_oa", form=_reserve_form, stage="any", topic="progression", applies=_differs)
def set_reserve(scene: TeocaliScene, args: Reserve) -> str:
    sheet = scene.sheet
    if args.niveau is None or args.niveau == sheet.oa:
        raise Refusal(f"La réserve d’Oa est déjà de {sheet.oa}.")
    scene.update(oa=args.niveau, oa_depense=min(sheet.oa_depense, args.niveau))
    return grant(scene, "reserve_oa", args, f"Réserve d’Oa de {sheet.oa} à {args.niveau}")


class Weapon(Args):
    id: Id = ""


def _weapon_form(scene: TeocaliScene, args: Weapon) -> Form:
    parts = _catalogue(scene, "Arme", HELD_ARMES.available(scene.sheet, scene.book))
    return Form("Prendre une arme", parts, "Prendre", preview=False)


@actions.add("arme", form=_weapon_form, stage="any", topic="fiche")
def take_weapon(scene: TeocaliScene, args: Weapon) -> str:
    if not args.id:
        raise Refusal("Choisissez une arme dans la liste.")
    scene.note(HELD_ARMES.take(scene, args.id).name)
    return f"{scene.name} prend une arme"


@actions.add("retirer_arme", stage="any", topic="fiche")
def drop_weapon(scene: TeocaliScene, args: Weapon) -> str:
    scene.note(HELD_ARMES.drop(scene, args.id).name)
    return f"{scene.name} laisse une arme"


class WriteWeapon(Weapon):
    nom: Annotated[Label, Field(title="Nom")] = ""
    letalite: Annotated[Rating, Field(title="Létalité")] = 1


def _write_weapon_form(scene: TeocaliScene, args: WriteWeapon) -> Form:
    parts = [
        Hidden("id"),
        Text("nom", "Nom"),
        Number("letalite", "Létalité", "Les dégâts qu’elle inflige", 0, 20),
    ]
    old = HELD_ARMES.get(scene.sheet, scene.book, args.id) if args.id else None
    start = {"nom": old.name, "letalite": old.letalite} if old else {}
    return Form("Écrire une arme", parts, "Enregistrer", preview=False, start=start)


@actions.add("ecrire_arme", form=_write_weapon_form, stage="any", topic="fiche")
def write_weapon(scene: TeocaliScene, args: WriteWeapon) -> str:
    HELD_ARMES.write(scene, args.id, name=args.nom, letalite=args.letalite)
    scene.note(f"{args.nom}, létalité {args.letalite}")
    return f"{scene.name} note une arme"
