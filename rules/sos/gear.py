"""Gear and its uses, and hired specialists."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Number, Option, Part, Text
from rules.sos.entries import NATURES, REACHES, SPECIALISTS, Kit, Nature, Reach, Small
from rules.sos.items import Pointed, item, prefilled, with_item, without
from rules.sos.state import Gear, Hired, SosScene
from rules.state import Id, Int, Label, Line
from rules.text import count, of

actions = Actions()
SUPPLIES = ("munitions", "rations", "sac", "stock")


def store(scene: SosScene, gear: Gear) -> None:
    scene.update(equipement=with_item(scene.sheet.equipement, gear))


def receive(scene: SosScene, kit: Kit) -> None:
    """Supplies join those already carried; anything else is a new line."""
    held = next((one for one in scene.sheet.equipement if one.nature == kit.nature), None)
    if held and kit.nature in SUPPLIES:
        store(scene, held.but(usages=held.usages + kit.usages))
    else:
        store(scene, Gear.new(kit))


def consume(scene: SosScene, nature: Nature, amount: int = 1) -> int:
    """Take up to `amount` uses from the gear of this nature. Returns how many were lacking."""
    for gear in scene.sheet.equipement:
        if gear.nature == nature and (taken := min(amount, gear.usages)):
            store(scene, gear.but(usages=gear.usages - taken))
            amount -= taken
    return amount


class Use(Pointed):
    de: Annotated[Int, Field(title="Variation", ge=-99, le=99)] = -1


@actions.add("usages", stage="any", topic="compteur")
def shift_uses(scene: SosScene, args: Use) -> str:
    gear = item(scene.sheet.equipement, args.ref)
    if gear.usages + args.de < 0:
        raise Refusal(f"{gear.nom} : il ne reste que {count(gear.usages, 'usage')}.")
    if 0 < gear.maximum < gear.usages + args.de:
        raise Refusal(f"{gear.nom} : {count(gear.maximum, 'usage')} au plus.")
    store(scene, gear.but(usages=gear.usages + args.de))
    return f"{scene.name} {'regarnit' if args.de > 0 else 'entame'} son équipement"


class Describe(Pointed):
    nom: Annotated[Label, Field(title="Nom")] = ""
    nature: Annotated[Nature, Field(title="Nature")] = "objet"
    portee: Annotated[Reach, Field(title="Portée")] = ""
    mots_cles: Annotated[Line, Field(title="Mots-clés")] = ""
    usages: Annotated[Small, Field(title="Usages")] = 0
    """For an armour, when new."""
    valeur: Annotated[Small, Field(title="Valeur")] = 0


def _form(scene: SosScene, args: Describe) -> Form:
    start = {}
    if args.ref:
        old = item(scene.sheet.equipement, args.ref)
        start = old.model_dump(include=set(Kit.model_fields)) | {"usages": old.maximum}
    args = prefilled(args, start)
    supply = args.nature in SUPPLIES
    natures = [Option(id, label) for id, label in NATURES.items()]
    parts: list[Part] = [
        Hidden("ref"),
        Text("nom", "Nom"),
        Choice("nature", "Nature", options=natures, style="menu"),
    ]
    if args.nature == "arme":
        parts.append(Choice("portee", "Portée", options=[Option(*one) for one in REACHES.items()]))
    if args.nature == "armure":
        parts.append(Number("usages", "Usages à neuf"))
    elif not args.ref:  # Afterwards the steppers count them, so a stale form cannot.
        parts.append(Number("usages", "Usages", "À 0, rien ne se compte." * (not supply)))
    parts += [
        Text("mots_cles", "Mots-clés", "Par exemple : solide, encombrant."),
        Number("valeur", "Valeur en Richesse", "Sert au troc."),
    ]
    title = "Modifier un objet" if args.ref else "Ajouter un objet"
    return Form(title, parts, "Enregistrer", preview=False, start=start)


@actions.add("objet", form=_form, stage="any", topic="fiche")
def describe(scene: SosScene, args: Describe) -> str:
    if not args.nom and args.nature not in SUPPLIES:
        raise Refusal("Donnez un nom à cet objet.")
    fields = args.model_dump(exclude={"ref"}) | {"nom": args.nom or NATURES[args.nature]}
    fields["portee"] = args.portee or "contact" if args.nature == "arme" else ""
    gear = Gear.new(Kit(**fields))
    if args.ref:
        old = item(scene.sheet.equipement, args.ref)
        worn = max(0, old.maximum - old.usages)
        left = max(0, gear.maximum - worn) if gear.nature == "armure" else old.usages
        gear = gear.but(ref=old.ref, usages=left, livret=old.livret)
    store(scene, gear)
    return f"L’équipement {of(scene.name)} change"


@actions.add("jeter", stage="any", topic="fiche")
def drop(scene: SosScene, args: Pointed) -> str:
    scene.update(equipement=without(scene.sheet.equipement, args.ref))
    return f"{scene.name} se sépare d’un bien"


class Hire(Args):
    metier: Id = ""
    nom: Annotated[Label, Field(title="Nom")] = ""


def _hire_form(scene: SosScene, args: Hire) -> Form:
    options = [Option(one.id, one.name, one.text) for one in scene.book.all(SPECIALISTS)]
    parts = [Choice("metier", "Métier", options=options), Text("nom", "Son nom", "Facultatif.")]
    return Form("Un spécialiste", parts, "Engager sans frais")


@actions.add("engager", form=_hire_form, topic="fiche")
def hire(scene: SosScene, args: Hire) -> str:
    first = next((one.id for one in scene.book.all(SPECIALISTS)), "")
    trade = scene.book.offered(SPECIALISTS, args.metier or first)
    scene.update(specialistes=(*scene.sheet.specialistes, Hired(metier=trade.id, nom=args.nom)))
    return f"{scene.name} engage un spécialiste"


@actions.add("congedier", topic="fiche")
def dismiss(scene: SosScene, args: Pointed) -> str:
    scene.update(specialistes=without(scene.sheet.specialistes, args.ref))
    return f"{scene.name} perd un spécialiste"
