"""Identity, Aspects and Acquis: set freely in a draft, raised by the GM's grant in play."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.common.house import named, save_entries
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Notice, Option, Part, Text
from rules.grants import GrantArgs, grant, grant_parts
from rules.state import Id, Label, Prose, Rating, State
from rules.teocali.acquis import set_level, skill, skills, unnamed
from rules.teocali.aspects import move
from rules.teocali.entries import ACQUIS, ASPECTS
from rules.teocali.rulings import ASPECT_NAMES
from rules.teocali.state import MAX_ACQUIS, MAX_ASPECT, AcquisName, TeocaliScene
from rules.text import count, listing, of, slug

actions = Actions()


class Identity(Args):
    tribu: Annotated[Label, Field(title="Tribu")] | None = None
    concept: Annotated[Label, Field(title="Rôle")] | None = None
    principes: Annotated[Prose, Field(title="Principes")] | None = None


@actions.add("decrire", stage="any", topic="fiche")
def describe(scene: TeocaliScene, args: Identity) -> str:
    scene.update(**args.model_dump(exclude_none=True))
    return f"Le portrait {of(scene.name)} se précise"


class Rate(Args):
    id: Id
    niveau: Annotated[Rating, Field(title="Niveau")]


@actions.add("fixer_aspect", stage="creation", topic="creation")
def rate_aspect(scene: TeocaliScene, args: Rate) -> str:
    aspect, sheet = scene.book.get(ASPECTS, args.id), scene.sheet
    if args.niveau > MAX_ASPECT:
        raise Refusal(f"{aspect.name} va de 0 à {MAX_ASPECT}, pas à {args.niveau}.")
    scene.update(aspects=sheet.aspects | {aspect.id: args.niveau})
    if sheet.pertes.get(aspect.id, 0) > args.niveau:
        scene.update(pertes=sheet.pertes | {aspect.id: args.niveau})
    return f"{scene.name} : {aspect.name} {args.niveau}"


@actions.add("fixer_acquis", stage="creation", topic="creation")
def rate_acquis(scene: TeocaliScene, args: Rate) -> str:
    one = skill(scene, args.id)
    if not 1 <= args.niveau <= MAX_ACQUIS:
        raise Refusal(f"{one.name} va de 1 à {MAX_ACQUIS}, pas à {args.niveau}.")
    set_level(scene, one, args.niveau)
    return f"{scene.name} : {one.name} {args.niveau}"


class _Named(State):
    nom: Annotated[AcquisName, Field(title="Nom")]


class Naming(Args):
    id: Id = ""
    nom: Annotated[Label, Field(title="Nom")] = ""


def _naming_form(scene: TeocaliScene, args: Naming) -> Form:
    parts = [Hidden("id"), Text("nom", "Nom", "Un verbe, comme Combattre ou Invoquer.")]
    start = {"nom": skill(scene, args.id).name} if args.id else {}
    return Form("Nommer un Acquis", parts, "Enregistrer", preview=False, start=start)


@actions.add("nommer_acquis", form=_naming_form, stage="any", topic="fiche")
def name_acquis(scene: TeocaliScene, args: Naming) -> str:
    """Name one more Acquis, at 1; or, given its id, rename one that the sheet named."""
    sheet, book, name = scene.sheet, scene.book, _Named.parse({"nom": args.nom}).nom
    old = skill(scene, args.id) if args.id else None
    if old and not old.own:
        raise Refusal(f"{old.name} vient du catalogue : seul le MJ le renomme.")
    for one in skills(sheet, book).values():
        if one != old and slug(name) in (one.id, slug(one.name)):
            raise Refusal(f"{one.name} est déjà sur la fiche.")
    if not old and not unnamed(sheet, book):
        raise Refusal(f"Les {book.rulings.nombre_acquis} Acquis ont déjà tous un nom.")
    own = {key: level for key, level in sheet.acquis_libres.items() if not old or key != old.name}
    scene.update(acquis_libres=own | {name: old.level if old else 1})
    scene.note(name)
    return f"{scene.name} nomme un Acquis"


@actions.add("retirer_acquis", stage="any", topic="fiche")
def drop_acquis(scene: TeocaliScene, args: Naming) -> str:
    one, sheet = skill(scene, args.id), scene.sheet
    if one.level > 1 and sheet.stage != "creation" and not scene.arbiter:
        raise Refusal("Un Acquis ne se perd jamais : seul le MJ peut le retirer.")
    scene.update(
        acquis={id: level for id, level in sheet.acquis.items() if id != one.id},
        acquis_libres={key: level for key, level in sheet.acquis_libres.items() if key != one.name},
    )
    if not one.own and one.id in skills(scene.sheet, scene.book):
        raise Refusal(f"{one.name} est un Acquis de tous les personnages de cette table.")
    scene.note(one.name)
    return f"{scene.name} retire un Acquis de sa fiche"


@actions.add("acquis_non_officiels", stage="any", topic="fiche")
def adopt_unofficial(scene: TeocaliScene, args: Args) -> str:
    sheet, book = scene.sheet, scene.book
    names = {slug(one.name) for one in skills(sheet, book).values()}
    ideas = [entry for entry in book.all(ACQUIS) if slug(entry.name) not in names]
    if not (taken := ideas[: unnamed(sheet, book)]):
        raise Refusal("Il ne reste aucun Acquis à ajouter.")
    scene.update(acquis=sheet.acquis | {entry.id: 1 for entry in taken})
    scene.note(listing(entry.name for entry in taken))
    return f"{scene.name} adopte les Acquis non officiels"


class TableNaming(Args):
    noms: Annotated[Prose, Field(title="Noms")] = ""


def _table_form(scene: TeocaliScene, args: TableNaming) -> Form:
    listed = listing(entry.name for entry in scene.book.all(ACQUIS) if not entry.optional)
    parts: list[Part] = [
        Notice(f"Déjà nommés : {listed}."),
        Text("noms", "Autres Acquis", "Un par ligne, ou séparés par des virgules.", long=True),
    ]
    return Form("Nommer les Acquis de la table", parts, "Ajouter", preview=False)


@actions.add("acquis_de_table", form=_table_form, on="table", topic="table")
def name_for_table(scene: TeocaliScene, args: TableNaming) -> str:
    words = filter(str.strip, args.noms.replace(",", "\n").splitlines())
    names = {slug(word): _Named.parse({"nom": word}).nom for word in words}
    listed = [entry for entry in scene.book.all(ACQUIS) if not entry.optional]
    for entry in listed:
        names.pop(entry.id, None)
        names.pop(slug(entry.name), None)
    if not names:
        raise Refusal("Donnez au moins un nom que la table n’a pas déjà.")
    if len(names) > (room := max(0, scene.rulings.nombre_acquis - len(listed))):
        raise Refusal(
            f"{count(len(names), 'nouveau nom', 'nouveaux noms')} pour {count(room, 'place')}."
        )
    entries = []
    for name in names.values():
        # The name may be that of a hidden Acquis, or of an unofficial one.
        known = named(scene.book.catalogue, ACQUIS, name)
        data = known.dump() if known else {"name": name}
        entries.append((ACQUIS.id, data | {"text": "", "hidden": False, "optional": False}))
    save_entries(scene, entries)
    scene.announce()
    return f"La table nomme ses Acquis : {listing(names.values())}"


class Advance(GrantArgs):
    id: Id = ""


def _training_form(scene: TeocaliScene, args: Advance) -> Form:
    known = skills(scene.sheet, scene.book).values()
    options = [Option(one.id, f"{one.name} ({one.level})") for one in known]
    gain, origin = scene.rulings.gain_apprentissage, scene.rulings.origin("gain_apprentissage")
    parts: list[Part] = [
        Choice("id", "Acquis", options=options, style="list"),
        Notice(f"Un apprentissage, théorique ou pratique, l’élève de {gain}.", origin=origin),
    ]
    return Form("Apprentissage", parts + grant_parts(scene), "Valider")


def _may_learn(scene: TeocaliScene, args: Advance) -> bool:
    return skill(scene, args.id).level < MAX_ACQUIS


@actions.add("apprendre", form=_training_form, topic="progression", applies=_may_learn)
def train(scene: TeocaliScene, args: Advance) -> str:
    if not args.id:
        raise Refusal("Choisissez l’Acquis qui progresse.")
    one = skill(scene, args.id)
    if one.level >= MAX_ACQUIS:
        raise Refusal(f"{one.name} est déjà au maximum, {MAX_ACQUIS}.")
    level = min(MAX_ACQUIS, one.level + scene.rulings.gain_apprentissage)
    set_level(scene, one, level)
    return grant(scene, "apprendre", args.but(id=one.id), f"{one.name} de {one.level} à {level}")


def _heroism_form(scene: TeocaliScene, args: Advance) -> Form:
    parts: list[Part] = [
        Choice(
            "id", "Aspect", options=[Option(*one) for one in ASPECT_NAMES.items()], style="list"
        ),
        Notice(
            "L’Aspect gagne 1 point, et son plafond aussi.",
            origin=scene.rulings.origin("recompense"),
        ),
    ]
    return Form("Récompense héroïque", parts + grant_parts(scene), "Valider")


def _may_rise(scene: TeocaliScene, args: Advance) -> bool:
    return scene.sheet.ceiling(args.id) < MAX_ASPECT


@actions.add(
    "recompenser",
    form=_heroism_form,
    topic="progression",
    group="Récompense héroïque",
    applies=_may_rise,
)
def reward(scene: TeocaliScene, args: Advance) -> str:
    # Release 1 stored a request for Corps without its id.
    if not args.id and not scene.answered:
        raise Refusal("Choisissez l’Aspect à récompenser.")
    aspect, sheet = scene.book.get(ASPECTS, args.id or "corps"), scene.sheet
    if (ceiling := sheet.ceiling(aspect.id)) >= MAX_ASPECT:
        raise Refusal(f"{aspect.name} est déjà au maximum, {MAX_ASPECT}.")
    scene.update(
        aspects=sheet.aspects | {aspect.id: ceiling + 1},
        pertes=sheet.pertes | {aspect.id: ceiling + 1 - sheet.current(aspect.id)},
    )
    move(scene, aspect.id, 1)
    change = f"Plafond {of(aspect.name)} de {ceiling} à {ceiling + 1}"
    return grant(scene, "recompenser", args, change)
