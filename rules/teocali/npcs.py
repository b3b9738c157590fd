"""NPCs and their Capacités. The GM never rolls: a Capacité is a difficulty for a player."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Choice, Form, Notice, Number, Option, Part
from rules.npcs import Profile, Stat
from rules.records import Attack, Npc
from rules.rolls import Offer
from rules.state import Id, Int
from rules.tactics import AttackFields
from rules.teocali.aspects import damage_choice
from rules.teocali.state import TeocaliScene
from rules.text import count, of, to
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


def _whole(capacity: str) -> str:
    """The tally that holds a Capacité's value before damage; 0 while there is none to heal."""
    return f"depart_{capacity}"


PROFILES = (
    Profile(
        "pnj",
        "PNJ",
        (
            *(Stat(id, name, 3, 0, 10, tracker=True) for id, name in CAPACITES.items()),
            Stat("mobilite", "Mobilité", 3, 0, 10),
            *(Stat(_whole(id), "", high=10) for id in CAPACITES),
        ),
        "Chaque Capacité, de 1 à 10, sert de difficulté aux joueurs. "
        "Les règles de la table disent ce qu’une nuit lui rend après des « Dégâts ».",
        (("pnj_opposer", "Opposer"), ("pnj_degats", "Dégâts")),
    ),
)


ATTACK_FIELDS = AttackFields(
    damage="Dégâts en cas d’échec (à 0, la marge)",
    kind="Capacité opposée",
    kinds=tuple(CAPACITES.items()),
)
USUAL_ATTACK = Attack(name="Pugnacité", kind="pugnacite")


def standing(npc: Npc) -> bool:
    return not alerts(npc)


def is_out(npc: Npc) -> bool:
    return npc.stats.get("constitution", 0) <= 0


def alerts(npc: Npc) -> list[Alert]:
    if is_out(npc):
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


def _stands(scene: TeocaliScene, args: Harm) -> bool:
    return standing(scene.npc)


@actions.add("pnj_degats", form=_harm_form, on="npc", topic="compteur", applies=_stands)
def harm(scene: TeocaliScene, args: Harm) -> str:
    npc = scene.npc
    before, tally = npc.stats.get(args.capacite, 0), _whole(args.capacite)
    if before <= 0:
        raise Refusal(f"{npc.name} est déjà à 0 en {CAPACITES[args.capacite]}.")
    left = max(0, before - args.points)
    changed = {args.capacite: left, tally: max(before, npc.stats.get(tally, 0))}
    scene.put(scene.id, npc.but(stats=npc.stats | changed))
    if left or args.capacite not in ("constitution", "pugnacite"):
        return f"{npc.name} subit {count(args.points, 'dégât')}"
    scene.announce()
    return (
        f"{npc.name} {'prend la fuite' if args.capacite == 'pugnacite' else 'est hors de combat'}"
    )


def rest(scene: TeocaliScene, nights: int) -> None:
    """Each night gives back some of what damage took, as a character's rest does."""
    stats = dict(scene.npc.stats)
    for id in CAPACITES:
        whole = stats.get(_whole(id), 0)
        if stats.get(id, 0) < whole:
            stats[id] = min(whole, stats.get(id, 0) + nights * scene.rulings.repos_pnj)
        if whole and stats[id] >= whole:
            stats[_whole(id)] = 0
    if stats != scene.npc.stats:
        scene.put(scene.id, scene.npc.but(stats=stats))


class Oppose(Args):
    cible: Id = ""
    capacite: Capacite = "pugnacite"
    letalite: Annotated[Int, Field(title="Dégâts en cas d’échec", ge=0, le=50)] = 0


def _oppose_form(scene: TeocaliScene, args: Oppose) -> Form:
    party = [Option(one.id, one.name) for one in scene.party()]
    parts: list[Part] = [
        Choice("cible", "Qui fait le test", options=party, style="list"),
        _capacities(scene.npc),
        Number(
            "letalite", "Dégâts en cas d’échec", "Laissez 0 pour infliger la marge d’échec", 0, 50
        ),
        Notice("Le joueur reçoit le test, avec cette Capacité pour difficulté."),
    ]
    start = {"cible": party[0].value} if len(party) == 1 else {}
    return Form(f"Opposer {scene.name}", parts, "Demander le test", preview=False, start=start)


@actions.add("pnj_opposer", form=_oppose_form, on="npc")
def oppose(scene: TeocaliScene, args: Oppose) -> str:
    if not scene.npc.revealed:
        raise Refusal(f"Révélez d’abord {scene.name} : le joueur lira son nom.")
    if is_out(scene.npc):
        raise Refusal(f"{scene.name} est hors de combat, et ne s’oppose plus à personne.")
    party = scene.party()
    if not args.cible and len(party) != 1:
        raise Refusal("Choisissez le personnage qui fait le test.")
    hero = scene.ally(args.cible or party[0].id)
    if (difficulty := scene.npc.stats.get(args.capacite, 0)) < 1:
        raise Refusal(f"{CAPACITES[args.capacite]} à 0 : il n’y a plus rien à opposer.")
    offer = Offer(
        label=f"Tester, difficulté {difficulty}",
        action="test",
        args={"difficulte": difficulty, "menace": args.letalite, "pnj": scene.id},
        initial=_USUAL_TEST[args.capacite],
        ask=True,
    )
    heading = f"{CAPACITES[args.capacite]} {of(scene.name)}"
    hero.propose(heading, [offer], fleeting=False, question=True)
    scene.announce()
    return f"{scene.name} s’oppose {to(hero.name)}"
