"""NPCs and their Capacités. The GM never rolls: a Capacité is a difficulty for a player."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Choice, Form, Notice, Number, Option, Part
from rules.npcs import Profile, Stat
from rules.records import Npc
from rules.rolls import Offer
from rules.state import Id, Int
from rules.teocali.aspects import damage_choice
from rules.teocali.state import TeocaliScene
from rules.text import count, of
from rules.values import Alert, Term, Value

actions = Actions()
CAPACITES = {
    "pugnacite": "Pugnacité",
    "constitution": "Constitution",
    "ruse": "Ruse",
    "statut": "Statut",
    "science": "Science",
}
_USUAL_TEST = {
    "pugnacite": {"aspect": "corps", "acquis": "combattre"},
    "constitution": {"aspect": "corps"},
    "ruse": {"aspect": "sens"},
    "statut": {"aspect": "respect"},
    "science": {"aspect": "ame"},
}
Capacite = Annotated[
    Literal["pugnacite", "constitution", "ruse", "statut", "science"], Field(title="Capacité")
]

PROFILES = (
    Profile(
        "pnj",
        "PNJ",
        (
            *(Stat(id, name, 3, 0, 10, tracker=True) for id, name in CAPACITES.items()),
            Stat("mobilite", "Mobilité", 3, 0, 10),
        ),
        "Chaque Capacité, de 1 à 10, sert de difficulté aux joueurs.",
        (("pnj_opposer", "Opposer"), ("pnj_degats", "Dégâts")),
    ),
)


def standing(npc: Npc) -> bool:
    return not alerts(npc)


def alerts(npc: Npc) -> list[Alert]:
    if npc.stats.get("constitution", 0) <= 0:
        return [Alert("bad", "Hors de combat", "Constitution à 0.")]
    if npc.stats.get("pugnacite", 0) <= 0:
        return [Alert("warn", "En fuite", "Pugnacité à 0.")]
    return []


def initiative(npc: Npc) -> Value:
    names = {"mobilite": "Mobilité"} | {id: CAPACITES[id] for id in ("pugnacite", "ruse")}
    return Value.of("Initiative", [Term(name, npc.stats.get(id, 0)) for id, name in names.items()])


def _capacities(npc: Npc) -> Choice:
    options = [Option(id, name, figure=str(npc.stats.get(id, 0))) for id, name in CAPACITES.items()]
    return Choice("capacite", "Capacité", options=options, style="trait")


class Harm(Args):
    capacite: Capacite = "constitution"
    points: Annotated[Int, Field(title="Dégâts", ge=1, le=50)] = 1


def _harm_form(scene: TeocaliScene, args: Harm) -> Form:
    return Form(f"Blesser {scene.name}", [_capacities(scene.npc), damage_choice(args.points)])


@actions.add("pnj_degats", form=_harm_form, on="npc", topic="compteur")
def harm(scene: TeocaliScene, args: Harm) -> str:
    npc = scene.npc
    left = max(0, npc.stats.get(args.capacite, 0) - args.points)
    scene.put(scene.id, npc.but(stats=npc.stats | {args.capacite: left}))
    if left or args.capacite not in ("constitution", "pugnacite"):
        return f"{npc.name} subit {count(args.points, 'dégât')}"
    scene.announce()
    return (
        f"{npc.name} {'prend la fuite' if args.capacite == 'pugnacite' else 'est hors de combat'}"
    )


class Oppose(Args):
    cible: Id = ""
    capacite: Capacite = "pugnacite"
    letalite: Annotated[Int, Field(title="Dégâts en cas d’échec", ge=0, le=50)] = 0


def _oppose_form(scene: TeocaliScene, args: Oppose) -> Form:
    party = [Option(one.id, one.name) for one in scene.party()]
    parts: list[Part] = [
        Choice("cible", "Qui fait le test", options=party),
        _capacities(scene.npc),
        Number("letalite", "Dégâts en cas d’échec", "À 0, la marge d’échec", 0, 50),
        Notice("Le joueur reçoit le test, avec cette Capacité pour difficulté."),
    ]
    return Form(f"Opposer {scene.name}", parts, "Demander le test", preview=False)


@actions.add("pnj_opposer", form=_oppose_form, on="npc")
def oppose(scene: TeocaliScene, args: Oppose) -> str:
    if not scene.npc.revealed:
        raise Refusal(f"Révélez d’abord {scene.name} : le joueur lira son nom.")
    hero = scene.ally(args.cible or next((one.id for one in scene.party()), ""))
    if (difficulty := scene.npc.stats.get(args.capacite, 0)) < 1:
        raise Refusal(f"{CAPACITES[args.capacite]} à 0 : il n’y a plus rien à opposer.")
    offer = Offer(
        label=f"Tester, difficulté {difficulty}",
        action="test",
        args={"difficulte": difficulty, "menace": args.letalite},
        initial=_USUAL_TEST[args.capacite],
        ask=True,
    )
    hero.propose(f"{CAPACITES[args.capacite]} {of(scene.name)}", [offer], fleeting=False)
    scene.announce()
    return f"{scene.name} s’oppose à {hero.name}"
