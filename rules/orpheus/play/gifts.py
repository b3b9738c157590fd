"""What passes between members of a Crucible: Vitalité, Volonté and dots."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.dots.entries import ATTRIBUTS
from rules.errors import Refusal
from rules.forms import Form, Notice, Number, Option, Part
from rules.orpheus import checks
from rules.orpheus.bonuses import Check
from rules.orpheus.crucible.state import Crucible, degree
from rules.orpheus.parts import Loan
from rules.orpheus.play import fields
from rules.orpheus.reserves import VITALITE, VOLONTE, Reserve
from rules.orpheus.state import OrpheusScene, set_moment
from rules.rolls import Offer
from rules.state import Id, Int
from rules.text import count, of, to

actions = Actions()
Points = Annotated[Int, Field(title="Points", ge=1, le=99)]
_SCHISM = Check("Donner malgré le Schisme", ("determination", "calme"))
_ACROSS = 2
"""The most that crosses a Schisme."""


class Give(checks.RollArgs):
    cible: Id = ""
    points: Points = 1


def _rift(scene: OrpheusScene, other: OrpheusScene) -> int:
    """The degree of the Schisme between two members."""
    camps = scene.shared(Crucible).camps
    opposed = {camps.get(scene.id), camps.get(other.id)} == {"a", "b"}
    return degree(scene, "schisme") if opposed else 0


def _give_form(scene: OrpheusScene, args: Give) -> Form:
    parts: list[Part] = [
        fields.allies(scene),
        Number(
            "points",
            "Vitalité",
            "Un don peut dépasser le niveau.",
            1,
            max(1, VITALITE.points(scene)),
        ),
    ]
    if degree(scene, "saignement"):
        parts.append(Notice("Saignement : ce don peut charger de Rancœur qui le reçoit.", "warn"))
    undecided = not args.cible and len(scene.allies()) > 1
    if not undecided and _rift(scene, fields.ally(scene, args.cible)) == 1:
        parts.append(
            Notice(
                f"Schisme : il faut réussir ce jet, et {_ACROSS} points passent au plus.", "warn"
            )
        )
        parts.append(
            Notice(
                "Le jet de Volonté se fait en Détermination + Calme.",
                origin=scene.rulings.origin("jet_volonte"),
            )
        )
        return checks.form(scene, _SCHISM, args, parts)
    return Form("Donner de la Vitalité", parts, "Donner")


@actions.add("donner", form=_give_form)
def give(scene: OrpheusScene, args: Give) -> str:
    other = fields.ally(scene, args.cible)
    if VITALITE.pooled(scene):
        raise Refusal("La Vitalité est déjà commune à tout le Crucible.")
    if (rift := _rift(scene, other)) > 1:
        raise Refusal("Le Schisme interdit tout don à l’autre camp.")
    if rift:
        if args.points > _ACROSS:
            raise Refusal(f"Le Schisme ne laisse passer que {_ACROSS} points.")
        outcome = checks.roll(scene, _SCHISM, args)
        sentence = checks.show(scene, _SCHISM, outcome)
        if not outcome.successes:
            return sentence
    VITALITE.pay(scene, args.points)
    VITALITE.receive(other, args.points)
    bleeding = degree(scene, "saignement")
    if bleeding and (dice := args.points if bleeding >= 3 else args.points // 2):
        trial = {"des": dice, "seuil": 8 if bleeding == 1 else 6}
        offer = Offer(label=f"Lancer {dice}d10", action="saignement", args=trial, ask=True)
        other.propose(
            "Saignement", [offer], text=f"Le don {of(scene.name)} a un goût amer.", fleeting=False
        )
    scene.announce()
    return f"{scene.name} donne {args.points} Vitalité {to(other.name)}"


class Encourage(Args):
    cible: Id = ""


def _volonte_price(scene: OrpheusScene) -> int:
    if not (step := degree(scene, "don_volonte")):
        raise Refusal("Il faut l’atout de Crucible Volonté d’un seul.")
    if VOLONTE.pooled(scene):
        raise Refusal("La Volonté est déjà commune à tout le Crucible.")
    return 2 if step == 1 else 1


def _exchange(scene: OrpheusScene) -> tuple[Reserve, Reserve]:
    """What Volonté d'un seul takes from the giver, and what it gives."""
    reserves = {"vitalite": VITALITE, "volonte": VOLONTE}
    paid, given = scene.rulings.volonte_d_un_seul.split("_")
    return reserves[paid], reserves[given]


