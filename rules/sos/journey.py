"""The perilous journey: the GM gives out the roles, each rolls, and everybody eats."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.bonuses import fixed_parts
from rules.draft import new_id
from rules.errors import Refusal
from rules.forms import Choice, Fixed, Form, Notice, Number, Option, Part, Text
from rules.rolls import Offer
from rules.sos import gear
from rules.sos.entries import Small
from rules.sos.moves import close_calls, rollable
from rules.sos.rolls import HIT, MISS, TIERS
from rules.sos.state import ROLES, Role, SosScene, Voyage
from rules.state import Id, Label
from rules.text import count, listing, to
from rules.values import Term, Value

actions = Actions()
_MOVE = "entreprendre_un_voyage_perilleux"


class Depart(Args):
    destination: Annotated[Label, Field(title="Destination")] = ""
    rations: Annotated[Small, Field(title="Rations")] = 1
    eclaireur: Id = ""
    guide: Id = ""
    intendant: Id = ""


def _depart_form(scene: SosScene, args: Depart) -> Form:
    options = [Option("", "Personne"), *(Option(one.id, one.name) for one in scene.party())]
    parts: list[Part] = [
        *(Choice(role, label, options=options, style="menu") for role, label in ROLES.items()),
        Notice("Un rôle vacant compte pour un 6−, qui ne rapporte pas d’XP."),
        Number("rations", "Rations par personne", "Pour un trajet sans histoire."),
        Text("destination", "Destination", "Facultatif."),
    ]
    return Form("Voyage périlleux", parts, "Partir", preview=False)


@actions.add("partir", form=_depart_form, on="table")
def depart(scene: SosScene, args: Depart) -> str:
    if scene.shared(Voyage).trajet:
        raise Refusal("Un voyage est déjà en cours : terminez-le d’abord.")
    roles = {role: id for role in ROLES if (id := getattr(args, role))}
    if len(set(roles.values())) < len(roles):
        raise Refusal("Un personnage ne tient qu’un rôle.")
    offer = Offer(label="Tenir mon rôle", action="lancer", args={"action": _MOVE}, ask=True)
    for role, id in roles.items():
        traveller = scene.ally(id)
        if _MOVE not in rollable(traveller):
            raise Refusal("Cette table joue sans l’action Entreprendre un voyage périlleux.")
        heading = f"Voyage périlleux : {ROLES[role].lower()}"
        traveller.propose(heading, [offer], fleeting=False, question=True)
    scene.share(
        Voyage(trajet=new_id(), destination=args.destination, rations=args.rations, roles=roles)
    )
    scene.announce()
    cast = listing(f"{scene.of(id).name} ({ROLES[role].lower()})" for role, id in roles.items())
    goal = f" pour {args.destination}" if args.destination else ""
    return f"Le groupe part{goal}" + (f", avec {cast}" if cast else "")


def result(scene: SosScene, role: Role) -> int | None:
    """The role's result: a 6− if nobody holds it, and None until its holder rolls."""
    voyage = scene.shared(Voyage)
    held = any(one.id == voyage.roles.get(role) for one in scene.party())
    return voyage.resultats.get(role, None if held else MISS)


def rations(scene: SosScene) -> Value:
    terms, rulings = [Term("Trajet", scene.shared(Voyage).rations)], scene.rulings
    if (steward := result(scene, "intendant")) == HIT:
        terms.append(Term("Vivres épargnés", -1))
    elif steward == MISS:
        origin = rulings.origin("rations_perdues")
        terms.append(Term("Vivres perdus", rulings.rations_perdues, origin))
    return Value.of("Rations par personne", terms, terms[-1].origin).at_least(0)


class Arrive(Args):
    rations: Annotated[Small, Field(title="Rations")] | None = None


def _arrive_form(scene: SosScene, args: Arrive) -> Form:
    voyage = scene.shared(Voyage)
    parts: list[Part] = [Fixed("Destination", voyage.destination)] if voyage.destination else []
    for role, label in ROLES.items():
        tier = result(scene, role)
        parts.append(
            Fixed(label, "N’a pas encore lancé")
            if tier is None
            else Fixed(label, figure=TIERS[tier])
        )
    due = rations(scene)
    parts += fixed_parts(due.terms[1:])
    parts.append(Number("rations", due.label, due.formula, start=due.total))
    return Form("Fin du voyage", parts, "Arriver")


@actions.add("arriver", form=_arrive_form, on="table")
def arrive(scene: SosScene, args: Arrive) -> str:
    voyage = scene.shared(Voyage)
    if not voyage.trajet:
        raise Refusal("Aucun voyage n’est en cours.")
    computed = rations(scene)
    due = computed.total if args.rations is None else args.rations
    for one in scene.party():
        if lacking := gear.consume(one, "rations", due):
            one.note(f"Il manque {count(lacking, 'ration')}")
            one.propose(
                f"Il vous a manqué {count(lacking, 'ration')}", text="La faim se fait sentir."
            )
        close_calls(one, _MOVE)
    scene.share(Voyage())
    scene.announce()
    goal = f" {to(voyage.destination)}" if voyage.destination else ""
    # The form sends its figure, so only the sentence tells undo that the intendant's roll set it.
    steward = "".join(f" ({term.label.lower()})" for term in computed.terms[1:2])
    return f"Le groupe arrive{goal} : {count(due, 'ration')} par personne{steward}"
