"""Rolling any two traits, and keeping favourites."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.dots import favourites
from rules.dots.entries import ATTRIBUTS
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Option, Part, Text
from rules.orpheus import checks, martyr
from rules.orpheus.bonuses import Check
from rules.orpheus.play import fields
from rules.orpheus.reserves import VITALITE
from rules.orpheus.state import OrpheusScene, add_beats
from rules.state import Id, Label

actions = Actions()
NO_TRAIT = "aucun"
_MOST_FAVOURITES = 24


class _Traits(Args):
    attribut: Id = ""
    trait: Id = "calme"
    """A skill, a second attribute, or `aucun`."""

    def traits(self, scene: OrpheusScene) -> tuple[str, ...]:
        usual = favourites.usual_attribute(scene.book, self.trait)
        first = scene.book.get(ATTRIBUTS, self.attribut or usual).id
        return (
            (first,)
            if self.trait in ("", NO_TRAIT)
            else (first, fields.trait(scene, self.trait).id)
        )


def formula(scene: OrpheusScene, traits: tuple[str, ...]) -> str:
    return " + ".join(fields.trait(scene, id).name for id in traits)


def pickers(scene: OrpheusScene) -> list[Part]:
    attributes = fields.attributes(scene)
    second = [
        *fields.skills(scene),
        *attributes,
        Option(NO_TRAIT, "Rien", figure="0", group="Attribut seul"),
    ]
    return [
        Choice("attribut", "Attribut", options=attributes, style="trait"),
        Choice("trait", "Second trait", options=second, style="trait"),
    ]


class Roll(_Traits, checks.RollArgs):
    titre: Label = ""


def _check(scene: OrpheusScene, args: Roll) -> Check:
    traits = args.traits(scene)
    named = (one.nom for one in scene.sheet.favoris if one.traits == traits)
    return Check(args.titre or next(named, "") or formula(scene, traits), traits)


def _roll_form(scene: OrpheusScene, args: Roll) -> Form:
    check = _check(scene, args)
    form = checks.form(scene, check, args, [Hidden("titre"), *pickers(scene)], traits=False)
    return replace(form, start={"attribut": check.traits[0]})


@actions.add("jet", form=_roll_form, topic="jet", group="Faire un jet")
def roll(scene: OrpheusScene, args: Roll) -> str:
    check = _check(scene, args)
    return checks.show(scene, check, checks.roll(scene, check, args))


def _has_room(scene: OrpheusScene, args: Args) -> bool:
    return VITALITE.room(scene) > 0


@actions.add("approche_critique", who="offer", applies=_has_room)
def regain(scene: OrpheusScene, args: Args) -> str:
    VITALITE.restore(scene, 1)
    return f"{scene.name} regagne 1 Vitalité grâce à son Approche"


@actions.add("aggraver_echec", who="offer", topic="progression")
def botch(scene: OrpheusScene, args: Args) -> str:
    add_beats(scene)
    if scene.answered:
        scene.revise(scene.answered.roll, headline="Échec critique", tone="bad")
        martyr.after_botch(scene, scene.answered.roll)
    scene.announce()
    return f"{scene.name} fait de son échec un échec critique, pour un Beat"


class Keep(_Traits):
    nom: Annotated[Label, Field(title="Nom")] = ""


def _keep_form(scene: OrpheusScene, args: Keep) -> Form:
    parts = [*pickers(scene), Text("nom", "Nom", "Facultatif.")]
    return Form(
        "Nouveau jet favori",
        parts,
        "Ajouter",
        preview=False,
        start={"attribut": args.traits(scene)[0]},
    )


@actions.add("favori", form=_keep_form, topic="fiche")
def keep(scene: OrpheusScene, args: Keep) -> str:
    new = favourites.favourite(scene.book, args.nom, *args.traits(scene))
    # A roll takes its title from its traits, so each pair has one name.
    others = [one for one in scene.sheet.favoris if one.traits != new.traits]
    if len(others) >= _MOST_FAVOURITES:
        raise Refusal(f"{_MOST_FAVOURITES} jets favoris au plus : retirez-en un d’abord.")
    scene.update(favoris=[*others, new])
    return f"{scene.name} ajoute le jet favori {new.nom}"