def _encourage_form(scene: OrpheusScene, args: Encourage) -> Form:
    paid, given = _exchange(scene)
    notice = Notice(
        f"Pour {_volonte_price(scene)} {paid.label}. Sa {given.label} ne dépassera pas son niveau.",
        origin=scene.rulings.origin("volonte_d_un_seul"),
    )
    return Form(f"Rendre 1 {given.label}", [fields.allies(scene), notice], "Donner")


@actions.add("donner_volonte", form=_encourage_form)
def encourage(scene: OrpheusScene, args: Encourage) -> str:
    other = fields.ally(scene, args.cible)
    paid, given = _exchange(scene)
    paid.pay(scene, _volonte_price(scene))
    if not given.refill(other, 1):
        other.note(f"Sa {given.label} était déjà à son niveau")
    scene.announce()
    return f"{scene.name} offre 1 {given.label} {to(other.name)}"


class Lend(Args):
    cible: Id = ""
    trait: Id = ""
    points: Annotated[Int, Field(title="Points prêtés", ge=1, le=10)] = 1


def _lendable(scene: OrpheusScene) -> dict[str, int]:
    """The dots that the character can spare in each trait. Borrowed ones are not among them."""
    if not (step := degree(scene, "pret")):
        raise Refusal("Il faut l’atout de Crucible Vies partagées.")
    sheet = scene.sheet
    spare = dict(sheet.competences)
    if step >= 3:
        for trait in scene.book.all(ATTRIBUTS):
            lent = sum(min(0, loan.points) for loan in sheet.scene.prets if loan.trait == trait.id)
            spare[trait.id] = sheet.attribut(trait.id) - 1 + lent
    return {id: dots for id, dots in spare.items() if dots > 0}


def _lendable_options(scene: OrpheusScene) -> list[Option]:
    spare = _lendable(scene)
    options = [one for one in fields.skills(scene) + fields.attributes(scene) if one.value in spare]
    if not options:
        raise Refusal(f"{scene.name} n’a aucun point à prêter.")
    return options


def _lend_form(scene: OrpheusScene, args: Lend) -> Form:
    parts = [
        fields.allies(scene),
        fields.pick_one("trait", "Trait", _lendable_options(scene)),
        Number("points", "Points prêtés", "Pour la scène.", 1, 10),
    ]
    return Form("Vies partagées", parts, "Prêter")


@actions.add("preter", form=_lend_form)
def lend(scene: OrpheusScene, args: Lend) -> str:
    spare, other = _lendable(scene), fields.ally(scene, args.cible)
    id = fields.picked(args.trait, _lendable_options(scene), "Choisissez le trait à prêter.")
    trait = fields.trait(scene, id)
    if args.points > spare.get(trait.id, 0):
        raise Refusal(
            f"{trait.name} : vous ne pouvez prêter que {count(spare.get(trait.id, 0), 'point')}."
        )
    attribute = scene.book.catalogue.find(ATTRIBUTS, trait.id)
    per_point = 1 if attribute or degree(scene, "pret") == 1 else 2
    VITALITE.spend(scene, -(-args.points // per_point))
    received = Loan(trait=trait.id, points=args.points, source=f"{trait.name} {of(scene.name)}")
    set_moment(other, prets=(*other.sheet.scene.prets, received))
    if attribute:
        given = Loan(
            trait=trait.id, points=-args.points, source=f"{trait.name} en prêt {to(other.name)}"
        )
        set_moment(scene, prets=(*scene.sheet.scene.prets, given))
    scene.announce()
    return f"{scene.name} prête {count(args.points, 'point')} {of(trait.name)} {to(other.name)}"


class Commune(Args):
    points: Points = 1


def _commune_form(scene: OrpheusScene, args: Commune) -> Form:
    number = Number(
        "points", "Votre part", "1 Vitalité par fidèle, à répartir entre les membres.", 1
    )
    return Form("Puits de Vitalité", [number, fields.surplus(scene)], "Communier")


@actions.add("communier", form=_commune_form)
def commune(scene: OrpheusScene, args: Commune) -> str:
    if not degree(scene, "puits"):
        raise Refusal("Il faut un Culte, et son option Puits de Vitalité.")
    VITALITE.take(scene, args.points)
    scene.announce()
    return f"{scene.name} puise {args.points} Vitalité auprès des fidèles"
