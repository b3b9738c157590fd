"""Afflictions and armour. Nothing heals by itself."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Option, Part, Text, Toggle
from rules.rolls import Offer
from rules.sos import gear, rolls
from rules.sos.items import Pointed, item, with_item, without
from rules.sos.rolls import tied_to
from rules.sos.state import Affliction, Gear, Harm, SosBook, SosScene, SosSheet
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


def treat(
    scene: SosScene, nature: str, roll: str = "", among: tuple[str, ...] | None = None
) -> bool:
    """Remove an affliction of this nature, asking which if there are several.

    False if there is none, or if the cures that still wait for that answer cover them all.
    """
    found = [one for one in scene.sheet.afflictions if one.nature == nature]
    refs = {one.ref for one in found}
    waiting = [
        prompt
        for prompt in scene.waiting(action="soigner").values()
        if any(offer.args.get("ref") in refs for offer in prompt.offers)
    ]
    if len(waiting) >= len(found):
        return False
    found = [one for one in found if among is None or one.ref in among]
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
    piece: Id = ""
    """Which armour, for a character with several."""
    nom: Annotated[Label, Field(title="Mot-clé")] = ""
    jet: Id = ""

    @property
    def for_group(self) -> bool:
        """The GM's form for several characters, which cannot name each one's armour."""
        return type(self) is not Blow


def _armours(scene: SosScene) -> list[Gear]:
    return [one for one in scene.sheet.equipement if one.nature == "armure" and one.usages]


def _absorbed(scene: SosScene, args: Blow) -> bool:
    return args.nature == "physique" and args.armure and bool(_armours(scene))


def _form(scene: SosScene, args: Blow) -> Form:
    natures = [Option("physique", "Physique"), Option("mentale", "Mentale")]
    parts: list[Part] = [Hidden("jet"), Choice("nature", "Nature", options=natures)]
    if args.nature == "physique" and (left := scene.sheet.uses("armure")):
        hint = f"Il lui reste {count(left, 'usage')}. Décochez pour prendre l’affliction."
        parts.append(Toggle("armure", "L’armure encaisse", hint, "−1"))
    if not _absorbed(scene, args):
        hint = "Le MJ vous le donne."
        parts.append(Text("nom", "Mot-clé", hint, suggestions=KEYWORDS[args.nature]))
    elif not args.for_group:
        parts += gear.armour_choice("piece", _armours(scene))
    return Form("Subir une affliction", parts, "Encaisser")


def _ask_armour(scene: SosScene, args: Blow) -> None:
    fixed = {"nature": "physique", "nom": args.nom}
    offer = Offer(label="Encaisser le coup", action="encaisser", initial=fixed, ask=True)
    scene.propose("Un coup vous atteint : sur quelle armure ?", [offer], fleeting=False)


def _note_standing(scene: SosScene, roll: str) -> None:
    if not rolls.involves(scene, roll):
        return
    attempt, sheet = rolls.attempt_of(scene, roll), scene.sheet
    standing = rolls.Standing(afflictions=len(sheet.afflictions), richesse=sheet.richesse)
    rolls.remember(scene, roll, attempt.but(blow=attempt.blow or standing))


@actions.add("encaisser", form=_form, topic="compteur", group="Infliger une affliction")
def take_blow(scene: SosScene, args: Blow) -> str:
    if not _absorbed(scene, args):
        with tied_to(scene, args.jet):
            afflict(scene, args.nature, args.nom)
        return f"{scene.name} subit une affliction {args.nature}"
    if args.for_group and len(_armours(scene)) > 1:
        _ask_armour(scene, args)
        return f"{scene.name} doit choisir l’armure qui encaisse"
    armour = gear.chosen_armour(_armours(scene), args.piece, "qui encaisse")
    _note_standing(scene, args.jet)
    with tied_to(scene, args.jet):
        gear.store(scene, armour.but(usages=armour.usages - 1))
    return f"{scene.name} encaisse un coup sur son armure"


class Mend(Pointed):
    jet: Id = ""


def _still_suffers(scene: SosScene, args: Mend) -> bool:
    return any(one.ref == args.ref for one in scene.sheet.afflictions)


@actions.add("soigner", topic="compteur", applies=_still_suffers)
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
    # A roll's stand-in name would only have to be erased, and it would hide the suggestions.
    start = {"nom": held.nom} if held and not args.jet else {}
    parts = [Hidden("ref"), Hidden("jet"), keyword]
    return Form("Nommer l’affliction", parts, "Enregistrer", preview=False, start=start)


@actions.add("nommer_affliction", form=_word_form, topic="fiche", applies=_still_suffers)
def reword(scene: SosScene, args: Word) -> str:
    if not args.nom:
        raise Refusal("Écrivez le mot-clé de l’affliction.")
    held = scene.sheet.afflictions
    with tied_to(scene, args.jet):
        scene.update(afflictions=with_item(held, item(held, args.ref).but(nom=args.nom)))
    return f"{scene.name} met un mot sur son mal"
