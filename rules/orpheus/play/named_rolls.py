"""The rolls that a Souillure or an atout names for its owner. Attacks are in `attacks`."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions
from rules.dots import picks
from rules.dots.entries import ATOUTS, COMPETENCES
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Notice, Number, Option, Part, Toggle
from rules.orpheus import checks, situation
from rules.orpheus.bonuses import Check
from rules.orpheus.play import atouts, fields, souillures
from rules.orpheus.reserves import VOLONTE
from rules.orpheus.state import OrpheusScene
from rules.state import Id, Int
from rules.values import Term

actions = Actions()
_ROOTING_MINUTES = 5


@dataclass(frozen=True)
class NamedRoll:
    label: str
    traits: tuple[str, ...]
    success: str = ""
    failure: str = ""
    choice: Literal["", "attribut", "social"] = ""
    """The trait that the text leaves open, which `traits` then only suggests."""
    tags: tuple[str, ...] = ()


def _self_control(label: str, success: str, failure: str) -> NamedRoll:
    return NamedRoll(label, ("determination",), success, failure)


SOUILLURE_ROLLS = {
    "groin": NamedRoll(
        "Flairer une proie sans odeur",
        ("astuce", "survie"),
        "La piste est trouvée.",
        "La piste se perd.",
    ),
    "langue_extensible": _self_control(
        "Rester poli", "La langue se tient pour la scène.", "Pas un mot poli de toute la scène."
    ),
    "bec_d_aigle": _self_control(
        "Articuler", "On vous comprend pour la scène.", "Rien de clair de toute la scène."
    ),
    "pseudopodes": _self_control(
        "Démêler ses membres",
        "Chaque membre obéit pour la scène.",
        "Pour la scène, cochez « Membres emmêlés » (−2) sur les jets concernés.",
    ),
    "enracine": NamedRoll("Se déraciner", ("force",), "Les racines cèdent.", "Elles tiennent bon."),
    "forme_squelettique": NamedRoll(
        "Effrayer", ("manipulation", "intimidation"), "Les témoins prennent peur."
    ),
    "chevelure_d_asticots": NamedRoll(
        "Lire les pensées", ("astuce", "occulte"), "Une information par succès."
    ),
}
ATOUT_ROLLS = {
    "ecouter_les_ondes": NamedRoll(
        "Écouter",
        ("astuce", "empathie"),
        "Vous entendez les Spectres à 30 m.",
        tags=("perception",),
    ),
    "sens_du_danger": NamedRoll("Flairer", ("astuce", "calme")),
    "memoire_eidetique": NamedRoll("Se rappeler", ("intelligence", "calme")),
    "savoir_encyclopedique": NamedRoll(
        "Savoir", ("intelligence", "astuce"), "Le MJ vous livre un détail important."
    ),
    "zadiste": NamedRoll(
        "Cueillir", ("astuce", "survie"), "Ces plantes remplacent le matériel médical."
    ),
    "observateur_attentif": NamedRoll("Observer", ("astuce", "calme")),
    "pilote_hors_pair": NamedRoll("Conduire", ("dexterite", "conduite"), choice="attribut"),
    "tour_de_passe_passe": NamedRoll("Escamoter", ("dexterite", "larcin"), choice="attribut"),
    "coriace": NamedRoll("Résister", ("endurance",)),
    "contacts": NamedRoll(
        "S’informer", ("manipulation", "persuasion"), "Le contact parle.", choice="social"
    ),
}


def _throw(scene: OrpheusScene, roll: NamedRoll, check: Check, args: checks.RollArgs) -> str:
    outcome = checks.roll(scene, check, args)
    return checks.show(scene, check, outcome, roll.success if outcome.successes else roll.failure)


class SouillureRoll(checks.RollArgs):
    id: Id = ""
    minutes: Annotated[Int, Field(title="Minutes sur place", ge=_ROOTING_MINUTES, le=120)] = (
        _ROOTING_MINUTES
    )

    def plan(self, scene: OrpheusScene) -> tuple[NamedRoll, Check]:
        entry = souillures.manifested(scene, self.id)
        roll = SOUILLURE_ROLLS.get(entry.id)
        if roll is None:
            raise Refusal(f"{entry.name} ne demande aucun jet.")
        terms = []
        if entry.id == "enracine":
            depth = self.minutes // _ROOTING_MINUTES
            terms.append(Term("Racines", -depth, text="−1 par tranche de 5 minutes"))
        return roll, Check(f"{roll.label} ({entry.name})", roll.traits, terms=tuple(terms))


def _souillure_form(scene: OrpheusScene, args: SouillureRoll) -> Form:
    roll, check = args.plan(scene)
    parts: list[Part] = [Hidden("id")]
    if roll is SOUILLURE_ROLLS["enracine"]:
        parts.append(Number("minutes", "Minutes sur place", low=_ROOTING_MINUTES, high=120))
    return checks.form(scene, check, args, parts)


@actions.add("jet_souillure", form=_souillure_form, topic="jet")
def roll_souillure(scene: OrpheusScene, args: SouillureRoll) -> str:
    roll, check = args.plan(scene)
    return _throw(scene, roll, check, args)


class AtoutRoll(atouts.Which, checks.RollArgs):
    trait: Id = ""
    couvrir: bool = False
    """Écouter les ondes: pay to keep a strong signal from giving the listener away."""

    def plan(self, scene: OrpheusScene) -> tuple[NamedRoll, Check]:
        pick = self.pick(scene)
        name = picks.pick_name(scene.book.get(ATOUTS, pick.id), pick.label)
        roll = ATOUT_ROLLS.get(pick.id)
        if roll is None:
            raise Refusal(f"{name} ne demande aucun jet.")
        traits = roll.traits
        if roll.choice and self.trait:
            if self.trait not in [one.value for one in _choices(scene, roll)]:
                wanted = "une compétence sociale" if roll.choice == "social" else "un attribut"
                raise Refusal(f"{name} : choisissez {wanted}.")
            traits = (traits[0], self.trait) if roll.choice == "social" else (self.trait, traits[1])
        if "perception" in roll.tags and scene.rulings.perception_ondes == "astuce_calme":
            traits = ("astuce", "calme", traits[1])
        return roll, Check(name, traits, roll.tags)

    def ticked(self, scene: OrpheusScene) -> "AtoutRoll":
        """This is the roll that the atout is for, so its own boxes start ticked."""
        if "coches" in self.model_fields_set:
            return self
        own = [effect.key for effect in picks.effects([self.pick(scene)], scene.book)]
        if self.id == "pilote_hors_pair":
            own.append("pilote")
        return self.but(coches=own)


def _choices(scene: OrpheusScene, roll: NamedRoll) -> list[Option]:
    if roll.choice == "attribut":
        return fields.attributes(scene)
    return [
        Option(one.id, one.name, figure=str(situation.trait(scene, one.id).total))
        for one in scene.book.all(COMPETENCES)
        if one.group == "social"
    ]


def _atout_form(scene: OrpheusScene, args: AtoutRoll) -> Form:
    roll, check = args.plan(scene)
    args = args.ticked(scene)
    parts: list[Part] = [Hidden("id"), Hidden("label")]
    start: dict[str, object] = {"coches": args.coches}
    if roll.choice:
        social = roll.choice == "social"
        label = "Compétence sociale" if social else "Attribut"
        parts.append(Choice("trait", label, options=_choices(scene, roll), style="menu"))
        start["trait"] = roll.traits[1 if social else 0]
    if args.id == "ecouter_les_ondes":
        reading = "Astuce" if scene.rulings.perception_ondes == "astuce" else "Astuce + Calme"
        origin = scene.rulings.origin("perception_ondes")
        hint = "Sans ce point, les Spectres savent où vous êtes."
        parts += [
            Notice(f"La Perception de ce jet vaut {reading}.", origin=origin),
            Toggle("couvrir", "Signal puissant : payer 1 Volonté", hint),
        ]
    return replace(checks.form(scene, check, args, parts), start=start)


@actions.add("jet_atout", form=_atout_form, topic="jet")
def roll_atout(scene: OrpheusScene, args: AtoutRoll) -> str:
    roll, check = args.plan(scene)
    if args.couvrir and args.id == "ecouter_les_ondes":
        VOLONTE.pay(scene)
    return _throw(scene, roll, check, args.ticked(scene))
