"""Gear and its uses, and hired specialists."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Number, Option, Part, Text
from rules.sos.entries import NATURES, REACHES, SPECIALISTS, Kit, Nature, Reach, Small
from rules.sos.items import Pointed, item, prefilled, with_item, without
from rules.sos.state import MAX_USES, Gear, Hired, SosScene
from rules.state import Id, Int, Label, Line
from rules.text import count, listing, of

actions = Actions()
SUPPLIES = ("munitions", "rations", "sac", "stock")


def store(scene: SosScene, gear: Gear) -> None:
    scene.update(equipement=with_item(scene.sheet.equipement, gear))


def _check_room(gear: Gear, added: int) -> None:
    most = gear.maximum or MAX_USES
    if added > 0 and gear.usages + added > most:
        raise Refusal(f"{gear.nom} : {count(most, 'usage')} au plus.")


def armour_choice(name: str, armours: list[Gear]) -> list[Part]:
    """Nothing to ask where there is only one."""
    if len(armours) < 2:
        return []
    options = [
        Option(one.ref, one.nom, figure=f"{one.usages} sur {max(one.maximum, one.usages)}")
        for one in armours
    ]
    return [Choice(name, "Quelle armure ?", options=options, style="list")]


def chosen_armour(armours: list[Gear], ref: str, purpose: str) -> Gear:
    for one in armours:
        if one.ref == ref or (not ref and len(armours) == 1):
            return one
    raise Refusal(f"Choisissez l’armure {purpose} : {listing((a.nom for a in armours), 'ou')}.")


def receive(scene: SosScene, kit: Kit) -> None:
    """Supplies join those already carried; anything else is a new line."""
    held = next((one for one in scene.sheet.equipement if one.nature == kit.nature), None)
    if held and kit.nature in SUPPLIES:
        _check_room(held, kit.usages)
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
    _check_room(gear, args.de)
    store(scene, gear.with_uses(gear.usages + args.de))
    return f"{scene.name} {'regarnit' if args.de > 0 else 'entame'} son équipement"


class Describe(Pointed):
    nom: Annotated[Label, Field(title="Nom")] = ""
    nature: Annotated[Nature, Field(title="Nature")] = "objet"
    portee: Annotated[Reach, Field(title="Portée")] = ""
    mots_cles: Annotated[Line, Field(title="Mots-clés")] = ""
    usages: Annotated[Small, Field(title="Usages")] = 0
    """For an armour, when new."""
    valeur: Annotated[Small, Field(title="Valeur")] = 0


def _is_empty(gear: Gear) -> bool:
    return gear.nature != "armure" and not gear.usages


def _form(scene: SosScene, args: Describe) -> Form:
    start, empty = {}, True
    if args.ref:
        old = item(scene.sheet.equipement, args.ref)
        start = old.model_dump(include=set(Kit.model_fields)) | {"usages": 0}
        if old.nature == "armure":
            start["usages"] = old.maximum
        empty = _is_empty(old)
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
    elif empty:  # Otherwise the steppers count them, so a stale form cannot.
        hint = "" if supply or args.ref else "Laissez 0 pour un objet qui ne s’use pas."
        parts.append(Number("usages", "Usages", hint))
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
        gear = gear.but(ref=old.ref, livret=old.livret)
        if gear.nature == "armure":
            worn = max(0, old.capacity - old.usages)
            gear = gear.but(usages=max(0, gear.maximum - worn))
        elif not _is_empty(old):
            gear = gear.but(usages=old.usages)
        elif old.counted and not gear.counted:
            gear = gear.but(maximum=MAX_USES)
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
    trade = Choice("metier", "Métier", options=options, style="list")
    parts = [trade, Text("nom", "Son nom", "Facultatif.")]
    return Form("Un spécialiste", parts, "Engager sans frais")


@actions.add("engager", form=_hire_form, topic="fiche")
def hire(scene: SosScene, args: Hire) -> str:
    trades = scene.book.all(SPECIALISTS)
    if not trades:
        raise Refusal("Cette table ne propose aucun spécialiste.")
    if not args.metier and len(trades) > 1:
        raise Refusal("Choisissez le métier du spécialiste.")
    trade = scene.book.offered(SPECIALISTS, args.metier or trades[0].id)
    scene.update(specialistes=(*scene.sheet.specialistes, Hired(metier=trade.id, nom=args.nom)))
    return f"{scene.name} engage un spécialiste"


@actions.add("congedier", topic="fiche")
def dismiss(scene: SosScene, args: Pointed) -> str:
    scene.update(specialistes=without(scene.sheet.specialistes, args.ref))
    return f"{scene.name} perd un spécialiste"
