"""Writing on the sheet: freely in a draft, and by the GM's grant in play."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.bonuses import marked
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Notice, Number, Option, Part, Text
from rules.grants import GrantArgs, grant, grant_parts, while_available, while_held
from rules.holdings import Boon, boon_option
from rules.kane import derived
from rules.kane.creation import trait_range
from rules.kane.entries import HELD, TRAITS
from rules.kane.rulings import TRAIT_NAMES
from rules.kane.state import KaneScene
from rules.state import Id, Int, Json, Label, Line, Prose, Rating
from rules.text import figure, of, signed

actions = Actions()


class Identity(Args):
    concept: Annotated[Label, Field(title="Concept")] | None = None
    patrie: Annotated[Label, Field(title="Patrie")] | None = None
    equipement: Annotated[Prose, Field(title="Armes et équipement")] | None = None


@actions.add("decrire", stage="any", topic="fiche")
def describe(scene: KaneScene, args: Identity) -> str:
    scene.update(**args.model_dump(exclude_none=True))
    return f"Le portrait {of(scene.name)} se précise"


class Rate(Args):
    id: Id
    niveau: Annotated[Rating, Field(title="Niveau")]


@actions.add("trait", stage="creation", topic="creation")
def rate(scene: KaneScene, args: Rate) -> str:
    trait = scene.book.get(TRAITS, args.id)
    scene.update(traits=scene.sheet.traits | {trait.id: args.niveau})
    return f"{scene.name} : {trait.name} {args.niveau}"


def _fit_destin(scene: KaneScene) -> None:
    """A reserve that narrows takes its spent points with it."""
    reserve = derived.destin(scene.sheet, scene.book)[1]
    scene.update(destin_depense=min(scene.sheet.destin_depense, reserve))


class Advance(GrantArgs):
    id: Id = "force"
    de: Annotated[Int, Field(title="Variation", ge=-5, le=5)] = 1


def _advance_form(scene: KaneScene, args: Advance) -> Form:
    names = TRAIT_NAMES | {"destin": "Réserve de Destin"}
    options = [Option(id, name) for id, name in names.items()]
    parts: list[Part] = [
        Choice("id", "Ce qui change", options=options, style="list"),
        Number("de", "Variation", low=-5, high=5),
    ]
    return Form("Progression", parts + grant_parts(scene), "Valider", start={"id": ""})


@actions.add(
    "progresser", form=_advance_form, topic="progression", group="Accorder une progression"
)
def advance(scene: KaneScene, args: Advance) -> str:
    sheet, book = scene.sheet, scene.book
    if not args.id:
        raise Refusal("Choisissez ce qui change : un Trait, ou la réserve de Destin.")
    if not args.de:
        raise Refusal("Une variation de 0 ne change rien.")
    if args.id == "destin":
        if "destin" in sheet.overrides:
            raise Refusal("La réserve de Destin est ajustée à la main : revenez d’abord au calcul.")
        name, level, (low, high) = "Réserve de Destin", derived.destin(sheet, book)[1], (0, 20)
        scene.update(destin_accorde=sheet.destin_accorde + args.de)
    else:
        trait, (low, high) = book.get(TRAITS, args.id), trait_range(sheet, book)
        name, level = trait.name, derived.rating(sheet, book, trait.id)
        if low <= level + args.de <= high:
            scene.update(traits=sheet.traits | {trait.id: level + args.de})
    if not low <= level + args.de <= high:
        limit = f"{name} va de {low} à {high}"
        if args.id != "destin" and args.de > 0:  # The text only caps a Trait at creation.
            limit = marked(limit, scene.rulings.origin("maximum_trait"))
        raise Refusal(f"{limit}, et arriverait à {figure(level + args.de)}.")
    _fit_destin(scene)
    return grant(scene, "progresser", args, f"{name} de {level} à {level + args.de}")


class Pick(GrantArgs):
    id: Id = ""


def _pick_form(scene: KaneScene, args: Pick) -> Form:
    options = [
        boon_option(scene, boon, boon.text) for boon in HELD.available(scene.sheet, scene.book)
    ]
    choice = Choice("id", "Avantage", options=options, style="list")
    parts: list[Part] = [choice if options else Notice("La liste n’a rien de plus à offrir.")]
    return Form("Prendre un Avantage", parts + grant_parts(scene), "Prendre", preview=False)


@actions.add(
    "avantage", form=_pick_form, stage="any", topic="progression", applies=while_available(HELD)
)
def take(scene: KaneScene, args: Pick) -> str:
    if not args.id:
        raise Refusal("Choisissez un Avantage dans la liste.")
    return grant(scene, "avantage", args, f"Avantage {HELD.take(scene, args.id).name}")


@actions.add("retirer_avantage", stage="any", topic="progression", applies=while_held(HELD))
def drop(scene: KaneScene, args: Pick) -> str:
    name = HELD.drop(scene, args.id).name
    _fit_destin(scene)
    return grant(scene, "retirer_avantage", args, f"Abandon {of(name)}")


class Write(Pick):
    nom: Annotated[Label, Field(title="Nom")] = ""
    texte: Annotated[Prose, Field(title="Description")] = ""
    cible: Id = "aucune"
    bonus: Annotated[Int, Field(title="Bonus", ge=-10, le=10)] = 2
    quand: Annotated[Line, Field(title="Condition")] = ""


def _as_written(boon: Boon) -> Json:
    start: Json = {"nom": boon.name, "texte": boon.text}
    for bonus in boon.modifiers[:1]:
        start |= {"cible": bonus.target, "bonus": bonus.amount, "quand": bonus.when}
    return start


def _write_form(scene: KaneScene, args: Write) -> Form:
    start = _as_written(HELD.get(scene.sheet, scene.book, args.id)) if args.id else {}
    targets = {"aucune": "Aucun chiffre", **derived.TARGETS}
    parts: list[Part] = [
        Hidden("id"),
        Text("nom", "Nom"),
        Text("texte", "Description", long=True),
        Choice(
            "cible",
            "Ce que le bonus améliore",
            options=[Option(*one) for one in targets.items()],
            style="menu",
        ),
    ]
    if (start | args.model_dump(exclude_unset=True)).get("cible", "aucune") != "aucune":
        parts.append(Number("bonus", "Bonus", low=-10, high=10))
        parts.append(Text("quand", "Condition", "Sans condition, le bonus compte toujours."))
    parts += grant_parts(scene)
    return Form("Écrire un Avantage", parts, "Enregistrer", preview=False, start=start)


@actions.add(
    "ecrire_avantage", form=_write_form, stage="any", topic="progression", applies=while_held(HELD)
)
def write(scene: KaneScene, args: Write) -> str:
    if args.cible not in ("aucune", *derived.TARGETS):
        raise Refusal(f"Un Avantage ne peut pas jouer sur « {args.cible} ».")
    bonus = {"target": args.cible, "amount": args.bonus, "when": args.quand}
    modifiers = [bonus] if args.cible != "aucune" else []
    HELD.write(scene, args.id, name=args.nom, text=args.texte, modifiers=modifiers)
    _fit_destin(scene)
    effect = f" ({derived.TARGETS[args.cible]} {signed(args.bonus)})" if modifiers else ""
    return grant(scene, "ecrire_avantage", args, f"Avantage {args.nom}{effect}")
