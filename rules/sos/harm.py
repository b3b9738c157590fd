"""Afflictions and armour. Nothing heals by itself."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Option, Part, Text, Toggle
from rules.rolls import Offer
from rules.sos import gear
from rules.sos.items import Pointed, item, with_item, without
from rules.sos.rolls import tied_to
from rules.sos.state import Affliction, Harm, SosBook, SosScene, SosSheet
from rules.state import Id, Label
from rules.text import count
from rules.values import Term, Value

actions = Actions()
KEYWORDS = {
    "physique": ("Blessure", "Côtes cassées", "Entaille à la jambe", "Hémorragie", "Fièvre"),
    "mentale": ("Effroi", "Hallucinations", "Hébétude", "Cauchemars", "Tremblements"),
}


def threshold(sheet: SosSheet, book: SosBook) -> Value:
    """How many afflictions put the character out of the fight."""
    term = Term("Afflictions", book.rulings.afflictions, book.rulings.origin("afflictions"))
    return sheet.settle("hors_combat", Value.of("Seuil de mise hors combat", [term]))


def afflict(scene: SosScene, nature: Harm, keyword: str = "") -> Affliction:
    affliction = Affliction(nom=keyword or KEYWORDS[nature][0], nature=nature)
    scene.update(afflictions=(*scene.sheet.afflictions, affliction))
    return affliction


def treat(scene: SosScene, nature: str, roll: str = "") -> bool:
    """Remove an affliction of this nature, asking which if there are several."""
    found = [one for one in scene.sheet.afflictions if one.nature == nature]
    if len(found) == 1:
        scene.update(afflictions=without(scene.sheet.afflictions, found[0].ref))
    elif found:
        offers = [
            Offer(label=one.nom, action="soigner", args={"ref": one.ref, "jet": roll})
            for one in found
        ]
        scene.propose("Quelle affliction est soignée ?", offers, roll=roll, fleeting=False)
    return bool(found)


class Blow(Args):
    nature: Annotated[Harm, Field(title="Nature")] = "physique"
    armure: bool = True
    nom: Annotated[Label, Field(title="Mot-clé")] = ""
    jet: Id = ""


def _absorbed(scene: SosScene, args: Blow) -> bool:
    return args.nature == "physique" and args.armure and scene.sheet.uses("armure") > 0


def _form(scene: SosScene, args: Blow) -> Form:
    natures = [Option("physique", "Physique"), Option("mentale", "Mentale")]
    parts: list[Part] = [Hidden("jet"), Choice("nature", "Nature", options=natures)]
    if args.nature == "physique" and (left := scene.sheet.uses("armure")):
        hint = f"Il lui reste {count(left, 'usage')}. Décochez pour prendre l’affliction."
        parts.append(Toggle("armure", "L’armure encaisse", hint, "−1"))
    if not _absorbed(scene, args):
        hint = "Le MJ vous le donne."
        parts.append(Text("nom", "Mot-clé", hint, suggestions=KEYWORDS[args.nature]))
    return Form("Subir une affliction", parts, "Encaisser")


@actions.add("encaisser", form=_form, topic="compteur", group="Infliger une affliction")
def take_blow(scene: SosScene, args: Blow) -> str:
    with tied_to(scene, args.jet):
        if _absorbed(scene, args):
            gear.consume(scene, "armure")
            return f"{scene.name} encaisse un coup sur son armure"
        afflict(scene, args.nature, args.nom)
    return f"{scene.name} subit une affliction {args.nature}"


class Mend(Pointed):
    jet: Id = ""


@actions.add("soigner", topic="compteur")
def heal(scene: SosScene, args: Mend) -> str:
    with tied_to(scene, args.jet):
        scene.update(afflictions=without(scene.sheet.afflictions, args.ref))
    return f"{scene.name} se remet d’une affliction"


class Word(Mend):
    nom: Annotated[Label, Field(title="Mot-clé")] = ""


def _word_form(scene: SosScene, args: Word) -> Form:
    held = next((one for one in scene.sheet.afflictions if one.ref == args.ref), None)
    ideas = KEYWORDS[held.nature if held else "physique"]
    keyword = Text("nom", "Mot-clé", f"Par exemple : {ideas[1].lower()}.", suggestions=ideas)
    # The stand-in name would only have to be erased, and it would hide the suggestions.
    start = {"nom": held.nom} if held and held.nom != ideas[0] else {}
    parts = [Hidden("ref"), Hidden("jet"), keyword]
    return Form("Nommer l’affliction", parts, "Enregistrer", preview=False, start=start)


@actions.add("nommer_affliction", form=_word_form, topic="fiche")
def reword(scene: SosScene, args: Word) -> str:
    if not args.nom:
        raise Refusal("Écrivez le mot-clé de l’affliction.")
    held = scene.sheet.afflictions
    with tied_to(scene, args.jet):
        scene.update(afflictions=with_item(held, item(held, args.ref).but(nom=args.nom)))
    return f"{scene.name} met un mot sur son mal"
